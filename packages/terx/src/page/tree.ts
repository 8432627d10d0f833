export type Root = Document | ShadowRoot;

const POSSIBLE_HOST = /^(div|span|section|article|aside|blockquote|body|footer|header|main|nav|p|h[1-6])$|-/;
/** No selector finds custom elements, but leaving out the commonest other tags spares most of a long page. */
const MAYBE_HOST = ':not(td,tr,a,button,li,option,input,label,img,path,svg,i,b,br,th)';
const MAX_LIKELY_HOSTS = 300;
const FRESH_MS = 250;

/** The document with its shadow trees. Closed ones are known once the debugger has handed them over. */
export class Tree {
  roots: Root[] = [document];
  /** Elements that may hold a closed shadow root, and were not yet asked about. */
  suspects: Element[] = [];

  readonly #closed = new WeakMap<Element, ShadowRoot>();
  readonly #asked = new WeakSet<Element>();
  readonly #observer = new MutationObserver((records) => this.#changed(records));
  #labels: Map<Element, HTMLLabelElement[]> | undefined;
  #version = 0;
  #scanned = { version: -1, at: 0 };
  changedAt = 0;
  readonly listeners = new Set<(records: MutationRecord[]) => void>();

  /** Grows whenever the page changes. */
  get version(): number {
    const records = this.#observer.takeRecords();
    if (records.length > 0) this.#changed(records);
    return this.#version;
  }

  /** Finds the shadow roots again. A thorough scan suspects every element that could be a host. */
  scan(thorough = false): void {
    this.roots = [document];
    this.suspects = [];

    this.#labels = undefined;
    for (const root of this.roots) {
      this.#observer.observe(root, { subtree: true, childList: true, attributeOldValue: true, characterData: true });
      for (const element of root.querySelectorAll(MAYBE_HOST)) {
        const shadow = this.shadowOf(element);

        if (shadow) this.roots.push(shadow);
        else if (thorough ? POSSIBLE_HOST.test(element.localName) : this.#isLikelyHost(element)) {
          this.suspects.push(element);
        }
      }
    }
    this.#scanned = { version: this.version, at: performance.now() };
  }

  /** Whether the last scan still stands. Attaching a shadow root is no mutation, so none stands for long. */
  isFresh(): boolean {
    return this.#scanned.version === this.version && performance.now() - this.#scanned.at < FRESH_MS;
  }

  takeSuspects(): Element[] {
    for (const element of this.suspects) this.#asked.add(element);
    return this.suspects.splice(0);
  }

  adopt(root: ShadowRoot): void {
    this.#closed.set(root.host, root);
  }

  shadowOf(element: Element): ShadowRoot | undefined {
    return element.shadowRoot ?? this.#closed.get(element);
  }

  query(selector: string): Element[] {
    return this.roots.flatMap((root) => Array.from(root.querySelectorAll(selector)));
  }

  /** The parent as rendered: through slots, and out of shadow roots. */
  parentOf(node: Node): Element | undefined {
    const parent = node.parentNode;
    if (parent instanceof ShadowRoot) return parent.host;
    if (!(parent instanceof Element)) return undefined;
    const slots = this.shadowOf(parent)?.querySelectorAll('slot') ?? [];
    return Array.from(slots).find((slot) => slot.assignedNodes().includes(node)) ?? parent;
  }

  childrenOf(element: Element): Node[] {
    const assigned = element instanceof HTMLSlotElement ? element.assignedNodes() : [];
    return assigned.length > 0 ? assigned : Array.from((this.shadowOf(element) ?? element).childNodes);
  }

  /** The element, then its ancestors. */
  ancestorsOf(element: Element): Element[] {
    const line: Element[] = [];
    for (let each: Element | undefined = element; each; each = this.parentOf(each)) line.push(each);
    return line;
  }

  closest(element: Element, selector: string): Element | undefined {
    return this.ancestorsOf(element).find((each) => each.matches(selector));
  }

  /** `element.labels` searches the whole page on each call; this searches once a scan. */
  labelsOf(element: Element): HTMLLabelElement[] {
    if (!this.#labels) {
      this.#labels = new Map();
      for (const label of this.query('label') as HTMLLabelElement[]) {
        const { control } = label;
        if (control) this.#labels.set(control, [...(this.#labels.get(control) ?? []), label]);
      }
    }
    return this.#labels.get(element) ?? [];
  }

  focused(): Element | undefined {
    let element = document.activeElement;
    for (let inner = element; inner; inner = this.shadowOf(inner)?.activeElement ?? null) element = inner;
    return element ?? undefined;
  }

  elementAt(x: number, y: number): Element | undefined {
    let element = document.elementFromPoint(x, y);
    while (element) {
      const root = this.shadowOf(element);
      // Over slotted text the top element is the host itself; the element that shows the text comes next.
      const top = root?.elementFromPoint(x, y);
      const inner = top === element ? root?.elementsFromPoint(x, y).find((each) => root.contains(each)) : top;
      if (!inner || inner === element) break;
      element = inner;
    }
    return element ?? undefined;
  }

  close(): void {
    this.#observer.disconnect();
  }

  #changed(records: MutationRecord[]): void {
    this.#version++;
    this.changedAt = performance.now();
    for (const listener of this.listeners) listener(records);
  }

  #isLikelyHost(element: Element): boolean {
    const tag = element.localName;
    const likely = tag.includes('-') || (POSSIBLE_HOST.test(tag) && !element.hasChildNodes());
    return likely && this.suspects.length < MAX_LIKELY_HOSTS && !this.#asked.has(element) && hasBox(element);
  }
}

function hasBox(element: Element): boolean {
  return element.localName.includes('-') || element.getBoundingClientRect().height > 0;
}
