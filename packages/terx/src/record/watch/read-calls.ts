import type { ReadCall } from '../../page/watch/messages.js';
import { natureOf, READS_CONTENT } from './scripts.js';
import { alternativesOf, conditionOf, isExact } from './selectors.js';

/** A page, frame, locator or element handle of either library. Each has only some of these. */
export interface Receiver {
  locator(selector: string): Receiver;
  first(): Receiver;
  mainFrame(): object;
  $(selector: string): Promise<unknown>;
  $$eval(selector: string, code: typeof mark, detail: string): Promise<unknown>;
  evaluate(code: typeof mark, ...args: unknown[]): Promise<unknown>;
  evaluateAll?(code: typeof mark, detail: string): Promise<unknown>;
  waitFor(options: object): Promise<unknown>;
  asElement?(): unknown;
  /** A Playwright locator's. */
  _selector?: string;
}

export interface Call {
  page: Receiver;
  receiver: Receiver;
  name: string;
  args: unknown[];
}

const SETS_BOX = /^(check|uncheck|setChecked)$/;
const PRESENCE = /^(isVisible|isHidden|count|all|\$|\$\$)$/;
export const EVALUATES = /^(\$\$?eval|evaluate(All)?)$/;
const OF_ALL = /^(count|all\w*|\$\$|\$\$eval|evaluateAll)$/;
const ATTRIBUTE =
  /getAttribute\(\s*['"`]([\w-]+)|\.dataset\.(\w+)|\.(href|src|id|disabled|hidden)\b|\.(class)(?:Name|List)\b/;
const SELECTOR = /(querySelector(?:All)?|getElementById)\(\s*(['"`])((?:(?!\2)[^\\$]|\\.|\$(?!\{))+)\2/g;
const GEOMETRY = /getBoundingClientRect|\.(offset|client|scroll)(Top|Left|Width|Height)/;

/** Code that asks the browser or the document, and not the application. */
const OF_BROWSER =
  /\b(document|location|navigator|performance|history|screen|requestAnimationFrame|setTimeout|Date|Intl|scroll\w*|inner(Width|Height)|devicePixelRatio)\b/;

/** Code that asks the document, though by no selector. */
const UNTRACEABLE = /\bdocument\.(cookie|evaluate|forms|getElementsBy\w+)\b/;

const SENDS_OR_STORES = /\bmethod\W+(POST|PUT|PATCH|DELETE)\b|Storage(\.\w+|\[[^\]]+\])\s*=(?!=)/i;

/** The selectors of Puppeteer's locators, which keep theirs to themselves. */
export const locatorSelectors = new WeakMap<object, string>();

/** Runs in the page. It names the elements to the watcher, and then the call. */
function mark(found: unknown, detail?: string): void {
  for (const each of [found].flat())
    if (each instanceof Element) each.dispatchEvent(new CustomEvent('terx:read', { composed: true }));
  document.dispatchEvent(new CustomEvent('terx:read', { detail: detail ?? found }));
}

/** Makes a script's call, and tells the watcher what it read. The result and any error are the call's own. */
export async function readOf(call: Call, make: () => Promise<unknown>): Promise<unknown> {
  if (SETS_BOX.test(call.name)) {
    await tellWanted(call).catch(() => {});
    return make();
  }
  const result = await make();
  const read = describeRead(call, result);
  if (read) await tellRead(call, read);
  // Code may read an attribute beside the text.
  const isOfElement = read?.what === 'content' && read.first && !read.attribute && !read.search;
  const attribute =
    isOfElement && EVALUATES.test(call.name)
      ? attributeIn(String(call.args.find((each) => typeof each === 'function')))
      : undefined;
  if (read && attribute) await tellRead(call, { ...read, key: `${read.key} ${attribute}`, attribute });
  return result;
}

/** Tells the watcher what a call has waited for. False if a replay could not wait for the same. */
export async function tellWait(call: Call, result: unknown): Promise<boolean> {
  const { selector, none, isWhole } =
    call.name === '_expect'
      ? assertionOf(call, result)
      : { selector: wholeSelectorOf(call), none: isForAbsence(call), isWhole: true };
  const absent = isWhole ? conditionOf(selector) : undefined;
  const exact = isExact(selector) || undefined;
  if (selector) await tell(call, { key: '', what: 'wait', selector, none, absent, exact }).catch(() => {});
  return absent !== undefined && !absent.selectorExists?.match(/^(internal:|xpath=|\/\/)|::-p-/);
}

/** An action on "this or that" depends on the other being absent. The watcher keeps those that are. */
export async function tellAlternatives(call: Call): Promise<void> {
  const alternatives = alternativesOf(wholeSelectorOf(call));
  if (alternatives.length === 0) return;
  const { timeout } = (call.args.find((each) => typeof each === 'object') ?? {}) as { timeout?: number };
  await call.receiver.first().waitFor({ timeout });
  for (const each of alternatives) await tell(call, { key: '', what: 'wait', none: true, absent: conditionOf(each) });
}

/** A call that ran out of time has told the script whether its element is there. */
export async function tellTimeout(call: Call): Promise<void> {
  const selector = wholeSelectorOf(call);
  if (/^(goto|reload|goBack|goForward)$/.test(call.name)) return;
  const read = { key: `${call.name} ${selector}`, first: true, absent: conditionOf(selector) };
  await tellRead(call, { ...read, what: 'presence', none: !isForAbsence(call) });
}

/** All that the call and its locator say of its element. Empty for a handle. */
export function wholeSelectorOf(call: Call): string {
  return [call.receiver._selector ?? locatorSelectors.get(call.receiver), selectorOf(call)]
    .filter(Boolean)
    .join(' >> ');
}

function isForAbsence({ args }: Call): boolean {
  const { state = '', hidden } = (args.find((each) => typeof each === 'object') ?? {}) as {
    state?: string;
    hidden?: boolean;
  };
  return hidden === true || /^(hidden|detached)$/.test(state);
}

/** An assertion, as a wait for a selector. `isWhole`: the selector's last part says all that was asserted. */
function assertionOf({ receiver, args }: Call, result: unknown): { selector: string; none: boolean; isWhole: boolean } {
  type Options = {
    isNot?: boolean;
    expectedNumber?: number;
    expectedText?: { string?: string; regexSource?: string }[];
  };
  const [kind, { isNot = false, expectedNumber, expectedText: [expected] = [] } = {}] = args as [string, Options?];
  const passed = (result as { matches?: boolean }).matches !== isNot;
  const [selector, text] = [(passed && receiver._selector) || '', expected?.string ?? expected?.regexSource];
  if (selector && kind === 'to.have.text' && text) {
    const filter = `internal:${isNot ? 'has-not-' : ''}text=${JSON.stringify(text)}`;
    return { selector: `${selector} >> ${filter}`, none: false, isWhole: !isNot && expected?.string !== undefined };
  }
  if (selector && /^to\.(have|contain)\.class$/.test(kind) && text) {
    const classes = (text.match(/[a-z][\w-]+/gi) ?? []).map((name) => `:${isNot ? 'not' : 'is'}(.${name})`);
    return { selector: `${selector} >> ${classes.join('')}`, none: false, isWhole: false };
  }
  const isForNone = /^to\.be\.(hidden|detached)$/.test(kind) || (kind === 'to.have.count' && expectedNumber === 0);
  return { selector, none: isForNone !== isNot, isWhole: isForNone || /^to\.be\.(visible|attached)$/.test(kind) };
}

/** If the elements can't be named, the watcher still has to learn that something was read. */
async function tellRead(call: Call, read: ReadCall): Promise<void> {
  await tell(call, read)
    .catch(() => call.page.evaluate(mark, JSON.stringify({ ...read, search: undefined, absent: undefined })))
    .catch(() => {});
}

/** `uncheck()` on a box that is clear gives no input, and is a step all the same. */
async function tellWanted(call: Call): Promise<void> {
  const { receiver, name, args } = call;
  const selector = selectorOf(call);
  const [state, options] = [
    args.find((each) => typeof each === 'boolean'),
    args.find((each) => typeof each === 'object'),
  ];
  const { timeout, trial } = (options ?? {}) as { timeout?: number; trial?: boolean };
  if (trial) return;
  if (!receiver.asElement)
    await (selector === undefined ? receiver : receiver.locator(selector))
      .first()
      .waitFor({ state: 'attached', timeout });
  await tell(call, { key: name, what: 'wanted', checked: state ?? name === 'check' });
}

/** So is emptying an empty field, and Puppeteer's `fill` of one that holds the text already. */
export async function tellFilled(call: Call): Promise<void> {
  const { page, receiver, name, args } = call;
  const text = name === 'clear' ? '' : args.findLast((each) => typeof each === 'string');
  const selector = locatorSelectors.get(receiver);
  const read: ReadCall = { key: name, what: 'wanted', text };
  if (selector && !receiver.evaluateAll) await page.$$eval(selector, mark, JSON.stringify(read));
  else if (text === '') await tell(call, read);
}

/** The selector that the call was given, as against the one that its locator has. */
function selectorOf({ receiver, name, args: [first] }: Call): string | undefined {
  const searches = typeof receiver.$$eval === 'function' && !receiver.asElement && !/^(evaluate|goto)$/.test(name);
  const takesOne = name.startsWith('$') || name === 'waitForSelector' || searches;
  return takesOne && typeof first === 'string' ? first : undefined;
}

function tell(call: Call, read: ReadCall): Promise<unknown> {
  const { page, receiver, args } = call;
  const detail = JSON.stringify(read);
  const selector = selectorOf(call);
  const handle = [receiver, ...args].find((each) => (each as Receiver | undefined)?.asElement?.()) as
    | Receiver
    | undefined;
  if (selector !== undefined) return receiver.$$eval(selector, mark, detail);
  if (receiver.evaluateAll) return receiver.evaluateAll(mark, detail);
  if (handle) return handle.evaluate(mark, detail);
  return (typeof receiver.$$eval === 'function' ? receiver : page).evaluate(mark, detail);
}

/** Undefined for a call that gives the script nothing of the page's content. */
function describeRead(call: Call, result: unknown): ReadCall | undefined {
  const { receiver, name, args } = call;
  const selector = selectorOf(call);
  const rest = args.slice(selector === undefined ? 0 : 1);
  const code = EVALUATES.test(name) ? String(rest[0]) : '';
  const whole = wholeSelectorOf(call);
  const base = {
    key: `${name} ${whole} ${code}`.slice(0, 2000),
    first: !OF_ALL.test(name),
    selector: whole,
    absent: conditionOf(whole),
  };
  if (PRESENCE.test(name)) {
    const none = name === 'isHidden' ? result === true : !result || (Array.isArray(result) && result.length === 0);
    return { ...base, what: 'presence', none };
  }
  if (result === undefined || (name === 'wait' && typeof result !== 'string')) return undefined;
  if (name === 'wait') return { ...base, what: 'content', search: { selectors: [], texts: [result as string] } };
  if (!code) {
    if (name === 'getProperty' && !receiver.asElement?.()) return undefined;
    const property = name === 'getProperty' ? attributeIn(`.${rest[0]}`) : undefined;
    const attribute =
      name === 'getAttribute' ? String(rest[0]) : /^is(En|Dis)abled$/.test(name) ? 'disabled' : property;
    return { ...base, what: 'content', attribute };
  }
  const hasElements = whole !== '' || [receiver, ...args].some((each) => (each as Receiver | undefined)?.asElement?.());
  const attribute =
    READS_CONTENT.test(code) || !(hasElements || /\bdocument\.(?!location)/.test(code))
      ? undefined
      : attributeIn(code.replace(/\blocation\.\w+/g, ''));
  const isContent = READS_CONTENT.test(code) || attribute !== undefined;
  const isPresence = !isContent && !GEOMETRY.test(code) && /^(boolean|number)$/.test(typeof result);
  const given = rest
    .slice(1)
    .flatMap((each) => (typeof each === 'string' && /querySelector(All)?\(\s*\w/.test(code) ? each : []));
  const selectors = [
    ...Array.from(code.matchAll(SELECTOR), ([, method, , text]) =>
      method === 'getElementById' ? `[id="${text}"]` : (text as string),
    ),
    ...given,
  ];
  // What the application holds in its memory or storage can't be asked for again without the script.
  // Code that writes is refused for that.
  const writes = natureOf('', code).power === 'writes' || SENDS_OR_STORES.test(code);
  if (!isContent && !hasElements && !writes && (!OF_BROWSER.test(code) || UNTRACEABLE.test(code)))
    return { key: '', what: 'content', search: { selectors: [], texts: [] } };
  if (!isContent && !(isPresence && (hasElements || selectors.length > 0))) return undefined;
  const what = isContent ? 'content' : 'presence';
  if (hasElements) return { ...base, what, attribute };
  return {
    ...base,
    what,
    attribute,
    absent: { selectorExists: selectors[0] },
    search: { selectors, texts: textsIn(result) },
  };
}

function attributeIn(code: string): string | undefined {
  const [, named, data, property, classes] = ATTRIBUTE.exec(code) ?? [];
  return data
    ? `data-${data.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
    : (named ?? property ?? classes);
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return value.trim() === '' ? [] : [value.slice(0, 10_000)];
  return typeof value === 'object' && value !== null ? Object.values(value).slice(0, 20).flatMap(textsIn) : [];
}
