import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { createAgent } from '@terno/sdk';
import { describe, expect, test, vi } from 'vitest';
import { cleanEnv, runTerno, startTerno, TERNO_BIN } from '../../../test/support/cli.js';
import { call, project } from './support.js';

const BROKEN = {
  'add.mjs': 'export const add = (a, b) => a - b;\n',
  'add.test.mjs': "import assert from 'node:assert';\nimport { add } from './add.mjs';\nassert.equal(add(2, 3), 5);\n",
};

test.each(['anthropic', 'openai', 'openai-compatible'])('--yes fixes a failing test through %s', async (provider) => {
  const runTest = call('bash', { command: 'node add.test.mjs && echo "all green"' });
  const fix = call('edit_file', { path: 'add.mjs', old_string: 'a - b', new_string: 'a + b' }, 'It subtracts.');
  const steps = [runTest, call('read_file', { path: 'add.mjs' }), fix, runTest, 'Fixed.'];
  const { mock, sent, ...where } = await project(steps, { files: BROKEN, provider });

  const { code, stdout, stderr } = await runTerno(['ask', '--yes', 'fix', 'the test'], where);

  expect({ code, stdout }).toEqual({ code: 0, stdout: 'Fixed.\n' });
  expect(sent(1)).toContain('AssertionError');
  expect(stderr).toMatch(/It subtracts.*\+export const add = \(a, b\) => a \+ b.*└ all green/s);
  expect(stderr).not.toContain('\x1b');
  expect(spawnSync(process.execPath, ['add.test.mjs'], where).status).toBe(0);
  mock.assertDone();
});

test('a library that loads on first use still loads after a command', async () => {
  const { sent, ...where } = await project([
    call('bash', { command: 'touch made' }),
    call('glob', { pattern: 'm*' }),
    'Ok.',
  ]);
  expect((await runTerno(['ask', '--yes', 'go'], where)).stderr).toMatch(/glob.*└ made/s);
});

test('an attachment is a task by itself', async () => {
  const { sent, ...where } = await project(['Seen.'], { files: { 'todo.txt': 'Water the ferns.' } });
  expect(await runTerno(['ask', '--attach', 'todo.txt'], where)).toMatchObject({ code: 0, stdout: 'Seen.\n' });
  expect(sent()).toContain('ferns');
});

test('with no terminal a call is denied, and even -q names --yes', async () => {
  const where = await project([call('bash', { command: 'touch made' }), 'I may not.']);
  const { stdout, stderr } = await runTerno(['-q', 'ask', 'go'], where);
  expect(stdout).toBe('I may not.\n');
  expect(stderr).toMatch(/^warning: Denied: .*--yes.*--allow 'bash\(touch.*\n$/);
  expect(existsSync(join(where.cwd, 'made'))).toBe(false);
});

test('piped input joins the task, and a failed attempt leaves no text behind', async () => {
  const where = await project([{ text: 'Half a', fault: 'cut_socket' }, 'Whole.']);
  const { stdout, stderr } = await runTerno(['ask', 'explain'], { ...where, stdin: 'the log' });
  expect(stdout).toBe('Whole.\n');
  expect(stderr).toContain('Trying again');
  expect(where.sent()).toContain('explain\\n\\nthe log');
});

test('a retry without a wait names none', async () => {
  const where = await project([{ fault: 'quota' }, 'Whole.']);
  const { stdout, stderr } = await runTerno(['ask', 'explain', '--fallback', 'other'], where);
  expect([stdout, stderr]).toEqual(['Whole.\n', expect.stringContaining('Trying again.')]);
});

describe('for scripts', () => {
  test('a task may start with a dash', async () => {
    const where = await project(['Done.']);
    expect(await runTerno(['ask', '-q', '- one\n- two'], where)).toMatchObject({ code: 0, stdout: 'Done.\n' });
    expect(where.sent()).toContain('"- one\\n- two"');
  });

  test("a parent's open stdin is not waited for, and input that comes too late stops the run", async () => {
    const { cwd, env } = await project([
      async () => {
        run.child.stdin?.write('late');
        await once(run.child.stderr ?? run.child, 'data');
        return 'Done.';
      },
    ]);
    const run = promisify(execFile)(process.execPath, [TERNO_BIN, '-q', 'ask', 'go'], { cwd, env: cleanEnv(cwd, env) });
    await expect(run).rejects.toMatchObject({
      stdout: '',
      stderr: expect.stringMatching(/^error: .*the run was stopped/),
    });
  });

  test.runIf(existsSync('/dev/full'))('an answer that could not be written is a failure', async () => {
    const { cwd, env } = await project(['Lost.']);
    const args = ['-c', '"$0" "$1" ask --json go </dev/null >/dev/full', process.execPath, TERNO_BIN];
    await expect(promisify(execFile)('sh', args, { cwd, env: cleanEnv(cwd, env) })).rejects.toMatchObject({
      code: 1,
      stderr: expect.stringContaining('ENOSPC'),
    });
  });

  test('a 200 KB --json answer gets through a slow pipe whole', async () => {
    const answer = 'é界 word '.repeat(20_000).trim();
    const { cwd, env } = await project([answer]);
    // The reader takes one byte, and then nothing until the pipe has long been full.
    const script = '"$0" "$1" ask --json go </dev/null | { dd bs=1 count=1 2>/dev/null; sleep 1; cat; }';
    const args = ['-c', script, process.execPath, TERNO_BIN];
    const { stdout } = await promisify(execFile)('sh', args, { cwd, env: cleanEnv(cwd, env) });
    expect(JSON.parse(stdout)).toEqual({
      answer,
      stopReason: 'done',
      iterations: 1,
      usage: expect.any(Object),
      usageByModel: { scripted: expect.any(Object) },
    });
  });

  test('--json gives one object when the run fails, or never starts', async () => {
    const where = await project([call('glob', { pattern: '*' }), { fault: 'quota' }]);
    const failed = await runTerno(['ask', '--json', 'go'], where);
    expect(failed.code).toBe(1);
    expect(JSON.parse(failed.stdout)).toMatchObject({
      stopReason: 'error',
      iterations: 1,
      error: { code: 'quota_exceeded' },
    });
    const empty = await runTerno(['ask', '--json'], where);
    expect([empty.code, JSON.parse(empty.stdout).error.code]).toEqual([2, 'invalid_input']);
  });

  test("usage includes the memory extractor's", async () => {
    const steps = [
      { text: 'Noted.', usage: { inputTokens: 100, outputTokens: 10 } },
      { text: 'Nothing to save.', usage: { inputTokens: 7, outputTokens: 3 } },
    ];
    const where = await project(steps, { env: { TERNO_MEMORY_ENABLED: 'true', TERNO_EMBEDDING_PROVIDER: 'none' } });
    const { stdout } = await runTerno(['ask', '--json', 'Remember that we always deploy on Tuesdays.'], where);
    expect(JSON.parse(stdout).usage).toMatchObject({ inputTokens: 107, outputTokens: 13 });
  });

  test('--events prints a line of JSON for each event, and then the result', async () => {
    const where = await project([call('glob', { pattern: '*' }), 'Empty.']);
    const { stdout } = await runTerno(['ask', '--events', 'go'], where);
    const events = stdout
      .trimEnd()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(events.map(({ type }) => type).join(' ')).toMatch(
      /^iteration_start .*tool_call tool_result .*text_delta.* run_end result$/,
    );
    expect(events.at(-1)).toMatchObject({ answer: 'Empty.', conversationId: expect.any(String) });
  });

  test('Ctrl-C ends with 130 and still one object', async () => {
    const where = await project([call('bash', { command: 'touch began; sleep 300' })]);
    const { child, ended } = startTerno(['ask', '--yes', '--json', 'go'], where);
    await vi.waitUntil(() => existsSync(join(where.cwd, 'began')), { timeout: 40_000 });
    child.kill('SIGINT');
    const { code, stdout } = await ended;
    expect([code, JSON.parse(stdout).stopReason]).toEqual([130, 'aborted']);
  });

  test('a run that stops short ends with 1 and says why', async () => {
    const where = await project([call('glob', { pattern: '*' })], { env: { TERNO_MAX_ITERATIONS: '1' } });
    const { code, stderr } = await runTerno(['ask', 'go'], where);
    expect([code, stderr]).toEqual([1, expect.stringMatching(/error: .*maxIterations/)]);
  });
});

describe('saved conversations', () => {
  test('--continue goes on, and --fork leaves the original as it was', async () => {
    const where = await project(['One.', 'Two.', 'Forked.', 'Three.']);
    const first = await runTerno(['ask', '--events', 'first'], where);
    const id = JSON.parse(first.stdout.trimEnd().split('\n').at(-1) ?? '').conversationId;
    await runTerno(['ask', '--continue', 'second'], where);
    await runTerno(['--resume', id.slice(0, 8), '--fork', 'ask', 'aside'], where);
    expect(where.sent()).toMatch(/first.*second.*aside/);
    await runTerno(['ask', '--resume', id, 'third'], where);
    expect(where.sent()).toMatch(/first.*second.*third/);
    expect(where.sent()).not.toContain('aside');

    const listed = await runTerno(['--resume', 'ask', 'more'], where);
    expect([listed.code, listed.stderr]).toEqual([2, expect.stringContaining(id.slice(0, 8))]);
  });

  test('a run that another process paused for an approval is resumed through the SDK', async () => {
    const { cwd, env, mock } = await project([call('write_file', { path: 'made.txt', content: 'x' }), 'Written.']);
    const sdk = new URL('../../sdk/dist/index.js', import.meta.url).href;
    const script = `const agent = await (await import('${sdk}')).createAgent({ permissions: { interactive: true } });
      console.log((await agent.run('write it')).stopReason);
      await agent.close();`;
    const options = { cwd, env: cleanEnv(cwd, env) };
    const paused = await promisify(execFile)(process.execPath, ['--input-type=module', '-e', script], options);
    expect([paused.stdout, existsSync(join(cwd, 'made.txt'))]).toEqual(['paused\n', false]);

    await using agent = await createAgent({ workdir: cwd, env: options.env, permissions: { interactive: true } });
    const conversation = await agent.reopen();
    const approvals = Object.fromEntries(conversation.approvals.map(({ id }) => [id, { decision: 'allow' as const }]));
    expect((await conversation.resume({ approvals })).answer).toBe('Written.');
    expect(existsSync(join(cwd, 'made.txt'))).toBe(true);
    mock.assertDone();
  });
});
