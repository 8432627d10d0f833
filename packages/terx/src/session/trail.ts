import type { Observation } from '../record/observation.js';
import type { SavedWorkflow } from '../workflow/saved.js';
import type { Step } from '../workflow/steps.js';

const MAX_ENTRIES = 200;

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
  /** The methods of the requests that could write, from this action until the next. */
  writes: Set<string>;
}

/** A saved workflow that stopped, and the part of it that had been performed. */
export interface Drift {
  workflow: SavedWorkflow;
  variables: Record<string, string>;
  done: Step[];
}

/** What the agent has done in the browser since its last workflow. Proposals are checked against it. It stays in memory. */
export class Trail {
  entries: TrailEntry[] = [];
  /** What the entries carry on from. */
  drift: Drift | undefined;
  #count = 0;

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
