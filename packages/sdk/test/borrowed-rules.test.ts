import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { loadConfig } from '@terno/sdk';
import { describe, expect, test } from 'vitest';
import { cleanEnv, scratch } from '../../../test/support/cli.js';
import { agentIn, call, git } from './project.js';

const yes = { permissions: { mode: 'allow' }, memory: false, sandbox: false };
const bash = (command) => call('bash', { command });
const denying = (...deny) => JSON.stringify({ permissions: { deny } });

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

async function outcome(files, step, options = {}) {
  const workdir = scratch({ 'private/plan.txt': 'the merger', 'k1.txt': 'a key', ...files });
  const { agent, sent, warnings, llm } = await agentIn(workdir, [step, 'Done.'], { ...yes, ...options });
  await agent.run('Go');
  return { sent: sent(), warnings, workdir, tools: llm.requests[0].tools.map(({ name }) => name) };
}

describe("Claude Code's settings", () => {
  test.each([
    ['Bash(touch:*)', bash('touch made')],
    ['Bash(*DROP TABLE*)', bash('echo "DROP TABLE t" > made')],
    ['Bash(curl * | sh)', bash('echo touch made | sh')],
    ['Read(./private/**)', bash('cp private/plan.txt made')],
    ['Read(/private/**)', call('read_file', { path: 'private/plan.txt' })],
    ['Read(//**/plan.txt)', call('read_file', { path: 'private/plan.txt' })],
    ['Read(k[0-9].txt)', call('read_file', { path: 'k1.txt' })],
    ['Edit(made)', call('write_file', { path: 'made', content: '' })],
    ['WebFetch(domain:127.0.0.1)', call('web_fetch', { url: 'http://127.0.0.1/' })],
  ])('deny by %s, with no trust', async (rule, step) => {
    const { sent, warnings, workdir } = await outcome({ '.claude/settings.json': denying(rule) }, step);
    expect(sent).toContain('The deny rule');
    expect([existsSync(join(workdir, 'made')), warnings]).toEqual([false, []]);
  });

  test('hide the tools that they name, and say nothing of those that Terno lacks', async () => {
    const files = { '.claude/settings.local.json': denying('Write', 'Agent', 'NotebookEdit', 'WebSearch', 'mcp__x') };
    const { tools, warnings } = await outcome(files, bash('true'));
    expect(tools.filter((name) => /^(write_file|edit_file|spawn_agent)$/.test(name))).toEqual(['edit_file']);
    expect(warnings).toEqual([]);
  });

  test('ask, and allow nothing', async () => {
    const permissions = { ask: ['Bash(git push:*)', 'mcp__db', 'mcp__db2__drop'], allow: ['Bash'] };
    const workdir = scratch({ '.claude/settings.json': JSON.stringify({ permissions }) });
    const config = await loadConfig({ workdir, env: cleanEnv(workdir), trust: true });
    expect(config.permissions).toEqual({
      allow: [],
      ask: ['bash(git push:*)', 'mcp__db__*', 'mcp__db2__drop'],
      deny: [],
    });
  });

  test('in the home folder hold in a project', async () => {
    const workdir = scratch({ 'private/plan.txt': 'the merger' });
    write(join(cleanEnv(workdir).HOME, '.claude/settings.json'), denying('Read(./private/**)'));
    const { agent, sent } = await agentIn(workdir, [bash('cat private/*'), 'Done.'], yes);
    await agent.run('Go');
    expect(sent()).not.toContain('merger');
  });

  test('have each rule with no equal named, while the others hold', async () => {
    const files = { '.claude/settings.json': denying('Skill(deploy)', 'Bash(a && b)', 'Bash(touch *)') };
    const { sent, warnings } = await outcome(files, bash('touch made'));
    expect(warnings).toEqual([expect.stringMatching(/do not hold.*: deny Skill\(deploy\), deny Bash\(a && b\)\.$/)]);
    expect(sent).toContain('The deny rule');
  });

  test('stop the start if they have rules and cannot be read', async () => {
    const workdir = scratch({ '.claude/settings.json': denying('Bash').slice(0, -1) });
    await expect(loadConfig({ workdir, env: cleanEnv(workdir) })).rejects.toThrow(/settings.json is not valid JSON/);
  });

  test('are left out with coding: false', async () => {
    const workdir = scratch({ '.claude/settings.json': denying('mcp__db') });
    const { agent } = await agentIn(workdir, [], { coding: false });
    expect(agent.config.permissions.deny).toEqual([]);
  });
});

describe('a linked worktree', () => {
  test.each([
    ['.terno/settings.json', 'read_file(./private/**)', '../side'],
    ['.terno/settings.json', 'read_file(./private/**)', 'trees/inner'],
    ['.claude/settings.local.json', 'Read(./private/**)', '../side'],
  ])("has the limits in the main one's uncommitted %s: %s at %s", async (name, rule, place) => {
    const main = scratch({ 'private/plan.txt': 'the merger' });
    git(main, 'init');
    git(main, 'add', '.');
    git(main, 'commit', '-m', 'first');
    git(main, 'worktree', 'add', place);
    write(join(main, name), JSON.stringify({ permissions: { deny: [rule], allow: ['web_fetch'] } }));
    const cwd = join(main, place);
    const config = await loadConfig({ cwd, env: cleanEnv(main), trust: true });
    const steps = [bash('cat private/*'), bash(`cat ${main}/private/*`), 'Done.'];
    const { agent, sent } = await agentIn(cwd, steps, { ...yes, config });
    await agent.run('Go');
    expect(sent().match(/The deny rule/g)).toHaveLength(2);
    expect(config.permissions.allow).toEqual([]);
  });
});
