import { basename } from 'node:path';
import type { RunScope } from '@terno/protocol';
import { commandTokens } from '../bounds/command-tokens.js';
import type { Call } from '../script/engine.js';

const set = (words: string): Set<string> => new Set(words.split(' '));
const READERS = set(
  '[ basename cat cd cmp column comm cut date df diff dirname du echo egrep expr false file grep head id jq ls md5sum nl printf ' +
    'pwd readlink realpath rg seq sha256sum sleep sort stat tac tail test tr tree true type uname wc which whoami xxd bc',
);
const GIT_READERS = set(
  'blame cat-file describe diff grep log ls-files ls-remote ls-tree rev-list rev-parse shortlog show show-ref status',
);
const WRITING_SQL = set('insert update delete replace create alter drop truncate copy call grant into vacuum merge');
/** A client's own commands that run or write a file, and a script on its input. */
const WRITING_CLIENT =
  /[\s'"](\.(import|read|restore|backup|save|once|output|shell|system)|\\[io!]|\\copy)\s|\s<\s*[\w./]+\.sql\b/;
const WRITING_AWK = /\bsystem\s*\(|\bprintf?\b[^;}']*(>|[^"]\|\s*")|\binplace\b/;

/**
 * Whether a call only looks. It decides what a routine may leave out or repeat, never what may run: an unknown
 * program counts as an effect.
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
  if (READERS.has(program) || args.at(-1) === '--help' || args.join() === '--version') return true;
  if (program === 'sed') return !has(/^(-[a-zA-Z]*i|--in-place)/);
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
  if (program !== 'git') return false;
  const [action = '', ...rest] = args.slice(args[0] === '-C' ? 2 : args[0] === '--no-pager' ? 1 : 0);
  if (!['tag', 'branch', 'remote'].includes(action)) return GIT_READERS.has(action);
  return rest.every((arg) => arg.startsWith('-')) || rest.some((arg) => ['-l', '--list', '--points-at'].includes(arg));
}
