import { openaiEmbedder } from '@terno/llm-openai';
import OpenAI from 'openai';
import { afterEach, expect, test, vi } from 'vitest';
import { serve } from '../../../test/support/llm.js';

afterEach(() => vi.unstubAllEnvs());

/** An embedder whose server is a function of the inputs. */
function answeredBy(reply: (input: string[]) => Response) {
  const fetch = async (_url, init) => reply(JSON.parse(init.body).input);
  return openaiEmbedder({ client: new OpenAI({ apiKey: 'key', baseURL: 'http://127.0.0.1', fetch }) });
}
const lengths = (input: string[]) =>
  Response.json({ data: input.map((text, index) => ({ index, embedding: [text.length] })).reverse() });
const values = (vectors: Float32Array[]) => vectors.flatMap((vector) => [...vector]);

test('takes any number of texts of any length, within the limits, in order', async () => {
  const { mock, target } = await serve([]);
  const embedder = openaiEmbedder({ ...target, dimensions: 8 });
  const texts = [
    '',
    'half \ud83d',
    ...Array(40).fill('😀'.repeat(20_000)),
    ...Array.from({ length: 2100 }, (_, n) => `word${n}`),
  ];
  const vectors = await embedder.embed(texts);
  mock.assertDone();
  expect([vectors.length, mock.requests.length, embedder.id]).toEqual([texts.length, 3, 'openai:test-model:8']);
  expect(vectors.slice(-20)).toEqual(await embedder.embed(texts.slice(-20)));
  expect(await embedder.embed([])).toEqual([]);
});

test('reads base64 and plain vectors alike', async () => {
  const { mock, target } = await serve([]);
  const [plain] = await openaiEmbedder(target).embed(['arctic tern']);
  const [packed] = await openaiEmbedder({ client: new OpenAI(target) }).embed(['arctic tern']);
  expect(mock.requests.map(({ body }) => body.encoding_format)).toEqual(['float', 'base64']);
  expect(packed).toEqual(plain);
  expect(Math.hypot(...plain)).toBeCloseTo(1);
});

test("keeps OpenAI's key from another server, and names the setting when refused", async () => {
  vi.stubEnv('OPENAI_API_KEY', 'vendor-key');
  const { mock } = await serve([], { apiKey: 'vendor-key' });
  await expect(openaiEmbedder({ baseURL: mock.baseURL }).embed(['a'])).rejects.toThrow(/apiKey option/);
  expect(mock.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test('retries within a bound', async () => {
  let requests = 0;
  const busy = () => new Response('', { status: 429, headers: { 'retry-after': '0' } });
  expect(values(await answeredBy((input) => (++requests < 3 ? busy() : lengths(input))).embed(['a', 'bb']))).toEqual([
    1, 2,
  ]);
  await expect(answeredBy(busy).embed(['a'])).rejects.toMatchObject({ code: 'rate_limited' });
});

test("shortens only the texts that overflow a small model's window", async () => {
  const overflow = () =>
    Response.json({ error: { message: 'the input length exceeds the context length' } }, { status: 400 });
  const embedder = answeredBy((input) => (input.some((text) => text.length > 500) ? overflow() : lengths(input)));
  expect(values(await embedder.embed(['a'.repeat(450), 'b'.repeat(1600), 'c']))).toEqual([450, 400, 1]);
});

test('refuses a reply with too few vectors, and stops on abort', async () => {
  const embedder = answeredBy(() => lengths(['a']));
  await expect(embedder.embed(['a', 'b'])).rejects.toMatchObject({ code: 'configuration' });
  await expect(embedder.embed(['a'], { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'aborted' });
});
