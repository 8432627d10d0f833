import type { ToolPreview, ToolReply, ToolResultPart } from '@terno/protocol';

const MASK = '[masked secret]';
/** Shorter values turn up by chance, and masking them would garble ordinary text. */
const MIN_LENGTH = 6;
const MIN_LINE_LENGTH = 16;
/** How tools mark text that they left out, which may have been the other half of a secret. */
const GAP = /\n?\[\.\.\. [^\]\n]{0,200}\]\n?/g;
const STRUCTURAL_KEYS = new Set(['type', 'status', 'language', 'mediaType']);

type Span = [start: number, end: number];

export class Masker {
  readonly #values: string[];

  constructor(secrets: readonly (string | undefined)[]) {
    const values = secrets.map((secret) => String(secret ?? '').trim()).filter((secret) => secret.length >= MIN_LENGTH);
    this.#values = [...new Set(values.flatMap(spellings))];
  }

  text(text: string): string {
    const spans = this.#values.flatMap((value) => [...occurrences(text, value), ...fragments(text, value)]);
    let masked = '';
    let copied = 0;
    for (const [start, end] of spans.sort((a, b) => a[0] - b[0])) {
      if (start >= copied) masked += text.slice(copied, start) + MASK;
      copied = Math.max(copied, end);
    }
    return masked + text.slice(copied);
  }

  /** Masks the strings in plain JSON. Gives the very same value if none holds a secret. */
  data<Value extends object>(value: Value): Value {
    if (this.#values.length === 0) return value;
    let found = false;
    const mask = (text: string): string => {
      const masked = this.text(text);
      found ||= masked !== text;
      return masked;
    };
    const json = JSON.stringify(value, function (this: object, key, each: unknown) {
      // A mask in an image's base64 would ruin it.
      const isText = typeof each === 'string' && !STRUCTURAL_KEYS.has(key) && !(key === 'data' && 'mediaType' in this);
      return isText ? mask(each) : each;
    });
    return found ? JSON.parse(json) : value;
  }

  /** A replacement for a result that holds a secret. */
  result({ content, isError, display }: ToolResultPart): ToolReply | undefined {
    const reply = { content, isError, display };
    const masked = this.data(reply);
    return masked === reply ? undefined : masked;
  }

  /** A model that read a masked file and writes it back would destroy the real value. */
  wouldOverwriteSecret({ display }: ToolPreview): boolean {
    if (display?.type !== 'diff' || !display.diff.includes(MASK)) return false;
    const side = (sign: string): string =>
      display.diff
        .split('\n')
        .filter((line) => line.startsWith(sign))
        .join('\n');
    const removed = side('-');
    return side('+').includes(MASK) && this.text(removed) !== removed;
  }
}

/** As typed, in JSON, in a URL, in base64, and line by line, since a key of several lines is shown with line numbers. */
function spellings(secret: string): string[] {
  const lines = secret.split(/\s*\n\s*/).filter((line) => line.length >= MIN_LINE_LENGTH && !line.startsWith('-----'));
  const base64 = Buffer.from(secret)
    .toString('base64')
    .slice(0, Math.floor((Buffer.byteLength(secret) * 4) / 3));
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(secret.toWellFormed()), base64, ...lines];
}

function* occurrences(text: string, value: string): Generator<Span> {
  for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) yield [at, at + value.length];
}

function* fragments(text: string, value: string): Generator<Span> {
  for (const gap of text.matchAll(GAP)) {
    const [before, after] = [gap.index, gap.index + gap[0].length];
    for (let length = MIN_LENGTH; length < value.length; length++) {
      if (text.endsWith(value.slice(0, length), before)) yield [before - length, before];
      if (text.startsWith(value.slice(-length), after)) yield [after, after + length];
    }
  }
}
