import { createRequire } from 'node:module';
import { TernoError } from '@terno/protocol';
import type * as Yaml from 'yaml';

const MAX_FRONT_MATTER_LENGTH = 65_536;
const OPENING = /^(?:[ \t]*\n)*---[ \t]*\n/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\n|(?![\s\S]))/m;
const KEY = /^(?:"([^"]+)"|'([^']+)'|([\p{L}\p{N}_][\p{L}\p{N}_. -]*)):(?:[ \t]+|$)/u;
const QUOTED_OR_BLOCK = /^(?:["']|[|>][+\-\d]{0,2}[ \t]*(?:#.*)?(?:\n|$))/;

export interface FrontMatterFile {
  /** `name` and `description` are always text. Empty when the file has no front matter. */
  fields: Record<string, unknown>;
  /** What follows, trimmed of blank lines, with LF line ends. */
  body: string;
}

interface Entry {
  key: string;
  /** What follows the colon, with the lines that continue it. */
  value: string;
}

/**
 * Reads front matter as people and other tools write it, which is often not valid YAML. Each field is read alone,
 * and one that YAML refuses is taken as text. Throws `invalid_input` when the block is never closed or is huge.
 */
export function parseFrontMatter(source: string): FrontMatterFile {
  const text = source.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n');
  const opening = OPENING.exec(text);
  if (!opening) return { fields: {}, body: trimBody(text) };
  const rest = text.slice(opening[0].length);
  const closing = CLOSING.exec(rest);
  if (!closing) throw new TernoError('invalid_input', 'The front matter is never closed. End it with a line of ---.');
  if (closing.index > MAX_FRONT_MATTER_LENGTH) {
    throw new TernoError('invalid_input', 'The front matter is longer than 64 KB. Move long text into the body.');
  }
  const entries = splitEntries(rest.slice(0, closing.index));
  return {
    fields: Object.fromEntries(entries.map((entry) => [entry.key, readValue(entry)])),
    body: trimBody(rest.slice(closing.index + closing[0].length)),
  };
}

/** Writes valid YAML, with each text on one line. Fields that are `undefined` are left out. */
export function formatFrontMatter({ fields, body }: FrontMatterFile): string {
  const yaml = loadYaml().stringify(fields, {
    lineWidth: 0,
    blockQuote: false,
    singleQuote: false,
    doubleQuotedAsJSON: true,
    aliasDuplicateObjects: false,
  });
  return `---\n${yaml}---\n\n${trimBody(body)}\n`;
}

let library: typeof Yaml | undefined;

/** A plain name and description need no YAML, and the built-in skills, which every start reads, have no more. */
function loadYaml(): typeof Yaml {
  library ??= createRequire(import.meta.url)('yaml') as typeof Yaml;
  return library;
}

function trimBody(body: string): string {
  const start = body.lastIndexOf('\n', body.length - body.trimStart().length);
  return body.slice(start + 1).trimEnd();
}

function splitEntries(block: string): Entry[] {
  const lines = block.split('\n').map(mendSpacing);
  const margin = lines.find((line) => /^\s*[^\s#]/.test(line))?.match(/^[ \t]*/)?.[0] ?? '';
  const entries: Entry[] = [];
  for (const indented of lines) {
    const line = indented.startsWith(margin) ? indented.slice(margin.length) : indented;
    const match = KEY.exec(line);
    const last = entries.at(-1);
    if (match) {
      entries.push({ key: (match[1] ?? match[2] ?? match[3] ?? '').trim(), value: line.slice(match[0].length) });
    } else if (last && !line.startsWith('#')) {
      last.value += `\n${line.replace(/^\t+/, (tabs) => '  '.repeat(tabs.length))}`;
    }
  }
  return entries;
}

/** Pasted text has no-break spaces where YAML needs plain ones, and typed text may lack the space after a colon. */
function mendSpacing(line: string): string {
  return line
    .replace(/^[\s-]*(?:[\w-]+:\s*)?/, (start) => start.replaceAll('\u00a0', ' '))
    .replace(/^(name|description):(?=\S)/, '$1: ');
}

function readValue({ key, value }: Entry): unknown {
  if (key !== 'name' && key !== 'description') return readYaml(value) ?? (asText(value) || undefined);
  const quoted = QUOTED_OR_BLOCK.test(value.trimStart()) ? readYaml(value) : undefined;
  if (typeof quoted === 'string') return /^\s*[|>]/.test(value) ? quoted.trim() : quoted;
  // In a description, `#`, `[`, `*` and `: ` are words, whatever YAML would make of them.
  return key === 'name' ? asText(value.replace(/[ \t]#[ \t].*/, '')) : asText(value);
}

function readYaml(value: string): unknown {
  const { parseDocument } = loadYaml();
  try {
    const document = parseDocument(`value: ${value}`, { uniqueKeys: false, prettyErrors: false });
    if (document.errors.length > 0) return undefined;
    return (document.toJS({ maxAliasCount: 20 }) as { value: unknown }).value;
  } catch {
    return undefined;
  }
}

function asText(value: string): string {
  return value
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .join(' ');
}
