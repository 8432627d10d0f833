import { headOf, tailOf } from '@terno/internal/text';

const HEAD_LENGTH = 10_000;
const TAIL_LENGTH = 20_000;

/** Keeps the start and the end of text of any length. */
export class BoundedOutput {
  #head = '';
  #tail = '';
  #length = 0;

  append(text: string): void {
    const forHead = this.#tail === '' ? headOf(text, HEAD_LENGTH - this.#head.length) : '';
    this.#head += forHead;
    this.#tail = tailOf(this.#tail + text.slice(forHead.length), TAIL_LENGTH);
    this.#length += text.length;
  }

  get isCut(): boolean {
    return this.#length > this.#head.length + this.#tail.length;
  }

  /** `advice` says how to get what is left out. */
  toString(advice = 'To see them, send the output to a file and read that'): string {
    const missing = this.#length - this.#head.length - this.#tail.length;
    if (missing === 0) return this.#head + this.#tail;
    const gap = `[... ${missing} characters left out. ${advice} ...]`;
    return `${this.#head}\n${gap}\n${this.#tail}`;
  }
}
