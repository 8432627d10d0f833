import { homedir } from 'node:os';
import { join } from 'node:path';
import { localEmbedder } from '@terno/llm-local';
import { afterAll, describe, expect, it } from 'vitest';
import { isOffline } from './hub.js';

const embedder = localEmbedder();
const offline = await isOffline(embedder.id, embedder.embed(['warm']));
afterAll(() => embedder.close());

const dot = (a?: Float32Array, b?: Float32Array) =>
  (a ?? new Float32Array()).reduce((sum, value, at) => sum + value * (b?.[at] ?? 0), 0);

describe.skipIf(offline)('the real embedder', () => {
  it('gives unit vectors that put a paraphrase nearer than another topic', async () => {
    const [question, near, far] = await embedder.embed([
      'How do I ship a release?',
      'Steps to deploy a new version',
      'My cat likes tuna',
    ]);
    expect(question).toHaveLength(384);
    expect(dot(question, question)).toBeCloseTo(1, 4);
    expect(dot(question, near)).toBeGreaterThan(dot(question, far) + 0.2);
  });

  it('gives a text the same vector in any company', async () => {
    const [[alone], [, together]] = await Promise.all([
      embedder.embed(['one text']),
      embedder.embed(['another, longer text', 'one text']),
    ]);
    expect(together).toEqual(alone);
  });

  it('takes no text, an empty one and a huge one, and reads past the first window', async () => {
    expect(await embedder.embed([])).toEqual([]);
    const filler = 'Please pay the bill by Friday. '.repeat(40);
    const [empty, huge, late, plain, topic] = await embedder.embed([
      '',
      'word '.repeat(1e6),
      filler + 'Volcanoes erupt with lava. '.repeat(20),
      filler,
      'volcano',
    ]);
    expect([dot(empty, empty), dot(huge, huge)]).toEqual([expect.closeTo(1, 4), expect.closeTo(1, 4)]);
    expect(dot(late, topic)).toBeGreaterThan(dot(plain, topic) + 0.1);
  });

  it('loads from a folder, stops on abort, and refuses work once closed', async () => {
    const own = localEmbedder({ model: join(homedir(), '.terno/models/Xenova/all-MiniLM-L6-v2'), threads: 1 });
    expect(await own.embed(['same'])).toEqual(await embedder.embed(['same']));
    await expect(own.embed(['a'], { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'aborted' });
    await Promise.all([own.close(), own.close()]);
    await expect(own.embed(['a'])).rejects.toMatchObject({ code: 'closed' });
  });
});

it('names a model that is neither a folder nor a hub name', async () => {
  await expect(localEmbedder({ model: '../nowhere' }).embed(['a'])).rejects.toThrow(/\.\.\/nowhere is neither/);
});
