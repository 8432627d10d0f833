// What masking adds: to the CPU of a step, and to the start of an agent in a large repository.
import { equal, ok } from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { machine, median, printTable, roundsOption } from '../../core/bench/figures.js';
import { createAgent } from '../dist/index.js';

const STEPS = 50;
const [FOLDERS, FILES_IN_EACH] = [5000, 20];
const SECRETS = 40;
const rounds = roundsOption(15);

/** A compatible server that asks for the next of the files, and answers when the task has no more. */
const SERVER = `
  const server = require('node:http').createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(404).end();
    const { messages } = await require('node:stream/consumers').json(request);
    const step = messages.filter(({ role }) => role === 'tool').length;
    const call = { index: 0, id: 'c' + step, function: { name: 'read_file', arguments: '{"path":"src/' + step + '.ts"}' } };
    const more = JSON.stringify(messages[1]).includes('Read') && step < ${STEPS};
    const choice = more ? { delta: { tool_calls: [call] }, finish_reason: 'tool_calls' } : { delta: { content: 'Done' }, finish_reason: 'stop' };
    response.writeHead(200, { 'content-type': 'text/event-stream' }).end('data: ' + JSON.stringify({ choices: [choice] }) + '\\n\\ndata: [DONE]\\n\\n');
  });
  server.listen(0, '127.0.0.1', () => console.log(server.address().port));`;

const base = mkdtempSync(join(tmpdir(), 'terno-bench-'));
const server = spawn(process.execPath, ['-e', SERVER], { stdio: ['ignore', 'pipe', 'inherit'] });
try {
  const baseURL = `http://127.0.0.1:${Number(String(await once(server.stdout, 'data')))}/v1`;
  const env = { PATH: process.env.PATH, TERNO_HOME: join(base, 'home') };
  const options = { env, baseURL, model: 'instant', contextWindow: 1_000_000, sandbox: false, memory: false } as const;
  const values = Array.from({ length: SECRETS }, () => randomBytes(16).toString('hex'));
  const dotenv = values.map((value, index) => `SERVICE_${index}_TOKEN=${value}\n`).join('');
  const step = await stepCosts(options, dotenv, values[0] ?? '');
  const starts = startTimes(options, dotenv, values[0] ?? '');
  printTable([
    ['', 'Without masking', 'With', 'Added'],
    ['CPU of a step', `${step.off.toFixed(2)} ms`, `${step.on.toFixed(2)} ms`, `${(step.added * 100).toFixed(1)}%`],
    ...Object.entries(starts).map(([place, { off, on, added }]) => [
      `Start to first answer, in a ${place}`,
      ...[off, on, added].map((ms) => `${ms.toFixed(0)} ms`),
    ]),
  ]);
  console.log(`Medians of ${rounds} rounds, and of their differences, on ${machine()}.`);
} finally {
  server.kill();
  rmSync(base, { recursive: true, force: true });
}

async function stepCosts(options: object, dotenv: string, secret: string) {
  const workdir = join(base, 'small');
  mkdirSync(join(workdir, 'src'), { recursive: true });
  writeFileSync(join(workdir, '.env'), dotenv);
  const source = readFileSync(new URL('../src/config/load-config.ts', import.meta.url), 'utf8');
  for (let step = 0; step < STEPS; step++)
    writeFileSync(join(workdir, `src/${step}.ts`), `${source.slice(step * 50, step * 50 + 4000)} ${secret}`);

  const cost = async (masks: boolean): Promise<number> => {
    const agent = await createAgent({ ...options, workdir });
    const gate = agent.features.permissions;
    ok(gate);
    const setup = gate.setup.bind(gate);
    if (!masks) gate.setup = async (context) => ({ ...(await setup(context)), secrets: undefined });
    await agent.run('Hello');
    const before = process.cpuUsage();
    const { trace, iterations } = await agent.run('Read them');
    const { user, system } = process.cpuUsage(before);
    await agent.close();
    equal(iterations, STEPS + 1);
    equal(JSON.stringify(trace).includes(secret), !masks);
    return (user + system) / 1000 / STEPS;
  };
  const pairs: [number, number][] = [];
  for (let round = -3; round < rounds; round++) {
    const [first, second] = [await cost(round % 2 === 0), await cost(round % 2 !== 0)];
    if (round >= 0) pairs.push(round % 2 === 0 ? [second, first] : [first, second]);
  }
  return summary(pairs, (off, on) => on / off - 1);
}

function startTimes(options: object, dotenv: string, secret: string) {
  const workdir = join(base, 'large');
  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = join(workdir, `packages/p${folder % 100}/src/f${folder}`);
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++) writeFileSync(join(path, `${file}.ts`), '');
  }
  writeFileSync(join(workdir, 'packages/p7/src/f7/.env'), dotenv);
  const script = `
    const [options, masks] = JSON.parse(process.argv[1]);
    const { createAgent, loadConfig } = await import(${JSON.stringify(new URL('../dist/index.js', import.meta.url).href)});
    const config = await loadConfig({ ...options, sandbox: undefined });
    const agent = await createAgent({ ...options, config: masks ? config : { ...config, fileSecrets: async () => [] } });
    const gate = agent.features.permissions;
    const setup = gate.setup.bind(gate);
    if (!masks) gate.setup = async (context) => ({ ...(await setup(context)), secrets: undefined });
    const { trace } = await agent.run('Hello ${secret}');
    console.log(JSON.stringify([performance.now(), JSON.stringify(trace).includes('${secret}')]));
    await agent.close();`;
  const time = (masks: boolean): number => {
    const args = ['--input-type=module', '-e', script, JSON.stringify([{ ...options, workdir }, masks])];
    const [ms, leaked] = JSON.parse(execFileSync(process.execPath, args, { encoding: 'utf8' }));
    equal(leaked, !masks);
    return ms;
  };
  const measure = () =>
    summary(
      Array.from({ length: rounds }, (): [number, number] => [time(false), time(true)]),
      (off, on) => on - off,
    );
  const folder = measure();
  writeFileSync(join(workdir, '.gitignore'), '.env\n');
  const commit = 'git -c user.name=Bench -c user.email=bench@example.com -c gc.auto=0 commit -qm Start';
  execFileSync('sh', ['-c', `git init -q && git add -A && ${commit}`], { cwd: workdir });
  return { 'folder with no git': folder, repository: measure() };
}

function summary(pairs: readonly [off: number, on: number][], difference: (off: number, on: number) => number) {
  return {
    off: median(pairs.map(([off]) => off)),
    on: median(pairs.map(([, on]) => on)),
    added: median(pairs.map(([off, on]) => difference(off, on))),
  };
}
