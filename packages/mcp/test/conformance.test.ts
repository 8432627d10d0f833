import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { lacks } from '../../../test/support/services.js';
import { installed, pathOf, scratch } from './support/harness.js';

const SCENARIOS = 26;
const EXPECTED_FAILURES = [
  // An optional extension that trades a company's single sign-on token for the server's. Terno holds no such token.
  'auth/cross-app-access-complete-flow',
];

const cached = join(homedir(), '.cache/terno/node24/bin/node');
const ours = Number.parseInt(process.versions.node, 10) >= 22 ? process.execPath : undefined;
const node = process.env.TERNO_TEST_NODE24 ?? ours ?? (existsSync(cached) ? cached : undefined);

/** Reconnecting early is a fault of the client. Reconnecting late says only that the machine was busy. */
const isFault = ({ id, status, errorMessage }) =>
  ['FAILURE', 'WARNING'].includes(status) && !(id === 'client-sse-retry-timing' && /\blate\b/.test(errorMessage));

it.skipIf(lacks('Node 22 or later', node, 'Set TERNO_TEST_NODE24 to the path of its node.'))(
  "passes the official conformance suite's client scenarios",
  { timeout: 300_000 },
  async () => {
    const results = scratch();
    const command = `"${process.execPath}" conformance-client.mjs`;
    const args = ['client', '--command', command, '--suite', 'all', '--timeout', '280000', '--output-dir', results];
    const log = await new Promise((done) =>
      execFile(node, [installed('conformance'), ...args], { cwd: pathOf('.') }, (_error, out, err) => done(out + err)),
    );
    const scenarios = readdirSync(results, { recursive: true, encoding: 'utf8' })
      .filter((file) => file.endsWith('checks.json'))
      .map((file) => ({
        name: dirname(file).replace(/-\d{4}-\d\d-\d\dT.*$/, ''),
        checks: JSON.parse(readFileSync(join(results, file), 'utf8')),
      }));
    const failed = scenarios.filter(
      ({ checks }) => checks.some(isFault) || !checks.some(({ status }) => status === 'SUCCESS'),
    );
    expect(scenarios, log).toHaveLength(SCENARIOS);
    expect(failed.map(({ name }) => name).sort(), log).toEqual(EXPECTED_FAILURES);
  },
);
