import { sleep } from '@terno/internal/abort';
import type { Protocol } from 'devtools-protocol';
import type { Channel } from '../../browser/channel.js';
import type { Driver } from '../../browser/driver.js';
import { Listener, type ListenerHost } from './listener.js';
import type { LogEntry } from './log.js';

/** How long, and how often, new targets are looked for once one is expected. */
const EXPECTING_MS = 2000;
const EAGER_MS = 5;
const IDLE_MS = 400;

/** Keeps a listener on the run's tabs and on their cross-site frames, as they come. */
export class WatchedTargets implements ListenerHost {
  readonly #listeners = new Map<string, Listener>();
  readonly #gone = new Set<string>();
  readonly #older = new Set<string>();
  #scripts = 0;
  #expectingUntil = 0;
  #wake = new AbortController();
  #looking: Promise<void> | undefined;
  #stopped = false;

  constructor(
    private readonly driver: Driver,
    private readonly script: (late: boolean) => string,
    readonly log: (entry: LogEntry) => void,
    readonly seesReads: boolean,
  ) {}

  async start(): Promise<void> {
    const { channel, id } = this.driver.tab;
    await this.#listen(id, channel, id, false);
    for (const { targetId, type } of await this.#targets()) if (type === 'page') this.#older.add(targetId);
    while (await this.#attachNew(false));
    this.#looking = this.#keepLooking();
  }

  nextScriptNumber(): number {
    return ++this.#scripts;
  }

  expectTarget(): void {
    this.#expectingUntil = performance.now() + EXPECTING_MS;
    this.#wake.abort();
  }

  async titleOfFrame(frameId: string): Promise<string> {
    for (const { channel } of this.#alive()) {
      const owner = await channel
        .send('DOM.getFrameOwner', { frameId })
        .then(({ backendNodeId }) => channel.send('DOM.describeNode', { backendNodeId }))
        .catch(() => undefined);
      const attributes = owner?.node.attributes;
      if (attributes) return attributes.find((_, index) => index % 2 === 1 && attributes[index - 1] === 'title') ?? '';
    }
    return '';
  }

  /** Returns when all that has happened is in the log. */
  async check(): Promise<void> {
    await this.#attachNew(true);
    const checkAll = (upTo: number): Promise<unknown> => Promise.all(this.#alive().map((each) => each.check(upTo)));
    // Processes answer in any order, and a script is a suspect until all of them have told what changed.
    if (this.#alive().length > 1) await checkAll(0);
    await checkAll(this.#scripts);
  }

  /** Returns when all that has been sent is in the log. */
  async flush(): Promise<void> {
    await Promise.all(this.#alive().map((each) => each.flush()));
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    this.#wake.abort();
    await this.#looking;
    await Promise.all(this.#alive().map((listener) => listener.stop()));
  }

  #alive(): Listener[] {
    return [...this.#listeners].flatMap(([id, listener]) => (this.#gone.has(id) ? [] : listener));
  }

  get #root(): Channel {
    return (this.driver.tabs[0] ?? this.driver.tab).channel;
  }

  async #targets(): Promise<Protocol.Target.TargetInfo[]> {
    return (await this.#root.send('Target.getTargets')).targetInfos;
  }

  /** Asks rather than subscribes: discovery and auto-attach are settings of a session that may be the caller's. */
  async #keepLooking(): Promise<void> {
    while (!this.#stopped) {
      this.#wake = new AbortController();
      await sleep(performance.now() < this.#expectingUntil ? EAGER_MS : IDLE_MS, this.#wake.signal).catch(() => {});
      // The driver numbers the tabs, and a page that has gone is noticed when the run ends.
      if (!this.#stopped)
        await this.#attachNew(true)
          .then(() => this.driver.isQuiet())
          .catch(() => {});
    }
  }

  async #attachNew(late: boolean): Promise<boolean> {
    const starts = (await this.#targets()).flatMap(({ targetId, type, openerId, parentFrameId }) => {
      if (this.#older.has(targetId)) return [];
      const parent = this.#alive().find(({ frames }) => frames.has((type === 'page' ? openerId : parentFrameId) ?? ''));
      if (!parent || (type !== 'page' && type !== 'iframe')) return [];
      this.#older.add(targetId);
      const onGone = (): void => {
        this.#gone.add(targetId);
        // A frame that leaves its process may come back to it.
        if (type === 'iframe') this.#older.delete(targetId);
      };
      const tabId = type === 'page' ? targetId : parent.tabId;
      return this.#root.attach(targetId, onGone).then((channel) => this.#listen(targetId, channel, tabId, late));
    });
    await Promise.allSettled(starts);
    return starts.length > 0;
  }

  #listen(targetId: string, channel: Channel, tabId: string, late: boolean): Promise<void> {
    const listener = new Listener(channel, tabId, this);
    listener.frames.add(targetId);
    this.#gone.delete(targetId);
    this.#listeners.set(targetId, listener);
    return listener.start(this.script(late));
  }
}
