import { basename } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { headOf, isJson } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';
import type { Call } from '../script/engine.js';
import { bashTokens } from './call-tokens.js';

const NEXT_PAGE = /^(has_?(more|next(_?page)?)|next_?(page|(page_?)?(cursor|token))|@odata\.nextLink)$/i;
/** These are a cursor only in an object about paging. */
const CURSOR = /^(after|cursor|next)$/;
const PAGING = /^(meta(data)?|paging|pagination|cursors?)$/i;
const OUTCOME =
  /^(updated|deleted|removed|sent|saved|applied|accepted|assigned|merged|moved|inserted|delivered|written)$/;
const FAILED = /^(error|fail(ed|ure)?|rejected)$/i;
/** curl's options for a request that does more than fetch. */
const SENDS = /^(-[a-zA-Z]*[dFTX]|--(data|json|form|request|upload))/;
const PAGE_COUNT = /^(total_?pages|page_?count|pages|last_?page)$/i;
const ITEM_COUNT = /^total(_?(count|items|results))?$/i;
const PAGE_SIZE = /\b(?:per[_-]?page|page[_-]?size|page\[size\])"?[=:]"?(\d+)/i;

/** What a JSON reply says of a call that succeeded. */
export interface Reply {
  /** Its start, if it reports an error. Without `--fail`, curl exits with 0 whatever the status. */
  error?: string;
  /** The fields by which it says that its list goes on. An item's own fields don't count. */
  nextPage: string[];
  /** The page size that the call asked for, if the reply is a bare list that fills it. A header may tell of more. */
  fullPage?: number;
  /** Its fields that say whether the work was done, such as `updated`. */
  outcomes: Record<string, unknown>;
}

/** Reads the JSON object that a tool or curl gave. Another command's output is not known to be a reply. */
export function readReply(call: Call, result: JsonValue | undefined): Reply {
  const { name, input } = call;
  const tokens = bashTokens(call);
  const isCurl = tokens.some(({ kind, text }) => kind === 'program' && basename(text) === 'curl');
  if (name === 'bash' && !isCurl) return { nextPage: [], outcomes: {} };
  const body = isCurl && isObject(result) ? result.output : result;
  const reply: unknown = typeof body === 'string' && isJson(body) ? JSON.parse(body) : body;
  const pageSize =
    Array.isArray(reply) && PAGE_SIZE.exec(`${tokens.map(({ text }) => text)} ${JSON.stringify(input)}`)?.[1];
  if (pageSize && reply.length === Number(pageSize)) return { nextPage: [], outcomes: {}, fullPage: reply.length };
  if (!isObject(reply)) return { nextPage: [], outcomes: {} };
  const failed = reply.ok === false || reply.success === false || isSet(reply.error) || isSet(reply.errors);
  // In what was only fetched, or was asked for, such a status is data.
  const status = String(reply.status);
  const sends = !isCurl || tokens.some(({ text }) => SENDS.test(text));
  const isRefused = FAILED.test(status) && sends && !JSON.stringify(input).includes(status);
  return {
    error: failed || isRefused ? headOf(JSON.stringify(reply), 300) : undefined,
    nextPage: nextPageFieldsIn(reply),
    outcomes: Object.fromEntries(Object.entries(reply).filter(([field]) => OUTCOME.test(field) && !(field in input))),
  };
}

/** The field by which the reply has a next page, if the code names none that says so. */
export function unreadNextPage({ nextPage }: Reply, code: string): string | undefined {
  const words = new Set(code.match(/\w+/g));
  return nextPage.some((field) => words.has(field.replace('@odata.', ''))) ? undefined : nextPage[0];
}

function isSet(value: unknown): boolean {
  return Boolean(value) && !/^(\[\]|\{\})$/.test(JSON.stringify(value));
}

function nextPageFieldsIn(value: unknown, name = ''): string[] {
  if (!isObject(value)) return [];
  const isCursor = (field: string): boolean => PAGING.test(name) && CURSOR.test(field) && isSet(value[field]);
  return Object.entries(value).flatMap(([field, each]) =>
    isCursor(field) || showsMore(field, value) ? field : nextPageFieldsIn(each, field),
  );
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
