import type { SecretDetector, Span } from '@terno/protocol';

/** Shorter values turn up by chance, and masking them would garble ordinary text. */
export const MIN_SECRET_LENGTH = 6;
/** A shorter value may be a part of some word or hash by chance, so it counts only where it stands alone. */
const DISTINCTIVE_LENGTH = 9;
const MIN_LINE_LENGTH = 16;
/** How tools mark text that they left out, which may have been the other half of a secret. */
const GAP = /[\n ]?\[\.\.\. [^\]\n]{0,200}\]\n?/g;

/** Finds these values, however they are spelt. Missing ones, and those that are too short, are passed over. */
export function knownSecrets(secrets: Iterable<string | undefined>, shortest = MIN_SECRET_LENGTH): SecretDetector {
  const given = [...secrets].map((secret) => String(secret ?? '').trim());
  const values = [...new Set(given.filter(({ length }) => length >= shortest).flatMap(spellings))];
  return {
    scan(text) {
      const spans: Span[] = [];
      const gaps = text.includes('[... ') ? [...text.matchAll(GAP)] : [];
      for (const value of values) {
        if (value.length > text.length && gaps.length === 0) continue;
        for (let at = text.indexOf(value); at >= 0; at = text.indexOf(value, at + 1)) {
          const span = [at, at + value.length] as const;
          if (value.length >= DISTINCTIVE_LENGTH || standsAlone(text, span)) spans.push(span);
        }
        for (const gap of gaps) spans.push(...fragments(text, value, gap.index, gap.index + gap[0].length));
      }
      return spans;
    },
  };
}

/** As typed, in JSON, in a URL, in base64, and line by line, since a key of several lines is shown with line numbers. */
function spellings(secret: string): string[] {
  const lines = secret.split(/\s*\n\s*/).filter((line) => line.length >= MIN_LINE_LENGTH && !line.startsWith('-----'));
  const whole = secret.toWellFormed();
  return [secret, JSON.stringify(secret).slice(1, -1), encodeURIComponent(whole), ...inBase64(whole), ...lines];
}

/** The characters that the secret alone decides, at each of the three places where it can begin in a longer text. */
function inBase64(secret: string): string[] {
  const bytes = Buffer.from(secret);
  const forms = [0, 1, 2].map((shift) =>
    Buffer.concat([Buffer.alloc(shift), bytes])
      .toString('base64')
      .slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + bytes.length) * 4) / 3)),
  );
  return forms.filter((form, shift) => shift === 0 || form.length >= DISTINCTIVE_LENGTH);
}

function standsAlone(text: string, [start, end]: Span): boolean {
  const before = text.slice(Math.max(0, start - 3), start);
  // As in `-pVALUE`, `\nVALUE` and `%3DVALUE`.
  const isApart = !/[a-z\d]$/i.test(before) || /(-p|\\[nrt]|%[\dA-F]{2})$/.test(before);
  return isApart && !/[a-z\d]/i.test(text[end] ?? '');
}

function* fragments(text: string, value: string, before: number, after: number): Generator<Span> {
  for (let length = MIN_SECRET_LENGTH; length < value.length; length++) {
    if (text.endsWith(value.slice(0, length), before)) yield [before - length, before];
    if (text.startsWith(value.slice(-length), after)) yield [after, after + length];
  }
}
