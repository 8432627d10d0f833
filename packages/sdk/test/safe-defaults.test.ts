import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig, runEval } from '@terno/sdk';
import { scriptedModel } from '@terno/testing';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { agentIn, call } from './project.js';

afterEach(() => vi.unstubAllEnvs());

const yes = { permissions: { mode: 'allow' }, memory: false, sandbox: false };
const bash = (command) => call('bash', { command });

describe('deny rules', () => {
  test('hold in a subfolder of a project with no git, where allow rules do not', async () => {
    const dir = scratch({
      'app/.terno/settings.json': '{ "permissions": { "deny": ["bash(touch *)"], "allow": ["web_fetch"] } }',
      'app/src/lib/a.ts': '',
    });
    const cwd = join(dir, 'app/src/lib');
    const config = await loadConfig({ cwd, env: cleanEnv(dir), trust: true });
    const { agent, sent } = await agentIn(cwd, [bash('touch made'), 'Done.'], { ...yes, config });
    await agent.run('Go');
    expect(sent()).toContain('deny rule bash(touch *)');
    expect([existsSync(join(cwd, 'made')), config.permissions.allow]).toEqual([false, []]);
  });

  test.each(['{ "permission": { "deny": ["bash"] } }', '{ "deny": ["bash"] }'])(
    'under the wrong key are an error: %s',
    async (text) => {
      const workdir = scratch({ '.terno/settings.json': text });
      await expect(loadConfig({ workdir, env: cleanEnv(workdir) })).rejects.toThrow(/its rules would not hold/);
    },
  );
});

describe('secrets', () => {
  test("inside another variable's value in a .env file are known", async () => {
    const workdir = scratch({ '.env': 'JAVA_OPTS=-Ddb.password=hunter22\n' });
    const config = await loadConfig({ workdir, env: cleanEnv(workdir) });
    expect(await config.fileSecrets()).toContain('hunter22');
  });

  test('in login files and secrets folders are masked', async () => {
    const workdir = scratch({
      '.netrc': 'machine example.com\r\n  login ada\r\n  password Netrc-pw-55x\r\n',
      '.pgpass': '# host:port:db:user:password\ndb:5432:shop:ada:Pgpass-pw-55x\n',
      'deploy/secrets/db.txt': 'Dk7mQ2vLp9Zr4Tb8Yc3Hs1\n',
    });
    const { agent, sent } = await agentIn(workdir, [bash('cat .netrc .pgpass deploy/*/*'), 'Done.'], yes);
    await agent.run('Go');
    expect(sent().match(/\[masked secret\]/g)).toHaveLength(3);
    expect(sent()).toContain('db:5432:shop:ada:');
  });

  test('in sessions and lists of headers are masked', async () => {
    const variables = {
      SSHPASS: 'Winter-pw-55x',
      BW_SESSION: 'Bw7mQ2vLp9Zr4Tb8YcKd5Hs1==',
      OTEL_EXPORTER_OTLP_HEADERS: 'x-team=Ot7mQ2vLp9Zr4Tb8YcKd5H,x-dataset=storefront-production',
    };
    const { agent, sent } = await agentIn(scratch({}), ['Done.'], { ...yes, variables });
    await agent.run(Object.values(variables).join(' and '));
    expect(sent()).not.toMatch(/Winter|Bw7mQ|Ot7mQ/);
    expect(sent()).toContain('storefront-production');
  });

  test("commands get neither a fallback's key nor the model's headers", async () => {
    vi.stubEnv('TERNO_LLM_FALLBACK', '[{"model":"claude-x","apiKey":"spare-key-55x"}]');
    vi.stubEnv('ANTHROPIC_CUSTOM_HEADERS', 'X-Gateway: gateway-key-55x');
    const workdir = scratch({});
    const { agent } = await agentIn(workdir, [bash('env > seen'), 'Done.'], yes);
    await agent.run('Go');
    expect(readFileSync(join(workdir, 'seen'), 'utf8')).not.toMatch(/key-55x/);
  });

  test("that an eval's setup or check prints stay out of its results", async () => {
    const workdir = scratch({ '.env': 'DB_PASSWORD=Project-pw-55x\n' });
    const task = { prompt: 'Well?', dir: workdir };
    const tasks = [
      { ...task, id: 'a', check: 'true', setup: 'cut -d= -f2 "$TERNO_EVAL_DIR/.env"; false' },
      { ...task, id: 'b', files: { '.env': 'DB_PASSWORD=Folder-pw-55x' }, check: 'cut -d= -f2 .env; false' },
    ];
    const agent = { llm: scriptedModel(['Done.']), workdir, env: cleanEnv(workdir), sandbox: false };
    const { results } = await runEval({ tasks, agent });
    expect(results.map(({ reason }) => reason)).toEqual([
      'The setup exited with 1.\n[masked secret]',
      'The check exited with 1.\n[masked secret]',
    ]);
  });
});

test.each([
  ['a command whose output is cut', bash('seq 1 8000')],
  ['the making of a task', call('task_create', { subject: 'Fix it' })],
])('repeating %s is a circle', async (_, step) => {
  const { agent } = await agentIn(scratch({}), Array(20).fill(step), { ...yes, maxRepeatedSteps: 2 });
  expect((await agent.run('Go')).stopReason).toBe('stuck');
});
