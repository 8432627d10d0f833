import type { FileHandle } from 'node:fs/promises';
import { z } from 'zod';

const MAX_HEADER_BYTES = 16 << 20;
const BYTES_PER_VALUE = { BF16: 2, F32: 4 } as const;

const entrySchema = z.object({
  dtype: z.enum(['BF16', 'F32']),
  shape: z.array(z.int().positive()).min(1).max(2),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface SourceTensor {
  name: string;
  /** A vector has one row. */
  rows: number;
  columns: number;
  bytes: number;
  readRows(first: number, count: number): Promise<Float32Array>;
}

/** Lists the tensors of a safetensors file: a length, a JSON header, then the values. */
export async function readSafetensors(file: FileHandle): Promise<SourceTensor[]> {
  const headerBytes = Number((await readExactly(file, 0, 8)).readBigUInt64LE());
  if (headerBytes > MAX_HEADER_BYTES) throw new Error('the weights are not a safetensors file');
  const { __metadata__, ...header } = JSON.parse((await readExactly(file, 8, headerBytes)).toString());
  return Object.entries(z.record(z.string(), entrySchema).parse(header)).map(([name, entry]) => {
    const [columns = 1, rows = 1] = [...entry.shape].reverse();
    const rowBytes = columns * BYTES_PER_VALUE[entry.dtype];
    const start = 8 + headerBytes + entry.data_offsets[0];
    return {
      name,
      rows,
      columns,
      bytes: rows * rowBytes,
      async readRows(first, count) {
        const { buffer } = await readExactly(file, start + first * rowBytes, count * rowBytes);
        return entry.dtype === 'F32' ? new Float32Array(buffer) : widen(new Uint16Array(buffer));
      },
    };
  });
}

/** A bfloat16 is the upper half of a float32. */
function widen(halves: Uint16Array): Float32Array {
  const words = new Uint32Array(halves.length);
  for (let at = 0; at < halves.length; at++) words[at] = (halves[at] ?? 0) << 16;
  return new Float32Array(words.buffer);
}

async function readExactly(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  if (bytesRead < length) throw new Error('the weights are cut short');
  return buffer;
}
