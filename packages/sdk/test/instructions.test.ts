import { existsSync, symlinkSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentIn, call, git } from './project.js';

async function promptFor(files: Record<string, string | Uint8Array>, options = {}) {
  const { agent, system, warnings } = await agentIn(scratch(files), ['ok'], options);
  await agent.run('Hi');
  return { system: system(), warnings };
}

describe('instruction files', () => {
  it("come from the user's home, the root, its imports and the working folder, the nearest last", async () => {
    const root = scratch({
      '../home/.terno/AGENTS.md': 'MINE',
      '../home/.claude/CLAUDE.md': 'MINE FOR CLAUDE',
      'AGENTS.md': 'ROOT. See @docs/rules.md.',
      'docs/rules.md': 'IMPORTED @more.md',
      'docs/more.md': 'DEEPER @../AGENTS.md',
      'pkg/CLAUDE.md': 'PACKAGE',
      'pkg/CLAUDE.local.md': 'LOCAL',
      'other/AGENTS.md': 'ELSEWHERE',
    });
    git(root, 'init');
    const cwd = vi.spyOn(process, 'cwd').mockReturnValue(join(root, 'pkg'));
    onTestFinished(() => cwd.mockRestore());
    const { agent, system, warnings } = await agentIn(root, ['ok'], { workdir: undefined });
    await agent.run('Hi');
    expect(system().match(/^(MINE.*|ROOT|IMPORTED|DEEPER|PACKAGE|LOCAL|ELSEWHERE)/gm)).toEqual([
      'MINE FOR CLAUDE',
      'MINE',
      'ROOT',
      'IMPORTED',
      'DEEPER',
      'PACKAGE',
      'LOCAL',
    ]);
    expect(warnings).toEqual([]);
  });

  it('count once when one imports or copies the other', async () => {
    for (const claude of ['@AGENTS.md', 'Use tabs.']) {
      const { system } = await promptFor({ 'AGENTS.md': 'Use tabs.', 'CLAUDE.md': claude });
      expect(system.match(/Use tabs/g)).toHaveLength(1);
    }
  });

  it('import nothing that is in code, a comment or an address', async () => {
    const text = '`@a.md`\n```\n@a.md\n```\n<!-- NOTE @a.md -->\nme@a.md, @types/node\n```\n<!-- KEPT -->\n```';
    const { system, warnings } = await promptFor({ 'CLAUDE.md': text, 'a.md': 'IMPORTED' });
    expect(system).not.toMatch(/IMPORTED|NOTE/);
    expect(system).toContain('KEPT');
    expect(warnings).toEqual([]);
  });

  it('name an import that is missing', async () => {
    const { warnings } = await promptFor({ 'AGENTS.md': '@docs/gone.md' });
    expect(warnings).toEqual([expect.stringContaining('docs/gone.md, which does not exist')]);
  });

  it.each(['@~/diary.md', '@../home/diary.md', '@link.md'])('need trust for %s, outside the project', async (line) => {
    for (const trust of [false, true]) {
      const root = scratch({ 'AGENTS.md': line, '../home/diary.md': 'DIARY' });
      symlinkSync('../home/diary.md', join(root, 'link.md'));
      const { agent, system, warnings } = await agentIn(root, ['ok'], { trust });
      await agent.run('Hi');
      expect([system().includes('DIARY'), warnings.length]).toEqual([trust, trust ? 0 : 1]);
    }
  });

  it.each(['.env', '../home/.ssh/config', '.git/config', '.terno/conversations/a.md'])(
    'never import %s',
    async (path) => {
      const { system, warnings } = await promptFor({ 'AGENTS.md': `@${path}`, [path]: 'HIDDEN' }, { trust: true });
      expect(system).not.toContain('HIDDEN');
      expect(warnings).toEqual([expect.stringContaining('may hold secrets')]);
    },
  );

  it('leave room for a short file beside a long one', async () => {
    const { system, warnings } = await promptFor({ 'AGENTS.md': 'long '.repeat(1e5), 'CLAUDE.local.md': 'SHORT' });
    expect(system).toMatch(/The rest is in AGENTS.md.*SHORT/s);
    expect(warnings).toEqual([expect.stringContaining('AGENTS.md is long')]);
  });
});

describe('instructions for a part of the project', () => {
  const files = {
    'api/AGENTS.md': 'API RULE',
    'api/v2/CLAUDE.md': 'V2 RULE',
    'api/v2/a.ts': 'a',
    'b.ts': 'b',
    'node_modules/x/AGENTS.md': 'STRANGER',
    'node_modules/x/c.js': 'c',
    '.claude/rules/ts.md': '---\npaths: "api/**/*.{ts,tsx}"\n---\nTS RULE',
    '.claude/rules/deep/all.md': 'ALWAYS',
  };
  const read = (path: string) => call('read_file', { path });

  it('are appended once, when a file there is read', async () => {
    const steps = [read('b.ts'), read('node_modules/x/c.js'), read('api/v2/a.ts'), 'ok', read('api/v2/a.ts'), 'ok'];
    const { agent, sent, system } = await agentIn(scratch(files), steps);
    const chat = agent.conversation();
    await chat.run('One');
    await chat.run('Two');
    expect(system(-1).match(/\w+ RULE|ALWAYS/g)).toEqual(['ALWAYS']);
    expect(sent(2)).not.toMatch(/RULE|STRANGER/);
    expect(sent().match(/[A-Z\d]+ RULE/g)).toEqual(['TS RULE', 'API RULE', 'V2 RULE']);
  });

  it('reach a subagent that reads there', async () => {
    const steps = [call('spawn_agent', { prompt: 'Look', task: 'Read' }), read('api/v2/a.ts'), 'seen', 'ok'];
    const { agent, sent } = await agentIn(scratch(files), steps);
    await agent.run('Go');
    expect(sent(2)).toContain('V2 RULE');
  });

  it('survive compaction', async () => {
    const steps = [read('api/v2/a.ts'), 'words '.repeat(3000), 'ok', 'Summary.', 'ok'];
    const { agent, sent } = await agentIn(scratch(files), steps);
    const chat = agent.conversation();
    await chat.run('One');
    await chat.run('Two');
    await chat.compact();
    await chat.run('Three');
    expect(sent()).toMatch(/V2 RULE.*Summary\./);
  });
});

describe('the state of git', () => {
  function repository() {
    const root = scratch({ 'a.txt': 'a', '.gitattributes': '*.txt filter=mark' });
    git(root, 'init', '-b', 'pager');
    git(root, 'add', '.');
    git(root, 'commit', '-m', 'Add the pager');
    writeFileSync(join(root, 'new.md'), '');
    return root;
  }

  it('comes with the first message alone', async () => {
    const { agent, sent } = await agentIn(repository(), ['ok', 'ok']);
    const chat = agent.conversation();
    await chat.run('One');
    await chat.run('Two');
    expect(sent()).toMatch(/Branch: pager.*\?\? new\.md.*Add the pager/);
    expect(sent().match(/Branch:/g)).toHaveLength(1);
  });

  it('runs no program that the repository names', async () => {
    const root = repository();
    for (const key of ['core.fsmonitor', 'filter.mark.clean']) git(root, 'config', key, 'touch ran; cat');
    utimesSync(join(root, 'a.txt'), 1, 1);
    const { agent, sent } = await agentIn(root, ['ok']);
    await agent.run('Hi');
    expect([sent().includes('Branch: pager'), existsSync(join(root, 'ran'))]).toEqual([true, false]);
  });
});

describe('an edit that misses', () => {
  const source =
    'import os\n\ndef total(items):\n    return sum(item.price for item in items)\n\nx = 1\ny = 2\nx = 1\n';
  async function edit(old_string: string, permissions = {}, content = source) {
    const steps = [call('edit_file', { path: 'a.py', old_string, new_string: 'z' }), 'ok'];
    const { agent, llm } = await agentIn(scratch({ 'a.py': content }), steps, { permissions });
    await agent.run('Edit');
    return JSON.stringify(llm.requests[1]?.messages.at(-1));
  }

  it('gives the nearest text', async () => {
    expect(await edit('def total(things):\n  return sum(i.price for i in things)')).toContain(
      'nearest text is:\\n3\\tdef total(items):\\n4\\t    return sum(item.price for item in items)"',
    );
  });

  it('gives none when nothing is near', async () => {
    expect(await edit('class Warehouse(Base):')).toMatch(/0 matches(?!.*nearest)/);
  });

  it('gives the lines of several matches', async () => {
    expect(await edit('x = 1')).toContain('2 matches in a.py, at lines 6, 8.');
  });

  it.each(['deny', 'ask'])('quotes no file that a rule (%s) keeps from being read', async (list) => {
    expect(await edit('def total(things):', { [list]: ['read_file(a.py)'] })).toMatch(/0 matches(?!.*items)/);
  });

  it('quotes no line of a key', async () => {
    const lines = [
      'MIIEowIBAAKCAQEAu1SU1LfVLPHCozMxH2Mo4lgOEePzNm0tRgeLezV6ffAt0gun',
      'VTLw7onLRnrq0IzW7yWR7QkrmBL7jTKEn5uqKhbwKfBstIsbMY2Zkp18gnTxKLxo',
    ];
    const key = ['-----BEGIN RSA PRIVATE KEY-----', ...lines, '-----END RSA PRIVATE KEY-----'].join('\n');
    expect(await edit('VTLw7onLRnrq0IzW7yWR7QkrmBL7jTKEn5uq-', {}, key)).toMatch(/0 matches(?!.*KhbwKf)/);
  });
});

it('keeps the fixed prompt under 16,000 characters, with the default features', async () => {
  const variables = { TERNO_SANDBOX: 'bubblewrap', TERNO_SANDBOX_FALLBACK: 'local', TERNO_MEMORY_ENABLED: undefined };
  const prompter = { ask: async () => '' } as never;
  const options = { variables, prompter, approve: () => ({ decision: 'allow' as const }), memory: { extract: true } };
  const { agent, llm } = await agentIn(scratch(), ['ok'], { ...options, embedder: false });
  await agent.run('go');
  const { system = '', tools = [] } = llm.requests[0] ?? {};
  expect(tools.map(({ name }) => name)).toEqual(expect.arrayContaining(['run_python', 'search_memory', 'ask_user']));
  expect(system.length + JSON.stringify(tools).length).toBeLessThan(16_000);
});
