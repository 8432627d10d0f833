import { sleep } from '@terno/internal/abort';
import { unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import type { Tab, View } from '../browser/tab.js';
import type { Change, PageClock } from '../page/messages.js';
import { Stop } from '../workflow/report.js';
import type { Effect, ExpectedChange } from '../workflow/steps.js';

/** A change counts as the recorded one once this share of its delay has passed. Timers never fire early. */
const LATE_SHARE = 0.8;
const MAX_UNCLAIMED = 500;
const SLACK_MS = 300;
/** With no recording to go by, a page is calm when it has not changed for longer than the usual debounce. */
const CALM_MS = 350;
const MAX_CALM_MS = 2000;

/** Follows what a run's input brings about, so that the next step meets the page as it did when recorded. */
export class Effects {
  /** When the last input was about to be given, by the browser's clock. */
  inputAt = 0;
  /** When the last action ended, by Node's `performance`. */
  actedAt = performance.now();
  #clock: PageClock = { now: 0, inputHandledAt: 0, timersRunTo: 0 };
  #view: View | undefined;
  #before = { loads: 0, writes: 0 };
  #changes: Change[] = [];
  /** What changed late after earlier steps, unexpected there. Recording may have seen it some steps later. */
  #unclaimed: Change[] = [];
  #claimed: string[] = [];

  constructor(private readonly driver: Driver) {}

  /** Call before each input. `view` is the document that gets it. */
  async beforeInput(view?: View): Promise<void> {
    this.#view = view;
    await this.#collect();
    this.#unclaimed = [...this.#unclaimed, ...this.#changes]
      .slice(-MAX_UNCLAIMED)
      .filter(({ atOnce, regions }) => !atOnce && !regions.some((each) => this.#claimed.includes(each)));
    this.#changes = [];
    this.#claimed = [];
    this.inputAt = this.#clock.now;
    this.#before = this.#counts();
  }

  /** Waits for an effect like the recorded one. With `idle`, the step changed nothing, so none is owed. */
  async require({ changes = [], loads, writesAfterMs }: Effect, idle: boolean): Promise<void> {
    const { driver } = this;
    const hasLoaded = async (): Promise<true | undefined> =>
      ((await driver.isQuiet()) && this.#counts().loads > this.#before.loads) || undefined;
    if (loads && !idle && !(await driver.poll(hasLoaded, driver.timeoutMs))) {
      await driver.settle();
      if (!(await hasLoaded())) throw missing('went on to another page');
    }
    if (changes.length === 0 && writesAfterMs === undefined) return;
    this.#claimed = changes.map(({ region }) => region);
    await this.#collect();
    const since = this.#counts().loads > this.#before.loads ? this.#clock.now : this.#handledAt;
    const isOwed = (expected: ExpectedChange): boolean =>
      !idle && expected.required === true && !this.#hasCome(expected);
    let [isAsking, answeredAt]: [boolean, number?] = [false];
    await driver.poll(async () => {
      if (!(await driver.isQuiet())) return undefined;
      const wasAsking = isAsking;
      isAsking = this.#tab.activity.isAwaitingAnswer();
      await this.#collect();
      // A slow server must not use up the page's time to draw its answer. Later requests may only be polling.
      if (wasAsking && !isAsking) answeredAt ??= this.#clock.now;
      const waited =
        isAsking || this.#tab.activity.isAwaitingAnswer() ? 0 : this.#clock.timersRunTo - (answeredAt ?? since);
      const wrote =
        writesAfterMs === undefined ||
        this.#counts().writes > this.#before.writes ||
        waited > 2 * writesAfterMs + SLACK_MS;
      const isDone = (expected: ExpectedChange): boolean =>
        this.#like(expected).some(({ at, atOnce }) => !atOnce && at - since >= expected.afterMs * LATE_SHARE) ||
        (!isOwed(expected) && waited > this.#patience(expected));
      return (wrote && changes.every(isDone)) || undefined;
    });
    const owed = changes.find(isOwed);
    if (owed) throw missing(`changed its ${owed.region} after ${owed.afterMs} ms`);
  }

  /** Lets the page's timers run for this long. What they ask of the server is waited for as an input's requests are. */
  async pause(ms: number): Promise<void> {
    const { driver } = this;
    this.#tab.activity.startCounting();
    await this.#collect();
    const until = this.#clock.now + ms;
    await sleep(ms, driver.signal).catch(() => {});
    await driver.poll(async () => {
      await this.#collect();
      return this.#clock.timersRunTo >= until || undefined;
    });
  }

  /** Waits until the page has stopped changing, for a cold run. */
  async awaitCalm(): Promise<void> {
    const { driver } = this;
    this.#tab.activity.startCounting();
    await this.#collect();
    const [handledAt, begunAt] = [this.#handledAt, this.#clock.now];
    await driver.poll(async () => {
      if (!(await driver.isQuiet())) return undefined;
      await this.#collect();
      const { timersRunTo } = this.#clock;
      const stillMs = timersRunTo - Math.max(handledAt, this.#changes.at(-1)?.at ?? 0);
      if ((driver.isSettled() && stillMs > CALM_MS) || timersRunTo - begunAt > MAX_CALM_MS) return true;
      // It can't be calm any sooner, and each look costs the page some work.
      await sleep(Math.max(0, Math.min(CALM_MS, CALM_MS - stillMs)));
      return undefined;
    }, 2 * MAX_CALM_MS);
  }

  /** When the page had taken the last input, and so had set the timers that answer it. */
  get #handledAt(): number {
    return Math.max(this.inputAt, this.#clock.inputHandledAt);
  }

  /** The tab that got the input, for as long as it is open. */
  get #tab(): Tab {
    return this.#view && !this.#view.tab.closed ? this.#view.tab : this.driver.tab;
  }

  #like({ region }: ExpectedChange, changes = this.#changes): Change[] {
    return changes.filter(({ regions }) => regions.includes(region));
  }

  #hasCome(expected: ExpectedChange): boolean {
    return (
      this.#like(expected).some(({ atOnce }) => !atOnce || !expected.twice) ||
      this.#like(expected, this.#unclaimed).length > 0
    );
  }

  /** How long to go on waiting for a change that came early, or that the next step can do without. */
  #patience(expected: ExpectedChange): number {
    const cameOnce = !expected.twice && this.#like(expected).length > 0;
    return cameOnce ? expected.afterMs * 1.2 : 2 * expected.afterMs + Math.min(SLACK_MS, 2 * expected.afterMs);
  }

  #counts(): { loads: number; writes: number } {
    const sum = (name: 'loads' | 'writes'): number =>
      this.driver.tabs.reduce((all, { activity }) => all + activity[name], 0);
    // A tab that closes has left its document too.
    return { loads: sum('loads') + this.driver.tabs.filter(({ closed }) => closed).length, writes: sum('writes') };
  }

  async #collect(): Promise<void> {
    const tab = this.#tab;
    const frame = this.#view?.holder && this.#view.world;
    const top = await unlessGone(
      tab.inTop((world) => world.call('takeChanges')),
      { changes: [], clock: this.#clock },
    );
    const inner = frame && (await unlessGone(frame.call('takeChanges'), undefined));
    this.#changes.push(...top.changes, ...(inner?.changes ?? []));
    this.#clock = { ...(inner ?? top).clock, now: top.clock.now };
  }
}

function missing(what: string): Stop {
  return new Stop(
    'effect_missing',
    `When this step was recorded, the page then ${what}. This time it did not, so what follows could go wrong. Check the page.`,
  );
}
