import { isUtf8 } from 'node:buffer';
import { type Encoding, encodingOf, iconv, markedEncoding } from './decode-text.js';

/** As `encodingOf`, for a file of any size. It reads as far as the first block that isn't UTF-8. */
export async function streamEncoding(chunks: AsyncIterable<Buffer>, declared?: string): Promise<Encoding> {
  let rest: Buffer | undefined;
  for await (const chunk of chunks) {
    if (!rest && (declared || markedEncoding(chunk))) return encodingOf(chunk, declared);
    const block = rest?.length ? Buffer.concat([rest, chunk]) : chunk;
    // The block may end inside a character, so its last one waits for the next.
    let end = block.length;
    while (end > 0 && block.length - end < 4 && (block[end - 1] as number) >= 0x80) {
      if ((block[--end] as number) >= 0xc0) break;
    }
    if (!isUtf8(block.subarray(0, end))) return encodingOf(block);
    rest = block.subarray(end);
  }
  return encodingOf(rest ?? Buffer.alloc(0), declared);
}

/** As `decodeText`, a piece at a time. */
export async function* decodeStream(chunks: AsyncIterable<Buffer>, { name }: Encoding): AsyncGenerator<string> {
  const decoder = iconv().getDecoder(name as 'utf8');
  for await (const chunk of chunks) yield decoder.write(chunk);
  yield decoder.end() ?? '';
}
