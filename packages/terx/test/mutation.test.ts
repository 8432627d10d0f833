import { expect, it } from 'vitest';
import { replayMutated } from './support/mutations.js';
import { useRig } from './support/rig.js';

const rig = useRig();

it('takes no wrong action on mutated pages, and still replays the harmless ones', async () => {
  const trials = await replayMutated(rig.page, rig.site, 2026, 36);
  const harmless = trials.filter((trial) => trial.harmless);
  expect(trials.filter(({ wrong }) => wrong)).toEqual([]);
  expect(harmless.length).toBeLessThan(trials.length);
  expect(harmless.filter(({ status }) => status === 'hit').length / harmless.length).toBeGreaterThanOrEqual(0.95);
}, 600_000);
