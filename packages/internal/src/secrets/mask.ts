import type { SecretDetector, Span } from '@terno/protocol';

export const MASK = '[masked secret]';

/** Fields whose text is structure, or is read by code alone. */
const STRUCTURAL = new Set(['type', 'role', 'status', 'language', 'mediaType', 'id', 'callId', 'source']);
const OPAQUE = new Set(['memo', 'providerData', 'access']);

/** What `maskText` replaces: in order, with overlaps joined. */
export function spansToMask(text: string, detector: SecretDetector): Span[] {
  const joined: [number, number][] = [];
  for (const [start, end] of detector.scan(text).toSorted((a, b) => a[0] - b[0])) {
    const last = joined.at(-1);
    if (last && start <= last[1]) last[1] = Math.max(last[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

export function maskText(text: string, detector: SecretDetector, mask = MASK): string {
  let masked = '';
  let copied = 0;
  for (const [start, end] of spansToMask(text, detector)) {
    masked += text.slice(copied, start) + mask;
    copied = end;
  }
  return masked + text.slice(copied);
}

/** A tool's own data has no field that is structure, and a field's name may be all that marks its value as a secret. */
function maskData(value: unknown, detector: SecretDetector, name = ''): unknown {
  if (typeof value === 'string') {
    const masked = maskText(value, detector);
    const isNamed = masked === value && name !== '' && value.length < 500 && !value.includes('\n');
    return isNamed && detector.scan(JSON.stringify({ [name]: value })).length > 0 ? MASK : masked;
  }
  if (typeof value !== 'object' || value === null) return value;
  const isList = Array.isArray(value);
  const before = Object.entries(value);
  const after = before.map(([key, each]) => [key, maskData(each, detector, isList ? '' : key)] as const);
  if (after.every(([, each], at) => each === before[at]?.[1])) return value;
  return isList ? after.map(([, each]) => each) : Object.fromEntries(after);
}

/**
 * Masks the text in plain JSON, such as a message. What holds no secret keeps its identity. Each object is looked at
 * once, so a transcript is masked the same way at every step, and the caches that providers bind to it hold.
 */
export function dataMasker(detector: SecretDetector): <Value>(value: Value) => Value {
  const done = new WeakMap<object, object>();
  const mask = (value: unknown): unknown => {
    if (typeof value === 'string') return maskText(value, detector);
    if (typeof value !== 'object' || value === null) return value;
    const known = done.get(value);
    if (known) return known;
    let result = value as Record<string, unknown>;
    for (const [key, each] of Object.entries(value)) {
      // A mask in an image's base64 would ruin it.
      const isCode = typeof each === 'string' && (STRUCTURAL.has(key) || (key === 'data' && 'mediaType' in value));
      const masked = key === 'forScript' ? maskData(each, detector) : isCode || OPAQUE.has(key) ? each : mask(each);
      if (masked === each) continue;
      if (result === value) result = Object.assign(Array.isArray(value) ? [] : {}, value) as Record<string, unknown>;
      result[key] = masked;
    }
    done.set(value, result).set(result, result);
    return result;
  };
  return <Value>(value: Value) => mask(value) as Value;
}
