const ALIGNMENT = 32;
const BLOCK_VALUES = 32;
const BLOCK_BYTES = 2 + BLOCK_VALUES;
const VALUE_TYPES = { uint32: 4, int32: 5, float32: 6, boolean: 7, string: 8, array: 9 } as const;
const TENSOR_TYPES = { float32: 0, q8: 8 } as const;

/** A bare number is a uint32, and a list of numbers is of int32. */
export type MetadataValue = string | number | boolean | { float: number } | string[] | number[];

export interface TensorShape {
  name: string;
  rows: number;
  columns: number;
}

/** All of a GGUF version 3 file that comes before the values. Each tensor follows in order, with its `paddingAfter`. */
export function encodeHeader(metadata: Record<string, MetadataValue>, tensors: readonly TensorShape[]): Buffer {
  const entries = Object.entries(metadata);
  const parts = [Buffer.from('GGUF'), uint32(3), uint64(tensors.length), uint64(entries.length)];
  for (const [key, value] of entries) parts.push(text(key), typed(value));
  let offset = 0;
  for (const tensor of tensors) {
    const dimensions = tensor.rows === 1 ? [tensor.columns] : [tensor.columns, tensor.rows];
    const type = isQuantised(tensor) ? TENSOR_TYPES.q8 : TENSOR_TYPES.float32;
    parts.push(text(tensor.name), uint32(dimensions.length), ...dimensions.map(uint64), uint32(type), uint64(offset));
    offset += bytesOf(tensor) + paddingAfter(tensor).length;
  }
  const header = Buffer.concat(parts);
  return Buffer.concat([header, padding(header.length)]);
}

export function paddingAfter(tensor: TensorShape): Buffer {
  return padding(bytesOf(tensor));
}

/** Matrices become Q8_0: blocks of 32 signed bytes behind one half-precision scale. */
export function encodeRows(tensor: TensorShape, values: Float32Array): Uint8Array {
  if (!isQuantised(tensor)) return new Uint8Array(values.buffer);
  const blocks = new DataView(new ArrayBuffer((values.length / BLOCK_VALUES) * BLOCK_BYTES));
  for (let from = 0, to = 0; from < values.length; from += BLOCK_VALUES, to += BLOCK_BYTES) {
    let largest = 0;
    for (let at = 0; at < BLOCK_VALUES; at++) largest = Math.max(largest, Math.abs(values[from + at] ?? 0));
    blocks.setUint16(to, halfPrecision(largest / 127), true);
    const factor = largest === 0 ? 0 : 127 / largest;
    for (let at = 0; at < BLOCK_VALUES; at++)
      blocks.setInt8(to + 2 + at, Math.round((values[from + at] ?? 0) * factor));
  }
  return new Uint8Array(blocks.buffer);
}

/** The bits of the nearest float16 to a number that isn't negative. A mantissa that rounds up carries into the exponent. */
function halfPrecision(value: number): number {
  const exponent = Math.max(-14, Math.floor(Math.log2(value)));
  return ((exponent + 14) << 10) + Math.round(value * 2 ** (10 - exponent));
}

function isQuantised({ rows, columns }: TensorShape): boolean {
  return rows > 1 && columns % BLOCK_VALUES === 0;
}

function bytesOf(tensor: TensorShape): number {
  return tensor.rows * tensor.columns * (isQuantised(tensor) ? BLOCK_BYTES / BLOCK_VALUES : 4);
}

function padding(length: number): Buffer {
  return Buffer.alloc((ALIGNMENT - (length % ALIGNMENT)) % ALIGNMENT);
}

function typed(value: MetadataValue): Buffer {
  if (typeof value === 'string') return Buffer.concat([uint32(VALUE_TYPES.string), text(value)]);
  if (typeof value === 'number') return Buffer.concat([uint32(VALUE_TYPES.uint32), uint32(value)]);
  if (typeof value === 'boolean') return Buffer.concat([uint32(VALUE_TYPES.boolean), Buffer.of(Number(value))]);
  if ('float' in value)
    return Buffer.concat([uint32(VALUE_TYPES.float32), Buffer.from(Float32Array.of(value.float).buffer)]);
  const itemType = typeof value[0] === 'number' ? VALUE_TYPES.int32 : VALUE_TYPES.string;
  const items = value.map((item) => (typeof item === 'number' ? uint32(item) : text(item)));
  return Buffer.concat([uint32(VALUE_TYPES.array), uint32(itemType), uint64(value.length), Buffer.concat(items)]);
}

function text(value: string): Buffer {
  return Buffer.concat([uint64(Buffer.byteLength(value)), Buffer.from(value)]);
}

function uint32(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(4);
  bytes.writeUInt32LE(value);
  return bytes;
}

function uint64(value: number): Buffer {
  const bytes = Buffer.allocUnsafe(8);
  bytes.writeBigUInt64LE(BigInt(value));
  return bytes;
}
