// Replays a captured script on seeded mutations of its page. Options: --replays (default 1000) and --seed.
import { parseArgs } from 'node:util';
import { launchPuppeteer } from '../test/support/browsers.js';
import { replayMutated } from '../test/support/mutations.js';
import { startSite } from '../test/support/site.js';

/** Most of a replay here is waiting, so a few tabs share the work. */
const TABS = 4;
const options = { replays: { type: 'string', default: '1000' }, seed: { type: 'string', default: '1' } } as const;
const { values } = parseArgs({ options, strict: false });
const replays = Number(values.replays);

const { browser, close } = await launchPuppeteer();
const shares = Array.from({ length: TABS }, async (_, index) => {
  const site = await startSite();
  const page = await (await browser.createBrowserContext()).newPage();
  const seed = Number(values.seed) * TABS + index;
  return replayMutated(page, site, seed, Math.floor((replays + index) / TABS)).finally(site.close);
});
const trials = (await Promise.all(shares).finally(close)).flat();

const harmless = trials.filter((trial) => trial.harmless);
const replayed = harmless.filter(({ status }) => status === 'hit').length;
const wrong = trials.filter((trial) => trial.wrong);
for (const trial of trials)
  if (trial.wrong || (trial.harmless && trial.status !== 'hit')) console.log(JSON.stringify(trial));
console.log(
  `Replays: ${trials.length}, of which ${trials.length - harmless.length} on pages where acting would be wrong`,
);
console.log(`Wrong actions: ${wrong.length}`);
console.log(
  `Harmless mutations replayed: ${replayed} of ${harmless.length}, ${((100 * replayed) / harmless.length).toFixed(1)}%`,
);
if (wrong.length > 0) process.exitCode = 1;
