import { implicitSelectorOf } from '../../page/roles.js';
import { get, global, type SeenCheck } from './predicates.js';

interface ExpectedText {
  string?: string;
  regexSource?: string;
  regexFlags?: string;
  matchSubstring?: boolean;
  ignoreCase?: boolean;
}

/** What Playwright's `expect` passes on with an assertion's name. */
export interface AssertionOptions {
  isNot?: boolean;
  expressionArg?: string;
  expectedNumber?: number;
  expectedText?: ExpectedText[];
  expectedValue?: { checked?: boolean };
}

const ITEM: SeenCheck = { op: 'item', attribute: '0' };
const STATES: Record<string, string> = {
  'to.be.checked': ':checked,[aria-checked=true]',
  'to.be.disabled': ':disabled,[aria-disabled=true]',
  'to.be.enabled': ':not(:disabled,[aria-disabled=true])',
  'to.be.editable': ':read-write',
};
/** Their name is their text, near enough. */
const NAMED_BY_TEXT = /^(row|cell|link|button|option|heading|tab)$/;

const call = (op: SeenCheck['op'], ...of: SeenCheck[]): SeenCheck => ({ op, of });
const fixed = (text: string): SeenCheck => ({ op: 'text', text });
const keeping = (list: SeenCheck, test: SeenCheck): SeenCheck => ({ ...call('filter', list, test), attribute: '0' });
const spaced = (text: SeenCheck): SeenCheck =>
  call('trim', call('replace', text, { op: 'regexp', text: '\\s+', attribute: 'g' }, fixed(' ')));

/** That a library's selector finds so many elements. Undefined if a check can't find the same ones. */
export function checkOfCount(selector: string, compare: '===' | '<=', count: number): SeenCheck | undefined {
  const list = elementsOf(selector);
  return list && call(compare, get(list, 'length'), { op: 'number', text: String(count) });
}

/** An assertion of Playwright's test runner, other than that something shows. */
export function checkOfAssertion(selector: string, kind: string, options: AssertionOptions): SeenCheck | undefined {
  const { isNot, expressionArg = '', expectedNumber, expectedText: [expected] = [], expectedValue } = options;
  const list = elementsOf(selector);
  if (!list) return undefined;
  const element = get(list, '0');
  const content = {
    'to.have.text': get(element, 'textContent'),
    'to.have.value': get(element, 'value'),
    'to.have.class': call('getAttribute', element, fixed('class')),
    'to.have.attribute.value': call('getAttribute', element, fixed(expressionArg)),
  }[kind];
  const state = STATES[kind];
  let check: SeenCheck | undefined;
  if (kind === 'to.have.count' && expectedNumber !== undefined) check = checkOfCount(selector, '===', expectedNumber);
  else if (kind === 'to.have.attribute') check = call('hasAttribute', element, fixed(expressionArg));
  else if (content && expected) check = matching(spaced(call('??', content, fixed(''))), expected);
  else if (state) check = call('matches', element, fixed(state));
  return check && Boolean(isNot) !== (expectedValue?.checked === false) ? call('!', check) : check;
}

/** What `waitForURL` was given. Of a glob, the pieces that hold no number, which would be the record's own. */
export function checkOfUrl(url: unknown): SeenCheck | undefined {
  const href = get(global('location'), 'href');
  if (url instanceof RegExp) return matching(href, { regexSource: url.source, regexFlags: url.flags });
  if (typeof url !== 'string') return undefined;
  const pieces = url.replace(/^[a-z]+:\/\/[^/]*/i, '').split(/\*+|\{[^}]*\}|[^/?&=#*]*[\d%+][^/?&=#*]*/);
  const tests = pieces.flatMap((text, index) => {
    const op = index === pieces.length - 1 ? 'endsWith' : 'includes';
    return /\p{L}/u.test(text) ? call(op, call('decodeURIComponent', href), { op: 'text', text, given: 'code' }) : [];
  });
  return tests.length > 0 ? tests.reduce((left, right) => call('&&', left, right)) : undefined;
}

function matching(actual: SeenCheck, expected: ExpectedText): SeenCheck {
  const { string = '', regexSource, regexFlags, matchSubstring, ignoreCase } = expected;
  if (regexSource !== undefined)
    return call('test', { op: 'regexp', text: regexSource, attribute: regexFlags, given: 'code' }, actual);
  const sides = [actual, spaced({ op: 'text', text: string, given: 'argument' })];
  return call(
    matchSubstring ? 'includes' : '===',
    ...sides.map((each) => (ignoreCase ? call('toLowerCase', each) : each)),
  );
}

/** Undefined for a selector that only its library understands. */
export function elementsOf(selector: string): SeenCheck | undefined {
  let list = global('document');
  for (const part of selector.split(' >> ')) {
    const [, not, filter, exact] = /^internal:has-(not-)?text=("(?:[^"\\]|\\.)*")(s)?i?$/.exec(part) ?? [];
    const [, role = '', name, whole] =
      /^internal:role=(\w+)(?:\[name=("(?:[^"\\]|\\.)*")(?:i|(s))\])?$/.exec(part) ?? [];
    const nth = /^nth=(-?\d+)$/.exec(part)?.[1];
    const css = part.replace(/^internal:(?:testid|attr)=(\[.*")s\]$/, '$1]').replace(/^css=/, '');
    if (filter) list = keeping(list, not ? call('!', hasText(filter, exact)) : hasText(filter, exact));
    else if (nth) list = call('slice', ...[list, ...[+nth, ...(nth === '-1' ? [] : [+nth + 1])].map(number)]);
    else if (role && (!name || NAMED_BY_TEXT.test(role))) {
      const all = call(
        'querySelectorAll',
        list,
        fixed([`[role=${role}]`, implicitSelectorOf(role) ?? []].flat().join()),
      );
      list = keeping(all, call('checkVisibility', ITEM));
      if (name) list = keeping(list, hasText(name, whole));
    } else if (/^(internal:|[\w-]+=|[/(]|$)/.test(css)) return undefined;
    else list = call('list', call('querySelectorAll', list, { op: 'text', text: css, given: 'code' }));
  }
  return list;
}

function number(value: number): SeenCheck {
  return { op: 'number', text: String(value) };
}

function hasText(quoted: string, exact: string | undefined): SeenCheck {
  const string = quoted.slice(1, -1).replace(/\\(.)/g, '$1');
  return matching(spaced(get(ITEM, 'innerText')), { string, matchSubstring: !exact, ignoreCase: !exact });
}
