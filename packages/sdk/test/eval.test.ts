import { execSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Agent, loadEvalTasks, runEval, TernoError } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { agentIn, call } from './project.js';

const usage = { inputTokens: 100, outputTokens: 10 };
const prices = { scripted: { input: 1000, output: 10_000 } };
/** A bare agent for each attempt, whose model takes this step. */
const replying = (step) => (attempt) =>
  new Agent({
    prices,
    maxRetries: 0,
    llm: scriptedModel([(_, { signal }) => step({ ...attempt, signal })], { model: 'scripted' }),
  });
const saying = (text: string) => replying(() => ({ text, usage }));
const never = ({ signal }) =>
  new Promise((_, reject) => (signal.aborted ? reject(signal.reason) : signal.addEventListener('abort', reject)));
const question = (id: string, equals = 'yes') => ({ id, prompt: 'Well?', equals });
const statuses = ({ results }) => results.map(({ status }) => status);

describe('a run', () => {
  test('reports passes, tokens and cost, by task and in all', async () => {
    const agent = replying(({ task, repeat }) => ({ text: task.id === 'a' || repeat === 2 ? 'yes' : 'no', usage }));
    const report = await runEval({ tasks: [question('a'), question('b')], agent, repeats: 3 });
    expect(report).toMatchObject({ attempts: 6, passed: 4, failed: 2, errors: 0, usage: { inputTokens: 600 } });
    expect(report.tasks.map(({ passed }) => passed)).toEqual([3, 1]);
    expect(report.costUsd).toBeCloseTo(1.2);
  });

  test('gives each attempt a fresh copy of the folder, and deletes it', async () => {
    const dir = scratch({ 'seed/count.txt': 'x' });
    const folders = new Set<string>();
    const agent = replying(({ workdir }) => {
      folders.add(workdir);
      execSync('printf y >>count.txt', { cwd: workdir });
      return 'Done.';
    });
    const tasks = [{ id: 'a', prompt: 'Go', dir, folder: 'seed', check: 'test "$(cat count.txt)" = xy' }];
    expect((await runEval({ tasks, agent, repeats: 2 })).passed).toBe(2);
    expect([...folders].map((folder) => existsSync(folder))).toEqual([false, false]);
    expect(readFileSync(join(dir, 'seed/count.txt'), 'utf8')).toBe('x');
  });

  test.each([
    ['the same prompt, in an emptied folder', false, 1],
    ['a folder of its own where folders are kept', true, 2],
  ])('gives each attempt of the embedded model %s', async (_what, keepFolders, prompts) => {
    const seen = new Set<string>();
    const step = ({ system }) => {
      seen.add(system);
      return 'Done.';
    };
    const llm = Object.assign(scriptedModel(['Loaded.', step, step]), { provider: 'local' });
    const workdir = scratch({});
    const { passed, results } = await runEval({
      tasks: [{ id: 'a', prompt: 'Go', setup: 'printf x >>count.txt', check: 'test "$(cat count.txt)" = x' }],
      agent: { llm, workdir, env: cleanEnv(workdir) },
      repeats: 2,
      keepFolders,
    });
    for (const result of results) if (result.workdir) rmSync(dirname(result.workdir), { recursive: true });
    expect([passed, seen.size]).toEqual([2, prompts]);
  });

  test('names the embedded model that really answers, and says that it fell back', async () => {
    const script = scriptedModel(['Loaded.', 'yes']);
    const llm = {
      provider: 'local',
      model: 'large',
      limits: script.limits,
      async *stream(request, options) {
        if (llm.model === 'large') yield { type: 'notice', message: 'Falling back to small.' };
        llm.model = 'small';
        yield* script.stream(request, options);
      },
    };
    const workdir = scratch({});
    const onNotice = vi.fn();
    const report = await runEval({ tasks: [question('a')], agent: { llm, workdir, env: cleanEnv(workdir), onNotice } });
    expect(report).toMatchObject({ agent: 'terno/small', passed: 1 });
    expect(onNotice).toHaveBeenCalledWith('Falling back to small.', 'warning');
  });

  test('runs as many at once as it is told to', async () => {
    let running = 0;
    let most = 0;
    const agent = replying(async () => {
      most = Math.max(most, ++running);
      await vi.waitUntil(() => most >= 3, { timeout: 30_000 });
      running--;
      return 'yes';
    });
    expect((await runEval({ tasks: [question('a')], agent, repeats: 7, concurrency: 3 })).passed).toBe(7);
    expect(most).toBe(3);
  });

  test('fails an agent that runs out of time', async () => {
    const tasks = [{ id: 'a', prompt: 'Go', check: () => true, timeoutSeconds: 0.05 }];
    const { results } = await runEval({ tasks, agent: replying(never) });
    expect(results).toMatchObject([{ status: 'failed', reason: 'The agent took over 0.05 s.' }]);
  });

  test('counts a broken setup as an error, with its output', async () => {
    const { results } = await runEval({
      tasks: [{ ...question('a'), setup: 'echo oops; exit 3' }],
      agent: saying('yes'),
    });
    expect(results).toMatchObject([{ status: 'error', reason: 'The setup exited with 3.\noops' }]);
  });

  test('stops at a refused key', async () => {
    const step = vi.fn(() => ({ error: new TernoError('authentication', 'Bad key.') }));
    await expect(
      runEval({ tasks: [question('a')], agent: replying(step), repeats: 5, concurrency: 1 }),
    ).rejects.toThrow('Bad key.');
    expect(step).toHaveBeenCalledTimes(1);
  });

  test("applies the project's deny rules in the task's folder, and leaves no state there", async () => {
    const workdir = scratch({ '.terno/settings.json': '{ "permissions": { "deny": ["write_file(locked.txt)"] } }' });
    const write = (path: string) => call('write_file', { path, content: 'x' });
    const llm = scriptedModel([write('locked.txt'), write('open.txt'), 'Done.']);
    const { results } = await runEval({
      tasks: [{ id: 'a', prompt: 'Go', collect: (folder) => readdirSync(folder.workdir).join() }],
      agent: { llm, workdir, env: cleanEnv(workdir) },
    });
    expect(results).toMatchObject([{ status: 'unchecked', output: 'open.txt' }]);
  });
});

describe('a check', () => {
  const passes = async (fields, answer = 'yes') =>
    (await runEval({ tasks: [{ id: 'a', prompt: 'Go', ...fields }], agent: saying(answer) })).passed === 1;

  test.each([
    [{ equals: 'Paris' }, ' paris.\n', true],
    [{ equals: 'Paris' }, 'Not Paris', false],
    [{ contains: '42' }, 'It is **42**.', true],
    [{ contains: '42' }, '$42.00, or 42kg', true],
    [{ contains: '42' }, '142, 421, 42.5, 1.42, -42 or 42,000', false],
    [{ contains: '1234567' }, '1,234,567 rows', true],
    [{ contains: 'no' }, 'I know nothing', false],
    [{ contains: '東京' }, '首都は東京です', true],
    [{ contains: 'a-b (c)' }, 'See A-B (c).', true],
    [{ contains: ['red', 'blue'] }, 'Red', false],
    [{ matches: '^\\d+$' }, '12a', false],
    [{ check: 'grep -q sure "$TERNO_EVAL_ANSWER"' }, 'sure', true],
    [{ check: 'false\ntrue' }, 'yes', false],
    [{ check: () => 'yes' }, 'yes', false],
  ])('%j on "%s" gives %s', async (fields, answer, expected) => {
    expect(await passes(fields, answer)).toBe(expected);
  });

  test('gets no key from the environment', async () => {
    vi.stubEnv('SOME_API_KEY', 'sk-0123456789abcdefghij');
    vi.stubEnv('SOME_COLOUR', 'green');
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await passes({ check: 'test "$SOME_API_KEY$SOME_COLOUR" = green' })).toBe(true);
  });
});

describe('a run into the same folder', () => {
  const tasks = [question('a'), question('b')];

  test('goes on where an interrupted one stopped', async () => {
    const outDir = scratch();
    const stop = new AbortController();
    const first = runEval({
      tasks,
      outDir,
      agent: saying('yes'),
      concurrency: 1,
      signal: stop.signal,
      onResult: () => stop.abort(),
    });
    await expect(first).rejects.toMatchObject({ code: 'aborted' });
    const report = await runEval({ tasks, outDir, agent: saying('no') });
    expect([report.resumed, ...statuses(report)]).toEqual([1, 'passed', 'failed']);
  });

  test('tries an error again, and counts what both tries cost', async () => {
    const outDir = scratch();
    let broken = true;
    const check = () => (broken ? Promise.reject(new Error('down')) : true);
    const options = { tasks: [{ id: 'a', prompt: 'Go', check }], outDir, agent: saying('yes') };
    expect((await runEval(options)).errors).toBe(1);
    broken = false;
    expect(await runEval(options)).toMatchObject({ passed: 1, usage: { inputTokens: 200 } });
  });

  test('runs a task again when it or its folder has changed', async () => {
    const dir = scratch({ 'seed/a.txt': '1' });
    const seeded = { ...question('c'), dir, folder: 'seed' };
    await runEval({ tasks: [...tasks, seeded], outDir: dir, agent: saying('yes') });
    writeFileSync(join(dir, 'seed/a.txt'), '2');
    const report = await runEval({
      tasks: [tasks[0], question('b', 'maybe'), seeded],
      outDir: dir,
      agent: saying('no'),
    });
    expect(statuses(report)).toEqual(['passed', 'failed', 'failed']);
  });

  test("refuses another agent's results", async () => {
    const options = { tasks, outDir: scratch(), agent: saying('yes') };
    await runEval({ ...options, name: 'one' });
    await expect(runEval({ ...options, name: 'two' })).rejects.toThrow('has results of one, and this run is of two');
  });

  test('refuses results of other instructions', async () => {
    const outDir = scratch();
    const run = async (instructions) => {
      const llm = scriptedModel([{ text: 'yes', usage }], { model: 'scripted' });
      return runEval({ tasks: [question('a')], outDir, agent: { llm, instructions, env: cleanEnv(scratch()) } });
    };
    await run('Be brief.');
    expect((await run('Be brief.')).resumed).toBe(1);
    await expect(run('Be thorough.')).rejects.toThrow('this run differs in instructions');
  });

  test('refuses results of another function', async () => {
    const options = { tasks, outDir: scratch() };
    await runEval({ ...options, agent: (attempt) => saying('yes')(attempt) });
    await expect(runEval({ ...options, agent: (attempt) => saying('no')(attempt) })).rejects.toThrow(
      'this run differs in its function',
    );
  });

  const stored = () => {
    const outDir = scratch();
    cpSync(new URL('fixtures/eval-v1', import.meta.url), join(outDir, 'attempts'), { recursive: true });
    return { outDir, tasks: [question('a')], agent: saying('no') };
  };

  test('reads results of format 1', async () => {
    expect(await runEval(stored())).toMatchObject({ resumed: 1, passed: 1, costUsd: 0.2 });
  });

  test('refuses results of a newer format', async () => {
    const options = stored();
    writeFileSync(join(options.outDir, 'attempts', 'a-ca978112.1.json'), '{ "version": 2 }');
    await expect(runEval(options)).rejects.toMatchObject({ code: 'unsupported_version' });
  });
});

describe('a task file', () => {
  const load = (name: string, text: string | Uint8Array) => loadEvalTasks(join(scratch({ [name]: text }), name));

  test.each([
    ['t.yaml', '- prompt: Which, café?\n  equals: 007\n'],
    ['t.json', '\ufeff{ "tasks": [{ "prompt": "Which, café?", "equals": "007", "check": null },] }'],
    ['t.jsonl', Buffer.from('\ufeff{"prompt":"Which, café?","equals":"007"}\r\n\r\n', 'utf16le')],
    ['t.csv', 'Our questions;;\r\nPrompt;Equals;Notes\r\nWhich, café?;007;\r\n;;\r\n'],
  ])('is read from %s', async (name, text) => {
    expect(await load(name, text)).toEqual([
      { id: '1', prompt: 'Which, café?', equals: '007', dir: expect.any(String) },
    ]);
  });

  test.each([
    ['t.yaml', '- { prompt: a, equals: b, chek: c }', 'task 1: there is no field "chek". Did you mean check?'],
    ['t.yaml', '- prompt: a', 'nothing says whether it passed'],
    ['t.yaml', '- prompt: a\n  check: ! grep x y', 'Put the value in quotes'],
    ['t.yaml', '- { prompt: a, equals: b, files: { ../x: y } }', "not a file inside the task's folder"],
    ['t.yaml', '- { prompt: a, matches: "(" }', 'Invalid regular expression'],
    ['t.yaml', '- prompt: Fix bug #12\n  equals: b', 'YAML drops the #12 after "Fix bug"'],
    ['t.yaml', '# none yet', 'it has no tasks'],
    ['t.jsonl', '{"prompt":"a","equals":"b"}\n{"prompt":', 'on line 2'],
    ['t.csv', 'id,prompt,equals\nx,a,b\nx,c,d', 'line 3: the id "x" comes a second time'],
    ['t.csv', 'prompt,equals\nWell, then?,b', 'line 2 has a cell in no named column'],
  ])('%s with %j is refused', async (name, text, message) => {
    await expect(load(name, text)).rejects.toThrow(message);
  });
});

describe('the small tasks for the embedded model', () => {
  const load = () => loadEvalTasks(fileURLToPath(new URL('../../../evals/small-tasks.yaml', import.meta.url)));
  /** A command for each, whose output is the answer. */
  const SOLUTIONS = {
    'answer-capital': 'echo Lisbon',
    'answer-sum': 'echo $((17 + 26))',
    'answer-extract': 'echo 58213',
    'answer-classify': 'echo Negative.',
    'answer-translate': 'echo cheese',
    'read-code': 'cat note.txt',
    'read-json': 'grep version package.json',
    'read-row': 'grep washers stock.csv',
    'read-two-files': 'cat $(cut -c5- start.txt)',
    'read-search': 'grep -rl FIXME src',
    'write-new': 'echo good morning >greeting.txt',
    'write-json': `echo '{"name":"Ada","age":36}' >user.json`,
    'write-setting': 'sed -i s/8080/9090/ app.ini',
    'write-append': 'echo rice >>shopping.txt',
    'write-fix': 'sed -i s/-/+/ add.cjs',
    'run-script': 'sh ticket.sh',
    'run-count': 'wc -l log.txt',
    'run-rename': 'mv draft.txt final.txt',
    'run-delete': 'rm old.tmp',
    'run-sort': 'sort fruit.txt >sorted.txt',
  };

  test('can all be solved', async () => {
    const agent = replying(({ task, workdir }) => String(execSync(SOLUTIONS[task.id], { cwd: workdir })) || 'Done.');
    const { results } = await runEval({ tasks: await load(), agent });
    expect(results.filter(({ status }) => status === 'passed').map(({ id }) => id)).toEqual(Object.keys(SOLUTIONS));
  });

  test('all fail for a model that only repeats the prompt', async () => {
    expect((await runEval({ tasks: await load(), agent: replying(({ task }) => task.prompt) })).failed).toBe(20);
  });
});

test("TERNO_PROJECT_STATE=home keeps a saved conversation out of the task's folder", async () => {
  const workdir = scratch();
  const { agent } = await agentIn(workdir, ['Hello.'], { variables: { TERNO_PROJECT_STATE: 'home' } });
  const { state } = await agent.run('Hi');
  expect((await agent.reopen()).id).toBe(state.id);
  expect(readdirSync(workdir)).toEqual([]);
});
