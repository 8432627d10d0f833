import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { type CreateAgentOptions, createAgent, diagnose, loadConfig } from '@terno/sdk';
import { type ScriptedStep, scriptedModel } from '@terno/testing';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { lacks } from '../../../test/support/services.js';

/** Docker is always absent: its address is a socket, in the test's own folder, that nothing listens on. */
const environment = (workdir: string, env = {}) =>
  cleanEnv(workdir, { TERNO_SANDBOX: undefined, DOCKER_HOST: `unix://${workdir}/docker.sock`, ...env });

async function assemble(env = {}, files = {}, options: CreateAgentOptions = {}, steps: ScriptedStep[] = []) {
  const workdir = scratch(files);
  const llm = scriptedModel(steps, { fallback: 'Done.' });
  const notices: string[] = [];
  const approve = vi.fn(async (_request: unknown) => ({ decision: 'allow' as const }));
  const onNotice = (message: string, level: string) => void notices.push(`${level}: ${message}`);
  const agent = await createAgent({ llm, workdir, env: environment(workdir, env), onNotice, approve, ...options });
  onTestFinished(() => agent.close());
  const { trace } = await agent.run('Go.');
  const tool = llm.requests[0]?.tools.find(({ name }) => name === 'run_python');
  const results = JSON.stringify(trace.filter(({ role }) => role === 'tool'));
  return { agent, workdir, notices, approve, tool, results, sandbox: agent.features.sandbox };
}

const call = (name: string, input: Record<string, string>) => ({ calls: [{ name, input }] });
const moduleFor = (isolation: string) =>
  `(options) => ({ isolation: '${isolation}', description: JSON.stringify(options), async runPython() {} })`;
const installed = (name: string, isolation: string) => ({
  [`node_modules/${name}/package.json`]: JSON.stringify({ name, exports: { import: './main.mjs' } }),
  [`node_modules/${name}/main.mjs`]: `export default ${moduleFor(isolation)};`,
});

describe('an outside sandbox', () => {
  const files = {
    ...installed('@terno/sandbox-both', 'scoped'),
    ...installed('terno-sandbox-both', 'unscoped'),
    ...installed('terno-sandbox-qemu', 'vm'),
    ...installed('@acme/box', 'acme'),
    'compiled.cjs': `exports.default = ${moduleFor('commonjs')};`,
    'plain/package.json': '{ "main": "lib/box.cjs" }',
    'plain/lib/box.cjs': `module.exports = ${moduleFor('main')};`,
    'my box.mjs': `export default ${moduleFor('file')}; export const other = ${moduleFor('named')};
      export class Box { isolation = 'class'; runPython() {} }
      export const watching = (_, { signal }) => ({ isolation: 'vm', signal, runPython() {} });
      export const empty = () => ({});
      export const broken = () => { throw new Error('a bug'); };
      export const offline = () => { throw Object.assign(new Error('The VM is off'), { code: 'sandbox_unavailable' }); };`,
  };

  it.each([
    ['both', 'scoped'],
    ['qemu', 'vm'],
    ['terno-sandbox-qemu', 'vm'],
    ['@acme/box', 'acme'],
    ['./my box.mjs', 'file'],
    ['my box.mjs:other', 'named'],
    ['./my box.mjs:Box', 'class'],
    ['./compiled.cjs', 'commonjs'],
    ['./node_modules/@acme/box', 'acme'],
    ['./plain', 'main'],
  ])('resolves %s from the project', async (name, isolation) => {
    expect((await assemble({ TERNO_SANDBOX: name }, files)).sandbox?.isolation).toBe(isolation);
  });

  it('gets a signal that lasts as long as the agent, and is told what a result lacks', async () => {
    const steps = [call('run_python', { code: '1' })];
    const { agent, sandbox, results } = await assemble({ TERNO_SANDBOX: './my box.mjs:watching' }, files, {}, steps);
    expect(results).toContain('must return { stdout, stderr, exitCode }');
    expect(sandbox).toMatchObject({ signal: { aborted: false } });
    await agent.close();
    expect(sandbox).toMatchObject({ signal: { aborted: true } });
  });

  it('gets its options, and none that are meant for Docker', async () => {
    const env = { TERNO_SANDBOX_OPTIONS: 'a=1,b=2', TERNO_SANDBOX_IMAGE: 'x' };
    const { tool } = await assemble(env, files, { sandbox: { name: 'qemu', options: { b: '3' } } });
    expect(tool?.description).toMatch(/isolation is "vm".*Nothing lasts.*\{"a":"1","b":"3"\}/);
  });

  it.each([
    ['dokcer', 'Did you mean docker?'],
    ['./absent.mjs', 'There is no sandbox module at'],
    ['./my box.mjs:absent', 'exports no function as "absent"'],
    ['./my box.mjs:empty', 'must return an object with isolation and runPython'],
    ['./my box.mjs:broken', 'failed: a bug'],
  ])('refuses %s, and does not fall back', async (name, message) => {
    const error = { code: 'configuration', message: expect.stringContaining(message) };
    await expect(assemble({ TERNO_SANDBOX: name }, files)).rejects.toMatchObject(error);
  });

  it('falls back when it is unavailable', async () => {
    const { notices } = await assemble(
      { TERNO_SANDBOX: './my box.mjs:offline', TERNO_SANDBOX_FALLBACK: 'qemu' },
      files,
    );
    expect(notices).toEqual(['info: ./my box.mjs:offline: The VM is off. Python runs in the qemu sandbox.']);
  });

  it("is not loaded for a cloned repository's .env until that is trusted", async () => {
    const clone = { ...files, '.env': 'TERNO_SANDBOX=qemu\nTERNO_SANDBOX_FALLBACK=none' };
    expect((await assemble({}, clone)).sandbox).toBeUndefined();
    expect((await assemble({}, clone, { trust: true })).sandbox?.isolation).toBe('vm');
  });

  it('stays open when the caller made it', async () => {
    const sandbox = { isolation: 'vm', runPython: vi.fn(), close: vi.fn() };
    const { agent, tool } = await assemble({}, {}, { sandbox });
    await agent.close();
    expect([tool?.name, sandbox.close.mock.calls]).toEqual(['run_python', []]);
  });
});

describe('with no sandbox', () => {
  it.each(['none', ''])('a fallback of "%s" is strict: one warning, and no tool', async (fallback) => {
    const { notices, tool } = await assemble({ TERNO_SANDBOX_FALLBACK: fallback });
    expect(notices).toEqual([expect.stringMatching(/^warning: Docker is not running.*run_python is off\./)]);
    expect(tool).toBeUndefined();
  });

  it('is quiet when that was asked for', async () => {
    expect(await assemble({ TERNO_SANDBOX: 'none' })).toMatchObject({ notices: [], tool: undefined });
    expect(await assemble({}, {}, { sandbox: false })).toMatchObject({ notices: [], tool: undefined });
  });
});

describe.skipIf(lacks('bubblewrap', existsSync('/usr/bin/bwrap'), 'apt install bubblewrap'))('without Docker', () => {
  it('uses bubblewrap, with the limits that carry over, and closes it with the agent', async () => {
    const steps = [
      call('run_python', { code: 'with open("out.txt", "w") as f: f.write(str(6 * 7))' }),
      call('export_file', { source: 'out.txt' }),
    ];
    const { agent, notices, tool, sandbox, workdir } = await assemble(
      { TERNO_SANDBOX_OPTIONS: 'image=x,memory=300m' },
      {},
      {},
      steps,
    );
    expect(notices).toEqual([
      expect.stringMatching(/Docker is not running.*bubblewrap sandbox\. It ignores: image\.$/),
    ]);
    expect(tool?.description).toMatch(/namespaces.*300 MB/);
    expect(readFileSync(join(workdir, 'out.txt'), 'utf8')).toBe('42');
    await agent.close();
    await expect(sandbox?.runPython('1')).rejects.toMatchObject({ code: 'closed' });
  });

  const withoutBubblewrap = () => {
    const bin = scratch({ python3: '#!/bin/sh\nexec /usr/bin/python3 "$@"' });
    chmodSync(join(bin, 'python3'), 0o755);
    vi.stubEnv('PATH', bin);
    onTestFinished(() => void vi.unstubAllEnvs());
  };

  it.each([{}, { TERNO_SANDBOX: 'docker' }])(
    'with %j and no isolation, hides the tool and says how to get it',
    async (env) => {
      withoutBubblewrap();
      const { notices, tool } = await assemble(env, {}, { trust: true, permissions: { mode: 'allow' } });
      expect([tool, notices]).toEqual([
        undefined,
        [expect.stringMatching(/run_python is off.*install bubblewrap.*--sandbox local/)],
      ]);
    },
  );

  it.each([true, false])('asks once whether to run unisolated, and keeps the answer %s', async (answer) => {
    withoutBubblewrap();
    const confirmUnisolated = vi.fn(() => answer);
    const env = { TERNO_HOME: scratch() };
    const agents = [
      await assemble(env, {}, { sandbox: { confirmUnisolated } }),
      await assemble(env, {}, { sandbox: { confirmUnisolated } }),
    ];
    expect(agents.map(({ tool }) => tool !== undefined)).toEqual([answer, answer]);
    expect(confirmUnisolated).toHaveBeenCalledOnce();
  });

  it('reads an answer of format 1', async () => {
    withoutBubblewrap();
    const TERNO_HOME = scratch({
      'trust/unisolated.json': readFileSync(new URL('fixtures/unisolated-v1.json', import.meta.url)),
    });
    expect((await assemble({ TERNO_HOME })).sandbox?.isolation).toBe('none');
  });

  it("keeps a project's own Python when it falls back to bubblewrap", async () => {
    const workdir = scratch();
    execFileSync('/usr/bin/python3', ['-m', 'venv', '--without-pip', join(workdir, '.venv')]);
    chmodSync(join(workdir, '..'), 0o755);
    const steps = [call('run_python', { code: 'import sys; sys.prefix' })];
    const { results, notices } = await assemble(
      { TERNO_SANDBOX_OPTIONS: 'python=.venv/bin/python' },
      {},
      { workdir },
      steps,
    );
    expect(results).toContain('.venv');
    expect(notices.join()).not.toContain('ignores');
  });

  it('can undo an export', async () => {
    const steps = [
      call('run_python', { code: 'open("a", "w").write("new")' }),
      { calls: [{ name: 'export_file', input: { source: 'a', overwrite: true } }] },
    ];
    const { agent, workdir } = await assemble({}, { a: 'mine' }, {}, steps);
    expect(readFileSync(join(workdir, 'a'), 'utf8')).toBe('new');
    await agent.undo((await agent.reopen()).id);
    expect(readFileSync(join(workdir, 'a'), 'utf8')).toBe('mine');
  });

  it('comes to local when that is the chosen fallback, and says so to the user, the model and the approver', async () => {
    withoutBubblewrap();
    const env = { TERNO_SANDBOX_FALLBACK: 'bubblewrap,local' };
    const { notices, tool, approve, results } = await assemble(env, {}, {}, [call('run_python', { code: '6 * 7' })]);
    expect(notices).toEqual([expect.stringMatching(/^warning: Docker.*bubblewrap is not installed.*NO isolation\.$/)]);
    expect(tool?.description).toContain('NO isolation');
    expect(approve.mock.calls[0]?.[0]).toMatchObject({ preview: { note: expect.stringContaining('NO isolation') } });
    expect(results).toContain('"42"');
  });

  it('runs bash inside when asked, and never on the host in its place', async () => {
    const { results } = await assemble({ TERNO_SANDBOX_BASH: 'true' }, {}, {}, [call('bash', { command: 'pwd' })]);
    expect(results).toContain('"/work\\n');
    for (const name of ['local', 'none'])
      await expect(assemble({}, {}, { sandbox: { name, bash: true } })).rejects.toThrow('no sandbox that isolates');
  });

  it('has attached files inside, for bash and for Python', async () => {
    const steps = [
      'Ready.',
      call('bash', { command: 'cat attachments/*/*' }),
      call('run_python', { code: 'import glob; open(glob.glob("attachments/*/März.csv")[0]).read().upper()' }),
    ];
    const { agent } = await assemble({ TERNO_SANDBOX_BASH: 'true' }, { 'März.csv': 'a,b' }, {}, steps);
    const { trace } = await agent.run('Read it.', { attachments: ['März.csv'] });
    expect(JSON.stringify(trace.filter(({ role }) => role === 'tool'))).toMatch(/"a,b\\n.*'A,B'/);
  });

  it("shares the project against the user's setting only if its .env is trusted", async () => {
    const files = {
      '.env': 'TERNO_SANDBOX=local\nTERNO_SANDBOX_PROJECT=true',
      '../home/.terno/settings.json': '{ "sandboxProject": false }',
    };
    const untrusted = await assemble({}, files);
    expect(untrusted.tool?.description).toMatch(/namespaces.*files are not visible/);
    const trusted = await assemble({}, files, { trust: true });
    expect(trusted.tool?.description).toContain(`The project is at ${trusted.workdir}`);
  });

  it.each([
    [{}, 'ok'],
    [{ TERNO_SANDBOX: 'local' }, 'warning'],
    [{ TERNO_SANDBOX: 'none' }, 'off'],
    [{ TERNO_SANDBOX_FALLBACK: 'none' }, 'error'],
    [{ TERNO_SANDBOX_OPTIONS: 'memroy=1g' }, 'error'],
  ])('the doctor finds %j to be %s', async (env, status) => {
    const workdir = scratch();
    const findings = await diagnose(await loadConfig({ workdir, env: environment(workdir, env) }));
    expect(findings.filter(({ subject }) => subject === 'sandbox')).toMatchObject([{ status }]);
  });
});
