import {
  childOf,
  childrenOf,
  type OfficeArchive,
  type Relationship,
  targetOf,
  type XmlElement,
} from '@terno/internal/office/archive';
import { mathText } from './docx-math.js';
import { Numbering, propertyOf } from './docx-numbering.js';

/** Word allows 63 columns. */
const MAX_SPAN = 64;
const MAX_STYLE_DEPTH = 20;
const CHARACTERS: Record<string, string> = { tab: '\t', ptab: '\t', br: '\n', cr: '\n', noBreakHyphen: '-' };
const CHANGES: Record<string, string> = { del: 'deleted', moveFrom: 'deleted', ins: 'inserted', moveTo: 'inserted' };
const NOTES = ['footnote', 'endnote', 'comment'];

/** A Word document as a reader sees it. Square brackets mark what is not its running text, and what is left out. */
export async function documentText(archive: OfficeArchive, part: string): Promise<string> {
  const related = await archive.relationships(part);
  const read = (type: string): Promise<XmlElement | undefined> =>
    archive.read(targetOf(related, type) ?? `word/${type}.xml`);
  const notes = new Map<string, XmlElement>();
  for (const kind of NOTES) {
    for (const note of childrenOf(await read(`${kind}s`), kind))
      notes.set(`${kind}Reference ${note.attributes.id}`, note);
  }
  const writer = new DocumentWriter(await read('styles'), new Numbering(await read('numbering')), notes, related);
  const blocks: string[] = [];
  await archive.read(part, (element, parent) => parent === 'body' && blocks.push(writer.text(element)) > 0);

  const margins = new Set<string>();
  for (const { type, target } of related.values()) {
    const text = type === 'header' || type === 'footer' ? writer.line(await archive.read(target)) : '';
    if (text) margins.add(`[Page ${type}: ${text}]\n`);
  }
  return [...margins, ...blocks].join('').trim();
}

class DocumentWriter {
  readonly #styles: Map<string | undefined, XmlElement>;
  /** A note can't hold a note, and one that refers to itself would never end. */
  #inNote = false;
  readonly #shownNotes = new Set<XmlElement>();

  constructor(
    styles: XmlElement | undefined,
    private readonly numbering: Numbering,
    private readonly notes: Map<string, XmlElement>,
    private readonly related: Map<string, Relationship>,
  ) {
    this.#styles = new Map(childrenOf(styles, 'style').map((style) => [style.attributes.styleId, style]));
  }

  text(element: XmlElement): string {
    const { name, attributes } = element;
    switch (name) {
      case 't':
      case 'delText':
        return element.text;
      case 'p':
        return this.#paragraph(element);
      case 'r':
        return this.#run(element, []);
      case 'tbl':
        return `\n${this.#inside(element)}\n`;
      case 'tr':
        return this.#row(element);
      case 'oMath':
        return `[equation: ${mathText(element)}]`;
      case 'drawing':
      case 'pict':
      case 'object':
        return this.#drawing(element);
      case 'AlternateContent':
        return element.children[0] ? this.#inside(element.children[0]) : '';
      case 'hyperlink': {
        const target = this.related.get(attributes.id ?? '')?.target;
        return `${this.#inside(element)}${target ? ` [${target}]` : ''}`;
      }
      case 'checkBox':
        return isOn(childOf(element, 'checked') ?? childOf(element, 'default')) ? '☒' : '☐';
      case 'ddList':
        return childrenOf(element, 'listEntry')[Number(propertyOf(element, 'result') ?? 0)]?.attributes.val ?? '';
      case 'sym':
        return `[symbol ${attributes.char} of ${attributes.font}]`;
      case 'altChunk':
        return '[an embedded document, left out]\n';
      case 'rt':
        return `(${this.#inside(element)})`;
    }
    if (name.endsWith('Pr')) return '';
    if (name.endsWith('Reference')) return this.#note(this.notes.get(`${name} ${attributes.id}`));
    if (Object.hasOwn(CHARACTERS, name)) return CHARACTERS[name] as string;
    const inside = this.#inside(element);
    return Object.hasOwn(CHANGES, name) && inside.trim() ? `[${CHANGES[name]}: ${inside}]` : inside;
  }

  /** All of an element's text, on one line. */
  line(element: XmlElement | undefined): string {
    return element
      ? this.#inside(element)
          .split('\n')
          .map((line) => line.trim())
          .filter(Boolean)
          .join(' / ')
      : '';
  }

  #inside({ children }: XmlElement): string {
    return children.map((child) => this.text(child)).join('');
  }

  #paragraph(paragraph: XmlElement): string {
    const own = childOf(paragraph, 'pPr');
    const styles = this.#styleChain(propertyOf(own, 'pStyle'));
    const lists = [own, ...styles.map((style) => childOf(style, 'pPr'))].map((each) => childOf(each, 'numPr'));
    const setting = (key: string): string | undefined => lists.map((list) => propertyOf(list, key)).find(Boolean);
    // A paragraph whose deletion is tracked takes no number.
    const deleted = childOf(childOf(own, 'rPr'), 'del');
    const label = deleted ? '' : this.numbering.next(setting('numId'), Number(setting('ilvl') ?? 0));
    const names = [...styles.map((style) => propertyOf(style, 'name')), propertyOf(own, 'pStyle')];
    const level = names.map((name) => /^heading ?([1-6])$|^title$/i.exec(name ?? '')).find(Boolean);
    const inherited = styles.map((style) => childOf(style, 'rPr'));
    const text = paragraph.children
      .map((child) => (child.name === 'r' ? this.#run(child, inherited) : this.text(child)))
      .join('')
      // Word splits a phrase into runs at will.
      .replace(/\[struck out: [^\]]*(?:\]\[struck out: [^\]]*)+/g, (runs) => runs.replaceAll('][struck out: ', ''));
    if (text.trim() === '' && label === '') return '';
    return level ? `\n${'#'.repeat(Number(level[1] ?? 1))} ${label.trimStart()}${text}\n` : `${label}${text}\n`;
  }

  #run(run: XmlElement, inherited: (XmlElement | undefined)[]): string {
    const text = this.#inside(run);
    if (text.trim() === '') return text;
    const own = childOf(run, 'rPr');
    const layers = [
      own,
      ...this.#styleChain(propertyOf(own, 'rStyle')).map((style) => childOf(style, 'rPr')),
      ...inherited,
    ];
    const setting = (name: string): XmlElement | undefined => layers.map((layer) => childOf(layer, name)).find(Boolean);
    if (run.children.some(({ name }) => name.endsWith('Reference'))) return text;
    if (isOn(setting('vanish'))) return `[hidden: ${text}]`;
    if (isOn(setting('strike')) || isOn(setting('dstrike'))) return `[struck out: ${text}]`;
    // 10 with a raised 6 is not 106.
    const position = /\d/.test(text) ? setting('vertAlign')?.attributes.val : undefined;
    return position === 'superscript' ? `^${text}` : position === 'subscript' ? `_${text}` : text;
  }

  /** One cell for each column of the grid, so that values stay under their headings. */
  #row(row: XmlElement): string {
    const settings = childOf(row, 'trPr');
    const span = (count: string | undefined): number => Math.min(MAX_SPAN, Math.max(0, Number(count) || 0));
    const cells = new Array<string>(span(propertyOf(settings, 'gridBefore'))).fill('');
    for (const cell of descendants(row, 'tc')) {
      const own = childOf(cell, 'tcPr');
      const continues = (name: string): boolean =>
        childOf(own, name) !== undefined && propertyOf(own, name) !== 'restart';
      const merged = continues('vMerge') ? '[merged with above]' : continues('hMerge') ? '[merged with left]' : '';
      cells.push(this.line(cell).replaceAll('|', '\\|') || merged);
      for (let more = span(propertyOf(own, 'gridSpan')); more > 1; more--) cells.push('[merged with left]');
    }
    return `| ${cells.join(' | ')} |${childOf(settings, 'del') ? ' [deleted row]' : ''}\n`;
  }

  #drawing(drawing: XmlElement): string {
    const boxes = descendants(drawing, 'txbxContent').map((box) => `[text box: ${this.line(box)}]`);
    if (boxes.length > 0) return boxes.join('');
    const description = descendants(drawing, 'docPr')[0]?.attributes.descr;
    const kind =
      drawing.name === 'object' ? 'an object' : descendants(drawing, 'chart').length > 0 ? 'a chart' : 'a picture';
    return `[${kind}, left out${description ? `: ${description}` : ''}]`;
  }

  #note(note: XmlElement | undefined): string {
    if (!note || this.#inNote) return '';
    if (this.#shownNotes.has(note)) return `[${note.name}: as above]`;
    this.#shownNotes.add(note);
    this.#inNote = true;
    const text = this.line(note);
    this.#inNote = false;
    return `[${note.name}${note.attributes.author ? ` by ${note.attributes.author}` : ''}: ${text}]`;
  }

  /** A style, then those that it is based on. */
  #styleChain(id: string | undefined): XmlElement[] {
    const chain: XmlElement[] = [];
    let style = id === undefined ? undefined : this.#styles.get(id);
    while (style && chain.push(style) < MAX_STYLE_DEPTH) style = this.#styles.get(propertyOf(style, 'basedOn') ?? '');
    return chain;
  }
}

const isOn = (flag: XmlElement | undefined): boolean =>
  flag !== undefined && !/^(0|false|off)$/.test(flag.attributes.val ?? '');

/** The outermost elements of this name. */
function descendants({ children }: XmlElement, name: string): XmlElement[] {
  return children.flatMap((child) => (child.name === name ? [child] : descendants(child, name)));
}
