import type { ToolPreview } from '@terno/protocol';

/** Temporal refuses a payload over 2 MiB. The rest is for envelopes and codecs. */
export const MAX_PAYLOAD_BYTES = 1.5 * 2 ** 20;
/** A page of what a run waits for ends once it is this large, so that one more request still fits. */
export const WAITING_PAGE_BYTES = 2 ** 17;

export function bytesOf(value: unknown): number {
  return new TextEncoder().encode(JSON.stringify(value)).length;
}

const MAX_CARRIED_PREVIEW_BYTES = 16 * 2 ** 10;

/** A preview that is small enough to travel with its call. A large one loses its display, which was for people. */
export function portable(preview: ToolPreview | undefined): ToolPreview | undefined {
  if (!preview || bytesOf(preview) <= MAX_CARRIED_PREVIEW_BYTES) return preview;
  const { display: _display, ...rest } = preview;
  return rest;
}
