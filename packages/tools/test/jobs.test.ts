import { writeFileSync } from 'node:fs';
import { secretDetector } from '@terno/internal/secrets/detector';
import { expect, it } from 'vitest';
import { workbench } from './workbench.js';

const patient = { timeout: 20_000 };
const waitFor = (name: string) => `until [ -e ${name} ]; do sleep 0.05; done`;

it('reads what a server printed after its call had returned', async () => {
  const { text, path } = await workbench();
  const command = `echo ready; ${waitFor('go')}; printf 'GET /a 200\\nGET /b 404\\n'; sleep 600`;
  expect(await text('monitor', { command, pattern: 'ready', keep_running: true })).toContain('job 1');
  writeFileSync(path('go'), '');
  await expect
    .poll(() => text('job', { id: 1, pattern: '404' }), patient)
    .toBe('3\tGET /b 404\n[job 1 is running; 1 of 3 lines match]');
});

it('lists and stops a job', async () => {
  const { text } = await workbench();
  await text('bash', { command: 'sleep 600 &' });
  expect(await text('job', {})).toBe('1  running  sleep 600 &');
  await text('job', { id: 1, stop: true });
  expect(await text('job', {})).toBe('1  over  sleep 600 &');
});

it('reads the part of the output that was cut, a page at a time', async () => {
  const { text } = await workbench();
  const output = await text('bash', { command: 'seq 50000' });
  expect([output.includes('\n25000\n'), output.includes('as job 1')]).toEqual([false, true]);
  expect(await text('job', { id: 1, offset: 25000 })).toMatch(/^25000\t25000\n.*go on with offset 27500]$/s);
});

it("keeps one user's jobs from another", async () => {
  const { call } = await workbench();
  await call('bash', { command: 'seq 50000' }, { user: 'al' });
  await expect(call('job', { id: 1 }, { user: 'bo' })).rejects.toThrow(/no jobs/);
});

it('lets no pattern probe a secret', async () => {
  const { call } = await workbench();
  await call('bash', { command: 'echo hunter2-hunter2; seq 50000' });
  const reply = await call('job', { id: 1, pattern: 'hunter' }, { secrets: secretDetector(['hunter2-hunter2']) });
  expect(reply.content).toContain('0 of 50001 lines match');
});

it('shows output as it comes, and never half a secret', async () => {
  const { call, path } = await workbench();
  const shown: string[] = [];
  const command = `printf 'one\\nhunter2-hun'; ${waitFor('more')}; echo ter2; ${waitFor('end')}`;
  const running = call(
    'bash',
    { command },
    { progress: (text) => void shown.push(text), secrets: secretDetector(['hunter2-hunter2']) },
  );
  await expect.poll(() => shown, patient).toEqual(['one']);
  writeFileSync(path('more'), '');
  await expect.poll(() => shown, patient).toEqual(['one', 'one\n[masked secret]']);
  writeFileSync(path('end'), '');
  await running;
});
