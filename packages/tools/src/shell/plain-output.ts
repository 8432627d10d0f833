import { stripVTControlCharacters } from 'node:util';
import { BoundedOutput } from './bounded-output.js';

const MAX_WHOLE_LENGTH = 1_000_000;
const MAX_LINE_LENGTH = 65_536;
/** How many lines may come between two frames of one progress bar. */
const MAX_BETWEEN = 20;

/**
 * A command's output as plain, bounded text. Colour codes are dropped, and so is a progress frame (a line that ends in
 * a bare CR) once another with the same first word follows. A warning among the frames stays.
 */
export class PlainOutput {
  readonly #output = new BoundedOutput();
  #unfinished = '';
  #frame: { text: string; word: string; after: string[] } | undefined;
  #dropped = 0;
  #whole: string | undefined = '';

  /** For a script: all of it, with no note of ours. Undefined if it is too long. */
  get whole(): string | undefined {
    return this.#whole?.includes('\x1b') ? stripVTControlCharacters(this.#whole) : this.#whole;
  }

  append(piece: string): void {
    if (this.#whole !== undefined)
      this.#whole = this.#whole.length + piece.length > MAX_WHOLE_LENGTH ? undefined : this.#whole + piece;
    const text = this.#unfinished + piece;
    // A CR at the very end may be the start of a CRLF.
    const end = Math.max(text.lastIndexOf('\n'), text.slice(0, -1).lastIndexOf('\r')) + 1;
    const cut = text.length - end > MAX_LINE_LENGTH ? text.length : end;
    this.#unfinished = text.slice(cut);
    this.#add(text.slice(0, cut));
  }

  /** Call it once, when the output has ended. `adviceIfCut` says how to get the rest. */
  end(adviceIfCut?: () => string): string {
    this.#add(this.#unfinished);
    this.#flush();
    const text = this.#output.toString(this.#output.isCut ? adviceIfCut?.() : undefined);
    const note = `[${this.#dropped} earlier progress lines, each ending in a carriage return, are left out]`;
    return this.#dropped > 0 ? `${text.trimEnd()}\n${note}` : text;
  }

  #add(raw: string): void {
    const text = raw.includes('\x1b') ? stripVTControlCharacters(raw) : raw;
    if (!this.#frame && !/\r(?!\n)/.test(text)) this.#output.append(text);
    else for (const line of text.match(/[^\r\n]*(?:\r*\n|\r)|[^\r\n]+/g) ?? []) this.#addLine(line);
  }

  #addLine(line: string): void {
    const isFrame = line.endsWith('\r');
    if (isFrame && line.trim() === '') return;
    const word = /\p{L}{3,}/u.exec(line)?.[0] ?? '';
    if (this.#frame?.word === word && line.trim() !== '') {
      this.#frame.text = '';
      this.#dropped++;
      this.#flush();
    }
    if (isFrame) {
      this.#flush();
      this.#frame = { text: `${line.slice(0, -1)}\n`, word, after: [] };
    } else if (!this.#frame) this.#output.append(line);
    else if (this.#frame.after.push(line) > MAX_BETWEEN) this.#flush();
  }

  #flush(): void {
    const text = this.#frame ? this.#frame.text + this.#frame.after.join('') : '';
    if (text) this.#output.append(text);
    this.#frame = undefined;
  }
}
