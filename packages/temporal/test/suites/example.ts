import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { postgresStore } from '@terno/store/postgres';
import { startMockProvider } from '@terno/testing';
import { expect, onTestFinished, test, vi } from 'vitest';
import { lacksPostgres, startPostgres } from '../../../../test/support/postgres.js';
import { lacksTemporal } from '../../../../test/support/temporal.js';
import { sharedCluster } from '../support/cluster.js';

const root = fileURLToPath(new URL('../../../..', import.meta.url));

async function launch(name, env, ready) {
  const child = spawn(process.execPath, ['--import', 'tsx', `examples/service/${name}.ts`], {
    cwd: root,
    env: { ...env, TSX_TSCONFIG_PATH: 'tsconfig.base.json' },
  });
  const program = { child, output: '', exited: once(child, 'exit') };
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (program.output += text));
  onTestFinished(() => void child.kill('SIGKILL'));
  await vi.waitUntil(() => child.exitCode !== null || ready.test(program.output), { timeout: 200_000 });
  expect(program.output).toMatch(ready);
  return program;
}

test.skipIf(lacksTemporal() || lacksPostgres())(
  'the example service streams a run, takes its approval, and saves it',
  { timeout: 300_000 },
  async () => {
    const { connection } = await sharedCluster();
    const postgres = await startPostgres();
    onTestFinished(() => postgres.stop());
    await using mock = await startMockProvider([
      { calls: [{ name: 'refund', input: { order: '7' } }] },
      'It is refunded.',
    ]);
    const env = {
      TEMPORAL_ADDRESS: connection.address,
      DATABASE_URL: postgres.url(),
      ANTHROPIC_BASE_URL: mock.baseURL,
      ANTHROPIC_API_KEY: 'key',
      PORT: '0',
    };
    const [worker, server] = await Promise.all([
      launch('worker', env, /Working/),
      launch('server', env, /Listening on \S+\n/),
    ]);
    const [base] = /http:\S+/.exec(server.output);
    const post = (path, body) =>
      fetch(base + path, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });

    expect([(await post('/runs', {})).status, (await fetch(`${base}/runs/nobody/events`)).status]).toEqual([400, 404]);
    const { id } = await (await post('/runs', { task: 'Refund order 7' })).json();
    const events = [];
    const statuses = [];
    for await (const line of createInterface(Readable.fromWeb((await fetch(`${base}/runs/${id}/events`)).body))) {
      if (line === '') continue;
      const event = JSON.parse(line.slice('data: '.length));
      events.push(event);
      if (event.type !== 'approval_request') continue;
      for (const decision of ['allow', 'deny'])
        statuses.push((await post(`/runs/${id}/approvals/${encodeURIComponent(event.id)}`, { decision })).status);
    }

    expect(statuses).toEqual([200, 409]);
    expect(events.at(-1)).toMatchObject({ type: 'run_end', result: { answer: 'It is refunded.' } });
    mock.assertDone();
    await using store = postgresStore({ url: postgres.url() });
    expect(await store.list()).toMatchObject([{ id, title: 'Refund order 7' }]);
    worker.child.kill('SIGTERM');
    expect(await worker.exited).toEqual([0, null]);
    expect(worker.output.match(/Refunding order 7/g)).toHaveLength(1);
  },
);
