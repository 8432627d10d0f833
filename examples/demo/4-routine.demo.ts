// A job is done once, learned, and done again with no model. The model's replies are scripted; the rest is real.
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type AgentEvent, textOf } from '@terno/protocol';
import { createAgent } from '@terno/sdk';
import { type ScriptedReply, scriptedModel } from '@terno/testing';

const bash = (command: string): ScriptedReply => ({ calls: [{ name: 'bash', input: { command } }] });
const propose = (rate: string): ScriptedReply => {
  const code = `const rate = (await tools.bash({ command: 'cat rate.txt' })).output.trim();
await tools.bash({ command: sh\`./book \${input.client} ${rate}\` });`;
  const routine = { name: 'book', description: 'Books a client at the current rate.', code };
  const values = { inputs: { client: { type: 'string' } }, example: { client: 'Acme' } };
  return { calls: [{ name: 'save_routine', input: { ...routine, ...values } }] };
};
const llm = scriptedModel([
  bash('ls'),
  bash('cat rate.txt'),
  bash('./book Acme 120'),
  'Acme is booked at 120.',
  propose('120'),
  propose(`\${rate}`),
  'Saved.',
]);

function show(event: AgentEvent): void {
  if (event.type !== 'tool_result') return;
  const { call, result } = event;
  if (call.name === 'bash') console.log(`  runs   ${call.input.command}`);
  if (call.name === 'save_routine') console.log(`  Terno: ${textOf(result)}`);
}

const workdir = await mkdtemp(join(tmpdir(), 'terno-demo-'));
try {
  await writeFile(join(workdir, 'rate.txt'), '120\n');
  await writeFile(join(workdir, 'book'), '#!/bin/sh\necho "$1 at $2" >> bookings.txt\n', { mode: 0o755 });
  await using agent = await createAgent({
    workdir,
    env: { PATH: process.env.PATH, HOME: workdir },
    llm,
    memory: false,
    sandbox: false,
    conversations: false,
    permissions: { mode: 'allow' },
    onEvent: show,
  });
  const session = await agent.session();
  console.log('The model here is scripted: its replies are fixed, with one slip on purpose. The rest is real.');
  for (const line of ['Book Acme.', '/learn']) {
    console.log(`\n> ${line}`);
    await session.submit(line);
  }
  await session.close();

  const requests = llm.requests.length;
  for (const [rate, client] of [
    ['135', "O'Neil & Sons"],
    ['135', '--all'],
    ['ask Maria', 'Bolt'],
  ] as const) {
    await writeFile(join(workdir, 'rate.txt'), `${rate}\n`);
    console.log(`\nWith no model: book, for ${client}. rate.txt now says ${rate}.`);
    const { status, reason } = await agent.runRoutine('book', { client });
    console.log(`  ${status}${reason ? `: ${reason.message}` : ''}`);
  }
  console.log(`\nbookings.txt:\n${await readFile(join(workdir, 'bookings.txt'), 'utf8')}`);
  console.log(`Requests to the model since it was learned: ${llm.requests.length - requests}.`);
} finally {
  await rm(workdir, { recursive: true });
}
