// Records ordinary Playwright and Puppeteer scripts on other people's applications, and replays them with new values.
//   --only django,mui/delete   the tasks whose APP/NAME holds one of these
//   --jobs N                   how many applications run at once (default: 3)
//   --keep DIR                 leaves each recording, and a screenshot of each run that misses its result
//   --quick                    replays with one new set of values, in place of two
//   --scripts                  runs the scripts without Terx, to check the tasks themselves
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { browsers as startBrowsers } from './real-apps/browsers.js';
import { install } from './real-apps/install.mjs';
import { suites } from './real-apps/suites.js';
import { checkScript, recordAndReplay } from './real-apps/trial.js';

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: '' },
    jobs: { type: 'string', default: '3' },
    keep: { type: 'string' },
    scripts: { type: 'boolean' },
    quick: { type: 'boolean' },
  },
});
const chosen = Object.entries(suites)
  .map(([name, { start, tasks }]) => ({
    name,
    start,
    tasks: tasks.filter((task) => options.only.split(',').some((part) => `${name}/${task.name}`.includes(part))),
  }))
  .filter(({ tasks }) => tasks.length > 0);
if (chosen.length === 0) throw new Error(`No task matches "${options.only}". The applications: ${Object.keys(suites)}`);

install();
const results: { app: string; verdict: string }[] = [];

async function runSuite({ name, start, tasks }: (typeof chosen)[number]): Promise<void> {
  const keep = options.keep && join(options.keep, name);
  if (keep) mkdirSync(keep, { recursive: true });
  const setup = { app: await start(), browsers: startBrowsers(), keep, quick: options.quick };
  try {
    for (const task of tasks) {
      const began = Date.now();
      const { verdict, notes } = options.scripts
        ? await checkScript(setup, task).then((notes) => ({ verdict: notes.length > 0 ? 'broken' : 'sound', notes }))
        : await recordAndReplay(setup, task);
      results.push({ app: name, verdict });
      console.log(`${verdict.padEnd(15)}${name}/${task.name} (${Math.round((Date.now() - began) / 1000)} s)`);
      for (const note of notes) console.log(`    ${note}`);
    }
  } finally {
    await Promise.all([setup.browsers.close(), setup.app.close()]);
  }
}

// Much of a task is waiting, so a few applications run side by side.
const waiting = chosen.values();
await Promise.all(
  Array.from({ length: Number(options.jobs) }, async () => {
    for (const suite of waiting) await runSuite(suite);
  }),
);

const count = (verdict: string, among = results) => among.filter((result) => result.verdict === verdict).length;
if (!options.scripts) {
  console.log('\n| Application | Tasks | Replayed | Stopped safely | Wrong |\n|---|---|---|---|---|');
  for (const name of [...chosen.map((suite) => suite.name), 'all']) {
    const own = results.filter(({ app }) => name === 'all' || app === name);
    const counts = ['replayed', 'stopped safely', 'wrong'].map((verdict) => count(verdict, own));
    console.log(`| ${[name, own.length, ...counts].join(' | ')} |`);
  }
  const share = ((100 * count('replayed')) / results.length).toFixed(1);
  console.log(`\nWrong: ${count('wrong')}. Replayed: ${share}%.`);
}
if (count('broken') > 0) console.log(`Scripts that failed when run cold: ${count('broken')}`);
if (count('wrong') + count('broken') > 0) process.exitCode = 1;
