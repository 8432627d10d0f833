import { resolve } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import type { JsonValue } from '@terno/protocol';
import type { Call } from '../script/engine.js';
import { codeTokens, looksLikeSql, sqlTokens } from './code-tokens.js';
import { commandTokens } from './command-tokens.js';
import { tokensByRow } from './sql-rows.js';
import { isValue, keyOf, syntax, type Token } from './token.js';

const PATH_NAMES =
  /(^|_)(path|file(name)?|dir(ectory)?|folder|source|destination|cwd|url|uri)$|[a-z](Path|File|Dir|Url)$/;
/** They change how a call goes about its work, and not what it does. The approver sees what may be replaced. */
const INCIDENTAL = ['timeout_s', 'max_rows', 'overwrite'];

/** A call in pieces: each argument's name, and then its value. Commands and queries are taken apart. */
export function callTokens({ input }: Call, { reads }: { reads: boolean }): Token[] {
  const tokensOf = (name: string, value: JsonValue): Token[] => {
    if (isObject(value)) {
      const fields = Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1));
      const inner = fields.flatMap(([key, each]) => [syntax(`${key}:`), ...tokensOf(key, each as JsonValue)]);
      return name === '' ? inner : [syntax('{'), ...inner, syntax('}')];
    }
    if (typeof value === 'number') return [{ kind: 'number', text: String(value) }];
    if (typeof value !== 'string') return [{ kind: 'json', text: JSON.stringify(value) }];
    if (name === 'command' || name === 'cmd') return commandTokens(value);
    if (name === 'code' && /[(=]/.test(value)) return codeTokens(value);
    if (name === 'sql' || (/sql|query|statement/i.test(name) && looksLikeSql(value))) return sqlTokens(value);
    return [{ kind: PATH_NAMES.test(name) ? (reads ? 'path' : 'target') : 'text', text: value }];
  };
  return tokensOf('', input);
}

/** Those of a `bash` call's command. Another call has none. */
export function bashTokens({ name, input: { command } }: Call): Token[] {
  return name === 'bash' && typeof command === 'string' ? commandTokens(command) : [];
}

/** The same for two calls that do the same: whatever their quoting, and whether a query's values are bound or written in. */
export function identityOf({ name, input }: Call, workdir: string): string {
  const kept = Object.entries(input).filter(([key]) => !INCIDENTAL.includes(key));
  const params = typeof input.sql === 'string' && Array.isArray(input.params) ? input.params : undefined;
  const same = Object.fromEntries(kept.filter(([key]) => !(params && key === 'params')));
  if (typeof same.path === 'string') same.path = resolve(workdir, same.path);
  const keys = callTokens({ name, input: same }, { reads: true }).map((token) => {
    const place = token.kind === 'syntax' && /^\$(\d+)$/.exec(token.text)?.[1];
    return keyOf(params && place ? { kind: 'string', text: String(params[Number(place) - 1]) } : token);
  });
  return JSON.stringify([name, ...keys]);
}

/** What is left of a call without its values. With `lists`, a list of values or of SQL rows counts as one. */
export function skeletonOf(name: string, tokens: readonly Token[], { lists = false } = {}): string {
  const keys = (lists ? (tokensByRow(tokens)[0] ?? []) : tokens)
    .map((token) => (isValue(token) ? '' : keyOf(token)))
    .filter((key, at, all) => !lists || key !== '<,>' || all[at - 1] !== '' || all[at + 1] !== '');
  return JSON.stringify([name, ...keys.filter((key, at) => !lists || key !== '' || keys[at - 1] !== '')]);
}
