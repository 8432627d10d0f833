import { type Channel, unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import { WORLD_NAME, type World } from '../browser/world.js';
import { SCRIPT_URL } from '../page-script.js';
import type { Reason } from '../workflow/report.js';

const BINDING = 'terxSighting';
/** A change that is reported this soon after a script was evaluated is taken to be that script's work. */
const ATTRIBUTION_MS = 25;

const REASONS = {
  input: 'The page got a click or a key that did not go through Terx, such as a click by coordinates',
  script: 'A script that was evaluated from outside changed the page',
  navigation: 'The page was navigated without going through Terx',
};

/**
 * Notices what a cold run does to the page between its steps, since a replay would leave that out.
 * The debugger shows each script that any client evaluates; one that only reads is harmless.
 */
export class OutsideChanges {
  readonly #seen = new Set<keyof typeof REASONS>();
  readonly #channels = new Set<Channel>();
  readonly #states = new Map<World, number>();
  readonly #foreignScripts = new Set<string>();
  #inStep = false;
  #scriptRan = false;
  #lastScriptAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly driver: Driver) {}

  get reasons(): Reason[] {
    // A library runs scripts of its own to aim its input.
    const kinds = [...this.#seen].filter((kind) => kind !== 'script' || !this.#seen.has('input'));
    return kinds.map((kind) => ({
      code: `unrecorded_${kind}`,
      message: `${REASONS[kind]}, and a replay could not repeat that. Use the actions of the callback's argument.`,
    }));
  }

  /** Call after each step, and before the first. */
  async resume(): Promise<void> {
    // What the step set off is the step's doing. If it never ends, the next step says so.
    await this.driver.settle().catch(() => {});
    this.#states.clear();
    await this.#watch();
    this.#inStep = false;
    this.#scriptRan = false;
  }

  /** Call before each step, and after the last. */
  async pause(): Promise<void> {
    for (const [world, before] of this.#states) {
      // The answer also tells us that every earlier event has come.
      const now = await unlessGone(world.call('watch', BINDING), before);
      if (now !== before && this.#scriptRan) this.#seen.add('script');
    }
    this.#inStep = true;
  }

  async close(): Promise<void> {
    for (const channel of this.#channels) {
      await Promise.all([channel.tell('Debugger.disable'), channel.tell('Runtime.removeBinding', { name: BINDING })]);
    }
  }

  async #watch(): Promise<void> {
    for (const tab of this.driver.tabs.filter((each) => !each.closed)) {
      for (const { world } of await unlessGone(tab.views(), [])) {
        await unlessGone(this.#listen(world.channel, tab.id), undefined);
        if (!this.#states.has(world)) this.#states.set(world, await unlessGone(world.call('watch', BINDING), 0));
      }
    }
  }

  async #listen(channel: Channel, topFrameId: string): Promise<void> {
    if (this.#channels.has(channel)) return;
    this.#channels.add(channel);
    await Promise.all([
      channel.send('Runtime.enable'),
      channel.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD_NAME }),
      channel.send('Debugger.enable'),
      channel.send('Debugger.setSkipAllPauses', { skip: true }),
    ]);
    channel.on('Page.domContentEventFired', () => {
      if (!this.#inStep) this.#watch().catch(() => {});
    });
    channel.on('Debugger.paused', () => void channel.tell('Debugger.resume'));
    channel.on(
      'Debugger.scriptParsed',
      ({ scriptId, url, stackTrace, startLine, startColumn, executionContextAuxData }) => {
        const caller = stackTrace?.callFrames[0]?.scriptId;
        const pagesOwn = /^(https?|file|blob|data|about|chrome-extension):/.test(url) || startLine + startColumn > 0;
        if (this.#inStep || url === SCRIPT_URL || pagesOwn || (caller && !this.#foreignScripts.has(caller))) return;
        this.#foreignScripts.add(scriptId);
        this.#scriptRan ||= executionContextAuxData?.isDefault === true;
        this.#lastScriptAt = performance.now();
      },
    );
    channel.on('Runtime.bindingCalled', ({ name, payload }) => {
      if (name !== BINDING || this.#inStep) return;
      if (payload === 'input') this.#seen.add('input');
      else this.#blameScript();
    });
    channel.on('Network.requestWillBeSent', ({ request, initiator }) => {
      const foreign = initiator.stack?.callFrames.some(({ scriptId }) => this.#foreignScripts.has(scriptId));
      if (foreign && !/^(GET|HEAD|OPTIONS)$/.test(request.method)) this.#seen.add('script');
    });
    this.#listenForNavigation(channel, topFrameId);
  }

  /** A navigation that no document asked for came from outside, as `page.goto` does. */
  #listenForNavigation(channel: Channel, topFrameId: string): void {
    let requested = this.driver.isNavigating();
    channel.on('Page.frameRequestedNavigation', ({ frameId }) => {
      requested ||= frameId === topFrameId;
      if (!this.#inStep) this.#blameScript();
    });
    channel.on('Page.navigatedWithinDocument', () => {
      if (!this.#inStep) this.#blameScript();
    });
    channel.on('Page.frameStartedNavigating', ({ frameId, navigationType }) => {
      if (frameId !== topFrameId) return;
      if (!requested && !this.#inStep && !navigationType.startsWith('history')) this.#seen.add('navigation');
      requested = false;
    });
  }

  #blameScript(): void {
    if (performance.now() - this.#lastScriptAt < ATTRIBUTION_MS) this.#seen.add('script');
  }
}
