import { childOf, childrenOf, type XmlElement } from '@terno/internal/office/archive';

const ROMAN = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };
const MAX_LEVEL = 8;

/** The `val` of a child, which is how Word states most properties. */
export const propertyOf = (element: XmlElement | undefined, name: string): string | undefined =>
  childOf(element, name)?.attributes.val;

const withId = (parent: XmlElement | undefined, name: string, key: string, id: unknown): XmlElement | undefined =>
  childrenOf(parent, name).find(({ attributes }) => attributes[key] === String(id));

/** Gives each numbered paragraph, in order, the label that Word shows. A list goes on past whatever interrupts it. */
export class Numbering {
  readonly #lists: Map<string | undefined, XmlElement>;
  readonly #counters = new Map<XmlElement, (number | undefined)[]>();
  readonly #restarted = new Set<XmlElement>();

  constructor(private readonly definitions: XmlElement | undefined) {
    this.#lists = new Map(childrenOf(definitions, 'num').map((list) => [list.attributes.numId, list]));
  }

  next(listId: string | undefined, depth: number): string {
    const list = this.#lists.get(listId);
    const shared = this.#definition(list);
    if (!list || !shared || !(depth >= 0 && depth <= MAX_LEVEL)) return '';
    const override = (at: number): XmlElement | undefined => withId(list, 'lvlOverride', 'ilvl', at);
    const level = (at: number): XmlElement | undefined =>
      childOf(override(at), 'lvl') ?? withId(shared, 'lvl', 'ilvl', at);
    const start = (at: number): number =>
      Number(propertyOf(override(at), 'startOverride') ?? propertyOf(level(at), 'start') ?? 1);
    const indent = '  '.repeat(depth);
    if (propertyOf(level(depth), 'numFmt') === 'bullet') return `${indent}* `;

    const counters = this.#counters.get(shared) ?? [];
    this.#counters.set(shared, counters);
    const own = override(depth);
    if (own && childOf(own, 'startOverride') && !this.#restarted.has(own)) {
      this.#restarted.add(own);
      counters[depth] = undefined;
    }
    counters[depth] = (counters[depth] ?? start(depth) - 1) + 1;
    for (let at = 0; at <= MAX_LEVEL; at++) {
      if (at < depth) counters[at] ??= start(at);
      else if (at > depth && propertyOf(level(at), 'lvlRestart') !== '0') counters[at] = undefined;
    }
    const legal = childOf(level(depth), 'isLgl') !== undefined;
    const label = (propertyOf(level(depth), 'lvlText') ?? `%${depth + 1}.`).replace(/%(\d)/g, (_, place) =>
      spell(counters[place - 1] ?? start(place - 1), legal ? '' : (propertyOf(level(place - 1), 'numFmt') ?? '')),
    );
    return label && `${indent}${label} `;
  }

  /** A definition may stand for that of a list style. */
  #definition(list: XmlElement | undefined): XmlElement | undefined {
    const own = withId(this.definitions, 'abstractNum', 'abstractNumId', propertyOf(list, 'abstractNumId'));
    const style = propertyOf(own, 'numStyleLink');
    const linked = childrenOf(this.definitions, 'abstractNum').find(
      (each) => style && propertyOf(each, 'styleLink') === style,
    );
    return linked ?? own;
  }
}

function spell(number: number, format: string): string {
  if (format === 'none') return '';
  if (format === 'decimalZero') return String(number).padStart(2, '0');
  if (!/Letter|Roman/.test(format) || !(number >= 1 && number < 4000)) return String(number);
  let text = '';
  if (format.endsWith('Letter')) text = String.fromCharCode(97 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));
  else {
    let rest = number;
    for (const [letters, value] of Object.entries(ROMAN)) for (; rest >= value; rest -= value) text += letters;
  }
  return format.startsWith('upper') ? text.toUpperCase() : text;
}
