// Runs each workflow that the agent saved on Django's admin, by `terx run --each` over ten new rows, and judges it by
// the database. The browser starts signed out. Option: --only NAME.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { ensureChromium } from '../../../test/support/chromium.js';
import { runProgram } from '../../../test/support/database-server.js';
import { jobs } from './learned/jobs.js';
import { without } from './real-apps/apps/differences.js';
import { startDjango } from './real-apps/apps/django.js';
import { install } from './real-apps/install.mjs';

const { only } = parseArgs({ options: { only: { type: 'string', default: '' } } }).values;
const path = (relative: string): string => fileURLToPath(new URL(relative, import.meta.url));

install();
const app = await startDjango();
const folder = mkdtempSync(join(tmpdir(), 'terx-learned-'));
const env = {
  PATH: process.env.PATH,
  HOME: folder,
  TERX_BROWSER: await ensureChromium(),
  TERX_SECRET_PASSWORD: 'krelc-Pass-91',
};
try {
  console.log('| Workflow | Rows | Right | Wrong changes | `terx run` |\n|---|---|---|---|---|');
  for (const [name, { rows, change }] of Object.entries(jobs).filter(([name]) => name.includes(only))) {
    const { origin } = new URL(await app.reset('/'));
    // The file is as the agent saved it, but for the server's port.
    const saved = readFileSync(path(`learned/fixtures/${name}.json`), 'utf8');
    writeFileSync(join(folder, `${name}.json`), saved.replaceAll(/http:\/\/127\.0\.0\.1:\d+/g, origin));
    const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((cells) => `"${cells.join('","')}"\n`);
    writeFileSync(join(folder, 'rows.csv'), lines.join(''));

    const args = [
      path('../dist/terx-bin.js'),
      'run',
      `${name}.json`,
      '--each',
      'rows.csv',
      '--var',
      'username=clerk',
      '--yes',
    ];
    const failure = await runProgram(process.execPath, args, { cwd: folder, env }).then(() => '', String);
    const [changes, expected] = [await app.changes(), rows.map(change)];
    const [missing, wrong] = [without(expected, changes), without(changes, expected)];
    console.log(
      `| ${name} | ${rows.length} | ${rows.length - missing.length} | ${wrong.length} | ${failure ? 'failed' : 'done'} |`,
    );
    if (!failure && missing.length + wrong.length === 0) continue;
    console.error(failure, JSON.stringify({ missing, wrong }));
    process.exitCode = 1;
  }
} finally {
  await app.close();
  rmSync(folder, { recursive: true });
}
