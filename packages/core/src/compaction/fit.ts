import { textTokens } from '@terno/internal/model/tokens';
import { clipMiddle } from '@terno/internal/text';

const NOTE_TOKENS = 12;

/** Shortens the longest texts, all to one size, until together they take about `tokens`. */
export function fitTexts(texts: readonly string[], tokens: number): string[] {
  const sizes = texts.map(textTokens);
  let left = tokens;
  let share = Number.POSITIVE_INFINITY;
  for (const [index, size] of sizes.toSorted((a, b) => a - b).entries()) {
    if (size > left / (sizes.length - index)) {
      share = left / (sizes.length - index);
      break;
    }
    left -= size;
  }
  return texts.map((text, index) => {
    const size = sizes[index] ?? 0;
    if (size <= Math.max(share, NOTE_TOKENS)) return text;
    return clipMiddle(text, Math.floor((text.length * Math.max(0, share - NOTE_TOKENS)) / size));
  });
}
