/** Temporal refuses a payload over 2 MiB. The rest is for envelopes and codecs. */
export const MAX_PAYLOAD_BYTES = 1.5 * 2 ** 20;

export function bytesOf(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}
