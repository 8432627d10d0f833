import { ownText } from './rows.js';
import type { Tree } from './tree.js';

/** Hides chosen texts for the length of a screenshot. It uses animations, so the document itself is not changed. */
export class Blanking {
  #elements: Element[] = [];
  #animations: Animation[] = [];

  constructor(private readonly tree: Tree) {}

  /** The text that each visible element shows by itself, in document order. */
  texts(): string[] {
    const textOf = (each: Element): string => {
      if (each instanceof HTMLSelectElement) return Array.from(each.options, ({ label }) => label).join('\n');
      if (each instanceof HTMLInputElement && each.type === 'password') return '';
      return each instanceof HTMLInputElement || each instanceof HTMLTextAreaElement ? each.value : ownText(each);
    };
    this.#elements = this.tree.query('*').filter((each) => textOf(each) !== '' && each.checkVisibility());
    return this.#elements.map(textOf);
  }

  /** Blanks the elements at these places of `texts`, and shows any others again. */
  blank(indexes: number[]): void {
    for (const animation of this.#animations) animation.cancel();
    const grey = { filter: 'contrast(0) blur(12px)', color: 'transparent', backgroundColor: 'grey' };
    this.#animations = indexes.flatMap((index) => this.#elements[index]?.animate(grey, { fill: 'forwards' }) ?? []);
  }
}
