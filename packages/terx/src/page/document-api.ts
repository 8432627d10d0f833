import { escapeRegExp, normalize } from '../text.js';
import type { Condition } from '../workflow/steps.js';
import { scrollMiddle } from './aim.js';
import { Blanking } from './blanking.js';
import { ChangeLog } from './changes.js';
import { isLoading, partsHolding, showsAny } from './conditions.js';
import type { Arrival, Change, DocumentSnapshot, PageClock, PageLocation, Point, Survey } from './messages.js';
import { outputOf, valueIn } from './reading.js';
import { type Scope, scrollLists } from './scrolling.js';
import { type SnapshotLimits, snapshotOf } from './snapshot.js';
import { Tree } from './tree.js';
import { visibilityOfBox } from './visibility.js';

const MAX_CHANGES = 2000;
const ACCOUNT = 'header,nav,[role=banner],[id*=user i],[id*=account i],[class*=account i],[class*=profile i]';

/** What Node can ask of a document whatever step is under way. Elements go by `ref`. */
export class DocumentApi {
  protected readonly tree = new Tree();
  readonly #blanking = new Blanking(this.tree);
  readonly #elements: Element[] = [];
  readonly #refs = new Map<Element, number>();
  protected changeLog: ChangeLog | undefined;
  #changes: Change[] = [];

  element(ref: number): Element {
    return this.#elements[ref] as Element;
  }

  refOf(element: Element): number {
    if (!this.#refs.has(element)) this.#refs.set(element, this.#elements.push(element) - 1);
    return this.#refs.get(element) as number;
  }

  /** Looks the document over. The other questions are answered from the shadow roots that it found. */
  survey(thorough: boolean): Survey {
    this.tree.scan(thorough);
    return this.surveyAsScanned();
  }

  protected surveyAsScanned(): Survey {
    const tree = this.tree;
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
    return this.tree.takeSuspects();
  }

  adoptRoots(...roots: ShadowRoot[]): void {
    for (const root of roots) this.tree.adopt(root);
  }

  /** Undefined when it is not a file input. */
  filesTaken(ref: number): 'one' | 'many' | undefined {
    const element = this.element(ref);
    if (!element.matches('input[type=file]')) return undefined;
    return element.hasAttribute('multiple') ? 'many' : 'one';
  }

  /** How many pictures the page has made of local files. */
  countPreviews(): number {
    return this.tree.query('canvas,[src^="blob:"],[src^="data:"]').length;
  }

  blur(): void {
    (this.tree.focused() as HTMLElement | undefined)?.blur();
  }

  /** Undefined for a table that has drawn only some of its rows. */
  read(ref: number): string | undefined {
    return outputOf(this.element(ref));
  }

  valueIn(ref: number, attribute?: string): string {
    return valueIn(this.element(ref), attribute);
  }

  /** Whether the page's header or account menu has this text, as a word of its own and in any case. */
  showsInBanner(text: string): boolean {
    const word = new RegExp(`(?<![\\p{L}\\p{N}@.])${escapeRegExp(normalize(text))}(?![\\p{L}\\p{N}@])`, 'iu');
    const places = this.tree
      .query(ACCOUNT)
      .filter((each) => !each.closest('main,table,ul,article') && !each.querySelector('main,table'));
    return text.trim() !== '' && places.some((each) => word.test(normalize(each.textContent ?? '')));
  }

  showsAny(condition: Condition, exact?: boolean): boolean {
    return showsAny(this.tree, condition, exact);
  }

  /** The point at these fractions of an element's width and height, if that is in view. */
  pointAt(ref: number, { x, y }: Point): Point | undefined {
    const box = this.element(ref).getBoundingClientRect();
    const point = { x: box.left + box.width * x, y: box.top + box.height * y };
    return this.tree.elementAt(point.x, point.y) ? point : undefined;
  }

  scrollLists(scope: Scope, fromTop: boolean): Promise<boolean> {
    return scrollLists(this.tree, scope, fromTop);
  }

  /** Starts to note changes, and hands over those noted since the last call, with the time. */
  takeChanges(): { changes: Change[]; clock: PageClock } {
    if (!this.changeLog) this.tree.scan();
    this.changeLog ??= new ChangeLog(this.tree, (change) => {
      if (this.#changes.push(change) > MAX_CHANGES) this.#changes.shift();
    });
    this.changeLog.flush();
    return { changes: this.#changes.splice(0), clock: this.changeLog.clock() };
  }

  holding(condition: Condition): (keyof Condition)[] {
    return partsHolding(this.tree, condition);
  }

  protected holds(condition: Condition): boolean {
    return this.holding(condition).length === Object.keys(condition).length;
  }

  /** A no decides nothing: the usual wait follows, and reports a selector that isn't one. */
  protected holdsAtOnce(condition: Condition): boolean {
    try {
      return this.holds(condition);
    } catch {
      return false;
    }
  }

  focusedRef(): number | undefined {
    const element = this.tree.focused();
    return element && element !== document.body ? this.refOf(element) : undefined;
  }

  scroll(by: Point): boolean {
    return scrollMiddle(this.tree, by);
  }

  snapshot(limits: SnapshotLimits): DocumentSnapshot {
    return snapshotOf(this.tree, (element) => this.refOf(element), limits);
  }

  arrive(expected?: Condition): Arrival {
    return { ...this.location(), holds: expected !== undefined && this.holdsAtOnce(expected) };
  }

  shownTexts(): string[] {
    return this.#blanking.texts();
  }

  blank(indexes: number[]): void {
    this.#blanking.blank(indexes);
  }

  location(): PageLocation {
    const focused = document.hasFocus() && !document.hidden;
    return { url: location.href, title: document.title, origin: self.origin, focused };
  }

  close(): void {
    this.changeLog?.close();
    this.tree.close();
  }
}
