import { canWrite } from '../browser/activity.js';
import { type Channel, unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import type { View } from '../browser/tab.js';
import type { Observation } from '../record/observation.js';
import type { SavedWorkflow } from '../workflow/saved.js';
import type { Step } from '../workflow/steps.js';
import type { Variables } from '../workflow/templates.js';

const MAX_ENTRIES = 200;
const MAX_SCENE_LENGTH = 200_000;
const MAX_FIELDS = 500;

/** What the page showed at one moment, as far as a condition can ask. */
export interface Scene {
  url: string;
  title: string;
  text: string;
}

export interface TrailEntry {
  number: number;
  before: Scene;
  /** Absent when the action failed after it had reached the page, so that no workflow can include it. */
  observation?: Observation;
  /** The values of the variables that its step names. */
  variables: Variables;
  /** The methods of the requests that could write, from this action until the next. */
  writes: Set<string>;
}

/** A saved workflow that stopped, and the part of it that had been performed. */
export interface Drift {
  workflow: SavedWorkflow;
  variables: Record<string, string>;
  done: Step[];
}

/** What a model has done in the browser since its last workflow. Proposals are checked against it. It stays in memory. */
export class Trail {
  entries: TrailEntry[] = [];
  /** What the entries carry on from. */
  drift: Drift | undefined;
  #count = 0;
  #writes = new Set<string>();
  readonly #watched = new WeakSet<Channel>();

  /** The set that gets the methods of writing requests from now on. */
  nextWrites(): Set<string> {
    this.#writes = new Set();
    return this.#writes;
  }

  watchWrites(views: View[]): void {
    for (const {
      world: { channel },
    } of views) {
      if (this.#watched.has(channel)) continue;
      this.#watched.add(channel);
      channel.on('Network.requestWillBeSent', ({ request: { method }, type }) => {
        if (canWrite(method, type)) this.#writes.add(method);
      });
    }
  }

  add(entry: Omit<TrailEntry, 'number'>): number {
    this.entries.push({ ...entry, number: ++this.#count });
    if (this.entries.length > MAX_ENTRIES) {
      this.entries.shift();
      this.drift = undefined;
    }
    return this.#count;
  }

  restart(drift?: Drift): void {
    this.entries = [];
    this.drift = drift;
  }
}

export async function sceneOf(driver: Driver): Promise<Scene> {
  const { url, title } = await driver.tab.location();
  return { url, title, text: await textOf(driver) };
}

/** The text of the tab's documents. */
export async function textOf(driver: Driver, { withFields = false } = {}): Promise<string> {
  const texts: string[] = [];
  for (const { world } of await driver.tab.views()) {
    const limits = { maxItems: withFields ? MAX_FIELDS : 0, maxTextLength: MAX_SCENE_LENGTH };
    const part = await unlessGone(world.call('snapshot', limits), undefined);
    texts.push(part?.text ?? '', ...(part?.items.flatMap(({ value }) => value ?? []) ?? []));
  }
  return texts.join('\n');
}
