import { basename } from 'node:path';
import { alwaysReads, parseGitCommand } from '@terno/internal/read-only/git-commands';
import { isReadingProgram, SED_IN_PLACE } from '@terno/internal/read-only/programs';
import type { RunScope } from '@terno/protocol';
import { commandTokens } from '../bounds/command-tokens.js';
import type { Call } from '../script/engine.js';

const set = (words: string): Set<string> => new Set(words.split(' '));
/** The gate asks about these, since they can read outside the project or be made to run code. */
const MORE_READERS = set('[ bc cd df echo expr false printf seq test true type xxd');
const MORE_GIT_READERS = set('cat-file ls-remote show-ref');
const WRITING_SQL = set('insert update delete replace create alter drop truncate copy call grant into vacuum merge');
/** A client's own commands that run or write a file, and a script on its input. */
const WRITING_CLIENT =
  /[\s'"](\.(import|read|restore|backup|save|once|output|shell|system)|\\[io!]|\\copy)\s|\s<\s*[\w./]+\.sql\b/;
const WRITING_AWK = /\bsystem\s*\(|\bprintf?\b[^;}']*(>|[^"]\|\s*")|\binplace\b/;

/**
 * Whether a call only looks. It decides what a routine may leave out or repeat, never what may run: an unknown
 * program counts as an effect. So it goes by the gate's list of programs, and passes options that the gate doesn't know.
 */
export function onlyReads({ name, input }: Call, tools: RunScope['tools']): boolean {
  const tool = tools?.get(name);
  // An MCP tool always counts as external, and is concurrent only if its server calls it read-only.
  if (tool?.effect === 'none' || (name.startsWith('mcp__') && tool?.concurrent)) return true;
  if (name !== 'bash' || typeof input.command !== 'string') return false;
  const { command } = input;
  const tokens = commandTokens(command);
  const commands: string[][] = [];
  for (const { kind, text } of tokens) {
    if (kind === 'target') return false;
    if (kind === 'program') commands.push([basename(text)]);
    else if (kind !== 'syntax' && kind !== 'string') commands.at(-1)?.push(text);
  }
  return commands.length > 0 && commands.every((words) => isReader(words, command));
}

function isReader([program = '', ...args]: string[], command: string): boolean {
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  if (MORE_READERS.has(program) || args.at(-1) === '--help' || args.join() === '--version') return true;
  if (program === 'sed') return !has(SED_IN_PLACE);
  if (program === 'date') return !has(/^(-s|--set)/);
  if (program === 'awk') return !WRITING_AWK.test(command);
  if (program === 'uniq') return args.filter((arg) => !/^(-|\d+$)/.test(arg)).length < 2;
  if (program === 'find') return !has(/^-(delete|exec|ok|fprint)/);
  if (program === 'tar') return /^-?[a-z]*t/.test(args[0] ?? '');
  if (program === 'curl') return !has(/^(-[a-zA-Z]*[XdFTO]|--(request|data|form|json|upload))/);
  if (['sqlite3', 'psql', 'mysql'].includes(program))
    return (
      has(/^(select|\.schema|\.tables|\\d)/) &&
      !args.some((arg) => WRITING_SQL.has(arg)) &&
      !has(/^(-f|--file|-init)/) &&
      !WRITING_CLIENT.test(command)
    );
  if (program !== 'git') return isReadingProgram(program);
  const git = parseGitCommand(args);
  return git.args !== undefined || alwaysReads(git.name) || MORE_GIT_READERS.has(git.name);
}
