import type { Condition } from '../workflow/steps.js';
import { scrollMiddle } from './aim.js';
import { isLoading, partsHolding } from './conditions.js';
import { contentOf } from './fields.js';
import type { Arrival, DocumentSnapshot, PageLocation, Point, Survey } from './messages.js';
import { type SnapshotLimits, snapshotOf } from './snapshot.js';
import { Tree } from './tree.js';
import { visibilityOfBox } from './visibility.js';
import { silentState, watchPage } from './watch.js';

/** What Node can ask of a document whatever step is under way. Elements go by `ref`. */
export class DocumentApi {
  protected readonly tree = new Tree();
  readonly #elements: Element[] = [];
  readonly #refs = new Map<Element, number>();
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

  blur(): void {
    (this.tree.focused() as HTMLElement | undefined)?.blur();
  }

  read(ref: number): string {
    return contentOf(this.element(ref));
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

  location(): PageLocation {
    const focused = document.hasFocus() && !document.hidden;
    return { url: location.href, title: document.title, origin: self.origin, focused };
  }

  /** Reports sightings to the debugger's binding of that name, and returns the state that changes without any. */
  watch(binding: string): number {
    this.tree.scan();
    const report = (globalThis as unknown as Record<string, ((sighting: string) => void) | undefined>)[binding];
    if (report) this.#stopWatching ??= watchPage(this.tree, report);
    return silentState(this.tree);
  }

  close(): void {
    this.#stopWatching?.();
    this.tree.close();
  }
}
