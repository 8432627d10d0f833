import { copyFileSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import type { ApprovalRequest } from '@terno/protocol';
import { approvalChoices, diagnose, loadConfig } from '@terno/sdk';
import { confinementProblem } from '@terno/tools';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { lacks } from '../../../test/support/services.js';
import { agentIn, call, git } from './project.js';

const bash = (command: string, more = {}) => call('bash', { command, ...more });
const COMMIT = 'git -c user.name=t -c user.email=t@example.com commit -qam fixed';

/** An agent whose person takes the choice that matches, and what they were asked. */
async function asking(workdir: string, steps: Parameters<typeof agentIn>[1], choice: RegExp, options = {}) {
  const asked: ApprovalRequest[] = [];
  const made = await agentIn(workdir, steps, {
    ...options,
    async approve(request) {
      asked.push(request);
      const taken = approvalChoices(made.agent, request).find(({ label }) => choice.test(label));
      await taken?.apply?.();
      return { decision: taken ? 'allow' : 'deny' };
    },
  });
  return { ...made, asked };
}

describe('a grant that was kept', () => {
  it('holds in the next session, for that project and user alone', async () => {
    const workdir = scratch();
    await (await asking(workdir, [bash('touch a'), 'ok'], /^Always/)).agent.run('Go');
    const next = await asking(workdir, [bash('touch a'), 'ok', bash('touch a'), 'ok'], /nothing/);
    await next.agent.run('Go');
    await next.agent.run('Go', { user: 'al' });
    expect(next.asked.map(({ user }) => user)).toEqual(['al']);
    const other = await agentIn(scratch(), [], { variables: { TERNO_HOME: next.agent.config.home } });
    expect((await other.agent.features.grants?.read())?.rules).toEqual([]);
  });

  it('is listed, and can be forgotten', async () => {
    const { agent } = await agentIn(scratch(), []);
    await agent.features.grants?.keep({ rules: ['bash(make *)', 'network(pypi.org)'] });
    const session = await agent.session();
    await session.submit('/permissions forget 1');
    expect((await session.submit('/permissions')).shown).toEqual([
      expect.stringMatching(/:\n1\. network\(pypi.org\)$/),
    ]);
  });

  it('means the same folder wherever in the project it was given', async () => {
    const root = scratch({ 'pkg/a': '' });
    git(root, 'init');
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(join(root, 'pkg'));
    onTestFinished(() => cwd.mockRestore());
    const { agent } = await asking(root, [call('write_file', { path: 'src/a', content: '' }), 'ok'], /^Always/, {
      workdir: undefined,
    });
    await agent.run('Go');
    expect((await agent.features.grants?.read())?.rules).toEqual(['write_file(./pkg/src/**)']);
  });

  it('is read from format 1', async () => {
    const { agent } = await agentIn(scratch(), []);
    await agent.features.grants?.keep({});
    const folder = join(agent.config.home, 'grants');
    const [project = ''] = readdirSync(folder).filter((name) => name !== '.gitignore');
    copyFileSync(new URL('fixtures/grants-v1.json', import.meta.url), join(folder, project, 'grants.json'));
    expect(await agent.features.grants?.read()).toEqual({ rules: ['bash(touch *)'], auto: true });
  });
});

const problem = await confinementProblem(import.meta.dirname);

describe.skipIf(lacks('confinement', !problem, `${problem}.`))('the mode auto', () => {
  function buggy() {
    const workdir = scratch({
      'add.js': 'exports.add = (a, b) => a - b;',
      'test.js': "process.exit(require('./add').add(1, 1) - 2)",
    });
    git(workdir, 'init');
    git(workdir, 'add', '.');
    git(workdir, 'commit', '-m', 'first');
    const fix = call('edit_file', { path: 'add.js', old_string: 'a - b', new_string: 'a + b' });
    return {
      workdir,
      steps: [bash('ls'), bash('grep -n add *.js'), fix, bash('node test.js'), bash(COMMIT), 'Fixed.'],
    };
  }

  it('finds, fixes, tests and commits with no prompt', async () => {
    const { workdir, steps } = buggy();
    const { agent, asked, sent } = await asking(workdir, steps, /nothing/, { permissions: { mode: 'auto' } });
    await agent.run('Fix it');
    expect([asked, sent().match(/exit code \d+/g)]).toEqual([[], Array(4).fill('exit code 0')]);
  });

  it('takes one prompt when it is chosen there, and can be kept', async () => {
    const { workdir, steps } = buggy();
    const { agent, asked } = await asking(workdir, steps, /^Auto mode, always/);
    await agent.run('Fix it');
    expect([asked.length, (await agent.features.grants?.read())?.auto]).toEqual([1, true]);
  });

  it('says that allowing the whole tool ends the confinement', async () => {
    const steps = [bash('true', { hosts: ['localhost:1'] }), 'ok'];
    const { agent, asked } = await asking(scratch(), steps, /nothing/, { permissions: { mode: 'auto' } });
    await agent.run('Go');
    expect(approvalChoices(agent, asked[0])[1].label).toMatch(/any host and outside the confinement/);
  });

  it('is checked by the doctor', async () => {
    const workdir = scratch();
    const config = await loadConfig({ workdir, env: cleanEnv(workdir, { TERX_BROWSER: '/nonexistent' }) });
    const finding = async () => (await diagnose(config)).find(({ subject }) => subject === 'auto');
    expect(await finding()).toMatchObject({ status: 'ok' });
    vi.stubEnv('HOME', workdir);
    onTestFinished(() => void vi.unstubAllEnvs());
    expect(await finding()).toMatchObject({ status: 'warning', message: expect.stringContaining('home folder') });
  }, 90_000);

  it('asks before a command runs outside', async () => {
    const workdir = scratch();
    const steps = [bash('touch ../out'), bash('touch ../out', { outside: true }), 'ok'];
    const { agent, asked } = await asking(workdir, steps, /nothing/, { permissions: { mode: 'auto' } });
    await agent.run('Go');
    expect([asked.map(({ reason }) => reason), existsSync(join(workdir, '../out'))]).toEqual([
      [expect.stringContaining('no confinement')],
      false,
    ]);
  });

  it('holds a script to a deny rule', async () => {
    const steps = [bash(`node -p "fs.readFileSync('pri' + 'vate/pay', 'utf8')"`), 'ok'];
    const { agent, sent } = await agentIn(scratch({ 'private/pay': 'SALARY' }), steps, {
      permissions: { mode: 'auto', deny: ['read_file(private/**)'] },
    });
    await agent.run('Go');
    expect([sent().includes('ENOENT'), sent().includes('SALARY')]).toEqual([true, false]);
  });

  it("keeps a user's script from the owner's memories, in any mode", async () => {
    const steps = [bash(`node -p "fs.readFileSync('.terno/mem' + 'ory/a.txt', 'utf8')"`), 'ok'];
    const { agent, sent } = await agentIn(scratch({ '.terno/memory/a.txt': 'OWNERS' }), steps, {
      permissions: { mode: 'allow' },
      memory: false,
    });
    await agent.run('Go', { user: 'al' });
    expect([sent().includes('ENOENT'), sent().includes('OWNERS')]).toEqual([true, false]);
  });
});

it('says so, and asks, where nothing can confine', async () => {
  const workdir = scratch();
  vi.stubEnv('HOME', workdir);
  onTestFinished(() => void vi.unstubAllEnvs());
  const { agent, asked, warnings } = await asking(workdir, [bash('touch a'), 'ok'], /nothing/, {
    permissions: { mode: 'auto' },
  });
  await agent.run('Go');
  expect([asked.length, warnings]).toEqual([1, [expect.stringMatching(/can't be confined here/)]]);
});
