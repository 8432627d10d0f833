import { sleep } from '@terno/internal/abort';
import type { Arrival } from '../page/messages.js';
import { loadPageScript } from '../page-script.js';
import { Stop } from '../workflow/report.js';
import type { Condition } from '../workflow/steps.js';
import { canWrite } from './activity.js';
import { Channel, unlessGone } from './channel.js';
import { type BrowserPage, type Connection, connect } from './connection.js';
import { Dialogs } from './dialogs.js';
import { Downloads } from './downloads.js';
import { Tab } from './tab.js';

/** Beyond `timeoutMs`: for a server to answer a navigation, or a busy page to answer us. */
const GRACE_MS = 10_000;
/** A tab that was asked for and doesn't come was blocked, or became a download. */
const TAB_MS = 2000;
const REQUESTS_MS = 3000;
const MAX_PAUSE_MS = 40;

export interface DriverOptions {
  timeoutMs: number;
  /** Blocks every request that could write. */
  readOnly?: boolean;
  /** Another tab of the same browser to start in, if it is still open. */
  tabId?: string;
  /** A condition to check in the first tab on the way in, which saves a call. `start` has the answer. */
  expected?: Condition;
  /** Called with the first tab's likely address while the page loads our script, so that other work can overlap that. */
  meanwhile?(url: string): void;
  /** Where downloads go. If it is given, they are kept from the start. */
  downloadDir?: string;
}

/** The caller's tab and those that it opens, for the length of one run. */
export class Driver {
  readonly tabs: Tab[] = [];
  readonly dialogs: Dialogs;
  readonly downloads: Downloads;
  readonly timeoutMs: number;
  signal: AbortSignal | undefined;
  /** The frame that got our last input. A navigation there is waited for, as one of the top frame is. */
  lastFrameId = '';
  /** The first tab, as we found it. */
  start!: Arrival;
  readonly #channel: Channel;
  readonly #seenTargets = new Set<string>();
  #releaseDialogs: () => void;
  #awaitedTabs: number[] = [];
  #fault: Stop | undefined;
  #closing: Promise<void> | undefined;

  private constructor(
    private readonly connection: Connection,
    private readonly script: string,
    private readonly options: DriverOptions,
  ) {
    this.timeoutMs = options.timeoutMs;

    this.#channel = new Channel(connection.wire, options.timeoutMs + GRACE_MS);
    this.downloads = new Downloads(this.#channel, connection, options.downloadDir);
    this.dialogs = new Dialogs(connection.hostAnswersDialogs, (stop) => this.#fail(stop));
    this.#releaseDialogs = connection.claimDialogs(() => this.dialogs.areOurs);
  }

  static async open(page: BrowserPage, options: DriverOptions): Promise<Driver> {
    const [script, connection] = await Promise.all([loadPageScript(), connect(page)]);
    const driver = new Driver(connection, script, options);
    try {
      await driver.#enter();
      if (options.downloadDir) await driver.downloads.keep();
      return driver;
    } catch (error) {
      await driver.close();
      throw error;
    }
  }

  /** The newest tab that is still open. */
  get tab(): Tab {
    const tab = this.tabs.findLast((each) => !each.closed);
    if (!tab) throw new Stop('tab_closed', 'The tab has closed.');
    return tab;
  }

  get tabId(): string | undefined {
    return this.tabs.findLast((tab) => !tab.closed)?.id;
  }

  async openTab(): Promise<void> {
    const { browserContextId } = (await this.#channel.send('Target.getTargetInfo')).targetInfo;
    const create = (place: object): Promise<{ targetId: string }> =>
      this.#channel.send('Target.createTarget', { url: 'about:blank', ...place });
    // The default context has an id, but some versions refuse to be given it.
    const { targetId } = await create({ browserContextId }).catch(() => create({}));
    this.#seenTargets.add(targetId);
    await this.#attachTab(targetId);
  }

  /** Leaves dialogs to whoever drives the page, as if we weren't there, and only learns the answers. */
  leaveDialogs(onAnswer: Dialogs['onAnswer']): void {
    this.#releaseDialogs();
    Object.assign(this.dialogs, { policy: { onlyWatch: true }, onAnswer });
  }

  /** Takes dialogs back after `leaveDialogs`. */
  takeDialogs(): void {
    this.dialogs.policy = {};
    this.#releaseDialogs = this.connection.claimDialogs(() => this.dialogs.areOurs);
  }

  /** Whether `check` would throw. */
  get hasStopped(): boolean {
    return this.#fault !== undefined || this.signal?.aborted === true;
  }

  /** For a session, which goes on after it has reported a fault. */
  clearFault(): void {
    this.#fault = undefined;
  }

  /** Throws if the run was aborted, or something happened that must end it. */
  check(): void {
    if (this.#fault) throw this.#fault;
    if (this.signal?.aborted) throw new Stop('aborted', 'The run was aborted.');
  }

  /** Repeats `attempt` until it gives a value or the time is up. It is told when a try is its last. */
  async poll<Value>(
    attempt: (last: boolean) => Promise<Value | undefined>,
    limitMs = this.timeoutMs,
  ): Promise<Value | undefined> {
    const deadline = performance.now() + limitMs;
    for (let pauseMs = 2; ; pauseMs = Math.min(pauseMs * 2, MAX_PAUSE_MS)) {
      this.check();
      const last = performance.now() >= deadline;
      const value = await attempt(last);
      if (value !== undefined || last) return value;
      await sleep(pauseMs);
    }
  }

  /** Waits for what our last input set off: navigations, requests and new tabs. */
  async settle(): Promise<void> {
    const arrived = await this.poll(async () => ((await this.isQuiet()) ? true : undefined), this.timeoutMs + GRACE_MS);
    if (!arrived) throw new Stop('navigation_failed', 'The page is still waiting for its server.');
    await this.poll(async () => (this.tabs.some((tab) => tab.activity.isRequesting()) ? undefined : true), REQUESTS_MS);
    for (const tab of this.tabs) tab.activity.stopCounting();
  }

  /** Whether no navigation or new tab is on its way. Takes up the tabs that have come. */
  async isQuiet(): Promise<boolean> {
    if (this.#awaitedTabs.length > 0) await this.#adoptTabs();
    this.#awaitedTabs = this.#awaitedTabs.filter((until) => until > performance.now());
    return this.#awaitedTabs.length === 0 && !this.isNavigating();
  }

  /** Whether `settle` has nothing to wait for. */
  isSettled(): boolean {
    const busy = this.#awaitedTabs.length > 0 || this.tabs.some((tab) => tab.activity.isRequesting());
    return !busy && !this.isNavigating();
  }

  isNavigating(): boolean {
    return this.tabs.some(
      ({ id, closed, activity }) => !closed && (activity.isNavigating(id) || activity.isNavigating(this.lastFrameId)),
    );
  }

  close(): Promise<void> {
    this.#closing ??= this.#close();
    return this.#closing;
  }

  async #enter(): Promise<void> {
    const channel = this.#channel;
    const { targetInfo } = await channel.send('Target.getTargetInfo');
    const { tabId = targetInfo.targetId } = this.options;
    const addOwnTab = (): Promise<void> => this.#addTab(channel, targetInfo.targetId);
    const noteTargets = async (): Promise<void> => {
      for (const { targetId } of (await channel.send('Target.getTargets')).targetInfos) this.#seenTargets.add(targetId);
    };
    if (tabId === targetInfo.targetId) {
      const entered = Promise.all([addOwnTab(), noteTargets()]);
      this.options.meanwhile?.(targetInfo.url);
      return void (await entered);
    }
    await noteTargets();
    await (this.#seenTargets.has(tabId) ? this.#attachTab(tabId) : addOwnTab());
  }

  async #close(): Promise<void> {
    const { detach } = this.connection;
    await Promise.all(this.tabs.map((tab) => tab.release(!detach)));
    if (this.options.readOnly && !detach) await this.#channel.tell('Fetch.disable');
    await this.downloads.close();
    this.dialogs.close();
    this.#releaseDialogs();
    await this.#channel.close();
    await detach?.().catch(() => {});
  }

  #fail(stop: Stop): void {
    this.#fault ??= stop;
  }

  async #adoptTabs(): Promise<void> {
    const { targetInfos } = await this.#channel.send('Target.getTargets');
    for (const { targetId, type, openerId, url } of targetInfos) {
      const ours = type === 'page' && this.tabs.some((tab) => tab.id === openerId);
      // Its address is empty until its first document has come.
      if (!ours || this.#seenTargets.has(targetId)) continue;
      if (url === '') {
        this.#awaitedTabs[0] = performance.now() + TAB_MS;
        continue;
      }
      this.#seenTargets.add(targetId);
      this.#awaitedTabs.shift();
      await unlessGone(this.#attachTab(targetId), undefined);
    }
  }

  async #attachTab(targetId: string): Promise<void> {
    const channel = await this.#channel.attach(targetId, () => {
      for (const tab of this.tabs) tab.closed ||= tab.id === targetId;
    });
    await this.#addTab(channel, targetId);
  }

  async #addTab(channel: Channel, id: string): Promise<void> {
    const tab = new Tab(channel, id, { script: this.script, prepare: (each) => this.#prepare(each) });
    this.tabs.push(tab);
    this.dialogs.listen(channel);
    this.downloads.listen(channel);
    if (this.tabs.length > 1) await tab.start();
    else this.start = await tab.start(this.options.expected);
  }

  async #prepare(channel: Channel): Promise<void> {
    channel.on('Page.windowOpen', () => this.#awaitedTabs.push(performance.now() + TAB_MS));
    if (!this.options.readOnly) return;
    channel.on('Fetch.requestPaused', ({ requestId, request, resourceType }) => {
      if (/^(GET|HEAD|OPTIONS)$/.test(request.method)) return void channel.tell('Fetch.continueRequest', { requestId });
      // `Aborted` leaves the page where it is, when the request was a form's.
      void channel.tell('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
      if (!canWrite(request.method, resourceType)) return;
      const what = `a ${request.method} request to ${new URL(request.url).origin}`;
      this.#fail(
        new Stop(
          'read_only_violation',
          `The page sent ${what}, which was blocked. If it must, declare the workflow "mutating".`,
        ),
      );
    });
    await channel.send('Fetch.enable');
  }
}
