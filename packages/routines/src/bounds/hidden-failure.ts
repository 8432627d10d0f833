import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { headOf, isJson } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';
import type { Call } from '../script/engine.js';
import { commandTokens } from './command-tokens.js';
import { isArgument, type Token } from './token.js';

/** After these, the exit code says nothing of the program before. */
const HIDES_EXIT_CODE = /^(\|&?|;|"?\$\()$/;
const COMPLAINT = /no such|not found|not a |denied|cannot|can't|could ?n|unable|fail|error|invalid|no space|\(\d+\)/i;
const NEXT_PAGE = /^(has_?(more|next(_?page)?)|next_?(page|(page_?)?(cursor|token))|@odata\.nextLink)$/i;
const FAILED = /^(error|fail(ed|ure)?|rejected)$/i;
/** curl's options for a request that does more than fetch. */
const SENDS = /^(-[a-zA-Z]*[dFTX]|--(data|json|form|request|upload))/;
const PAGE_COUNT = /^(total_?pages|page_?count|pages|last_?page)$/i;
const ITEM_COUNT = /^total(_?(count|items|results))?$/i;
/** How the programs that don't give their own name begin an error. */
const OWN_ERRORS: [program: RegExp, line: RegExp][] = [
  [/^git$/, /^fatal: /],
  [/^python[\d.]*$/, /^Traceback \(most recent call last\)/],
  [/^sqlite3$/, /^(Error|Parse error|Runtime error)\b/],
  [/^(psql|mysql|mariadb)$/, /^ERROR[: ]/],
];

function tokensOf({ name, input: { command } }: Call): Token[] {
  return name === 'bash' && typeof command === 'string' ? commandTokens(command) : [];
}

/** The line in which a part of a pipeline or a list reported an error, though the whole exited with 0. */
export function hiddenFailureIn(call: Call, result: JsonValue | undefined): string | undefined {
  if (!isObject(result) || typeof result.output !== 'string' || result.output === '') return undefined;
  const tokens = tokensOf(call);
  const marks = tokens.flatMap(({ kind, text }) => (kind === 'syntax' ? text : []));
  // With ||, the command has its own answer to a failure.
  if (marks.includes('||') || !marks.some((mark) => HIDES_EXIT_CODE.test(mark))) return undefined;
  const programs = tokens.flatMap(({ kind, text }) => (kind === 'program' ? basename(text) : []));
  const speakers = new Set([...programs, 'bash', 'sh']);
  const errors = OWN_ERRORS.filter(([program]) => programs.some((each) => program.test(each)));
  const line = result.output.split('\n').find((each) => {
    const speaker = /^(?:\S*\/)?([^\s:/]+): (?!warning)/i.exec(headOf(each, 200))?.[1];
    return (speaker && speakers.has(speaker) && COMPLAINT.test(each)) || errors.some(([, start]) => start.test(each));
  });
  return line && headOf(line, 300);
}

/** The JSON object that a tool or curl gave. Another command's output is not known to be a reply. */
function replyIn(call: Call, result: JsonValue | undefined): Record<string, unknown> | undefined {
  const isCurl = tokensOf(call).some(({ kind, text }) => kind === 'program' && basename(text) === 'curl');
  if (call.name === 'bash' && !isCurl) return undefined;
  const body = isCurl && isObject(result) ? result.output : result;
  const reply: unknown = typeof body === 'string' && isJson(body) ? JSON.parse(body) : body;
  return isObject(reply) ? reply : undefined;
}

function isSet(value: unknown): boolean {
  return Boolean(value) && !/^(\[\]|\{\})$/.test(JSON.stringify(value));
}

/** A reply that reports an error, though the call succeeded. Without `--fail`, curl exits with 0 whatever the status. */
export function errorReplyIn(call: Call, result: JsonValue | undefined): string | undefined {
  const reply = replyIn(call, result);
  if (!reply) return undefined;
  const failed = reply.ok === false || reply.success === false || isSet(reply.error) || isSet(reply.errors);
  // In what was only fetched, or was asked for, such a status is data.
  const status = String(reply.status);
  const sends = call.name !== 'bash' || tokensOf(call).some(({ text }) => SENDS.test(text));
  const isRefused = FAILED.test(status) && sends && !JSON.stringify(call.input).includes(status);
  return failed || isRefused ? headOf(JSON.stringify(reply), 300) : undefined;
}

/** The fields by which a reply says that its list goes on. An item's own fields don't count. */
export function nextPageFieldsIn(call: Call, result: JsonValue | undefined): string[] {
  const fieldsIn = (value: unknown): string[] =>
    isObject(value)
      ? Object.entries(value).flatMap(([field, each]) => (showsMore(field, value) ? field : fieldsIn(each)))
      : [];
  return fieldsIn(replyIn(call, result));
}

function showsMore(field: string, reply: Record<string, unknown>): boolean {
  const value = reply[field];
  if (NEXT_PAGE.test(field)) return isSet(value);
  if (field === 'next') return /^(https?:|[/?])/.test(String(isObject(value) ? value.href : value));
  if (!Number.isInteger(value)) return false;
  if (PAGE_COUNT.test(field)) return Number(value) > Number(reply.page ?? reply.current_page ?? reply.currentPage);
  const lists = Object.values(reply).filter(Array.isArray);
  return ITEM_COUNT.test(field) && lists.length === 1 && Number(value) > (lists[0]?.length ?? 0);
}

/** The folder of a leading `cd FOLDER;`. If there is none, the rest of the command runs in the wrong place. */
export function folderEnteredBy(call: Call, workdir: string): { name: string; exists: boolean } | undefined {
  const [program, folder, next] = tokensOf(call);
  if (program?.text !== 'cd' || !folder || !isArgument(folder) || next?.kind !== 'syntax' || next.text !== ';')
    return undefined;
  return { name: folder.text, exists: existsSync(`${resolve(workdir, folder.text)}/`) };
}
