import { readFileSync } from 'node:fs';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { decodeText } from '@terno/internal/files/decode-text';
import { formatFrontMatter, parseFrontMatter } from '@terno/internal/formats/front-matter';
import { messageOf, printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { fingerprintOf } from '../crawl/profile.js';

const FORMAT = 1;
const BY_USER = 'user';
const OBSERVED = /^\s*>\s*Observed:/;

const Fields = z.looseObject({
  format: z.coerce.number().default(FORMAT),
  table: z.coerce.string().optional(),
  basis: z.coerce.string().optional(),
  generated: z.record(z.string(), z.coerce.string()).nullish(),
});

/** Names the slot that a heading opens, given the last second-level one. Undefined leaves the heading in the text. */
export type Outline = (heading: { level: number; title: string; section: string }) => string | undefined;

export interface Section {
  heading: string;
  slot: string;
  /** Measured facts, which are written afresh each time. */
  observed?: string[];
}

const stamp = (text: string): string => `h${fingerprintOf(text.replace(/\s+/g, ' ').trim()).slice(0, 8)}`;
export const oneLine = (text: string): string => printable(text).replace(/\s+/g, ' ').trim();

/**
 * A Markdown file whose text is divided into slots. The front matter keeps a hash of each slot that was generated,
 * so that the file alone tells which words are a person's. Those are never replaced.
 */
export class NotesFile {
  readonly slots = new Map<string, string>();
  /** What the generated words were written from. */
  basis?: string;
  table?: string;
  title?: string;
  readonly #generated: Map<string, string>;
  readonly #otherFields: Record<string, unknown>;
  readonly #source: string;

  /** A missing file is an empty one. */
  constructor(
    readonly path: string,
    outline: Outline,
  ) {
    this.#source = readText(path);
    const { body, fields } = parse(this.#source, path);
    const { format: _format, table, basis, generated, ...others } = fields;
    [this.table, this.basis, this.#otherFields] = [table, basis, others];
    this.#generated = new Map(Object.entries(generated ?? {}));

    const lines = new Map<string, string[]>();
    let [slot, section, fenced] = ['description', '', false];
    for (const line of body.split('\n')) {
      if (/^\s*(```|~~~)/.test(line)) fenced = !fenced;
      const [, marks = '', title = ''] =
        (!fenced && /^ {0,3}(#{1,3})\s+(.*)$/.exec(line.trimEnd().replace(/ #+$/, ''))) || [];
      const opened = marks.length > 1 ? outline({ level: marks.length, title, section }) : undefined;
      if (marks.length === 1 && this.title === undefined) this.title = title;
      else if (opened !== undefined) {
        slot = opened;
        if (marks.length === 2) section = opened;
      } else if (!OBSERVED.test(line)) lines.get(slot)?.push(line) ?? lines.set(slot, [line]);
    }
    if (fenced) throw new TernoError('invalid_input', `${path}: a code block is never closed. End it with \`\`\`.`);
    for (const [name, text] of lines) this.slots.set(name, text.join('\n').trim());
  }

  text(slot: string): string {
    return this.slots.get(slot) ?? '';
  }

  /** Whether the file, as it was read, has this text anywhere. */
  holds(text: string): boolean {
    return this.#source.includes(text);
  }

  /** Also true of a slot that a person emptied. */
  isUsers(slot: string): boolean {
    return (this.#generated.get(slot) ?? stamp('')) !== stamp(this.text(slot));
  }

  /** Does nothing to a person's words. */
  generate(slot: string, text: string): void {
    if (this.isUsers(slot)) return;
    this.slots.set(slot, text);
    if (text) this.#generated.set(slot, stamp(text));
    else this.#generated.delete(slot);
  }

  setByUser(slot: string, text: string): void {
    this.slots.set(slot, text);
    this.#generated.set(slot, BY_USER);
  }

  /** Writes only when something changed. */
  async save(sections: readonly Section[]): Promise<void> {
    const blocks = sections.flatMap(({ heading, slot, observed = [] }) => [
      heading,
      this.text(slot),
      ...observed.map((fact) => `> Observed: ${oneLine(fact).replaceAll('<', '&lt;')}`),
    ]);
    const generated = this.#generated.size > 0 ? Object.fromEntries(this.#generated) : undefined;
    const fields = { format: FORMAT, table: this.table, ...this.#otherFields, basis: this.basis, generated };
    const text = formatFrontMatter({ fields, body: blocks.filter(Boolean).join('\n\n') });
    if (text !== this.#source) await writeAtomic(this.path, text);
  }
}

function readText(path: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return '';
    throw new TernoError('storage', `Can't read ${path}: ${messageOf(cause)}`, { cause });
  }
}

function parse(source: string, path: string): { body: string; fields: z.infer<typeof Fields> } {
  let file: { body: string; fields: z.infer<typeof Fields> };
  try {
    if (/^<{7} /m.test(source)) throw new Error('It has a merge conflict. Resolve it.');
    const { body, fields } = parseFrontMatter(source);
    const checked = Fields.safeParse(fields);
    if (!checked.success)
      throw new Error(`Its front matter has a bad "${String(checked.error.issues[0]?.path[0])}". Remove that field.`);
    file = { body, fields: checked.data };
  } catch (cause) {
    throw new TernoError('invalid_input', `${path}: ${messageOf(cause)}`, { cause });
  }
  if (file.fields.format <= FORMAT) return file;
  throw new TernoError(
    'unsupported_version',
    `${path} has format ${file.fields.format}; this release reads up to ${FORMAT}. Upgrade Terno.`,
  );
}
