import { type CacheEntry, ReplayCache, type ReplayStore } from '@terno/terx';
import { describe, expect, it, onTestFinished } from 'vitest';

const hex = (seed: number | string, length = 64) => String(seed).padStart(length, '0');
const keyOf = (seed: number) => ({ id: hex(seed, 16), key: hex(seed) });

export const entryOf = (seed: number, rest: Partial<CacheEntry> = {}): CacheEntry => ({
  id: hex(seed),
  keyId: hex(1, 16),
  task: `task '${seed}'; -- 😀`,
  scopeHash: hex('a'),
  origin: 'https://app.test',
  workflowVersion: 1,
  sideEffect: 'mutating',
  policyFingerprint: hex('b'),
  steps: [{ action: 'click', target: { role: 'button', name: 'Save' }, origin: 'https://app.test' }],
  pins: {},
  lastActionProves: true,
  createdAt: new Date(seed * 1000).toISOString(),
  expiresAt: '2100-01-01T00:00:00.000Z',
  hits: 0,
  ...rest,
});

/** What every `ReplayStore` must do. `create` makes empty storage, and returns a way to connect to it. */
export function describeStore(name: string, create: () => Promise<() => Promise<ReplayStore>>): void {
  async function connectTwice(): Promise<[ReplayStore, ReplayStore]> {
    const connect = await create();
    const stores = await Promise.all([connect(), connect()]);
    onTestFinished(async () => void (await Promise.all(stores.map((store) => store.close()))));
    return stores;
  }

  describe(`the ${name} store`, () => {
    it('agrees on one key of its own, and keeps imported keys after it', async () => {
      const [a, b] = await connectTwice();
      const [first, second] = await Promise.all([a.keys(keyOf(5)), b.keys(keyOf(6))]);
      expect([first.length, second]).toEqual([1, first]);
      await a.put([], { keys: [keyOf(1), ...first] });
      expect(await b.keys(keyOf(7))).toEqual([...first, keyOf(1)]);
    });

    it('puts, replaces, lists oldest first and removes', async () => {
      const [a, b] = await connectTwice();
      await a.put([entryOf(3), entryOf(1), entryOf(2)]);
      await a.put([entryOf(1, { task: 'new' })], { replacing: [hex(1), hex(2)] });
      expect(await b.list()).toEqual([entryOf(1, { task: 'new' }), entryOf(3)]);
      expect([await b.get([hex(3), hex(9)]), await b.get([])]).toEqual([[entryOf(3)], []]);
      expect([await b.remove([hex(3), hex(9)]), await b.remove([]), (await a.list()).length]).toEqual([1, 0, 1]);
    });

    it('loses no hit and no audit record when connections race', async () => {
      const stores = await connectTwice();
      await stores[0].put([entryOf(1)]);
      const caches = stores.map((store) => new ReplayCache({ store }));
      const tenTimes = <Each>(all: Each[], work: (each: Each) => Promise<unknown>) =>
        all.flatMap((each) => Array.from({ length: 10 }, () => work(each)));
      await Promise.all([
        ...tenTimes(stores, (store) => store.countHit(hex(1))),
        ...tenTimes(caches, (cache) => cache.invalidate({ task: 'none' })),
      ]);
      expect(await caches[0]?.stats()).toEqual({ entries: 1, expired: 0, hits: 20, auditRecords: 20 });
      expect(await caches[1]?.verifyAudit()).toMatchObject({ ok: true, records: 20 });
      expect((await stores[0].readAudit(5, 2)).map(({ sequence }) => sequence)).toEqual([6, 7]);
    });
  });
}
