import type { Sighting } from '../../page/watch/messages.js';
import type { Reason } from '../../workflow/report.js';
import type { Observation } from '../observation.js';
import type { LogEntry, Place } from './log.js';
import type { ScriptNature } from './scripts.js';

type Of<Kind extends Sighting['kind']> = Extract<Sighting, { kind: Kind }>;

const EFFECTS = {
  click: 'clicked or pressed a key',
  submit: 'submitted a form',
  document: 'changed the document',
  storage: 'wrote to storage or cookies',
};

interface Held extends Observation {
  place?: Place;
  serial?: number;
  field?: number;
}

/** Reads a capture's log: which actions were taken, and what changed that they don't explain. */
export async function interpret(
  log: LogEntry[],
  tabOf: (tabId: string) => number,
): Promise<{ observations: Observation[]; problems: Reason[] }> {
  const reading = new Reading(tabOf);
  const outside = outsideNavigations(log);
  for (const entry of log) await reading.take(entry, outside.has(entry));
  return reading.finish();
}

/** The two processes that tell of one navigation may do so in either order. */
function outsideNavigations(log: LogEntry[]): Set<LogEntry> {
  const entries = log.filter(({ type }) => type === 'asked' || type === 'started');
  const outside = new Set(entries.filter(({ type }) => type === 'started'));
  for (const [index, asked] of entries.entries()) {
    if (asked.type !== 'asked') continue;
    const started = [...entries.slice(index + 1, index + 4), entries[index - 1]].find(
      (each) => each?.type === 'started' && outside.has(each) && each.tabId === asked.frameId && each.url === asked.url,
    );
    if (started) outside.delete(started);
  }
  return outside;
}

class Reading {
  readonly #held: Held[] = [];
  readonly #problems = new Map<string, Reason>();
  /** Fields that a script set, until typing replaces what it put there. */
  readonly #setByScript = new Map<Place, Set<number>>();
  /** The scripts that may be at work now. `acted`: it was seen to fill a field, which the page may answer. */
  #running: (ScriptNature & { number: number; acted?: boolean })[] = [];
  #choosing = false;

  constructor(private readonly tabOf: (tabId: string) => number) {}

  async take(entry: LogEntry, fromOutside: boolean): Promise<void> {
    switch (entry.type) {
      case 'script': {
        const nature = await entry.script.nature;
        if (nature.power === 'writes') this.#blame('wrote to storage, to a global or to the server');
        if (nature.power !== 'reads') this.#running.push({ ...nature, number: entry.script.number });
        return;
      }
      case 'request': {
        const natures = await Promise.all(entry.scripts.map(({ nature }) => nature));
        if (natures.some(({ library }) => !library)) this.#blame('sent a request that can write');
        return;
      }
      case 'asked':
        if (entry.byScript && this.#suspects().some(({ acted }) => !acted))
          this.#blame('navigated or submitted a form');
        return;
      case 'started':
        return fromOutside ? this.#navigated(entry) : undefined;
      case 'chooser':
        this.#choosing = true;
        return;
      case 'dialog':
        this.#held.at(-1)?.dialogs.push(entry.answer);
        return;
      case 'sighting':
        return this.#sighted(entry);
    }
  }

  finish(): { observations: Observation[]; problems: Reason[] } {
    if ([...this.#setByScript.values()].some(({ size }) => size > 0)) this.#blame('set a field');
    if (this.#choosing) this.#unsupported('a file chooser whose files Terx did not see');
    return { observations: this.#held, problems: [...this.#problems.values()] };
  }

  #suspects(): { acted?: boolean }[] {
    return this.#running.filter(({ library }) => !library);
  }

  #blame(what: string): void {
    const message = `A script that was evaluated from outside ${what}, and a replay could not repeat that. Use real input: click, type, fill or select.`;
    if (!this.#problems.has('script')) this.#problems.set('script', { code: 'unrecorded_script', message });
  }

  #unsupported(what: string, code = 'unrecorded_input'): void {
    this.#problems.set(what, { code, message: `The run had ${what}, and no step can repeat that.` });
  }

  #navigated({ tabId, url, how }: Extract<LogEntry, { type: 'started' }>): void {
    const first = this.tabOf(tabId) !== 0 && !this.#held.some(({ place }) => place?.tabId === tabId);
    // A new tab's first navigation is its opener's doing.
    if (first) return;
    this.#running = [];
    if (!/^https?:/.test(url) || (how.startsWith('reload') && url.includes('#')))
      this.#unsupported(
        'a navigation that is not to an http URL, or a reload of a hash route',
        'unrecorded_navigation',
      );
    else this.#held.push({ deed: { action: 'navigate', url }, tab: this.tabOf(tabId), dialogs: [] });
  }

  async #sighted({ place, sighting, paths }: Extract<LogEntry, { type: 'sighting' }>): Promise<void> {
    switch (sighting.kind) {
      case 'checked':
        this.#running = this.#running.filter(({ number, lingers }) => lingers || number > sighting.upTo);
        return;
      case 'unsupported':
        return this.#unsupported(sighting.what);
      case 'retract': {
        const index = this.#held.findIndex((each) => each.place === place && each.serial === sighting.serial);
        if (index >= 0) this.#held.splice(index, 1);
        return;
      }
      case 'effect': {
        const suspected = this.#suspects().some(({ acted }) => !acted || sighting.what !== 'document');
        if (sighting.source === 'tool' || suspected) this.#blame(EFFECTS[sighting.what]);
        return;
      }
      case 'changed':
        return this.#changed(place, sighting);
      case 'deed':
        return this.#did(place, sighting, await paths);
    }
  }

  async #changed(place: Place, { field, emptied, ...rest }: Of<'changed'>): Promise<void> {
    if (this.#suspects().length > 0)
      this.#setByScript.set(place, (this.#setByScript.get(place) ?? new Set()).add(field));
    else if (emptied && this.#running.some(({ acted }) => !acted)) {
      // Puppeteer's `fill` empties a field without an event.
      const deed = { action: 'type', text: '' } as const;
      await this.#did(place, {
        ...rest,
        kind: 'deed',
        deed,
        serial: -field,
        field,
        subject: emptied,
        source: 'tool',
        proven: false,
      });
    }
  }

  async #did(place: Place, sighting: Of<'deed'>, paths?: (string | undefined)[]): Promise<void> {
    const { deed, serial, field, subject, source, origin, pageOrigin, proven } = sighting;
    if (source === 'script' && this.#running.length === 0) return;
    if (source !== 'device') {
      // Lists and pickers take no real input from a program, so there a script is the ordinary way.
      const ordinary =
        deed.action === 'select' || (deed.action === 'type' && !deed.text.length) || this.#suspects().length === 0;
      if (!ordinary || deed.action === 'setChecked') return this.#blame('set a field');
      for (const script of this.#running) script.acted = true;
    } else this.#running = [];
    const replaced = deed.action === 'select' || (deed.action === 'type' && !deed.kept);
    if (replaced && field !== undefined) this.#setByScript.get(place)?.delete(field);

    const frame = await place.frameTitle;
    const seen = { deed, subject, origin, pageOrigin, frame, proven, paths, tab: this.tabOf(place.tabId), dialogs: [] };
    const last = this.#held.at(-1);
    const sameField = last?.place === place && field !== undefined && last.field === field;
    const grows = last?.place === place && last.serial === serial;
    const overwrites =
      sameField &&
      last.deed.action === deed.action &&
      last.dialogs.length === 0 &&
      ((last.deed.action === 'type' && (last.deed.text === '' || last.deed.entered === undefined)) ||
        deed.action === 'select');
    if (deed.action === 'upload' && this.#choosing && last?.deed.action === 'click') {
      Object.assign(last, { deed, paths });
    } else if (last && (grows || overwrites)) Object.assign(last, { deed, serial });
    else this.#held.push({ ...seen, place, serial, field });
    if (deed.action === 'upload') this.#choosing = false;
  }
}
