import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { note, type open as openFolder } from './support/stores.js';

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

/** What every store must do. Given the `dir` of an earlier result, `open` opens the same memories again. */
export function storeSuite(open: typeof openFolder) {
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

  test('what is forgotten or replaced can be restored', async () => {
    const { store, find } = await open();
    await store.save(note('port', 'is 5432'));
    await store.save(note('port', 'is 6543'));
    expect(await find('5432')).toEqual([]);
    await store.forget('port');
    expect(await find('port')).toEqual([]);
    expect((await store.restore('port'))?.body).toBe('is 6543');
    expect((await store.restore('port'))?.body).toBe('is 5432');
    expect(await store.restore('other')).toBeUndefined();
  });

  test('awkward text is read back whole, in order of name', async () => {
    const { store } = await open();
    const names = ["'; DROP TABLE x; --", '../a', 'C#', 'c#', '数据库'];
    for (const name of names)
      await store.save(note(name, `---\n${name} \\ 😀`, { description: 'a: "b"', source: name }));
    expect(await store.list()).toMatchObject(
      names.map((name) => ({ name, body: `---\n${name} \\ 😀`, description: 'a: "b"', source: name })),
    );
  });

  test('what is forgotten for good has no version left', async () => {
    const { store } = await open();
    for (const body of ['one', 'two']) await store.save(note('a', body));
    expect([await store.forget('a', { permanently: true }), await store.forget('a')]).toEqual([true, false]);
    expect([await store.restore('a'), await store.get('a')]).toEqual([undefined, undefined]);
  });

  test('a memory is stale once a file that it rests on changes', async () => {
    const { store, workdir } = await open();
    writeFileSync(join(workdir, 'config.json'), '8080');
    const own = store.forUser('ada');
    expect(await own.save(note('port', 'is 8080', { files: ['config.json'] }))).toMatchObject({ changedFiles: [] });
    writeFileSync(join(workdir, 'config.json'), '9090');
    expect(await own.search('port')).toMatchObject([{ changedFiles: ['config.json'] }]);
  });

  test("two open stores see each other's changes, and saves of one name at once leave one", async () => {
    const first = await open();
    await first.store.save(note('a', 'apple'));
    const second = await open({ dir: first.dir });
    expect(await second.find('apple')).toEqual(['a']);
    await Promise.all([first, second].map(({ store }, at) => store.save(note('a', `pear ${at}`))));
    expect([await second.find('apple'), await first.find('pear')]).toEqual([[], ['a']]);
  });

  test("each user's memories are their own, whatever their id", async () => {
    const { store } = await open();
    const users = [undefined, 'ada', 'Ada', '../ada', '.', "a' OR '1'='1", 'é', 'e\u0301'];
    for (const [at, user] of users.entries()) await store.forUser(user).save(note('code', `word${at} shared`));
    await store.forUser('ada').forget('code');
    expect(await store.forUser('eve').restore('code')).toBeUndefined();
    for (const [at, user] of users.entries()) {
      const own = user === 'ada' ? [] : [{ body: `word${at} shared` }];
      expect(await store.forUser(user).list()).toMatchObject(own);
      expect(await store.forUser(user).search('shared')).toMatchObject(own);
    }
  });

  test("a user's memories outlast the closing of their index, which many users bring about", async () => {
    const { store } = await open();
    const ada = store.forUser('ada');
    await ada.save(note('a', 'apple'));
    await ada.search('apple');
    for (let number = 0; number < 40; number++) await store.forUser(`user ${number}`).search('apple');
    expect(await ada.search('apple')).toMatchObject([{ name: 'a' }]);
  });

  test('bad input is refused, and so is any use after closing', async () => {
    const { store } = await open();
    await expect(store.save(note(' ', 'b'))).rejects.toMatchObject({ code: 'invalid_input' });
    expect(() => store.forUser('')).toThrow('`user` must be');
    await store.close();
    await expect(store.forUser('ada').list()).rejects.toMatchObject({ code: 'closed' });
  });
}
