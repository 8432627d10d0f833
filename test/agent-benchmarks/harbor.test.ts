import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { type MockProvider, startMockProvider } from '@terno/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { TERNO_BIN } from '../support/cli.js';
import { missing, run } from './support.js';

const here = fileURLToPath(new URL('.', import.meta.url));
const task = join(here, 'fixtures', 'task');
const KEY = 'sk-test-0123456789abcdef';

describe.skipIf(missing)('Harbor, with a scripted model that solves a task and then gets it wrong', () => {
  const usage = { inputTokens: 100, cacheReadTokens: 50, outputTokens: 10 };
  const bash = (command: string) => ({ calls: [{ name: 'bash', input: { command } }], usage });
  let base: string;
  let mock: MockProvider;
  let trials: { path: string; read(path: string): string; result: ReturnType<typeof JSON.parse> }[];

  beforeAll(async () => {
    base = mkdtempSync(join(tmpdir(), 'terno-harbor-'));
    // A package that starts this checkout's build, so that the agent's install runs with no registry.
    mkdirSync(join(base, 'package'));
    const manifest = { name: 'terno', version: '0.0.0', bin: { terno: 'bin.mjs' } };
    writeFileSync(join(base, 'package', 'package.json'), JSON.stringify(manifest));
    writeFileSync(join(base, 'package', 'bin.mjs'), `import '${pathToFileURL(TERNO_BIN)}';`);
    execFileSync('tar', ['-czf', 'terno.tgz', 'package'], { cwd: base });

    mock = await startMockProvider(
      [
        bash("awk '{ sum += $1 } END { print sum }' numbers.txt | tee sum.txt"),
        { text: 'Done.', usage },
        { calls: [{ name: 'write_file', input: { path: 'sum.txt', content: '41\n' } }], usage },
        { text: 'Done.', usage },
      ],
      { apiKey: KEY },
    );
    const options = {
      path: task,
      agent: 'terno_harbor:Terno',
      env: 'bubblewrap_environment:Bubblewrap',
      model: 'anthropic/scripted',
      ak: 'package=terno.tgz',
      'n-attempts': '2',
      'n-concurrent': '1',
      'job-name': 'job',
    };
    const args = Object.entries(options).flatMap(([name, value]) => [`--${name}`, value]);
    await run('harbor', ['run', '--yes', '--quiet', ...args], base, {
      PYTHONPATH: [here, join(here, '..', '..', 'integrations', 'harbor')].join(delimiter),
      ANTHROPIC_API_KEY: KEY,
      TERNO_LLM_BASE_URL: mock.baseURL,
      TERNO_PRICES: JSON.stringify({ scripted: { input: 1000, cacheRead: 1000, output: 1000 } }),
    });
    const job = join(base, 'jobs', 'job');
    trials = readdirSync(job)
      .filter((name) => name.startsWith('task__'))
      .map((name) => {
        const read = (path: string) => readFileSync(join(job, name, path), 'utf8');
        return { read, path: join(job, name), result: JSON.parse(read('result.json')) };
      })
      .sort((a, b) => a.result.agent_execution?.started_at.localeCompare(b.result.agent_execution?.started_at));
    expect(trials.map(({ result }) => result.exception_info)).toEqual([null, null]);
    mock.assertDone();
  }, 600_000);

  afterAll(async () => {
    await mock?.close();
    rmSync(base, { recursive: true, force: true });
  });

  test('scores 1 and then 0', () => {
    expect(trials.map(({ result }) => result.verifier_result.rewards.reward)).toEqual([1, 0]);
  });

  test('gives the model the instruction as it was written', () => {
    const instruction = readFileSync(join(task, 'instruction.md'), 'utf8').trim();
    expect(JSON.stringify(mock.requests[0].request.messages)).toContain(JSON.stringify(instruction).slice(1, -1));
  });

  test("finds none of Terno's state in the task's folder", () => {
    for (const { read } of trials) expect(read('verifier/files.txt')).toBe('numbers.txt\nsum.txt\n');
  });

  test('learns the tokens and the cost', () => {
    const { agent_result: spent } = trials[0].result;
    expect(spent).toMatchObject({ n_input_tokens: 300, n_cache_tokens: 100, n_output_tokens: 20 });
    expect(spent.cost_usd).toBeCloseTo(0.32);
  });

  test('accepts the trajectory, which has each call and its result', async () => {
    const [{ path, read }] = trials;
    await run('python', ['-m', 'harbor.utils.trajectory_validator', join(path, 'agent', 'trajectory.json')], base);
    expect(JSON.parse(read('agent/trajectory.json')).steps).toMatchObject([
      { source: 'user', message: expect.stringContaining('Add up the numbers') },
      {
        source: 'agent',
        tool_calls: [{ function_name: 'bash' }],
        observation: { results: [{ content: expect.stringContaining('42') }] },
      },
      { source: 'agent', message: 'Done.' },
    ]);
  });
});
