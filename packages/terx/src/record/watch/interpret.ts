import { isDeepStrictEqual } from 'node:util';
import type { ActionMessage, ReadMessage, WatchMessage } from '../../page/watch/messages.js';
import { isActing } from '../../workflow/actions.js';
import type { Reason } from '../../workflow/report.js';
import { escapeTemplate } from '../../workflow/templates.js';
import type { LibraryCall, Observation, SeenWait } from '../observation.js';
import { detailsOf } from './action-steps.js';
import { type LogEntry, outsideNavigations, type Place, timeOf } from './log.js';
import type { ScriptNature } from './scripts.js';

const MAX_CHANGES = 2000;
const ACTIVITIES = {
  click: 'clicked or pressed a key',
  submit: 'submitted a form',
  document: 'changed the document',
  storage: 'wrote to storage or cookies',
};
const OUTSIDE = {
  input: 'The page got a click or a key that did not go through Terx, such as a click by coordinates',
  navigation: 'The page was navigated without going through Terx',
};

export interface InterpreterOptions {
  /** Whether what others do to the page becomes steps. Otherwise it keeps the run from being stored. */
  captures: boolean;
  /** Whether the library's reads are told one by one. */
  seesReads: boolean;
  tabOf(tabId: string): number;
}

interface Held extends Observation {
  place?: Place;
  serial?: number;
  field?: number;
}

/** Reads the watcher's log: which actions were taken, what followed each, and what changed that they don't explain. */
export class Interpreter {
  readonly observations: Held[] = [];
  readonly #problems = new Map<string, Reason>();
  /** Fields that a script set, until typing replaces what it put there. */
  readonly #setByScript = new Map<Place, Set<number>>();
  /** The scripts that may be at work now. `acted`: it was seen to fill a field, which the page may answer. */
  #running: (ScriptNature & { number: number; acted?: boolean })[] = [];
  #choosing = false;
  /** The latest time that a page has told of. Node's own clock may be far from it. */
  #now = 0;
  /** The call whose action is still to come. */
  #call: LibraryCall | undefined;
  #waits: SeenWait[] = [];

  constructor(private readonly options: InterpreterOptions) {}

  get problems(): Reason[] {
    if ([...this.#setByScript.values()].some(({ size }) => size > 0)) this.#blame('set a field');
    if (this.#choosing) this.#unsupported('a file chooser whose files Terx did not see');
    // A library runs scripts of its own to aim its input.
    return [...this.#problems].flatMap(([key, reason]) =>
      key === 'script' && this.#problems.has('input') ? [] : reason,
    );
  }

  /** With `ours`, the entries are from while Terx itself was at work, so only what followed from that counts. */
  async take(log: LogEntry[], ours: boolean): Promise<void> {
    const outside = outsideNavigations(log);
    for (const entry of log) {
      if (entry.type === 'message') this.#now = Math.max(this.#now, timeOf(entry.message));
      this.#noteOutcome(entry, ours);
      if (!ours) await this.#take(entry, outside.has(entry));
    }
    if (!ours) return;
    this.#running = [];
    const own = this.observations.at(-1);
    if (own && own.author !== 'script') own.waits ??= this.#waits.splice(0);
  }

  /** The action that the page is answering. */
  get #last(): Held | undefined {
    return this.observations.findLast(
      ({ step }) => isActing(step) || step.action === 'navigate' || step.action === 'hover',
    );
  }

  #noteOutcome(entry: LogEntry, ours: boolean): void {
    const last = this.#last;
    if (!last) return;
    const { outcome } = last;
    // Some calls make no step, so several may follow one action. A wait before any of them counts.
    if (entry.type === 'call') outcome.unawaited = entry.straightOn && (outcome.unawaited ?? true);
    if (entry.type === 'waited' && entry.wait.afterInputMs && last.author === 'script') outcome.awaited = true;
    if (entry.type === 'request') outcome.wroteAt ??= entry.at;
    else if (entry.type === 'loaded' && this.options.tabOf(entry.tabId) === last.tab)
      outcome.loadedAt = Math.max(this.#now, last.at);
    else if (entry.type === 'answered' && entry.begunAt < last.begunAt)
      outcome.earlierAnswers = [...(outcome.earlierAnswers ?? []), entry.at];
    else if (entry.type === 'answered') outcome.answered = true;
    else if (entry.type === 'download') outcome.downloaded = true;
    else if (entry.type === 'dialog') last.dialogs.push(entry.answer);
    if (entry.type !== 'message') return;
    const { message, place } = entry;
    if (message.kind === 'outcome') outcome[message.what] = true;
    if (message.kind === 'arrived' && this.options.tabOf(place.frameId) === last.tab) {
      if (message.isNew && outcome.loadedAt !== undefined) outcome.loadedAt = message.at;
      else if (last.step.action === 'navigate' && outcome.changes.length === 0) last.at = message.at;
    }
    const isNear = this.options.tabOf(place.tabId) === last.tab && [place.tabId, last.frameId].includes(place.frameId);
    if (message.kind === 'change' && isNear && outcome.changes.length < MAX_CHANGES)
      outcome.changes.push(message.change);
    if (message.kind === 'action' && ours && last.author !== 'script') {
      last.scrolled ||= message.scrolled;
      if (message.action.action === 'press') last.choices = message.action.choices;
    }
  }

  async #take(entry: LogEntry, fromOutside: boolean): Promise<void> {
    switch (entry.type) {
      case 'script': {
        const nature = await entry.script.nature;
        if (nature.power === 'writes') this.#blame('wrote to storage, to a global or to the server');
        if (nature.power !== 'reads') this.#running.push({ ...nature, number: entry.script.number });
        if (nature.readsContent === 'directly' || (nature.readsContent && !this.options.seesReads)) this.#readUnseen();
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
      case 'call':
        this.#call = entry.call;
        return;
      case 'waited':
        return this.#waited(entry.wait);
      case 'title': {
        const read = { call: { key: 'title', what: 'content' }, items: [] } satisfies Observation['read'];
        return this.#add({ step: { action: 'expect', title: entry.title }, read, tab: 0 });
      }
      case 'unseen':
        return this.#readUnseen();
      case 'chooser':
        this.#choosing = true;
        return;
      case 'message':
        return this.#received(entry);
    }
  }

  #add(seen: Pick<Held, 'step' | 'tab'> & Partial<Held>): void {
    const { at = this.#now, step } = seen;
    // A read or a hover may not become a step, so the next action is given the same waits.
    const waits = isActing(step) || step.action === 'navigate' ? this.#waits.splice(0) : [...this.#waits];
    const outcome = { changes: [] };
    this.observations.push({ author: 'script', begunAt: at, at, dialogs: [], outcome, waits, ...seen });
  }

  #readUnseen(): void {
    this.#add({ step: { action: 'expect' }, read: { call: { key: '', what: 'content' }, items: [] }, tab: 0 });
  }

  #waited(wait: SeenWait): void {
    // Terx's own actions keep their own time, but what the callback waited for between them still guards the next.
    if (this.options.captures || wait.holds || wait.shown || wait.gone) this.#waits.push(wait);
  }

  #suspects(): { acted?: boolean }[] {
    return this.#running.filter(({ library }) => !library);
  }

  #blame(what: string): void {
    const message = `A script that was evaluated from outside ${what}, and a replay could not repeat that. Use real input: click, type, fill or select.`;
    if (!this.#problems.has('script')) this.#problems.set('script', { code: 'unrecorded_script', message });
  }

  #unsupported(what: string, code = 'unrecorded_input'): void {
    if (this.options.captures)
      this.#problems.set(what, { code, message: `The run had ${what}, and no step can repeat that.` });
    else this.#outside('input');
  }

  #outside(kind: keyof typeof OUTSIDE): void {
    const message = `${OUTSIDE[kind]}, and a replay could not repeat that. Use the actions of the callback's argument.`;
    this.#problems.set(kind, { code: `unrecorded_${kind}`, message });
  }

  #navigated({ tabId, url, how }: Extract<LogEntry, { type: 'started' }>): void {
    const tab = this.options.tabOf(tabId);
    // A new tab's first navigation is its opener's doing.
    if (
      tab !== 0 &&
      !this.observations.some((each) => each.place?.tabId === tabId || (each.author !== 'script' && each.tab === tab))
    )
      return;
    this.#running = [];
    if (!this.options.captures) this.#outside('navigation');
    else if (!/^https?:/.test(url) || (how.startsWith('reload') && url.includes('#')))
      this.#unsupported(
        'a navigation that is not to an http URL, or a reload of a hash route',
        'unrecorded_navigation',
      );
    else this.#add({ step: { action: 'navigate', url: escapeTemplate(url) }, tab });
  }

  async #received({ place, message, paths }: Extract<LogEntry, { type: 'message' }>): Promise<void> {
    switch (message.kind) {
      case 'checked':
        this.#running = this.#running.filter(({ number, lingers }) => lingers || number > message.upTo);
        return;
      case 'input':
        return this.options.captures ? undefined : this.#outside('input');
      case 'unsupported':
        return this.#unsupported(message.what);
      case 'retract': {
        const index = this.observations.findIndex((each) => each.place === place && each.serial === message.serial);
        const [seen] = index < 0 ? [] : this.observations.splice(index, 1);
        this.#waits.unshift(...(seen?.waits ?? []));
        this.#call ??= seen?.call;
        return;
      }
      case 'activity': {
        const suspected = this.#suspects().some(({ acted }) => !acted || message.what !== 'document');
        if (message.source === 'tool' || suspected) this.#blame(ACTIVITIES[message.what]);
        return;
      }
      case 'changed':
        return this.#changed(place, message);
      case 'waited':
        return this.#waited(message.wait);
      case 'read':
        return this.#read(place, message);
      case 'action':
        return this.#acted(place, message, await paths);
    }
  }

  async #read(place: Place, { call, count, items, origin, pageOrigin }: ReadMessage): Promise<void> {
    const [frame, tab] = [await place.frameTitle, this.options.tabOf(place.tabId)];
    const read = { call, count, items };
    this.#add({ step: { action: 'expect' }, read, call: { selector: call.selector }, origin, pageOrigin, frame, tab });
  }

  async #changed(place: Place, { field, emptied, ...rest }: Extract<WatchMessage, { kind: 'changed' }>): Promise<void> {
    if (this.#suspects().length > 0)
      this.#setByScript.set(place, (this.#setByScript.get(place) ?? new Set()).add(field));
    else if (emptied && this.#running.some(({ acted }) => !acted)) {
      // Puppeteer's `fill` empties a field without an event.
      const action = { action: 'type', text: '' } as const;
      await this.#acted(place, {
        ...rest,
        kind: 'action',
        action,
        serial: -field,
        field,
        element: emptied,
        source: 'tool',
        proven: false,
        at: this.#now,
      });
    }
  }

  async #acted(place: Place, message: ActionMessage, paths?: (string | undefined)[]): Promise<void> {
    const { action, serial, field, element, source, origin, pageOrigin, proven, at, scrolled, wasLookedFor } = message;
    if ((source === 'script' && this.#running.length === 0) || (message.standsIn && !this.#call)) return;
    if (source !== 'device') {
      // Lists and pickers take no real input from a program, so there a script is the ordinary way.
      const ordinary =
        action.action === 'select' ||
        (action.action === 'type' && !action.text.length) ||
        this.#suspects().length === 0;
      if (!ordinary || action.action === 'setChecked') return this.#blame('set a field');
      for (const script of this.#running) script.acted = true;
    } else this.#running = [];
    if (!this.options.captures) return this.#outside('input');
    const replaced = action.action === 'select' || (action.action === 'type' && !action.kept);
    if (replaced && field !== undefined) this.#setByScript.get(place)?.delete(field);

    const done = { ...detailsOf(action), at, serial, paths };
    const call = action.action === 'hover' ? undefined : this.#call;
    if (call) this.#call = undefined;
    // A replay may come too late to see what shows only for a moment.
    for (const wait of this.#waits)
      if (message.passed?.some((each) => isDeepStrictEqual(each, wait.shown))) wait.shown = undefined;
    const last = this.observations.at(-1);
    const grown = this.observations.findLast((each) => each.place === place && each.serial === serial);
    const sameField = last?.place === place && field !== undefined && last.field === field;
    const overwrites =
      sameField &&
      last.step.action === action.action &&
      last.dialogs.length === 0 &&
      ((last.step.action === 'type' && (last.step.text === '' || last.entered === undefined)) ||
        action.action === 'select');
    if (action.action === 'upload' && this.#choosing && last?.step.action === 'click') Object.assign(last, done);
    else if (grown || overwrites) {
      // The waits between its parts are not for the step that follows.
      this.#waits = [];
      const chosenBy = action.action === 'select' && call && { call };
      Object.assign((grown ?? last) as Held, done, overwrites && !grown && { wasEmpty: false }, chosenBy);
    } else {
      const [frame, tab] = [await place.frameTitle, this.options.tabOf(place.tabId)];
      this.#add({
        ...done,
        element,
        origin,
        pageOrigin,
        frame,
        frameId: place.frameId,
        proven,
        scrolled,
        wasLookedFor,
        readInRow: message.readInRow,
        call,
        tab,
        place,
        field,
      });
    }
    if (action.action === 'upload') this.#choosing = false;
  }
}
