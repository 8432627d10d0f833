import { centreOf, coverAt, isStill, mayMove, pointOn, scrollTo, throughFrame } from './aim.js';
import { describe } from './describe.js';
import { DocumentApi } from './document-api.js';
import { Entries } from './entries.js';
import { contentOf, focusOn, isChecked, isMixed, kindOf, segmentsOf } from './fields.js';
import { findMatches, type Known } from './find.js';
import { Entered } from './form-state.js';
import { type Guard, guardInput } from './guard.js';
import { isSelected, optionTestOf, watchChoice } from './lists.js';
import type {
  Aim,
  Delivery,
  DirectAim,
  DirectQuery,
  ElementDescription,
  Found,
  Obstacle,
  Point,
  Purpose,
  Query,
} from './messages.js';
import { sketch } from './names.js';
import { wrongPlace } from './place.js';
import { OPTION } from './roles.js';
import { wrongRow } from './row-marks.js';
import { isDisabled, visibilityOf, visibilityOfBox } from './visibility.js';

export const CHANGED: Obstacle = { code: 'target_changed', detail: 'kept changing' };
const DISABLED: Obstacle = { code: 'target_disabled', detail: 'is disabled' };
const MOVING: Obstacle = { code: 'target_moving', detail: 'is still moving' };
const PROMPT_MS = 100;

/** Finds a step's target in one document, aims at it, and guards the input. */
export class TargetApi extends DocumentApi {
  readonly #known: Known = { native: [] };
  protected readonly entries = new Entries(this.tree);
  #search: { query: Query; version: number } | undefined;
  /** On a busy machine, the click came anywhere between the two times. */
  #lastClick = { version: 0, aimedAt: 0, at: 0 };
  #aimedAt = 0;
  #guard: Guard | undefined;
  protected readonly entered = new Entered(this.tree);
  protected opener: Element | undefined;
  protected choiceShows: (() => boolean) | undefined;

  /** Takes Chrome's word, for the next search only, that these have the wanted role and name. */
  adoptMatches(...nodes: Node[]): void {
    this.#known.native = nodes.filter((node) => node instanceof Element);
  }

  find(query: Query, keepNative: boolean): Found {
    if (!keepNative) this.#known.native = [];
    this.#known.pointed = query.pointed === undefined ? undefined : this.element(query.pointed);
    if (this.#known.pointed?.isConnected === false) return { refs: [] };
    const { elements, near, row } = findMatches(this.tree, query, this.#known);
    this.#search = { query, version: this.tree.version };
    const revealable = row && visibilityOfBox(row) === 'shown';
    if (revealable) scrollTo(row, 'nearest');
    return { refs: elements.map((each) => this.refOf(each)), near, reveal: revealable ? centreOf(row) : undefined };
  }

  /** Checks that what `find` just found can take the action, and guards the input that is to follow. */
  async aim(ref: number, framed: boolean): Promise<Aim> {
    const tree = this.tree;
    const element = this.element(ref);
    const purpose = this.#search?.query.purpose;
    const kind = kindOf(element);
    const misplaced = this.#wrongPlace(element);
    if (misplaced) return { obstacle: misplaced };
    if (purpose === 'read') return { point: centreOf(element), kind };
    if (purpose !== 'hover' && isDisabled(tree, element)) return { obstacle: DISABLED };
    if (purpose === 'upload' && visibilityOf(tree, element) === 'hidden') return { point: centreOf(element), kind };
    if (framed) scrollTo(element, 'nearest');
    if (purpose === 'select' && kind !== 'select' && this.#search?.query.target.role !== 'option') {
      this.#known.isOption = optionTestOf(tree, element);
      this.opener = element;
      // It is open, and lies under its own options. The one that is chosen gets the checks.
      if (element.matches('[role=listbox]')) {
        scrollTo(element, 'nearest');
        return { point: centreOf(element), kind };
      }
    }
    const first = pointOn(tree, element);
    const watched = framed || mayMove(tree);
    if (watched && !(await isStill(tree, element))) return { obstacle: MOVING };
    const point = watched && !('code' in first) ? pointOn(tree, element) : first;
    if ('code' in point)
      return { obstacle: { ...point, reveal: point.code === 'target_disabled' ? centreOf(element) : undefined } };
    if (purpose !== 'hover' && visibilityOf(tree, element) !== 'shown') {
      return { obstacle: { code: 'target_hidden', detail: 'is transparent', reveal: point } };
    }
    const keys = purpose === 'type' || purpose === 'press';
    // The field that loses the focus may answer with an overlay, and keys would pass through that.
    const leftAt = keys && (this.entries.focused() ?? element) !== element ? tree.version : undefined;
    const isClear = (): boolean => (leftAt ?? tree.version) === tree.version || !this.inspect(ref);
    if (this.#search?.query.leaveFirst) this.#leaveFor(element, keys);
    const obstacle = keys ? focusOn(tree, element, purpose === 'type') : undefined;
    if (!obstacle && purpose === 'type') this.entries.begin(element, { findAgain: this.finder() });
    const activating = purpose === 'click' || purpose === 'press' || purpose === 'setChecked';
    const last = obstacle ?? this.#lastObstacle(element, activating);
    if (last) return { obstacle: last };
    this.release();
    this.#aimedAt = performance.now();
    this.#guard = guardInput(tree, keys ? 'keys' : 'pointer', {
      element,
      isCurrent: () => this.isCurrent(element) && isClear(),
      entries: activating ? this.entries : undefined,
    });
    if (element.matches(OPTION)) this.choiceShows = watchChoice(tree, element, this.opener ?? this.#known.previous);
    const segments = purpose === 'type' ? segmentsOf(element) : [];
    return {
      point,
      kind,
      checked: isChecked(element) ?? isSelected(element),
      mixed: isMixed(element),
      content: kind === 'other' || element.matches('[type=password]') ? undefined : contentOf(element),
      expanded: element.matches('[aria-expanded=true]'),
      leavesField: !keys && (this.entries.focused() ?? element) !== element,
      segments:
        segments[0] === element
          ? segments.map((each) => ({
              ref: this.refOf(each),
              length: Number(each.getAttribute('maxlength')) || undefined,
            }))
          : undefined,
    };
  }

  /**
   * `survey`, `find` and `aim` in one call, for the usual case: a loaded document with no frames and one match.
   * Otherwise undefined, and the caller goes the long way.
   */
  async aimAlone({ origin, unless, ...query }: DirectQuery): Promise<DirectAim | undefined> {
    const survey = this.tree.isFresh() ? this.surveyAsScanned() : this.survey(false);
    if (survey.origin !== origin || survey.loading || survey.suspects || survey.frames.length > 0) return undefined;
    const [ref, ...others] = this.find(query, false).refs;
    if (ref === undefined || others.length > 0) return undefined;
    const aim = await this.aim(ref, false);
    if (!unless || !this.holds(unless)) return { survey, ref, aim };
    this.release();
    return undefined;
  }

  /** Carries a point out of a frame, checks that the frame is on top there, and swallows input that strays. */
  async aimThrough(ref: number, inner: Point, input: 'pointer' | 'keys'): Promise<Point | Obstacle> {
    const frame = this.element(ref) as HTMLElement;
    if (!(await isStill(this.tree, frame))) return MOVING;
    const point = throughFrame(frame, inner);
    if (this.tree.elementAt(point.x, point.y) !== frame) {
      const cover = coverAt(this.tree, point, frame);
      scrollTo(frame);
      return cover;
    }
    this.release();
    this.#guard = guardInput(this.tree, input);
    return point;
  }

  /** Makes the guard swallow the rest of the input. */
  block(): void {
    this.#guard?.block();
  }

  release(): Delivery {
    const delivery = this.#guard?.release() ?? 'unseen';
    this.#guard = undefined;
    return delivery;
  }

  /** Ends a click or a key: from here on, the page may do as it likes with the fields, unless the key only left one. */
  releaseActivated(ref: number, onlyLeft = false): Delivery {
    const delivery = this.release();
    if (delivery === 'delivered') {
      if (onlyLeft) this.entries.commit();
      else this.entries.clear();
      this.#known.previous = this.element(ref);
      this.#lastClick = { version: this.#search?.version ?? 0, aimedAt: this.#aimedAt, at: performance.now() };
    }
    return delivery;
  }

  /** What stands in the way of input, as far as shows without scrolling or focusing. */
  inspect(ref: number): Obstacle | undefined {
    const element = this.element(ref);
    const misplaced = this.#wrongPlace(element);
    if (misplaced || this.#search?.query.purpose === 'read') return misplaced;
    if (isDisabled(this.tree, element)) return DISABLED;
    const point = pointOn(this.tree, element, false);
    return 'code' in point && point.code === 'target_covered' ? point : undefined;
  }

  describe(ref: number, purpose: Purpose, within?: string): ElementDescription | undefined {
    const element = this.element(ref);
    if (!element?.isConnected) return undefined;
    this.tree.scan();
    return {
      ...describe(this.tree, element, { purpose, within: within ?? undefined, previous: this.#known.previous }),
      slowReaction: this.tree.changedAt - this.#lastClick.aimedAt > PROMPT_MS,
    };
  }

  override close(): void {
    this.release();
    super.close();
  }

  #leaveFor(target: Element, keys: boolean): void {
    const field = this.entries.focused() as HTMLInputElement | undefined;
    const button = target as HTMLButtonElement;
    if (keys && field === target) field.blur();
    else if (!keys && field?.form && button.form === field.form && button.type === 'submit')
      button.focus({ preventScroll: true });
    else return;
    this.entries.commit();
  }

  /** Repeats the present search later, unless the page has moved on. */
  protected finder(): () => Element | undefined {
    const query = this.#search?.query;
    const { href } = location;
    return () => (location.href === href ? this.onlyMatch(query, { native: [] }) : undefined);
  }

  protected onlyMatch(query = this.#search?.query, known = this.#known): Element | undefined {
    if (!query) return undefined;
    this.tree.scan();
    const [only, ...others] = findMatches(this.tree, query, known).elements;
    return others.length === 0 ? only : undefined;
  }

  protected isCurrent(element: Element): boolean {
    if (this.#search?.version === this.tree.version) return true;
    return this.onlyMatch() === element && !isDisabled(this.tree, element) && !this.#wrongPlace(element);
  }

  #wrongPlace(element: Element): Obstacle | undefined {
    const target = this.#search?.query.target;
    if (!target) return undefined;
    const { tree, entered } = this;
    return wrongPlace(tree, element, target) ?? wrongRow(tree, element, target) ?? entered.difference(element, target);
  }

  #lastObstacle(element: Element, activating: boolean): Obstacle | undefined {
    if (!this.isCurrent(element)) return CHANGED;
    if (!activating) return undefined;
    const { reactionMs = 0, patient, purpose } = this.#search?.query ?? {};
    const reacted = !patient && this.#lastClick.version !== this.tree.version;
    const unanswered = !reacted && performance.now() - this.#lastClick.at < reactionMs;
    if (element === this.#known.previous && purpose === 'click' && unanswered) {
      return { code: 'awaiting_reaction', detail: 'was just clicked, and the page has not reacted' };
    }
    const field = this.entries.undone();
    if (!field) return undefined;
    return {
      code: 'value_mismatch',
      detail: `was not used: the page undid what was entered in ${sketch(this.tree, field)}`,
    };
  }
}
