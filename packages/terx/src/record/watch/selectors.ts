import type { Condition } from '../../workflow/steps.js';

const QUOTED = /(["'])((?:(?!\1)[^\\]|\\.)+)\1|::-p-(?:text|aria)\(([^()]+)\)|text=\/?([^/">][^/>]*)|name=\/([^/]+)/g;

/** A condition that holds wherever a library's selector finds something, and maybe elsewhere too. */
export function conditionOf(selector: string): Condition | undefined {
  const last = selector.split(' >> ').findLast((part) => !/^(nth|visible)=/.test(part)) ?? '';
  const [, quoted, bare] =
    /(?:(?<!not-)(?:text|label)=|has-text\(|\[name=(?=.*"[is]\]))("(?:[^"\\]|\\.)+")|(?:^text=|::-p-(?:text|aria)\()([^/"()][^()]*)/.exec(
      last,
    ) ?? [];
  const text = bare ?? quoted?.slice(1, -1).replace(/\\(.)/g, '$1');
  if (text?.trim()) return { textContains: text };
  const css = last
    .replace(/^internal:(?:testid|attr)=(\[.*")[is]\]$/, '$1]')
    .replace(/^internal:role=(dialog|alert|status|progressbar)$/, '$1,[role=$1]');
  return css.trim() === '' ? undefined : { selectorExists: css };
}

/** The texts that a library's selector asks for, at any level. */
export function textsOf(selector: string): string[] {
  return Array.from(selector.matchAll(QUOTED)).flatMap(([, , quoted, ...bare]) => {
    const text = (quoted ?? bare.find(Boolean) ?? '').replace(/\\(.)/g, '$1').trim();
    // Playwright quotes the selector of a `has` filter as a whole.
    return /internal:|:has-text\(/.test(text) ? textsOf(text) : text || [];
  });
}

/** The selectors that Playwright's `or` has joined. None for any other selector. */
export function alternativesOf(selector: string): string[] {
  const [first = '', ...others] = selector.split(/ >> internal:or=("(?:[^"\\]|\\.)*")/);
  const joined = others.flatMap((each, index): string[] => (index % 2 === 0 ? [JSON.parse(each)] : []));
  return joined.length > 0 ? [first, ...joined] : [];
}

/** The end of a list from which a selector counts, if it goes by position. A cell's position is only its column. */
export function countsFrom(selector: string): 'start' | 'end' | undefined {
  const rest = selector.replace(/\bt[dh](:[\w-]+(\([^()]*\))?|\[\d+\]| >> nth=-?\d+)/g, '');
  if (/nth=-|:(nth-)?last-|last\(\)/.test(rest)) return 'end';
  return /nth=|:(nth|first)-|\[\d+\]/.test(rest) ? 'start' : undefined;
}

/** The classes and attributes by which a selector asks for a state. An element's first class only says what it is. */
export function statesOf(selector: string): string[] {
  const kept = selector.replace(/:not\([^()]*\)|internal:has-not=.*?(?= >> |$)/g, '');
  const classes = kept.matchAll(/(?<=\.[\w-]+|\b(?:tr|li)|:(?:has|is)\(\w*|internal:has="\w*)\.[\w-]+/g);
  return [...Array.from(classes, ([each]) => each), ...attributesOf(kept)];
}

/** The texts, classes and attributes that a selector rules out. */
export function exclusionsOf(selector: string): string[] {
  const parts = Array.from(selector.matchAll(/:not\(.*?\)|internal:has-not.*?(?= >> |$)/g), ([each]) => each);
  return parts.flatMap((part) =>
    /text[=(]|internal:role/.test(part) ? textsOf(part) : [...(part.match(/\.[\w-]+/g) ?? []), ...attributesOf(part)],
  );
}

function attributesOf(css: string): string[] {
  return Array.from(css.matchAll(/\[([\w-]+)=\\?["']?([\w-]+)\\?["']?\]/g), ([, name, value]) => `[${name}=${value}]`);
}

/** The part of a selector that describes the element itself, with the filters and the position that follow it. */
export function lastCompoundOf(selector: string): string {
  const parts = selector.split(' >> ');
  const start = Math.max(
    0,
    parts.findLastIndex((part) => !/^(nth=|visible=|internal:has)/.test(part)),
  );
  const own = parts[start] ?? '';
  const compound = own.startsWith('internal:') ? own : own.match(/(?:\[[^\]]*\]|\([^()]*\)|[^\s>+~/])+/g)?.at(-1);
  return [compound, ...parts.slice(start + 1)].join(' >> ');
}

/** The classes that a selector asks for, at any level. */
export function classesOf(selector: string): string[] {
  return selector.replace(/"(?:[^"\\]|\\.)*"|\[[^\]]*\]|:not\([^()]*\)/g, '').match(/\.[a-z_][\w-]*/gi) ?? [];
}

/** Whether a selector's last text must be the whole of its element's. */
export function isExact(selector: string): boolean {
  return /(^| >> )(internal:text="(?:[^"\\]|\\.)*"s|text="(?:[^"\\]|\\.)*")( >> (nth|visible)=\S+)*$/.test(selector);
}
