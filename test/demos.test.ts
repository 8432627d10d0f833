// The demo that needs the embedded model is run by that package's tests.
import { expect, test } from 'vitest';
import { ensureChromium } from './support/chromium.js';
import { runDemo } from './support/demo.js';

test('the replay demo records, replays and refuses', { timeout: 180_000 }, async () => {
  await ensureChromium();
  expect(await runDemo('replay')).toEqual({
    ok: true,
    output: expect.stringMatching(/: miss .*: hit .*: refused .*target_covered.*has: Anna, Lee.*chain intact/s),
  });
});

test('the research demo finds joins, answers, and refuses a write', { timeout: 180_000 }, async () => {
  expect(await runDemo('research')).toEqual({
    ok: true,
    output: expect.stringMatching(/orders\.cust_id -> customers\.id.*'scarves'.*\n {2}= \d+\n.*DELETE FROM orders/s),
  });
});

test('the routine demo learns a job, runs it with no model, and says that its model is scripted', {
  timeout: 180_000,
}, async () => {
  expect(await runDemo('routine')).toEqual({
    ok: true,
    output: expect.stringMatching(/scripted.*frozen.*Verified.*Acme at 120\nO'Neil & Sons at 135\n\n.*learned: 0\./s),
  });
});
