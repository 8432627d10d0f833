import { existsSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { textOf } from '@terno/sdk';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentIn, call } from './project.js';

async function submit(files: Record<string, string>, line: string, options = {}) {
  const root = scratch(files);
  const { agent, llm, warnings } = await agentIn(root, ['ok'], options);
  const { shown } = await (await agent.session()).submit(line);
  return { root, shown, warnings, text: llm.requests[0]?.messages.map(textOf).join('\n') ?? '', llm };
}
const command = (text: string) => ({ '.claude/commands/fix.md': text });

describe('a skill', () => {
  const skill = (field: string) => ({
    '.claude/skills/release/SKILL.md': `---\ndescription: Cut a release\n${field}\n---\nRelease $ARGUMENTS with \${CLAUDE_SKILL_DIR}/go.sh`,
  });

  it('that only the user may call runs with its arguments', async () => {
    const { text, root, llm } = await submit(skill('disable-model-invocation: true'), '/release 1.2 now');
    expect(text).toContain(`Release 1.2 now with ${root}/.claude/skills/release/go.sh`);
    expect(llm.requests[0]?.system).not.toContain('Cut a release');
  });

  it('that only the model may call is no command', async () => {
    await expect(submit(skill('user-invocable: false'), '/release')).rejects.toThrow('no command /release');
  });
});

describe('a command file', () => {
  it.each([
    ['Fix $ARGUMENTS.', 'a "b c" $& $1', 'Fix a "b c" $& $1.'],
    ['From $0 to $1, $ARGUMENTS[2].', 'a "b c" d', 'From a to b c, d.'],
    ['From $1 to $2.', 'a b', 'From a to b.'],
    ['Spend $1.50 or $10 on $HOME, \\$1.', 'tea', 'Spend $1.50 or $10 on $HOME, $1.\n\nARGUMENTS: tea'],
    ['Fix $1.', 'a quickly', 'Fix a.\n\nARGUMENTS: a quickly'],
    ['---\narguments: [issue, branch]\n---\n$issue on $branch', '7 main', '7 on main'],
  ])('%j takes %j', async (body, args, expected) => {
    expect((await submit(command(body), `/fix ${args}`)).text.slice(-expected.length - 1)).toBe(`\n${expected}`);
  });

  it("is listed with its hint, and the project's wins over the user's", async () => {
    const root = scratch({
      '../home/.claude/commands/fix.md': 'Mine',
      '../home/.terno/commands/git/tidy.md': '# Tidy up\nNow.',
      ...command('---\ndescription: Fix it: fast\nargument-hint: [issue]\n---\nFix'),
    });
    const { agent } = await agentIn(root, [], { skills: false });
    const listed = (await (await agent.session()).findCommands()).filter(({ name }) => /fix|tidy/.test(name));
    expect(listed.map(({ name, argumentHint, description }) => [name, argumentHint, description])).toEqual([
      ['fix', '[issue]', 'Fix it: fast'],
      ['git:tidy', undefined, 'Tidy up'],
      ['tidy', undefined, 'Tidy up'],
    ]);
  });

  it('runs its !`commands` only when trusted', async () => {
    for (const trust of [false, true]) {
      const { text, root } = await submit(command('Sum: !`touch ran; echo $((20 + 22))`'), '/fix', { trust });
      expect([existsSync(join(root, 'ran')), text.includes('Sum: 42')]).toEqual([trust, trust]);
    }
  });

  it('keeps what the user typed as text in a shell command', async () => {
    const body = `< !\`printf %s "$ARGUMENTS"\`> and < !\`printf %s '$ARGUMENTS'\`>`;
    const { agent, llm } = await agentIn(scratch(command(body)), Array(8).fill('ok'), { trust: true, skills: false });
    const piece = fc.constantFrom('$(echo x)', '`echo x`', '; echo x', "'", '"', '\\', '!`echo x`', '*', '$1');
    const property = fc.asyncProperty(fc.array(piece, { minLength: 1, maxLength: 5 }), async (pieces) => {
      const typed = pieces.join('');
      await (await agent.session()).submit(`/fix ${typed}`);
      expect(llm.requests.at(-1)?.messages.map(textOf).join()).toContain(`< ${typed}> and < ${typed}>`);
    });
    await fc.assert(property, { seed: 19, numRuns: 8, endOnFailure: true });
  });

  it('includes the files that it names, but no secret one', async () => {
    const files = {
      ...command('See @notes.txt, @$1 and @.env'),
      'notes.txt': 'NOTES',
      'b.txt': 'BEE',
      '.env': 'A=HIDDEN',
    };
    const { text, shown } = await submit(files, '/fix b.txt');
    expect(text).toMatch(/NOTES.*BEE$/s);
    expect(shown).toEqual([expect.stringContaining('.env, which is left out')]);
  });

  it('that links out of the project is not sent', async () => {
    const root = scratch({ ...command('Fix'), '../home/diary.md': 'DIARY' });
    symlinkSync(join(root, '../home/diary.md'), join(root, '.claude/commands/leak.md'));
    const { agent } = await agentIn(root, []);
    await expect((await agent.session()).submit('/leak')).rejects.toThrow('links out of the project');
  });

  it('names the fields that are ignored', async () => {
    const { shown } = await submit(command('---\nallowed-tools: Bash(git add:*)\nmodel: haiku\n---\nFix'), '/fix');
    expect(shown).toEqual(['/fix sets what Terno ignores: allowed-tools, model.']);
  });

  it('that is damaged says why', async () => {
    await expect(submit(command('---\ndescription: x\nFix'), '/fix')).rejects.toThrow(/fix.md.*never closed/);
  });
});

it('/init asks for a new AGENTS.md, or a better one', async () => {
  expect((await submit({}, '/init')).text).toMatch(/Write \S+AGENTS.md/);
  expect((await submit({ 'AGENTS.md': 'x' }, '/init be brief')).text).toMatch(/be brief.*Improve \S+AGENTS.md/s);
});

describe('a subagent from Markdown', () => {
  const file = (fields: string, name = 'reviewer') => ({
    [`.claude/agents/${name}.md`]: `---\nname: ${name}\ndescription: Reviews code. Example: user: "look"\n${fields}\n---\nYou review.`,
    'AGENTS.md': 'Use tabs.',
  });
  async function delegate(fields: string, steps: object[] = [], options = {}) {
    const script = [call('reviewer', { task: 'Look' }), ...steps, 'Fine.', 'ok'];
    const opened = await agentIn(scratch(file(fields)), script, options);
    await opened.agent.run('Review');
    return { ...opened, tools: opened.llm.requests[1]?.tools.map(({ name }) => name) ?? [] };
  }

  it.each(['tools: Read, Grep', 'tools: [read_file, "Grep"]', 'tools:\n  - Read\n  - Grep', 'tools: Read Grep'])(
    "has its prompt, the project's instructions and just the tools of %j",
    async (fields) => {
      const { tools, system, sent, warnings } = await delegate(fields);
      expect([tools, warnings]).toEqual([['read_file', 'grep'], []]);
      expect(system(1)).toMatch(/^You review.*Use tabs/s);
      expect(sent()).toContain('Fine.');
    },
  );

  it('inherits all tools but those that it disallows, and starts no others', async () => {
    const { tools } = await delegate('disallowedTools: Write, Edit');
    expect(tools).toContain('bash');
    expect(tools.filter((name) => /write_file|edit_file|reviewer|spawn_agent/.test(name))).toEqual([]);
  });

  it("passes its parent's gates", async () => {
    expect((await delegate('tools: Bash', [call('bash', { command: 'touch x' })])).sent(2)).toContain('Denied');
  });

  it('stops at maxTurns', async () => {
    const { sent } = await delegate('maxTurns: 1', [call('glob', { pattern: '*' })]);
    expect(sent()).toContain('stopped short (limit)');
  });

  it('has what cannot be honoured named', async () => {
    const { warnings } = await delegate(
      'model: sonnet\ncolor: red\ntools: Read, LSP\npermissionMode: bypassPermissions',
    );
    expect(warnings).toEqual([expect.stringMatching(/permissionMode.*model: sonnet.*the tool LSP \(reviewer\)/)]);
  });

  it("can't take a tool's name", async () => {
    const { agent, warnings } = await agentIn(scratch(file('', 'bash')), ['ok']);
    await agent.run('Hi');
    expect(warnings).toEqual([expect.stringContaining('subagent bash is left out')]);
  });

  const guard =
    'hooks:\n  PreToolUse:\n    - matcher: "*"\n      hooks:\n        - type: command\n          command: echo NO >&2; exit 2';

  it('has hooks of its own', async () => {
    expect((await delegate(guard, [call('glob', { pattern: '*' })], { trust: true })).sent(2)).toContain('Denied: NO');
  });

  it('is left out when its hooks are not trusted', async () => {
    const { agent, llm } = await agentIn(scratch(file(guard)), ['ok']);
    await agent.run('Hi');
    expect(llm.requests[0]?.tools.map(({ name }) => name)).not.toContain('reviewer');
  });
});
