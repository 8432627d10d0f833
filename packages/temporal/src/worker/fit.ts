import { clipMiddle } from '@terno/internal/text';
import { type CallReview, type ToolResultPart, textOf } from '@terno/protocol';
import { bytesOf, MAX_PAYLOAD_BYTES, portable } from '../payload.js';

/** A result over the limit gives up its display, then its data, then its media, then the middle of its text, and says so. */
export function fitResult(result: ToolResultPart, maxBytes: number): ToolResultPart {
  if (bytesOf(result) <= maxBytes) return result;
  const { display: _display, ...shown } = result;
  if (bytesOf(shown) <= maxBytes) return shown;
  const bare = { ...shown, forScript: { cut: 'It is too large for a durable run: ask for less at a time.' } };
  if (bytesOf(bare) <= maxBytes) return bare;

  const hasMedia = result.content.some(({ type }) => type !== 'text');
  const note = hasMedia
    ? `\n[Media left out: this result may hold ${Math.floor(maxBytes / 1024)} KiB. Ask for something smaller.]`
    : '';
  const whole = textOf(result);
  for (let length = whole.length; ; length = Math.floor(length * 0.8)) {
    const fitted: ToolResultPart = {
      ...bare,
      content: [{ type: 'text', text: (clipMiddle(whole, length) + note).trim() }],
    };
    if (length === 0 || bytesOf(fitted) <= maxBytes) return fitted;
  }
}

export function fitReview(review: CallReview): CallReview {
  if (review.decision === 'reject') return { ...review, result: fitResult(review.result, MAX_PAYLOAD_BYTES) };
  if (review.decision === 'allow') return { ...review, preview: portable(review.preview) };
  if (bytesOf(review) <= MAX_PAYLOAD_BYTES) return review;
  const { display: _display, note, ...preview } = review.request.preview ?? {};
  const warning = `${note ?? ''} The preview is too large to show; read the call's arguments.`.trim();
  return { ...review, request: { ...review.request, preview: { ...preview, note: warning } } };
}
