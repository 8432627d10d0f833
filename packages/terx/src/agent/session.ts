import { headOf, messageOf } from '@terno/internal/text';
import { type ImagePart, TernoError } from '@terno/protocol';
import { type Channel, unlessGone } from '../browser/channel.js';
import type { BrowserPage } from '../browser/connection.js';
import type { Driver } from '../browser/driver.js';
import { type LaunchOptions, type OpenBrowser, openBrowser } from '../browser/launch.js';
import type { ElementHandle } from '../browser/snapshot.js';
import { topOf } from '../browser/tab.js';
import type { Purpose } from '../page/messages.js';
import type { ActionOptions } from '../record/actions.js';
import type { Observation } from '../record/observation.js';
import { Workspace } from '../session/browser-session.js';
import type { Secrets } from '../session/secrets.js';
import { type Scene, Trail } from '../session/trail.js';
import type { ReplayCache } from '../store/cache.js';
import type { DialogAnswer, Step } from '../workflow/steps.js';
import { escapeTemplate, fill } from '../workflow/templates.js';
import { elementWithText, formatSnapshot } from './page-view.js';

const MAX_SCENE_LENGTH = 200_000;
/** After these, a connection to the page is of no more use. */
const FATAL = /^(browser_error|browser_timeout|tab_closed)$/;

export interface SessionOptions {
  cache: ReplayCache;
  secrets: Secrets;
  page?: BrowserPage;
  launch?: LaunchOptions;
  timeoutMs?: number;
  uploadDir: string;
}

export interface Action {
  deed: Observation['deed'];
  /** A number from the latest snapshot, or the exact text of an element that is not listed there. */
  ref?: number | { text: string; within?: string };
  paths?: string[];
  dialog?: ActionOptions['dialog'];
}

/** An agent's one browser. It starts at the first call that needs it, and keeps a trail of what is done in it. */
export class BrowserSession {
  readonly workspace: Workspace;
  readonly trail = new Trail();
  /** The elements of the latest snapshot in words, for a person who approves an action. */
  labels = new Map<number, string>();
  readonly #watched = new WeakSet<Channel>();
  #writes = new Set<string>();
  #opened: (OpenBrowser & { page: BrowserPage & { isClosed(): boolean } }) | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(private readonly options: SessionOptions) {
    const { cache, timeoutMs, uploadDir, secrets } = options;
    this.workspace = new Workspace({ cache, timeoutMs, uploadDir, page: () => this.#page() });
    for (const [name, value] of Object.entries(secrets.values)) this.workspace.hide(name, value);
  }

  /** There is one page, so calls take turns, across runs and subagents too. No error shows a secret. */
  inTurn<Value>(signal: AbortSignal, work: () => Promise<Value>): Promise<Value> {
    const result = this.#queue.then(async () => {
      try {
        if (signal.aborted) throw new TernoError('aborted', 'The call was cancelled.');
        this.workspace.obey(signal);
        return await work();
      } catch (error) {
        const code = error instanceof TernoError ? error.code : 'browser_error';
        if (FATAL.test(code)) await this.#startAfresh();
        throw new TernoError(code, headOf(this.workspace.redact(messageOf(error)), 3000));
      } finally {
        this.workspace.obey(undefined);
      }
    });
    this.#queue = result.catch(() => {});
    return result;
  }

  async driver(): Promise<Driver> {
    return (await this.workspace.recorder()).execution.driver;
  }

  async look(): Promise<string> {
    const { text, labels } = formatSnapshot(await this.workspace.snapshot());
    this.labels = labels;
    return text;
  }

  async screenshot(): Promise<ImagePart> {
    const driver = await this.driver();
    const shown = await this.#textOf(driver, 500);
    if (this.workspace.redact(shown) !== shown)
      throw new TernoError(
        'secret_on_screen',
        'The page shows a secret, which a picture could not hide. Use browser_snapshot.',
      );
    await driver.tab.channel.send('Page.bringToFront');
    const { data } = await driver.tab.channel.send('Page.captureScreenshot', { format: 'jpeg', quality: 70 });
    return { type: 'image', mediaType: 'image/jpeg', data };
  }

  /** Performs one action with every guard, and adds it to the trail. */
  async act({
    deed: asked,
    ref,
    paths,
    dialog,
  }: Action): Promise<{ number: number; value?: string; dialogs: DialogAnswer[] }> {
    const recorder = await this.workspace.recorder();
    const { driver, performed } = recorder.execution;
    await driver.settle();
    const before = await this.#scene(driver);
    const element =
      typeof ref === 'object'
        ? await elementWithText(driver, ref)
        : ref === undefined
          ? undefined
          : this.workspace.element(ref);
    const place = await this.#placeOf(driver, asked.action, element);
    const deed =
      asked.action === 'type' ? { ...asked, text: this.options.secrets.reveal(asked.text, place.origin ?? '') } : asked;
    const writes = new Set<string>();
    const count = performed.length;
    this.#writes = writes;
    let value: string | undefined;
    try {
      value = await recorder.perform(stepOf(deed, paths), { element, dialog });
      await driver.settle();
    } catch (error) {
      if (performed.length > count) this.trail.add({ before, writes });
      throw error;
    }
    const step = recorder.steps.at(-1);
    const dialogs = fill(step?.dialogs ?? [], new Map()).map((answer) => ({
      ...answer,
      text: typeof dialog === 'object' ? dialog.promptText : undefined,
    }));
    // A click on a checkbox is kept as the state that it gave.
    const done =
      step?.action === 'setChecked' ? ({ action: 'setChecked', checked: step.checked === true } as const) : deed;
    return {
      number: this.trail.add({ before, writes, observation: { deed: done, ...place, paths, dialogs } }),
      value,
      dialogs,
    };
  }

  async close(): Promise<void> {
    await this.#queue;
    await this.workspace.close();
    await this.#opened?.close();
  }

  async #startAfresh(): Promise<void> {
    await this.workspace.release();
    this.trail.restart();
  }

  async #placeOf(
    driver: Driver,
    action: string,
    element: ElementHandle | undefined,
  ): Promise<Omit<Observation, 'deed' | 'dialogs'>> {
    if (!element) return { origin: (await driver.tab.location()).origin, tab: driver.tabs.indexOf(driver.tab) };
    const { view, ref } = element;
    const subject = await unlessGone(view.world.call('subject', ref, action as Purpose), undefined);
    const pageOrigin = view.holder && topOf(view).survey.origin;
    return {
      subject,
      origin: view.survey.origin,
      pageOrigin,
      frame: view.holder?.title,
      tab: driver.tabs.indexOf(view.tab),
    };
  }

  async #scene(driver: Driver): Promise<Scene> {
    const { url, title } = await driver.tab.location();
    return { url, title, text: await this.#textOf(driver, 0) };
  }

  /** The text of the tab's documents, and of their first `maxItems` controls. It also starts to watch their requests. */
  async #textOf(driver: Driver, maxItems: number): Promise<string> {
    const texts: string[] = [];
    for (const { world } of await driver.tab.views()) {
      this.#watchRequests(world.channel);
      const part = await unlessGone(world.call('snapshot', { maxItems, maxTextLength: MAX_SCENE_LENGTH }), undefined);
      texts.push(part?.text ?? '', ...(part?.items.flatMap(({ value }) => value ?? []) ?? []));
    }
    return texts.join('\n');
  }

  #watchRequests(channel: Channel): void {
    if (this.#watched.has(channel)) return;
    this.#watched.add(channel);
    channel.on('Network.requestWillBeSent', ({ request: { method }, type }) => {
      if (!/^(GET|HEAD|OPTIONS)$/.test(method) && type !== 'Ping' && type !== 'CSPViolationReport')
        this.#writes.add(method);
    });
  }

  async #page(): Promise<BrowserPage> {
    const { page: own, launch } = this.options;
    if (own) return own;
    if (this.#opened?.browser.connected && !this.#opened.page.isClosed()) return this.#opened.page;
    const opened = this.#opened?.browser.connected ? this.#opened : await openBrowser(launch);
    // In a browser that is someone's own, their tabs are left where they are.
    const page = (launch?.cdpUrl ? undefined : (await opened.browser.pages())[0]) ?? (await opened.browser.newPage());
    this.#opened = { ...opened, page };
    return page;
  }
}

/** The step that does a deed. Its target is a stand-in for the element that is pointed at, and no text is a template. */
function stepOf(deed: Observation['deed'], paths: string[] = []): Step {
  const target = { role: 'generic', name: '' };
  switch (deed.action) {
    case 'navigate':
      return { action: 'navigate', url: escapeTemplate(deed.url) };
    case 'waitFor':
      return { action: 'waitFor', condition: { textContains: escapeTemplate(deed.text) } };
    case 'type':
      return { action: 'type', target, text: escapeTemplate(deed.text) };
    case 'select':
      return { action: 'select', target, option: escapeTemplate(deed.label) };
    case 'upload':
      return { action: 'upload', target, files: paths.map(escapeTemplate) };
    default:
      return { ...deed, target };
  }
}
