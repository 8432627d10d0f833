import { expect, test, vi } from 'vitest';
import { note, open } from './support/stores.js';

/** A stand-in that knows two subjects. The benchmark uses a real model. */
function toyEmbedder(id = 'toy', dimensions = 3) {
  const embedder = {
    id,
    dimensions,
    down: false,
    seen: [] as string[],
    async embed(texts: readonly string[]) {
      if (embedder.down) throw new Error('Connection refused.');
      embedder.seen.push(...texts);
      return texts.map((text) => {
        const vector = new Float32Array(embedder.dimensions);
        vector[/dog|puppy/.test(text) ? 0 : /car|vehicle/.test(text) ? 1 : 2] = 5;
        return vector;
      });
    },
  };
  return embedder;
}

async function withPetAndRide(options: Parameters<typeof open>[0]) {
  const opened = await open(options);
  await opened.store.save(note('pet', 'has a dog', { type: 'user' }));
  await opened.store.save(note('ride', 'drives a car'));
  return opened;
}

test('queries are plain text in any script', async () => {
  const { store, find } = await open();
  await store.save(note('style', 'Don\'t run a/b tests AND "quotes"'));
  await store.save(note('数据库', '生产数据库在上海'));
  await store.save(note('部署', '每周五发布'));
  for (const query of ["don't", 'a/b', 'AND', '"quotes', 'NEAR(test*']) expect(await find(query)).toEqual(['style']);
  for (const query of ['"', '', '*', '\0', 'x '.repeat(100_000)]) expect(await find(query)).toEqual([]);
  expect(await find('数据库在哪里？')).toEqual(['数据库']);
  expect(await find('什么时候发布')).toEqual(['部署']);
});

test('in a store of three, a word that two have still counts', async () => {
  const { store, find } = await open();
  await store.save(note('a', 'staging database host'));
  await store.save(note('b', 'staging database port'));
  await store.save(note('c', 'the host of the party is a very good friend from school'));
  expect(await find('staging database port')).toEqual(['b', 'a']);
  expect((await find('staging database party'))[0]).not.toBe('c');
});

test('a match is lifted by a better one learned beside it, but never past it', async () => {
  const { store, find } = await open();
  await store.save(note('best', 'billing outage in march', { source: 'one' }));
  await store.save(note('beside', 'the outage came from an expired certificate on the proxy', { source: 'one' }));
  await store.save(note('unmatched', 'lunch', { source: 'one' }));
  await store.save(note('apart', 'an outage drill', { source: 'two' }));
  expect(await find('billing outage')).toEqual(['best', 'beside', 'apart']);
});

test('an embedder finds what shares no word, and each memory is embedded once', async () => {
  const embedder = toyEmbedder();
  const { store, dir, find } = await withPetAndRide({ embedder });
  expect(await find('puppy')).toEqual(['pet']);
  expect(await store.search('puppy vehicle drives', { type: 'project' })).toMatchObject([{ name: 'ride' }]);
  await store.save(note('pet', 'sold it for a car'));
  expect(await find('puppy')).toEqual([]);
  embedder.seen.length = 0;
  expect(await (await open({ dir, embedder })).find('vehicle')).toHaveLength(2);
  expect(embedder.seen).toEqual(['vehicle']);
});

test('while the embedder is down, saving and keywords work, with one warning', async () => {
  const embedder = Object.assign(toyEmbedder(), { down: true });
  const { find, warnings } = await withPetAndRide({ embedder });
  expect([await find('dog'), await find('puppy')]).toEqual([['pet'], []]);
  expect(warnings).toEqual([expect.stringMatching(/keywords.*Connection refused/)]);
  embedder.down = false;
  expect(await find('puppy')).toEqual(['pet']);
});

test('vectors are rebuilt when the model or its dimension changes', async () => {
  const first = toyEmbedder();
  const { dir, find } = await withPetAndRide({ embedder: first });
  await find('puppy');
  first.dimensions = 5;
  expect(await find('puppy')).toEqual(['pet']);
  for (const embedder of [toyEmbedder('other', 5), toyEmbedder('other', 8)]) {
    expect(await (await open({ dir, embedder })).find('puppy')).toEqual(['pet']);
    expect(embedder.seen).toHaveLength(3);
  }
});

test('an embedder that hangs or gives nonsense holds nothing up', async () => {
  const embed = vi.fn(() => new Promise<never>(() => undefined));
  const { store, dir } = await withPetAndRide({ embedder: { id: 'hung', embed } });
  const stop = new AbortController();
  const aborted = store.search('dog', { signal: stop.signal });
  await vi.waitFor(() => expect(embed).toHaveBeenCalled());
  stop.abort();
  await expect(aborted).rejects.toMatchObject({ code: 'aborted' });
  expect(await store.search('dog', { embedderWaitMs: 1 })).toMatchObject([{ name: 'pet' }]);
  await store.close();
  const nonsense = await open({ dir, embedder: { id: 'empty', embed: async () => [] } });
  expect(await nonsense.find('dog')).toEqual(['pet']);
  expect(nonsense.warnings).toEqual([expect.stringContaining('one vector for each text')]);
});
