import type { Condition } from '../contract/steps.js';
import { centreOf, coverAt, isStill, pointOn, scrollMiddle, scrollTo, throughFrame } from './aim.js';
import { isLoading, partsHolding } from './conditions.js';
import { describe } from './describe.js';
import { Entries } from './entries.js';
import { contentOf, focusOn, hasValue, isChecked, kindOf, setValue } from './fields.js';
import { findMatches, type Known } from './find.js';
import { type Guard, guardInput } from './guard.js';
import type {
  Aim,
  Delivery,
  Description,
  DocumentSnapshot,
  Found,
  Obstacle,
  Point,
  Purpose,
  Query,
  Survey,
} from './messages.js';
import { sketch } from './names.js';
import { placeOf, wrongPlace } from './place.js';
import { ROW } from './rows.js';
import { type SnapshotLimits, snapshotOf } from './snapshot.js';
import { type Subject, subjectOf } from './subject.js';
import { Tree } from './tree.js';
import { isDisabled, visibilityOf, visibilityOfBox } from './visibility.js';
import { silentState, watchPage } from './watch.js';

const CHANGED: Obstacle = { code: 'target_changed', detail: 'kept changing' };
const DISABLED: Obstacle = { code: 'target_disabled', detail: 'is disabled' };
const MOVING: Obstacle = { code: 'target_moving', detail: 'is still moving' };
const PROMPT_MS = 100;

/** All that Node can ask of one document. It lives in an isolated world, out of the page's reach. Elements go by `ref`. */
export class PageApi {
  readonly #tree = new Tree();
  readonly #elements: Element[] = [];
  readonly #refs = new Map<Element, number>();
  readonly #known: Known = { native: [] };
  readonly #entries = new Entries();
  #search: { query: Query; version: number } | undefined;
  #lastClick = { version: 0, at: 0 };
  #guard: Guard | undefined;
  #stopWatching: (() => void) | undefined;

  element(ref: number): Element {
    return this.#elements[ref] as Element;
  }

  refOf(element: Element): number {
    if (!this.#refs.has(element)) this.#refs.set(element, this.#elements.push(element) - 1);
    return this.#refs.get(element) as number;
  }

  /** Looks the document over. The other questions are answered from the shadow roots that it found. */
  survey(thorough: boolean): Survey {
    this.#tree.scan(thorough);
    return this.#survey();
  }

  #survey(): Survey {
    const tree = this.#tree;
    const frames = tree.query('iframe,frame').filter((each) => visibilityOfBox(each) === 'shown');
    return {
      origin: self.origin,
      loading: isLoading(),
      size: document.getElementsByTagName('*').length,
      suspects: tree.suspects.length > 0,
      frames: frames.map((each) => ({ ref: this.refOf(each), title: each.getAttribute('title') ?? '' })),
    };
  }

  suspects(): Element[] {
    return this.#tree.takeSuspects();
  }

  adoptRoots(...roots: ShadowRoot[]): void {
    for (const root of roots) this.#tree.adopt(root);
  }

  /** Takes Chrome's word, for the next search only, that these have the wanted role and name. */
  adoptMatches(...nodes: Node[]): void {
    this.#known.native = nodes.filter((node) => node instanceof Element);
  }

  find(query: Query, keepNative: boolean): Found {
    if (!keepNative) this.#known.native = [];
    const { elements, near, row } = findMatches(this.#tree, query, this.#known);
    this.#search = { query, version: this.#tree.version };
    const revealable = row && visibilityOfBox(row) === 'shown';
    if (revealable) scrollTo(row, 'nearest');
    return { refs: elements.map((each) => this.refOf(each)), near, reveal: revealable ? centreOf(row) : undefined };
  }

  /** Checks that what `find` just found can take the action, and guards the input that is to follow. */
  async aim(ref: number, framed: boolean): Promise<Aim> {
    const tree = this.#tree;
    const element = this.element(ref);
    const purpose = this.#search?.query.purpose;
    const kind = kindOf(element);
    const misplaced = this.#wrongPlace(element);
    if (misplaced) return { obstacle: misplaced };
    if (purpose === 'read') return { point: centreOf(element), kind };
    if (purpose !== 'hover' && isDisabled(tree, element)) return { obstacle: DISABLED };
    if (purpose === 'upload' && visibilityOf(tree, element) === 'hidden') return { point: centreOf(element), kind };
    if (framed) scrollTo(element, 'nearest');
    const first = pointOn(tree, element);
    if (!(await isStill(tree, element, framed))) return { obstacle: MOVING };
    const point = 'code' in first ? first : pointOn(tree, element);
    if ('code' in point)
      return { obstacle: { ...point, reveal: point.code === 'target_disabled' ? centreOf(element) : undefined } };
    if (purpose !== 'hover' && visibilityOf(tree, element) !== 'shown') {
      return { obstacle: { code: 'target_hidden', detail: 'is transparent', reveal: point } };
    }
    const keys = purpose === 'type' || purpose === 'press';
    const obstacle = keys ? focusOn(tree, element, purpose === 'type') : undefined;
    if (!obstacle && purpose === 'type') this.#entries.begin(element);
    const last = obstacle ?? this.#lastObstacle(element, purpose === 'click' || purpose === 'press');
    if (last) return { obstacle: last };
    this.release();
    this.#guard = guardInput(tree, keys ? 'keys' : 'pointer', { element, isCurrent: () => this.#isCurrent(element) });
    return { point, kind, checked: isChecked(element) };
  }

  /**
   * `survey`, `find` and `aim` in one call, for the usual case: a loaded document at this origin, with no frames and
   * one match, where `unless` does not hold. Otherwise undefined, and the caller goes the long way.
   */
  async aimAlone(
    query: Query,
    origin: string,
    unless?: Condition,
  ): Promise<{ survey: Survey; ref: number; aim: Aim } | undefined> {
    const survey = this.#tree.isFresh() ? this.#survey() : this.survey(false);
    if (survey.origin !== origin || survey.loading || survey.suspects || survey.frames.length > 0) return undefined;
    const [ref, ...others] = this.find(query, false).refs;
    if (ref === undefined || others.length > 0) return undefined;
    const aim = await this.aim(ref, false);
    if (!unless || this.holding(unless).length < Object.keys(unless).length) return { survey, ref, aim };
    this.release();
    return undefined;
  }

  /** Carries a point out of a frame, checks that the frame is on top there, and swallows input that strays. */
  async aimThrough(ref: number, inner: Point, input: 'pointer' | 'keys'): Promise<Point | Obstacle> {
    const frame = this.element(ref) as HTMLElement;
    if (!(await isStill(this.#tree, frame, true))) return MOVING;
    const point = throughFrame(frame, inner);
    if (this.#tree.elementAt(point.x, point.y) !== frame) {
      const cover = coverAt(this.#tree, point, frame);
      scrollTo(frame);
      return cover;
    }
    this.release();
    this.#guard = guardInput(this.#tree, input);
    return point;
  }

  release(): Delivery {
    const delivery = this.#guard?.release() ?? 'unseen';
    this.#guard = undefined;
    return delivery;
  }

  /** Ends a click or a key: from here on, the page may do as it likes with the fields. */
  releaseActivated(ref: number): Delivery {
    const delivery = this.release();
    if (delivery === 'delivered') {
      this.#entries.clear();
      this.#known.previous = this.element(ref);
      this.#lastClick = { version: this.#search?.version ?? 0, at: performance.now() };
    }
    return delivery;
  }

  /** Ends typing, and reads the field back. */
  releaseTyped(ref: number, text: string): { delivery: Delivery; held: boolean } {
    return { delivery: this.release(), held: this.hasValue(ref, text) };
  }

  hasValue(ref: number, text: string): boolean {
    const element = this.#successorOf(ref);
    const held = hasValue(element, text);
    if (held) this.#entries.confirm(element);
    return held;
  }

  setValue(ref: number, text: string): Obstacle | undefined {
    this.release();
    const element = this.element(ref);
    if (!this.#isCurrent(element)) return CHANGED;
    this.#entries.begin(element);
    return setValue(element, text);
  }

  /** Reads a checkbox back. One that has left the page has taken its click. */
  hasState(ref: number, checked: boolean): boolean {
    if ((this.isChecked(ref) ?? checked) !== checked) return false;
    const element = this.#successorOf(ref);
    // A list may give a row's checkbox to the next record, once this one is done.
    if (element instanceof HTMLInputElement && !this.#tree.closest(element, ROW)) {
      this.#entries.begin(element, String(!checked));
      this.#entries.confirm(element);
    }
    return true;
  }

  /** Undefined when the element has left the page. */
  isChecked(ref: number): boolean | undefined {
    const element = this.#successorOf(ref);
    return element.isConnected ? isChecked(element) : undefined;
  }

  /** Undefined when it is not a file input. */
  filesTaken(ref: number): 'one' | 'many' | undefined {
    const element = this.element(ref);
    if (!element.matches('input[type=file]')) return undefined;
    return element.hasAttribute('multiple') ? 'many' : 'one';
  }

  /** What stands in the way of input, as far as shows without scrolling or focusing. */
  inspect(ref: number): Obstacle | undefined {
    const element = this.element(ref);
    const misplaced = this.#wrongPlace(element);
    if (misplaced || this.#search?.query.purpose === 'read') return misplaced;
    if (isDisabled(this.#tree, element)) return DISABLED;
    const point = pointOn(this.#tree, element, false);
    return 'code' in point && point.code === 'target_covered' ? point : undefined;
  }

  blur(): void {
    (this.#tree.focused() as HTMLElement | undefined)?.blur();
  }

  read(ref: number): string {
    return contentOf(this.element(ref));
  }

  holding(condition: Condition): (keyof Condition)[] {
    return partsHolding(this.#tree, condition);
  }

  describe(ref: number, within?: string): Description | undefined {
    const element = this.element(ref);
    if (!element?.isConnected) return undefined;
    return {
      ...describe(this.#tree, element, within ?? undefined),
      place: placeOf(this.#tree, element),
      previous: element === this.#known.previous,
      slowReaction: this.#tree.changedAt - this.#lastClick.at > PROMPT_MS,
    };
  }

  subject(ref: number, purpose: Purpose): Subject | undefined {
    const element = this.element(ref);
    this.#tree.scan();
    return element?.isConnected ? subjectOf(this.#tree, element, purpose, this.#known.previous) : undefined;
  }

  focusedRef(): number | undefined {
    const element = this.#tree.focused();
    return element && element !== document.body ? this.refOf(element) : undefined;
  }

  scroll(by: Point): boolean {
    return scrollMiddle(this.#tree, by);
  }

  snapshot(limits: SnapshotLimits): DocumentSnapshot {
    return snapshotOf(this.#tree, (element) => this.refOf(element), limits);
  }

  location(): { url: string; title: string; origin: string; focused: boolean } {
    const focused = document.hasFocus() && !document.hidden;
    return { url: location.href, title: document.title, origin: self.origin, focused };
  }

  /** Reports sightings to the debugger's binding of that name, and returns the state that changes without any. */
  watch(binding: string): number {
    this.#tree.scan();
    const report = (globalThis as unknown as Record<string, ((sighting: string) => void) | undefined>)[binding];
    if (report) this.#stopWatching ??= watchPage(this.#tree, report);
    return silentState(this.#tree);
  }

  close(): void {
    this.release();
    this.#stopWatching?.();
    this.#tree.close();
  }

  #matches(): Element[] {
    if (!this.#search) return [];
    this.#tree.scan();
    return findMatches(this.#tree, this.#search.query, this.#known).elements;
  }

  #isCurrent(element: Element): boolean {
    if (this.#search?.version === this.#tree.version) return true;
    const [only, ...others] = this.#matches();
    return only === element && others.length === 0 && !isDisabled(this.#tree, element) && !this.#wrongPlace(element);
  }

  #wrongPlace(element: Element): Obstacle | undefined {
    return this.#search && wrongPlace(this.#tree, element, this.#search.query.target);
  }

  /** Some pages draw a field anew on each change. */
  #successorOf(ref: number): Element {
    const element = this.element(ref);
    const matches = element.isConnected ? [] : this.#matches();
    return matches.length === 1 ? (matches[0] as Element) : element;
  }

  #lastObstacle(element: Element, activating: boolean): Obstacle | undefined {
    if (!this.#isCurrent(element)) return CHANGED;
    if (!activating) return undefined;
    const { reactionMs = 0, patient, purpose } = this.#search?.query ?? {};
    const reacted = !patient && this.#lastClick.version !== this.#tree.version;
    const unanswered = !reacted && performance.now() - this.#lastClick.at < reactionMs;
    if (element === this.#known.previous && purpose === 'click' && unanswered) {
      return { code: 'awaiting_reaction', detail: 'was just clicked, and the page has not reacted' };
    }
    const field = this.#entries.undone();
    if (!field) return undefined;
    return {
      code: 'value_mismatch',
      detail: `was not used: the page undid what was entered in ${sketch(this.#tree, field)}`,
    };
  }
}
