// What an idle user costs one agent: 1,000 users each have a conversation, and then all are idle.
import { equal } from 'node:assert/strict';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { type LLMClient, type LLMRequest, textOf } from '@terno/protocol';
import { machine, option, printTable } from '../../core/bench/figures.js';
import { scriptedModel } from '../../testing/dist/index.js';
import { createAgent } from '../dist/index.js';

const USERS = Number(option('users') ?? 1000);
const WARM_UP = 100;
const AT_ONCE = 10;

setFlagsFromString('--expose-gc');
const collectGarbage: () => void = runInNewContext('gc');

function reply({
  system,
  messages,
}: LLMRequest): string | { calls: { name: string; input: Record<string, string> }[] } {
  if (messages.length > 1 || !messages[0]) return 'Done.';
  const word = /word\d+/.exec(textOf(messages[0]))?.[0] ?? '';
  const memory = {
    name: 'favourite',
    type: 'user',
    description: 'Favourite word',
    body: `Their favourite is ${word}.`,
  };
  if (system.includes('memory extractor')) return { calls: [{ name: 'save_memory', input: memory }] };
  return {
    calls: [
      { name: 'task_create', input: { subject: word } },
      { name: 'run_python', input: { code: 'x = 1' } },
    ],
  };
}

// A scripted model keeps its requests, so each gets a new one.
const llm: LLMClient = {
  ...scriptedModel([]),
  stream: (request, options) => scriptedModel([reply]).stream(request, options),
};
const workdir = mkdtempSync(join(tmpdir(), 'terno-bench-'));
const agent = await createAgent({
  llm,
  workdir,
  env: { PATH: process.env.PATH, HOME: workdir, TERNO_HOME: join(workdir, 'home') },
  permissions: { mode: 'allow' },
  sandbox: { name: 'local', idleMs: 100 },
  memory: {},
});

async function serve(from: number, count: number): Promise<void> {
  const waiting = Array.from({ length: count }, (_, at) => from + at);
  const lane = async (): Promise<void> => {
    for (let number = waiting.pop(); number !== undefined; number = waiting.pop()) {
      const user = `user ${number}`;
      const attachments = [{ name: 'note.txt', data: Buffer.from(`Note ${number}`) }];
      const { trace } = await agent.run(`My favourite is word${number}.`, { user, attachments });
      equal(JSON.stringify(trace).includes('"isError":true'), false);
      while ((await agent.features.memory?.forUser(user).list())?.length !== 1) await sleep(20);
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, lane));
}

async function atRest(): Promise<{ heap: number; resident: number; files: number }> {
  await sleep(2000);
  collectGarbage();
  await sleep(200);
  collectGarbage();
  const { heapUsed, external, rss } = process.memoryUsage();
  return { heap: heapUsed + external, resident: rss, files: readdirSync('/dev/fd').length };
}

try {
  await serve(0, WARM_UP);
  const before = await atRest();
  await serve(WARM_UP, USERS);
  const after = await atRest();
  const perUser = (name: 'heap' | 'resident'): number => (after[name] - before[name]) / USERS / 1000;
  console.log(
    `${USERS} users after ${WARM_UP} to warm up, each with a file, a task, Python and a memory. ${machine()}`,
  );
  printTable([
    ['For each idle user', 'Heap and buffers', 'Resident memory', 'Open files'],
    [
      'Added',
      `${perUser('heap').toFixed(1)} KB`,
      `${perUser('resident').toFixed(1)} KB`,
      `${(after.files - before.files) / USERS}`,
    ],
  ]);
} finally {
  await agent.close();
  rmSync(workdir, { recursive: true, force: true });
}
