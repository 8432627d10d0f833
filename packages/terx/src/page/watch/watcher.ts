import type { Condition } from '../../workflow/steps.js';
import type { Survey } from '../messages.js';
import { Keyboard } from './keyboard.js';
import type { Source, WatchMessage } from './messages.js';
import { Pointer } from './pointer.js';
import { tellRead } from './reads.js';
import { Reporter } from './reporter.js';

const EVENTS =
  'pointerdown mousedown pointerup mouseup pointermove click  drop wheel scroll keydown keypress keyup beforeinput input change submit focusin focusout';
/** These don't always leave a shadow root, or name their target outside a closed one. */
const FIELD_EVENTS = ['beforeinput', 'input', 'change', 'submit'];
const LOOK_MS = 50;
const READ_EVENT = 'terx:read';

export interface WatcherOptions {
  send(message: WatchMessage): void;
  postcondition: Condition;
  /** The address of our own script, as stack traces show it. */
  scriptUrl: string;
  /** The document is newer than the capture, and may have had input before we came. */
  late: boolean;
}

/** Watches one document from an isolated world. It only listens: no event is stopped, and nothing is changed. */
export class Watcher {
  readonly #reporter: Reporter;
  readonly #pointer: Pointer;
  readonly #keyboard: Keyboard;
  readonly #stop = new AbortController();
  readonly #seen = new WeakSet<Event>();
  /** The events that are being dispatched, outermost first. */
  #open: Event[] = [];
  /** The field whose `input` event has just come, so that its `change` says nothing new. */
  #announced: Element | undefined;
  #passed: Event | undefined;
  readonly #marked: Element[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: WatcherOptions) {
    this.#reporter = new Reporter(options.send, options.postcondition);
    this.#pointer = new Pointer(this.#reporter);
    this.#keyboard = new Keyboard(this.#reporter);
    this.#reporter.tree.listeners.add(() => {
      options.send({ kind: 'activity', what: 'document', source: 'script' });
      this.#timer ??= setTimeout(() => this.#look(), LOOK_MS);
    });
    const arrive = (isNew: boolean): void => options.send({ kind: 'arrived', at: Date.now(), isNew });
    arrive(true);
    addEventListener('popstate', () => arrive(false), { signal: this.#stop.signal });
    document.addEventListener('DOMContentLoaded', () => this.#look(), { signal: this.#stop.signal });
    this.#look();
    const counts = (performance as unknown as { eventCounts: Map<string, number> }).eventCounts;
    if (options.late && ['pointerdown', 'keydown', 'input'].some((type) => counts.get(type)))
      options.send({ kind: 'unsupported', what: 'input in a new tab or frame before Terx could watch it' });
  }

  /** Tells all that is still untold. */
  check(upTo: number): void {
    this.#reporter.changes.flush();
    this.#compare();
    this.options.send({ kind: 'checked', upTo });
  }

  file(id: number, index: number): File | undefined {
    return this.#keyboard.uploads[id]?.[index];
  }

  /** For the input behind a file chooser, which need not be in the document. */
  watchInput(input: HTMLInputElement): void {
    if (input.isConnected) return;
    if (input.files?.length) this.#keyboard.input(input, 'device');
    else this.#listen(input, FIELD_EVENTS);
  }

  survey(thorough: boolean): Pick<Survey, 'suspects'> {
    this.#reporter.tree.scan(thorough);
    this.#listenAll();
    return { suspects: this.#reporter.tree.suspects.length > 0 };
  }

  suspects(): Element[] {
    return this.#reporter.tree.takeSuspects();
  }

  adoptRoots(...roots: ShadowRoot[]): void {
    for (const root of roots) this.#reporter.tree.adopt(root);
  }

  close(): void {
    this.#stop.abort();
    clearTimeout(this.#timer);
    this.#reporter.close();
  }

  #look(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#compare();
    if (this.#reporter.tree.suspects.length > 0) this.options.send({ kind: 'look' });
  }

  #compare(): void {
    if (this.#stop.signal.aborted) return;
    this.#keyboard.settle(true);
    this.#reporter.compare();
    this.#listenAll();
  }

  /** Again each time, because `document.open()` drops the window's listeners. */
  #listenAll(): void {
    this.#listen(window, EVENTS.split(' '));
    addEventListener(READ_EVENT, this.#noteRead, { capture: true, signal: this.#stop.signal });
    document.addEventListener('pointerdown', this.#notePassed, { capture: true, signal: this.#stop.signal });
    for (const root of this.#reporter.tree.roots.slice(1)) this.#listen(root, FIELD_EVENTS);
  }

  #listen(target: EventTarget, types: string[]): void {
    for (const type of types)
      target.addEventListener(type, this.#listener, { capture: true, signal: this.#stop.signal });
  }

  /** An event with no detail marks an element that a script has read. One with the call as its detail ends the list. */
  readonly #noteRead = (event: Event): void => {
    const { detail } = event as CustomEvent<string | null>;
    if (detail) tellRead(this.#reporter, JSON.parse(detail), this.#marked.splice(0));
    else this.#marked.push(event.composedPath()[0] as Element);
  };

  readonly #notePassed = (event: Event): void => {
    this.#passed = event;
  };

  readonly #listener = (event: Event): void => {
    const element = event.composedPath()[0];
    const { tree } = this.#reporter;
    const behindHost = element instanceof Element && FIELD_EVENTS.includes(event.type) && tree.shadowOf(element);
    if (this.#seen.has(event) || behindHost) return;
    this.#seen.add(event);
    this.#open = this.#open.filter((each) => each.eventPhase !== Event.NONE);
    const nested = this.#open.length > 0;
    this.#open.push(event);
    if (event.type === 'submit' && event.isTrusted) this.options.send({ kind: 'outcome', what: 'submits' });
    // What a handler sets off is the page's own answer to the outer event.
    if (nested) return;
    const source = event.isTrusted ? 'device' : this.#sourceOfSynthetic();
    if (event.type === 'input' || event.type === 'change') this.#changed(event, element as Element, source);
    else if (source === 'device') this.#real(event, element as Element);
    else if (/^(click|pointerdown|mousedown|keydown|submit)$/.test(event.type))
      this.options.send({ kind: 'activity', what: event.type === 'submit' ? 'submit' : 'click', source });
  };

  /** A stack trace shows the frames of other isolated worlds, and never those of the page's. */
  #sourceOfSynthetic(): Source {
    const frames = new Error('probe').stack?.split('\n').slice(1) ?? [];
    return frames.some((frame) => /:\d+:\d+/.test(frame) && !frame.includes(this.options.scriptUrl))
      ? 'tool'
      : 'script';
  }

  #changed(event: Event, element: Element, source: Source): void {
    const repeats = event.type === 'change' && (event.isTrusted || this.#announced === element);
    this.#announced = event.type === 'input' ? element : undefined;
    if (!repeats) this.#keyboard.input(element, source);
  }

  #real(event: Event, element: Element): void {
    const handlers: Record<string, () => void> = {
      pointermove: () => this.#pointer.move(event as MouseEvent),
      pointerdown: () => {
        this.#keyboard.interrupt(element);
        this.#pointer.down(event as MouseEvent);
      },
      mousedown: () => this.#pointer.counted(event as MouseEvent),
      pointerup: () => this.#pointer.up(event as MouseEvent, this.#passed),
      click: () => void setTimeout(() => this.#pointer.clicked()),
      drop: () => this.#pointer.drop(event as MouseEvent),
      wheel: () => {
        this.#reporter.scrolled = true;
      },
      scroll: () => {
        this.#reporter.scrolled ||= isAtEnd(element instanceof Element ? element : document.scrollingElement);
      },
      keydown: () => this.#keyboard.keyDown(event as KeyboardEvent),
      keyup: () => this.#keyboard.keyUp(),
      beforeinput: () => this.#keyboard.beforeInput(element, event as InputEvent),
    };
    // Input can overtake Node's question about the last script, whose time must end before the page answers the input.
    if (/^(pointerdown|keydown|beforeinput)$/.test(event.type)) {
      this.check(Number.MAX_SAFE_INTEGER);
      this.#reporter.endChoice();
      this.options.send({ kind: 'input' });
    }
    handlers[event.type]?.();
    // What the page's handlers write is their own, and must not be left for the next script to answer for.
    if (event.type === 'click' || event.type === 'keyup') this.#timer ??= setTimeout(() => this.#look());
  }
}

/** A page may load more, or enable a button, once a box is scrolled to its end. */
function isAtEnd(box: Element | null): boolean {
  return box !== null && box.scrollTop > 0 && box.scrollTop + box.clientHeight >= box.scrollHeight - 2;
}
