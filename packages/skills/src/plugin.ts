import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { indexCharacters, isTooMuch, summariesOf } from '@terno/internal/catalog/listing';
import { nearestName } from '@terno/internal/messages/nearest-name';
import { textTokens } from '@terno/internal/model/tokens';
import { defineTool, type Plugin, type PluginContribution, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { type DiscoveryOptions, discoverSkills, isClutter } from './discover.js';
import { readSkillFile, type Skill } from './skill-file.js';

const MAX_MATCHES = 8;
const MAX_RESOURCES = 50;
const MAX_FOLDERS = 200;

/** Gives the model `activate_skill`, and the skills' descriptions: in the system prompt or, if many, through a search. */
export function skills(options: DiscoveryOptions): Plugin {
  if (typeof options?.workdir !== 'string') {
    throw new TernoError('configuration', 'skills needs `workdir`, the folder to look from, such as process.cwd().');
  }
  return {
    name: 'skills',
    async setup(context): Promise<PluginContribution> {
      const catalog = await discoverSkills(options);
      for (const { type, path, message } of catalog.diagnostics) {
        if (type === 'skipped') context.notice(`Skipped the skill at ${path}. ${message}`, 'warning');
      }
      const offered = catalog.skills.filter((skill) => !skill.hidden);
      if (offered.length === 0) return {};
      const listing = linesOf(offered);
      const { contextWindow } = context.llm.limits;
      if (!isTooMuch({ count: offered.length, tokens: textTokens(listing) }, contextWindow)) {
        return {
          instructions: `# Skills\n\nWhen a task matches one of these, call activate_skill first and follow what it says.\n\n${listing}`,
          tools: [activateSkill(offered, (names) => `Choose from: ${names.join(', ')}.`)],
        };
      }
      const [index] = summariesOf([offered.map(({ name }) => name)], indexCharacters(contextWindow));
      const advice = (names: string[], wanted: string): string => {
        const near = nearestName(wanted, names);
        return near ? `Did you mean ${near}?` : 'Use search_skills.';
      };
      return {
        instructions: `# Skills\n\nThere are ${offered.length} skills: instructions for kinds of task. When a task may match one, find it with search_skills, then call activate_skill and follow what it says.\n\n${index}`,
        tools: [activateSkill(offered, advice), searchSkills(offered)],
      };
    },
  };
}

function linesOf(listed: readonly Skill[]): string {
  return listed.map(({ name, description }) => `- ${name}: ${description}`).join('\n');
}

function searchSkills(offered: readonly Skill[]): Tool<{ query: string }> {
  let index: Promise<{ search(query: string): Skill[] }> | undefined;
  return defineTool({
    name: 'search_skills',
    description: 'Find the skills for a kind of task, with their descriptions.',
    input: z.object({ query: z.string().min(1).describe('The task in a few words') }),
    effect: 'none',
    async execute({ query }) {
      index ??= import('@terno/internal/catalog/search').then(({ CatalogSearch }) => new CatalogSearch(offered));
      return (
        linesOf((await index).search(query).slice(0, MAX_MATCHES)) ||
        'No skill matches. Try other words, or go on without one.'
      );
    },
  });
}

function activateSkill(
  offered: readonly Skill[],
  advice: (names: string[], wanted: string) => string,
): Tool<{ name: string }> {
  return defineTool({
    name: 'activate_skill',
    description: "Load a skill's instructions, and the list of files that come with it.",
    // Not an enum: the tool list would change, and so lose its cache, with every new skill.
    input: z.object({ name: z.string() }),
    effect: 'none',
    async execute({ name }) {
      const skill = offered.find((candidate) => candidate.name === name);
      if (!skill) {
        const names = offered.map((candidate) => candidate.name);
        throw new TernoError('invalid_input', `There is no skill named ${name}. ${advice(names, name)}`);
      }
      const { body } = await readSkillFile(skill.path);
      const resources = await resourcesOf(skill.path);
      const text = body.replaceAll(/\$\{CLAUDE_SKILL_DIR\}/g, () => dirname(skill.path));
      const sections = [`Skill: ${name}`, text || skill.description];
      if (/(?<!\S)!`/.test(body))
        sections.push('Each !`command` above stands for its output: run those that you need.');
      if (resources.length > 0) {
        const listed = resources.slice(0, MAX_RESOURCES).map((path) => `- ${path}`);
        if (resources.length > MAX_RESOURCES) listed.push('(and more)');
        sections.push(
          `Its relative paths start at ${dirname(skill.path)}. Read these files when you need them:\n${listed.join('\n')}`,
        );
      }
      return { content: sections.join('\n\n'), display: { type: 'text', text: skill.description } };
    },
  });
}

/** Shallow files first, stopping soon after the cap. */
async function resourcesOf(skillFile: string): Promise<string[]> {
  const files: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    if (files.length > MAX_RESOURCES) break;
    const entries = await readdir(join(dirname(skillFile), folder), { withFileTypes: true }).catch(() => []);
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = folder + entry.name;
      if (isClutter(entry.name) || path === basename(skillFile)) continue;
      if (!entry.isDirectory()) files.push(path);
      else if (folders.length < MAX_FOLDERS) folders.push(`${path}/`);
    }
  }
  return files;
}
