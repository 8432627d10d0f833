import { basename } from 'node:path';
import { admitFile } from '@terno/internal/formats/imports';
import { listField } from '@terno/internal/formats/markdown-files';
import { headOf, messageOf } from '@terno/internal/text';
import { type LLMClient, type NamedSubagent, TernoError, type Tool } from '@terno/protocol';
import { isUnknownName, namesOf } from '../config/claude-tools.js';
import type { HookSetting } from '../config/code-settings.js';
import { type Definition, type FoundFile, importPolicy, oneLine, readDefinition } from '../extensions/folders.js';
import { createModel } from '../model.js';
import type { Assembly } from './feature.js';

const MAX_DESCRIPTION_LENGTH = 1024;
const MAX_NAMED = 5;
const MODEL_ALIAS = /^(sonnet|opus|haiku|fable)\b/i;
const UNSUPPORTED = ['mcpServers', 'memory', 'isolation', 'background', 'effort'];

export interface SubagentFiles {
  subagents: NamedSubagent[];
  /** Those that the files define, each for its own subagent. */
  hooks: HookSetting[];
}

interface Reading extends Definition {
  file: FoundFile;
  name: string;
  ignore(what: string): void;
}

/** A file that can't be used costs a warning. One more names all that the others ask for in vain. */
export async function readSubagents(files: readonly FoundFile[], assembly: Assembly): Promise<SubagentFiles> {
  const warn = (message: string): void => assembly.notice(message, 'warning');
  const policy = await importPolicy(assembly.config, warn);
  const byName = new Map<string, { subagent: NamedSubagent; hooks: HookSetting[] }>();
  const ignored = new Map<string, string[]>();
  for (const file of files.toReversed()) {
    try {
      if (!(await admitFile(file, policy))) continue;
      const definition = await readDefinition(file.path);
      const name = headOf((oneLine(definition.fields.name) || basename(file.stem)).replace(/[^\w-]+/g, '-'), 64);
      if (byName.has(name)) continue;
      const ignore = (what: string): void => void ignored.set(what, [...(ignored.get(what) ?? []), name]);
      const reading = { ...definition, file, name, ignore };
      byName.set(name, { hooks: await hooksOf(reading, assembly), subagent: await subagentOf(reading, assembly) });
    } catch (error) {
      warn(`Skipped the subagent at ${file.path}. ${messageOf(error)}`);
    }
  }
  const some = (names: string[]): string =>
    names.slice(0, MAX_NAMED).join(', ') + (names.length > MAX_NAMED ? ` and ${names.length - MAX_NAMED} more` : '');
  const phrases = [...ignored].map(([what, names]) => `${what} (${some(names)})`);
  if (phrases.length > 0) warn(`In the subagents' files, Terno ignores: ${phrases.join('; ')}.`);
  const all = [...byName.values()];
  return { subagents: all.map(({ subagent }) => subagent), hooks: all.flatMap(({ hooks }) => hooks) };
}

async function subagentOf(reading: Reading, assembly: Assembly): Promise<NamedSubagent> {
  const { fields, body, name, ignore } = reading;
  const description = headOf(oneLine(fields.description).replaceAll('\\n', ' '), MAX_DESCRIPTION_LENGTH);
  if (!description) {
    const advice = 'Begin the file with `name:` and `description:` between two lines of ---.';
    throw new TernoError('invalid_input', `It has no description. ${advice}`);
  }
  for (const field of UNSUPPORTED) if (fields[field.toLowerCase()]) ignore(field);
  if (!['', 'default', 'plan'].includes(oneLine(fields.permissionmode))) ignore('permissionMode');
  const skills = listField(fields.skills);
  const preload = skills.length > 0 ? `\n\nBefore you begin, call activate_skill for: ${skills.join(', ')}.` : '';
  const maxTurns = Number(fields.maxturns);
  return {
    name,
    description,
    instructions: (body || description) + preload,
    llm: await modelOf(reading, assembly),
    inherit: toolFilter(reading, skills.length > 0),
    maxIterations: maxTurns >= 1 ? Math.floor(maxTurns) : undefined,
  };
}

function toolFilter({ fields, ignore }: Reading, needsSkills: boolean): (tool: Tool) => boolean {
  const entries = (value: unknown): string[] =>
    listField(value).flatMap((each) => each.match(/[\w*-]+(\(.*?\))?/g) ?? []);
  const typed = fields.tools ?? fields['allowed-tools'];
  const given = typed === undefined || /^all( tools)?$/i.test(oneLine(typed)) ? ['*'] : entries(typed);
  const bare = (entry: string): string => entry.replace(/\(.*/, '');
  for (const entry of given) {
    const isDelegate = namesOf('spawn_agent').includes(bare(entry));
    if (isDelegate || isUnknownName(bare(entry))) ignore(`the tool ${bare(entry)}`);
    else if (entry !== bare(entry)) ignore(`the pattern of ${bare(entry)}, whose calls pass your own rules`);
  }
  const allowed = [...given.map(bare), ...(needsSkills ? ['Skill'] : [])];
  const denied = entries(fields.disallowedtools ?? fields['disallowed-tools']).map(bare);
  const covers = (entry: string, { name }: Tool): boolean =>
    namesOf(name).some((each) => each.toLowerCase() === entry.toLowerCase()) ||
    (entry.endsWith('*') ? name.startsWith(entry.slice(0, -1)) : name.startsWith(`${entry}__`)) ||
    (entry === 'Bash' && name === 'job');
  const onlyReads = oneLine(fields.permissionmode) === 'plan';
  return (tool) =>
    allowed.some((entry) => covers(entry, tool)) &&
    !denied.some((entry) => covers(entry, tool)) &&
    !(onlyReads && tool.effect !== 'none' && tool.effect !== 'internal');
}

/** A model is the user's money, so a project's file needs trust to choose one. */
async function modelOf(reading: Reading, { config, llm, options, onClose }: Assembly): Promise<LLMClient | undefined> {
  const { fields, file, content, ignore } = reading;
  const model = oneLine(fields.model);
  if (model === '' || model === 'inherit' || llm.model.includes(model)) return undefined;
  if (options.llm || MODEL_ALIAS.test(model) || (model.startsWith('claude-') && llm.provider !== 'anthropic')) {
    ignore(`model: ${model}, using yours`);
    return undefined;
  }
  if (!file.own && !(await config.trusts({ path: file.path, content, effects: [`use the model ${model}`] })))
    return undefined;
  const own = await createModel(config, { model, onProgress: options.onProgress });
  onClose(() => own.close?.());
  return own;
}

/** Its hooks may be all that holds it back, so without them it is not loaded. */
async function hooksOf({ fields, file, content, name, ignore }: Reading, { config }: Assembly): Promise<HookSetting[]> {
  if (fields.hooks === undefined) return [];
  const { codeSettings } = await import('../config/code-settings.js');
  const { hooks, effects, unsupported } = codeSettings({ hooks: fields.hooks }, file.path, '');
  const model = fields.model ? [`use the model ${oneLine(fields.model)}`] : [];
  if (
    !file.own &&
    hooks.length > 0 &&
    !(await config.trusts({ path: file.path, content, effects: [...effects, ...model] }))
  )
    throw new TernoError('forbidden', 'Its hooks are not trusted.');
  for (const each of unsupported) ignore(each);
  return hooks.map((hook) => ({ ...hook, subagent: name, event: hook.event === 'Stop' ? 'SubagentStop' : hook.event }));
}
