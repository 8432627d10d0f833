import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { agentIn, call } from './project.js';

const hook = (event: string, command: string | object, matcher?: string) => ({
  [event]: [{ matcher, hooks: [typeof command === 'string' ? { type: 'command', command } : command] }],
});
const prints = (reply: object) => `echo '${JSON.stringify(reply)}'`;
const decides = (fields: object) => prints({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...fields } });
const touch = call('bash', { command: 'touch made' });

async function open(hooks: object, steps: (string | object)[], options = {}, path = '.claude/settings.json') {
  const root = scratch({ [path]: JSON.stringify({ hooks }) });
  const opened = await agentIn(root, steps, { trust: true, permissions: { mode: 'allow' }, skills: false, ...options });
  return {
    ...opened,
    root,
    has: (name: string) => existsSync(join(root, name)),
    json: (name: string) => JSON.parse(readFileSync(join(root, name), 'utf8')),
  };
}
async function run(...given: Parameters<typeof open>) {
  const opened = await open(...given);
  return { ...opened, result: await opened.agent.run('Go') };
}

describe('a hook before a tool', () => {
  it("gets Claude Code's input", async () => {
    const hooks = hook('PreToolUse', 'cat > "$CLAUDE_PROJECT_DIR/input.json"', 'Edit|Write');
    const { json, root, has } = await run(hooks, [call('write_file', { path: 'a.txt', content: 'A' }), touch, 'ok']);
    expect(json('input.json')).toMatchObject({
      hook_event_name: 'PreToolUse',
      cwd: root,
      session_id: expect.any(String),
      tool_name: 'Write',
      tool_input: { file_path: join(root, 'a.txt'), content: 'A' },
    });
    expect(has('a.txt')).toBe(true);
  });

  it.each([
    ['exits with 2', 'echo Not here >&2; exit 2', 'Denied: Not here'],
    ['denies', decides({ permissionDecision: 'deny', permissionDecisionReason: 'Not here' }), 'Denied: Not here'],
    ['blocks', `echo checking; ${prints({ decision: 'block', reason: 'Not here' })}`, 'Denied: Not here'],
    ['exits with 1', 'exit 1', 'exited with 1'],
    ['is missing', './gone.sh', 'exited with 127'],
    ['is killed', 'kill -9 $$', 'SIGKILL'],
    ['hangs', { type: 'command', command: 'sleep 600', timeout: 0.05 }, 'more than 0.05 s'],
    ['prints broken JSON', 'echo \'{"decision": "blo\'', 'JSON'],
    ['decides nonsense', decides({ permissionDecision: 'never' }), 'JSON is not valid'],
    ['is of a type that cannot be run', { type: 'prompt', prompt: 'Safe?' }, 'type prompt'],
    ['asks, with nobody there', decides({ permissionDecision: 'ask' }), 'No one is here'],
  ])('denies when it %s', async (_, command, reason) => {
    const { has, sent } = await run(hook('PreToolUse', command, 'Bash'), [touch, 'ok']);
    expect(has('made')).toBe(false);
    expect(sent()).toContain(reason);
  });

  it.each([
    ['bash', undefined, true],
    ['Edit | BASH.', undefined, true],
    ['Ba.*', undefined, true],
    ['Bas', undefined, false],
    ['Edit(*', undefined, true],
    ['Bash', 'Bash(touch *)', true],
    ['Bash', 'Bash(touch:*)', true],
    ['Bash', 'Bash(git push *)', false],
  ])('with the matcher %s and the condition %s, stops the call: %s', async (matcher, rule, stops) => {
    const hooks = hook('PreToolUse', { type: 'command', command: 'exit 2', if: rule }, matcher);
    const { has } = await run(hooks, [call('bash', { command: 'cd . && A=1 touch made' }), 'ok']);
    expect(has('made')).toBe(!stops);
  });

  it("holds for a subagent's calls", async () => {
    const steps = [call('spawn_agent', { prompt: 'p', task: 't' }), touch, 'no', 'ok'];
    expect((await run(hook('PreToolUse', 'exit 2', 'Bash'), steps)).has('made')).toBe(false);
  });

  it.each([
    [{}, true],
    [{ deny: ['bash(touch *)'] }, false],
    [{ ask: ['bash(touch *)'] }, false],
    [{ mode: 'plan' }, false],
  ])('that allows spares the prompt, but lifts no rule: %j', async (permissions, made) => {
    const { has } = await run(hook('PreToolUse', decides({ permissionDecision: 'allow' })), [touch, 'ok'], {
      permissions,
    });
    expect(has('made')).toBe(made);
  });

  it('may change the arguments, which the gates then judge', async () => {
    const hooks = hook('PreToolUse', decides({ updatedInput: { command: 'touch other', description: 'x' } }));
    const allowed = await run(hooks, [touch, 'ok']);
    const denied = await run(hooks, [touch, 'ok'], { permissions: { mode: 'allow', deny: ['bash(touch other)'] } });
    expect([allowed.has('made'), allowed.has('other'), denied.has('made'), denied.has('other')]).toEqual([
      false,
      true,
      false,
      false,
    ]);
  });

  it('may ask, and its change holds when the run is resumed', async () => {
    const hooks = hook('PreToolUse', decides({ permissionDecision: 'ask', updatedInput: { command: 'touch other' } }));
    const { agent, result, has } = await run(hooks, [touch, 'ok'], {
      permissions: { mode: 'allow', interactive: true },
    });
    const approvals = Object.fromEntries(result.approvals.map(({ id }) => [id, { decision: 'allow' as const }]));
    expect(result.approvals[0]?.preview?.display).toMatchObject({ code: 'touch other' });
    await agent.conversation({ state: result.state }).resume({ approvals });
    expect([has('made'), has('other')]).toEqual([false, true]);
  });
});

describe('the other hooks', () => {
  it('tell the model what they found after a tool', async () => {
    const { sent } = await run(hook('PostToolUse', 'test -e made && echo Lint failed >&2; exit 2'), [touch, 'ok']);
    expect(sent()).toContain('Lint failed');
  });

  it('only warn when they fail', async () => {
    const { warnings, result } = await run(hook('PostToolUse', 'exit 1'), [touch, 'ok']);
    expect([result.stopReason, warnings]).toEqual(['done', [expect.stringContaining('exited with 1')]]);
  });

  it('add context at the start, and to each message', async () => {
    const hooks = { ...hook('SessionStart', 'echo STARTED', 'startup'), ...hook('UserPromptSubmit', 'echo EACH') };
    const { agent, sent } = await open(hooks, ['ok', 'ok']);
    const chat = agent.conversation();
    await chat.run('One');
    await chat.run('Two');
    expect(sent().match(/STARTED|EACH/g)).toEqual(['STARTED', 'EACH', 'EACH']);
  });

  it('refuse a message', async () => {
    const { agent } = await open(
      hook('UserPromptSubmit', 'grep -q \'"prompt":"Go"\' && echo Not that >&2 && exit 2'),
      [],
    );
    await expect(agent.run('Go')).rejects.toThrow('A hook refused this message. Not that');
  });

  it('stop the turn', async () => {
    const { agent } = await open(hook('PostToolUse', prints({ continue: false, stopReason: 'Enough' })), [touch]);
    await expect(agent.run('Go')).rejects.toThrow('A hook stopped the turn. Enough');
  });

  const once = 'grep -q \'"stop_hook_active":true\' || { echo Run the tests >&2; exit 2; }';

  it('send an answer back', async () => {
    const { result, sent } = await run(hook('Stop', once), ['Done?', 'Done.']);
    expect([result.answer, sent()]).toEqual(['Done.', expect.stringContaining('Run the tests')]);
  });

  it("send a subagent's answer back", async () => {
    const { sent } = await run(hook('SubagentStop', once), [
      call('spawn_agent', { prompt: 'p', task: 't' }),
      'First',
      'Second',
      'ok',
    ]);
    expect(sent()).toMatch(/^(?!.*First).*Second/);
  });

  it('cannot send it back for ever', async () => {
    const { result, warnings } = await run(hook('Stop', 'exit 2'), Array(9).fill('Done.'));
    expect([result.stopReason, warnings]).toEqual(['done', [expect.stringContaining('after 8 tries')]]);
  });

  it('run at the end', async () => {
    const { agent, json } = await run(hook('SessionEnd', 'cat > end.json'), ['ok']);
    await agent.close();
    expect(json('end.json').hook_event_name).toBe('SessionEnd');
  });

  it('are named when Terno has no such event', async () => {
    expect((await run(hook('PreCompact', 'true'), ['ok'])).warnings).toEqual([
      expect.stringContaining('the PreCompact hooks'),
    ]);
  });
});

describe('settings', () => {
  const marks = hook('SessionStart', 'touch "$CLAUDE_PROJECT_DIR/ran"');

  it.each(['.claude/settings.json', '.claude/settings.local.json', '.terno/settings.json'])(
    'in %s run hooks only after the user has seen them',
    async (path) => {
      for (const answer of [false, true]) {
        const effects: string[] = [];
        const trust = (request: { effects: string[] }) => effects.push(...request.effects) > 0 && answer;
        expect((await run(marks, ['ok'], { trust }, path)).has('ran')).toBe(answer);
        expect(effects).toEqual([expect.stringContaining('on SessionStart, run touch')]);
      }
    },
  );

  it.each(['.claude', '.terno'])("in the user's %s need no trust", async (folder) => {
    expect((await run(marks, ['ok'], { trust: false }, `../home/${folder}/settings.json`)).has('ran')).toBe(true);
  });

  it.each([
    [{ PreToolUse: [{ matcher: 'Bash', command: 'exit 2' }] }, /PreToolUse\[0\].hooks/],
    [hook('PreToolUs', 'exit 2'), /Did you mean PreToolUse/],
  ])('with a malformed guard stop the start', async (hooks, message) => {
    await expect(open(hooks, [])).rejects.toThrow(message);
  });

  const plugin = {
    '.terno/settings.json': JSON.stringify({ plugins: [{ module: './hello.mjs', options: { word: 'HELLO' } }] }),
    'hello.mjs': 'export default ({ word }) => ({ name: "hello", setup: () => ({ instructions: word }) });',
  };

  it('load a plugin only when trusted', async () => {
    for (const trust of [false, true]) {
      const { agent, system } = await agentIn(scratch(plugin), ['ok'], { trust });
      await agent.run('Hi');
      expect(system().includes('HELLO')).toBe(trust);
    }
  });

  it('name a plugin that does not load', async () => {
    const root = scratch({ ...plugin, 'hello.mjs': 'export default 7;' });
    await expect(agentIn(root, [], { trust: true })).rejects.toThrow(/plugin .\/hello.mjs.*default export/);
  });
});
