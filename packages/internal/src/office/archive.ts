import { posix } from 'node:path';
import type { Readable } from 'node:stream';
import { promisify } from 'node:util';
import { TernoError } from '@terno/protocol';
import { SaxesParser } from 'saxes';
import { type Entry, fromBuffer, type Options, type ZipFile } from 'yauzl';
import { throwIfAborted } from '../abort.js';
import { decodeStream } from '../files/decode-stream.js';
import { markedEncoding } from '../files/decode-text.js';
import { messageOf } from '../text.js';

const MAX_XML_BYTES = 200 * 2 ** 20;
const MAX_ENTRIES = 20_000;
const MAX_DEPTH = 256;

/** Names have no namespace prefix. */
export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

export interface Relationship {
  /** The last word of its type, such as `worksheet`. */
  type: string;
  /** A part's name, or an outside address. */
  target: string;
}

export const childOf = (element: XmlElement | undefined, name: string): XmlElement | undefined =>
  element?.children.find((child) => child.name === name);

export const childrenOf = (element: XmlElement | undefined, name: string): XmlElement[] =>
  element?.children.filter((child) => child.name === name) ?? [];

/** The zip file of XML parts that a docx or xlsx file is. A part that is larger than it claims is an error. */
export class OfficeArchive {
  #unpacked = 0;

  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
    private readonly signal: AbortSignal | undefined,
  ) {}

  static async open(bytes: Buffer, signal?: AbortSignal): Promise<OfficeArchive> {
    const zip = await promisify<Buffer, Options, ZipFile>(fromBuffer)(bytes, { lazyEntries: true });
    const entries = new Map<string, Entry>();
    if (zip.entryCount <= MAX_ENTRIES) {
      await new Promise((resolve, reject) => {
        zip.on('error', reject).on('end', resolve);
        zip.on('entry', (entry: Entry) => {
          entries.set(entry.fileName.toLowerCase(), entry);
          zip.readEntry();
        });
        zip.readEntry();
      });
    }
    return new OfficeArchive(zip, entries, signal);
  }

  /** The name of the first part that matches. */
  find(pattern: RegExp): string | undefined {
    return [...this.entries.keys()].find((name) => pattern.test(name));
  }

  /** Undefined when there is no such part. An element for which `take` returns true is left out of the tree. */
  async read(
    part: string | undefined,
    take?: (element: XmlElement, parent: string) => boolean,
  ): Promise<XmlElement | undefined> {
    const entry = part === undefined ? undefined : this.entries.get(part.toLowerCase());
    if (!entry) return undefined;
    this.#unpacked += entry.uncompressedSize;
    if (this.#unpacked > MAX_XML_BYTES) throw new Error('it unpacks to over 200 MB');

    const open: XmlElement[] = [{ name: '', attributes: {}, children: [], text: '' }];
    const parser = new SaxesParser({ position: false, xmlns: false });
    const addText = (text: string): void => {
      (open.at(-1) as XmlElement).text += text;
    };
    parser.on('text', addText);
    parser.on('cdata', addText);
    parser.on('opentag', ({ name, attributes }) => {
      for (const key in attributes) if (key.includes(':')) attributes[localName(key)] = attributes[key] as string;
      if (open.push({ name: localName(name), attributes, children: [], text: '' }) > MAX_DEPTH) {
        throw new Error(`it is nested over ${MAX_DEPTH} levels deep`);
      }
    });
    parser.on('closetag', () => {
      const element = open.pop() as XmlElement;
      const parent = open.at(-1) as XmlElement;
      if (!take?.(element, parent.name)) parent.children.push(element);
    });
    const stream = await promisify<Entry, Readable>(this.zip.openReadStream.bind(this.zip))(entry);
    for await (const text of decodeXml(stream)) {
      throwIfAborted(this.signal);
      parser.write(text);
    }
    parser.close();
    return open[0]?.children[0];
  }

  /** What a part refers to, by id. */
  async relationships(part: string): Promise<Map<string, Relationship>> {
    const folder = posix.dirname(part);
    const list = await this.read(`${folder}/_rels/${posix.basename(part)}.rels`);
    return new Map(
      childrenOf(list, 'Relationship').map(({ attributes: { Id = '', Type = '', Target = '', TargetMode } }) => [
        Id,
        {
          type: posix.basename(Type),
          target: TargetMode === 'External' ? Target : posix.resolve('/', folder, Target).slice(1),
        },
      ]),
    );
  }
}

export function targetOf(relationships: Map<string, Relationship>, type: string): string | undefined {
  return [...relationships.values()].find((each) => each.type === type)?.target;
}

/** Gives any failure the file's name and a way out. */
export async function readingOffice<Result>(name: string, read: () => Promise<Result>): Promise<Result> {
  try {
    return await read();
  } catch (cause) {
    if (cause instanceof TernoError) throw cause;
    const reason = messageOf(cause).replace(/\.$/, '');
    throw new TernoError('invalid_input', `Can't read ${name}: ${reason}. Save it again, or export it as CSV or PDF.`, {
      cause,
    });
  }
}

const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

/** A part is UTF-8, or UTF-16 with a byte order mark. */
async function* decodeXml(stream: Readable): AsyncGenerator<string> {
  const chunks: AsyncIterableIterator<Buffer> = stream[Symbol.asyncIterator]();
  const { value: first = Buffer.alloc(0) } = await chunks.next();
  async function* all(): AsyncGenerator<Buffer> {
    yield first;
    yield* chunks;
  }
  yield* decodeStream(all(), { name: markedEncoding(first) ?? 'utf-8', detected: false });
}
