import { readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { defineTool, type Plugin, type PluginContribution, TernoError, type Tool } from '@terno/protocol';
import { z } from 'zod';
import { type DiscoveryOptions, discoverSkills, isClutter } from './discover.js';
import { readSkillFile, type Skill } from './skill-file.js';

const MAX_RESOURCES = 50;
const MAX_FOLDERS = 200;

/** Lists each skill's name and description in the system prompt, and gives the model `activate_skill` for the rest. */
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
      const lines = offered.map(({ name, description }) => `- ${name}: ${description}`);
      return {
        instructions: `# Skills\n\nWhen a task matches one of these, call activate_skill first and follow what it says.\n\n${lines.join('\n')}`,
        tools: [activateSkill(offered)],
      };
    },
  };
}

function activateSkill(offered: readonly Skill[]): Tool<{ name: string }> {
  return defineTool({
    name: 'activate_skill',
    description: "Load a skill's instructions, and the list of files that come with it.",
    // Not an enum: the tool list would change, and so lose its cache, with every new skill.
    input: z.object({ name: z.string() }),
    effect: 'none',
    async execute({ name }) {
      const skill = offered.find((candidate) => candidate.name === name);
      if (!skill) {
        const names = offered.map((candidate) => candidate.name).join(', ');
        throw new TernoError('invalid_input', `There is no skill named ${name}. Choose from: ${names}.`);
      }
      const { body } = await readSkillFile(skill.path);
      const resources = await resourcesOf(skill.path);
      const sections = [`Skill: ${name}`, body || skill.description];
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
