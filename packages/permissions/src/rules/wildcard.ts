/** Literal pieces, with any text allowed between each two. */
export type Wildcard = readonly string[];

/** Takes time in proportion to the text, where a regular expression could backtrack. */
export function matchesWildcard(pieces: Wildcard, text: string): boolean {
  const [first = '', ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined) return text === first;
  if (!text.startsWith(first)) return false;
  let at = first.length;
  for (const piece of middle) {
    const found = text.indexOf(piece, at);
    if (found < 0) return false;
    at = found + piece.length;
  }
  return text.length - last.length >= at && text.endsWith(last);
}
