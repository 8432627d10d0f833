import { AsyncLocalStorage } from 'node:async_hooks';
import type { BrowserPage } from '../../browser/connection.js';
import { type Receiver, readOf } from './read-calls.js';

/** The methods of Puppeteer and Playwright that give a script something of the page, or may set a box without a trace. */
const READS = `textContent innerText innerHTML inputValue getAttribute getProperty allTextContents allInnerTexts content
  ariaSnapshot isChecked isVisible isHidden isEnabled isDisabled isEditable count all $ $$ $eval $$eval evaluate evaluateAll
  wait check uncheck setChecked`.split(/\s+/);
/** Those that give input. */
const ACTIONS =
  'click dblclick tap fill clear type pressSequentially press select selectOption check uncheck setChecked'.split(' ');
const IN_LIBRARY = /[\\/](playwright|puppeteer)(-core)?[\\/](lib|src)[\\/]/;

type Method = (this: Receiver, ...args: unknown[]) => Promise<unknown>;

interface Recording {
  page: Receiver;
  onAction(straightOn: boolean): void;
  /** An action has returned in this turn of the event loop, so the script has waited for nothing since. */
  justActed?: boolean;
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
 * Runs `work`, and has each read that it makes through the page's library told to the watcher in the page. The browser
 * shows that a script ran, but not what it was given or returned, so the library's methods are wrapped meanwhile.
 * `onAction` is called before each action, and learns whether that follows another with no wait between them.
 */
export async function watchCalls<Value>(
  given: BrowserPage,
  work: () => Promise<Value>,
  onAction: Recording['onAction'],
): Promise<Value> {
  if (!showsReads(given)) return work();
  const page = given as unknown as Receiver & { mainFrame(): object; keyboard: object };
  const handle = (await page.$('html').catch(() => undefined)) as { dispose(): Promise<void> } | undefined;
  users++;
  try {
    for (const each of [page, page.mainFrame(), page.keyboard, page.locator('html'), handle])
      if (each) wrapMethodsOf(each);
    await handle?.dispose().catch(() => {});
    return await recording.run({ page, onAction }, work);
  } finally {
    if (--users === 0) unwrap();
  }
}

function wrapMethodsOf(object: object): void {
  for (
    let owner = Object.getPrototypeOf(object);
    owner && owner !== Object.prototype;
    owner = Object.getPrototypeOf(owner)
  ) {
    if (originals.has(owner)) continue;
    const methods = new Map<string, Method>();
    originals.set(owner, methods);
    for (const name of new Set([...READS, ...ACTIONS])) {
      const original: unknown = Object.getOwnPropertyDescriptor(owner, name)?.value;
      if (typeof original !== 'function') continue;
      methods.set(name, original as Method);
      owner[name] = wrapped(name, original as Method);
    }
  }
}

function unwrap(): void {
  for (const [owner, methods] of originals) Object.assign(owner, Object.fromEntries(methods));
  originals.clear();
  recording.disable();
}

function wrapped(name: string, original: Method): Method {
  return function method(...args) {
    const current = recording.getStore();
    if (isCalledByLibrary(method)) return terxLibraryCall(original, this, args);
    const make = (): Promise<unknown> => original.apply(this, args);
    if (!current) return make();
    const read = READS.includes(name) ? () => readOf({ page: current.page, receiver: this, name, args }, make) : make;
    // The library's own calls on the way, and ours, are outside the recording.
    return recording.exit(() => (ACTIONS.includes(name) ? act(current, read) : read()));
  };
}

async function act(current: Recording, make: () => Promise<unknown>): Promise<unknown> {
  current.onAction(current.justActed === true);
  current.justActed = false;
  const result = await make();
  current.justActed = true;
  setImmediate(() => {
    current.justActed = false;
  });
  return result;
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
