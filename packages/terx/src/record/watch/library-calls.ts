import { AsyncLocalStorage } from 'node:async_hooks';
import type { BrowserPage } from '../../browser/connection.js';
import type { LibraryCall } from '../observation.js';
import { asksForState, checkOf, locatorFilters, negated, tellAsRead, tellFilter, watchValue } from './guards.js';
import type { ScriptEntry } from './log.js';
import type { SeenCheck } from './predicates.js';
import {
  type Call,
  EVALUATES,
  locatorSelectors,
  type Receiver,
  readOf,
  tellAlternatives,
  tellFilled,
  tellTimeout,
  tellWait,
  wholeSelectorOf,
} from './read-calls.js';
import { Sleeps } from './sleeps.js';

/** The methods of Puppeteer and Playwright that give a script something of the page, or may set a box without a trace. */
const READS = `textContent innerText innerHTML inputValue getAttribute getProperty allTextContents allInnerTexts content
  ariaSnapshot isChecked isVisible isHidden isEnabled isDisabled isEditable count all $ $$ $eval $$eval evaluate evaluateAll
  wait check uncheck setChecked`.split(/\s+/);
/** Those that give input, or open a page. */
const ACTIONS = `click dblclick tap fill clear type pressSequentially press select selectOption check uncheck setChecked
  hover dragTo setInputFiles uploadFile goto reload goBack goForward`.split(/\s+/);
/** Those that wait for an element. `_expect` is behind the assertions of Playwright's test runner. */
const WAITS = ['waitFor', 'waitForSelector', '_expect'];
/** Those that wait for what a replay may not be able to look for. */
const BLIND_WAITS = ['waitForFunction', 'waitForRequest', 'waitForResponse', 'waitForNetworkIdle', 'waitForLoadState'];
/** Those that let the script go on only once the page is a certain way. */
const GUARDS = ['waitForFunction', 'waitForURL'];
const SETS_INDEX = /\.selectedIndex\s*=(?!=)|\.options\[/;
const GIVE_RESPONSE = ['goto', 'reload', 'waitForResponse', 'waitForNavigation'];
const OF_PAGE = [
  ...READS,
  ...ACTIONS,
  ...WAITS,
  ...BLIND_WAITS,
  ...GIVE_RESPONSE,
  'waitForTimeout',
  ...GUARDS,
  'evaluateHandle',
  'title',
  'locator',
  'filter',
];
const OF_RESPONSE = ['json', 'text', 'body', 'buffer'];
const IN_LIBRARY = /[\\/](playwright|puppeteer)(-core)?[\\/](lib|src)[\\/]/;

type Method = (this: Receiver, ...args: unknown[]) => Promise<unknown>;

export interface CallHost {
  /** Learns what the page can't tell. The script goes on only when it has returned. */
  note(entry: ScriptEntry): Promise<void>;
  holds(check: SeenCheck): Promise<boolean>;
}

interface Recording extends CallHost {
  page: Receiver;
  sleeps: Sleeps;
  /** How long the script has slept since that was last noted. */
  sleptMs: number;
  /** How long after its last action began a wait ended that a replay can't repeat, until that is noted. */
  waitedMs: number;
  actedAt?: number;
  calls: number;
  /** An action has returned in this turn of the event loop, so the script has waited for nothing since. */
  justActed?: boolean;
  /** A call since the last typing would have emptied a field or selected its text, had it held any. */
  mayHaveCleared?: boolean;
}

/** The recording whose callback is running. Other code's calls pass through untouched. */
const recording = new AsyncLocalStorage<Recording>();
const originals = new Map<object, Map<string, Method>>();
let users = 0;

/** Whether `watchCalls` can see what is read through this page. A bare CDP session has no methods to watch. */
export function showsReads(page: BrowserPage): boolean {
  return typeof (page as Partial<Receiver>).locator === 'function';
}

/**
 * Runs `work`, and has each read and wait that it makes through the page's library told to the watcher in the page. The
 * browser shows that a script ran, but not what it was given or returned, so the library's methods are wrapped meanwhile.
 */
export async function watchCalls<Value>(
  given: BrowserPage,
  work: () => Promise<Value>,
  host: CallHost,
): Promise<Value> {
  if (!showsReads(given)) return work();
  const page = given as unknown as Receiver & { keyboard: object; mouse: object };
  const handle = (await page.$('html').catch(() => undefined)) as { dispose(): Promise<void> } | undefined;
  const sleeps = new Sleeps(() => recording.getStore()?.page === page);
  users++;
  try {
    for (const each of [page, page.mainFrame(), page.keyboard, page.mouse, page.locator('html'), handle])
      if (each) wrapMethodsOf(each, OF_PAGE);
    await handle?.dispose().catch(() => {});
    return await recording.run({ ...host, page, sleeps, sleptMs: 0, waitedMs: 0, calls: 0 }, work);
  } finally {
    sleeps.close();
    if (--users === 0) unwrap();
  }
}

function wrapMethodsOf(object: object, names: string[]): void {
  for (
    let owner = Object.getPrototypeOf(object);
    owner && owner !== Object.prototype;
    owner = Object.getPrototypeOf(owner)
  ) {
    if (originals.has(owner)) continue;
    const methods = new Map<string, Method>();
    originals.set(owner, methods);
    for (const name of new Set(names)) {
      const original: unknown = Object.getOwnPropertyDescriptor(owner, name)?.value;
      if (typeof original !== 'function') continue;
      methods.set(name, original as Method);
      owner[name] = /^(locator|filter)$/.test(name)
        ? keepingSelector(original as Method)
        : wrapped(name, original as Method);
    }
  }
}

function unwrap(): void {
  for (const [owner, methods] of originals) Object.assign(owner, Object.fromEntries(methods));
  originals.clear();
  recording.disable();
}

function keepingSelector(original: Method): Method {
  return function locator(...args) {
    const made = original.apply(this, args);
    if (typeof args[0] === 'string') locatorSelectors.set(made, args[0]);
    else if (typeof args[0] === 'function' && locatorSelectors.has(this)) locatorFilters.set(made, args[0]);
    return made;
  };
}

function wrapped(name: string, original: Method): Method {
  return function method(...args) {
    const current = recording.getStore();
    if (name !== '_expect' && isCalledByLibrary(method)) return terxLibraryCall(original, this, args);
    const make = (): Promise<unknown> => original.apply(this, args);
    if (!current) return make();
    // The library's own calls on the way, and ours, are outside the recording.
    return recording.exit(() => watch(current, { page: current.page, receiver: this, name, args }, make));
  };
}

/** The result and any error are the call's own. A wait is begun at once, since it must not miss its event. */
async function watch(current: Recording, call: Call, make: () => Promise<unknown>): Promise<unknown> {
  const { name, args, receiver } = call;
  const [number, begunAt, acts] = [++current.calls, performance.now(), ACTIONS.includes(name)];
  current.sleptMs += current.sleeps.take() + (name === 'waitForTimeout' ? Number(args[0]) || 0 : 0);
  if (acts || name === 'wait') await tellFilter(call);
  if (EVALUATES.test(name) && SETS_INDEX.test(args.map(String).join())) await noteAction(current, call);
  if (acts) await noteAction(current, call);
  else if (READS.includes(name) && current.sleptMs + current.waitedMs > 0) await noteWaits(current);
  let result: unknown;
  try {
    result = await (READS.includes(name) ? readOf(call, make) : make());
  } catch (error) {
    // The script may go on by another path. One that has made a call since did not wait for this.
    const isGuard = GUARDS.includes(name);
    const isTimeout = (error as Error)?.name === 'TimeoutError';
    if ((acts || isGuard || WAITS.includes(name)) && isTimeout && current.calls === number) {
      current.sleptMs += performance.now() - begunAt;
      await noteWaits(current);
      if (!isGuard) await tellTimeout(call);
      else if (!(await noteCheck(current, call, error))) await tellAsRead(call);
    }
    throw error;
  }
  const endedAt = performance.now();
  if (name === 'fill' || name === 'clear') await tellFilled(call).catch(() => {});
  const isForLoad = name === 'waitForLoadState' && args[0] !== 'networkidle';
  const isBlind = WAITS.includes(name) ? !(await tellWait(call, result)) : BLIND_WAITS.includes(name) && !isForLoad;
  if (isBlind) current.waitedMs = current.actedAt ? Math.ceil(endedAt - current.actedAt) : 0;
  const isChecked = await noteCheck(current, call, result);
  if (!isChecked && isBlind) await tellAsRead(call);
  if (!isChecked && asksForState(call, result)) await current.note({ type: 'unseen' });
  if (name === 'waitForFunction' || name === 'evaluateHandle') watchValue(call, result);
  if (GIVE_RESPONSE.includes(name) && result && users > 0) wrapMethodsOf(result, OF_RESPONSE);
  if (OF_RESPONSE.includes(name)) await current.note({ type: 'unseen' });
  if (name === 'title' && receiver === current.page) await current.note({ type: 'title', title: String(result) });
  if (acts) {
    current.justActed = true;
    setImmediate(() => {
      current.justActed = false;
    });
  }
  return result;
}

/** False if no check stands for the call. One that is not true now says something else than the call did. */
async function noteCheck(current: Recording, call: Call, outcome: unknown): Promise<boolean> {
  const check = await checkOf(call, outcome);
  const holds = check && outcome instanceof Error ? negated(check) : check;
  if (!holds || !(await current.holds(holds))) return false;
  const counts = READS.includes(call.name) && !EVALUATES.test(call.name);
  await current.note({ type: 'waited', wait: { holds, counts, selector: counts ? wholeSelectorOf(call) : undefined } });
  return true;
}

async function noteWaits(current: Recording): Promise<void> {
  const [pauseMs, afterInputMs] = [Math.round(current.sleptMs), current.waitedMs];
  current.sleptMs = current.waitedMs = 0;
  if (afterInputMs > 0) await current.note({ type: 'waited', wait: { afterInputMs } });
  if (pauseMs > 0) await current.note({ type: 'waited', wait: { pauseMs } });
}

async function noteAction(current: Recording, call: Call): Promise<void> {
  const { name, args } = call;
  const straightOn = current.justActed === true;
  current.justActed = false;
  const types = /^(type|pressSequentially)$/.test(name);
  const made: LibraryCall = {
    method: name,
    selector: wholeSelectorOf(call),
    adds: types && !current.mayHaveCleared,
    ...optionOf(call),
  };
  current.mayHaveCleared = !types && (current.mayHaveCleared || mayClear(name, args));
  await noteWaits(current);
  await tellAlternatives(call).catch(() => {});
  await current.note({ type: 'call', straightOn, call: made });
  current.actedAt = performance.now();
}

/** How the call names an option, if its element turns out to be a native list. */
function optionOf({ name, args }: Call): Pick<LibraryCall, 'countsFrom' | 'option'> {
  const given = args.flat() as (string | { index?: number; value?: string } | undefined)[];
  if (name === 'press')
    return { countsFrom: given.includes('End') ? 'end' : given.includes('Home') ? 'start' : undefined };
  if (EVALUATES.test(name)) return { countsFrom: /\.length\b/.test(given.map(String).join()) ? 'end' : 'start' };
  if (!name.startsWith('select')) return {};
  if (given.some((each) => typeof each === 'object' && each?.index !== undefined)) return { countsFrom: 'start' };
  return { option: given.map((each) => (typeof each === 'string' ? each : each?.value)).findLast(Boolean) };
}

function mayClear(name: string, args: unknown[]): boolean {
  const clicks = (each: unknown): number => {
    const { count, clickCount } = (each ?? {}) as Record<string, number | undefined>;
    return count ?? clickCount ?? 1;
  };
  if (name === 'press') return args.some((each) => /^((.+\+)?(Key)?a|Backspace|Delete)$/i.test(String(each)));
  return /^(clear|dblclick)$/.test(name) || args.some((each) => each === '' || clicks(each) > 1);
}

/** Puppeteer names a script after its caller. By this name `natureOf` still knows the library's own. */
function terxLibraryCall(original: Method, receiver: Receiver, args: unknown[]): Promise<unknown> {
  return original.apply(receiver, args);
}

function isCalledByLibrary(method: Method): boolean {
  const site: { stack?: string } = {};
  Error.captureStackTrace(site, method);
  return IN_LIBRARY.test(site.stack?.split('\n').find((line) => /:\d+:\d+/.test(line)) ?? '');
}
