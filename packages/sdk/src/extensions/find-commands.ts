import { basename, dirname } from 'node:path';
import { headOf, messageOf } from '@terno/internal/text';
import type { Skill } from '@terno/skills';
import type { Config } from '../config/load-config.js';
import type { Command } from '../session/command.js';
import { definitionFiles, oneLine, readDefinition } from './folders.js';
import type { PromptFile } from './prompt-command.js';

const MAX_DESCRIPTION_LENGTH = 200;

const commandName = (text: string): string => text.replaceAll('/', ':').replace(/[^\p{L}\p{N}_:.-]+/gu, '-');

/** `a/b.md` is `/a:b`, and also `/b` where nothing else has that name. */
export async function fileCommands(config: Config): Promise<Command[]> {
  const files = (await definitionFiles(config, 'commands', () => {})).reverse();
  const full = await Promise.all(
    files.map((file) => describe({ ...file, name: commandName(file.stem), isSkill: false })),
  );
  const short = full.map((command) => ({ ...command, name: command.name.replace(/.*:/, '') }));
  return [...full, ...short.filter(({ name }) => short.filter((other) => other.name === name).length === 1)];
}

/** A skill answers to its name, and to its folder's if that differs. */
export async function skillCommands(skills: readonly Skill[]): Promise<Command[]> {
  const named = (skill: Skill, name: string): Promise<Command> =>
    describe({ path: skill.path, own: skill.scope !== 'project', name: commandName(name), isSkill: true });
  const invocable = skills.filter(({ userInvocable }) => userInvocable);
  const renamed = invocable.filter(({ name, path }) => name !== basename(dirname(path)));
  return Promise.all([
    ...invocable.map((skill) => named(skill, skill.name)),
    ...renamed.map((skill) => named(skill, basename(dirname(skill.path)))),
  ]);
}

/** A file that can't be read is listed too, so that using it tells why. */
async function describe(file: PromptFile): Promise<Command> {
  const run: Command['run'] = async (invocation) =>
    (await import('./prompt-command.js')).runPromptFile(file, invocation);
  try {
    const { fields, body } = await readDefinition(file.path);
    const hint = fields['argument-hint'];
    const description = oneLine(fields.description) || oneLine(body.split('\n')[0]).replace(/^#+ /, '');
    return {
      name: file.name,
      // YAML takes `[version]` for a list.
      argumentHint: Array.isArray(hint) ? `[${hint.map(hintWord).join(', ')}]` : oneLine(hint) || undefined,
      description: headOf(description, MAX_DESCRIPTION_LENGTH),
      run,
    };
  } catch (error) {
    return { name: file.name, description: `Can't be used. ${messageOf(error)}`, run };
  }
}

function hintWord(item: unknown): string {
  return typeof item === 'object' && item ? Object.entries(item).flat().join(': ') : oneLine(item);
}
