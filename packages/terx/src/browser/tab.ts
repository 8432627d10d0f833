import type { Arrival, Survey } from '../page/messages.js';
import type { Condition } from '../workflow/steps.js';
import { Activity } from './activity.js';
import { type Channel, isDocumentGone, unlessGone } from './channel.js';
import { World } from './world.js';

const MAX_DOCUMENTS = 50;

/** One document of a tab, as it was when last looked over. */
export interface View {
  tab: Tab;
  world: World;
  survey: Survey;
  /** For a frame: the document that holds it, and its element there. */
  holder?: { view: View; ref: number; title: string };
}

export interface TabOptions {
  script: string;
  /** Called with each channel of the tab: its own, and one for each cross-site frame. */
  prepare(channel: Channel): Promise<unknown>;
}

export class Tab {
  readonly activity = new Activity();
  closed = false;
  readonly #worlds = new Map<string, World>();
  readonly #remoteFrames = new Map<string, Channel>();
  #emulatesFocus = false;

  /** A tab's id is also the id of its top frame. */
  constructor(
    readonly channel: Channel,
    readonly id: string,
    private readonly options: TabOptions,
  ) {}

  async start(expected?: Condition): Promise<Arrival> {
    const [, arrival] = await Promise.all([
      this.#prepare(this.channel),
      this.inTop(async (world) => world.arrival as Arrival, expected),
    ]);
    if (!arrival.focused) await this.#emulateFocus();
    return arrival;
  }

  /** Runs `work` in the top document, in the next one if a navigation replaces it. `expected` goes with our script, if that must be sent. */
  async inTop<Value>(work: (world: World) => Promise<Value>, expected?: Condition): Promise<Value> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work(await this.#worldOf(this.channel, this.id, expected));
      } catch (error) {
        this.#worlds.delete(this.id);
        if (!isDocumentGone(error) || attempt === 5) throw error;
      }
    }
  }

  async location(): Promise<{ url: string; title: string; origin: string }> {
    const { focused, ...place } = await this.inTop((world) => world.call('location'));
    if (!focused) await this.#emulateFocus();
    return place;
  }

  /** The top document, then every visible frame. */
  async views(thorough = false): Promise<[View, ...View[]]> {
    const top = await this.inTop(
      async (world): Promise<View> => ({ tab: this, world, survey: await world.survey(thorough) }),
    );
    const views: [View, ...View[]] = [top];
    for (const view of views) {
      for (const { ref, title } of view.survey.frames) {
        const inner = views.length < MAX_DOCUMENTS && (await unlessGone(this.#enter(view, ref, thorough), undefined));
        if (inner) views.push({ ...inner, holder: { view, ref, title } });
      }
    }
    return views;
  }

  /** Takes our script out of every document, and switches off what closing the session would not. */
  async release(sessionStays: boolean): Promise<void> {
    if (this.closed) return;
    const restore = sessionStays && this.#emulatesFocus;
    await Promise.all([
      ...Array.from(this.#worlds.values(), (world) => world.close(sessionStays)),
      restore && this.channel.tell('Emulation.setFocusEmulationEnabled', { enabled: false }),
    ]);
  }

  /** In a background tab, animation frames stall and each mouse move takes seconds. */
  async #emulateFocus(): Promise<void> {
    if (this.#emulatesFocus) return;
    this.#emulatesFocus = true;
    await this.channel.send('Emulation.setFocusEmulationEnabled', { enabled: true });
  }

  async #prepare(channel: Channel): Promise<void> {
    this.activity.listen(channel);
    channel.on('Page.frameNavigated', ({ frame }) => {
      if (frame.id === this.id) this.#worlds.clear();
      else this.#worlds.delete(frame.id);
    });
    await Promise.all([channel.send('Page.enable'), channel.send('Network.enable'), this.options.prepare(channel)]);
  }

  async #worldOf(channel: Channel, frameId: string, expected?: Condition): Promise<World> {
    const known = this.#worlds.get(frameId);
    if (known) return known;
    const made = await World.create(channel, frameId, this.options.script, expected);
    // Another caller may have made one meanwhile.
    const world = this.#worlds.get(frameId) ?? made;
    this.#worlds.set(frameId, world);
    return world;
  }

  async #enter({ world: outer }: View, ref: number, thorough: boolean): Promise<View | undefined> {
    const { node } = await outer.channel.send('DOM.describeNode', { objectId: await outer.objectIdOf(ref) });
    const { frameId } = node;
    if (!frameId) return undefined;
    try {
      // A frame in another process has no document in this one.
      const world = await this.#worldOf(node.contentDocument ? outer.channel : await this.#remote(frameId), frameId);
      return { tab: this, world, survey: await world.survey(thorough) };
    } catch (error) {
      this.#worlds.delete(frameId);
      throw error;
    }
  }

  async #remote(frameId: string): Promise<Channel> {
    const known = this.#remoteFrames.get(frameId);
    if (known) return known;
    const channel = await this.channel.attach(frameId, () => this.#remoteFrames.delete(frameId));
    this.#remoteFrames.set(frameId, channel);
    await this.#prepare(channel);
    return channel;
  }
}

export function topOf(view: View): View {
  return view.holder ? topOf(view.holder.view) : view;
}
