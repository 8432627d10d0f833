import { createHash } from 'node:crypto';
import type { JsonObject } from '@terno/protocol';
import { z } from 'zod';
import { tokensIn } from './token-count.js';
import { parseBody, Refusal } from './wire-format.js';

const bodySchema = z.strictObject({
  model: z.string(),
  input: z.preprocess(
    (value) => (typeof value === 'string' ? [value] : value),
    z.array(z.string().min(1)).min(1).max(2048),
  ),
  encoding_format: z.enum(['float', 'base64']).default('float'),
  dimensions: z.int().positive().max(4096).default(64),
});

export function answerEmbeddings(raw: unknown): JsonObject {
  const { model, input, encoding_format, dimensions } = parseBody(bodySchema, raw);
  const counts = input.map((text) => tokensIn(text));
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (counts.some((count) => count > 8192)) throw new Refusal("This model's maximum context length is 8192 tokens.");
  if (total > 300_000) throw new Refusal(`Requested ${total} tokens, max 300000 tokens per request.`);
  const data = input.map((text, index) => {
    const vector = bagOfWords(text, dimensions);
    const embedding = encoding_format === 'base64' ? Buffer.from(vector.buffer).toString('base64') : [...vector];
    return { object: 'embedding', index, embedding };
  });
  return { object: 'list', model, data, usage: { prompt_tokens: total, total_tokens: total } };
}

/** A unit vector. Texts that share words come out close; meaning plays no part. */
function bagOfWords(text: string, dimensions: number): Float32Array {
  const vector = new Float32Array(dimensions);
  for (const word of new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [''])) {
    vector[createHash('sha256').update(word).digest().readUInt32LE() % dimensions] = 1;
  }
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}
