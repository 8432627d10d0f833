export interface Line {
  /** From 1. */
  number: number;
  /** Without the LF, and cut to the limit. */
  bytes: Buffer;
  /** In bytes, before cutting. */
  length: number;
}

/** The lines from number `first` on, in bounded memory whatever their length. Returns how many there are in all. */
export async function* linesOf(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  first: number,
  maxLineBytes: number,
): AsyncGenerator<Line, number> {
  let number = 1;
  let kept: Buffer[] = [];
  let length = 0;
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; ) {
      const newline = chunk.indexOf(10, start);
      const end = newline < 0 ? chunk.length : newline;
      if (number >= first && length < maxLineBytes) {
        kept.push(chunk.subarray(start, Math.min(end, start + maxLineBytes - length)));
      }
      length += end - start;
      if (newline < 0) break;
      if (number >= first) {
        yield { number, bytes: Buffer.concat(kept), length };
        kept = [];
      }
      number++;
      length = 0;
      start = newline + 1;
    }
  }
  if (length === 0) return number - 1;
  if (number >= first) yield { number, bytes: Buffer.concat(kept), length };
  return number;
}
