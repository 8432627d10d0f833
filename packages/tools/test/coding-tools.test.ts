import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Agent } from '@terno/core';
import { type Prompter, textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { codingTools, undoLastTurn } from '@terno/tools';
import { describe, expect, it, vi } from 'vitest';
import { scratch, workbench } from './workbench.js';

describe('the plugin', () => {
  it('declares each effect, and hides ask_user without a prompter', async () => {
    const { tools = [] } = (await workbench()).plugin;
    const having = (effect: string) => tools.filter((tool) => tool.effect === effect).map((tool) => tool.name);
    expect(having('none')).toEqual(['read_file', 'glob', 'grep']);
    expect(having('internal')).toEqual(['job', 'task_create', 'task_list', 'task_get', 'task_update']);
    expect(having('external')).toEqual(['write_file', 'edit_file', 'bash', 'monitor', 'web_fetch']);
  });

  it('mentions no tool that is not on offer, in the prompt or in a description', async () => {
    const { plugin } = await workbench({}, { tools: ['read_file', 'write_file'] });
    expect(plugin.tools?.map((tool) => tool.name)).toEqual(['read_file', 'write_file']);
    const said = [plugin.instructions, ...(plugin.tools ?? []).map((tool) => tool.description)].join();
    expect(said).not.toMatch(/edit_file|glob|grep|bash|monitor|web_fetch|task_|ask_user/);
  });

  it('explains bad options', async () => {
    expect(() => codingTools({ workdir: '' })).toThrow(/needs `workdir`/);
    expect(() => codingTools({ workdir: '.', tools: ['cat' as 'bash'] })).toThrow(/no tool "cat".*read_file/);
    await expect(workbench({}, { workdir: join(scratch(), 'nope') })).rejects.toThrow(/not a folder/);
  });
});

describe('the system prompt', () => {
  it('has the folder, platform and date, and prefers AGENTS.md', async () => {
    const { plugin, workdir } = await workbench({ 'AGENTS.md': 'Use tabs.', 'CLAUDE.md': 'Use spaces.' });
    expect(plugin.instructions).toMatch(
      new RegExp(`${workdir}\n.*${process.platform}.*\\d{4}-\\d\\d-\\d\\d.*Use tabs.$`, 's'),
    );
  });

  it('falls back to CLAUDE.md, bounded by the context window', async () => {
    const { plugin, notices } = await workbench({ 'CLAUDE.md': Buffer.from(`\ufeff${'é'.repeat(1e6)}`, 'utf16le') });
    expect(plugin.instructions).toMatch(/\né{4000}\n\[The rest is in CLAUDE.md.\]$/);
    expect(notices).toHaveLength(1);
  });

  it('does not follow a link out of the folder', async () => {
    const workdir = scratch();
    symlinkSync(join(scratch({ diary: 'Dear diary' }), 'diary'), join(workdir, 'AGENTS.md'));
    const { plugin, notices } = await workbench({}, { workdir });
    expect(plugin.instructions).not.toContain('Dear diary');
    expect(notices).toEqual([expect.stringMatching(/links to/)]);
  });
});

it('keeps a task list, and never changes a display that it has given', async () => {
  const bench = await workbench();
  const first = await bench.call('task_create', { subject: 'Plan', description: 'In full' });
  await bench.call('task_create', { subject: 'Build' });
  await bench.call('task_update', { id: 1, status: 'completed' });
  await bench.call('task_update', { id: '2', status: 'deleted' });
  expect(await bench.text('task_list', {})).toBe('1. [completed] Plan');
  expect(await bench.text('task_get', { id: '1' })).toContain('In full');
  expect(first.display).toEqual({
    type: 'tasks',
    tasks: [{ id: '1', subject: 'Plan', description: 'In full', status: 'pending' }],
  });
  await expect(bench.call('task_get', { id: '2' })).rejects.toThrow('The ids are: 1');
});

it('asks 1 to 4 questions of 2 to 4 options, one at a time', async () => {
  const ask = vi
    .fn<Prompter['ask']>()
    .mockResolvedValueOnce({ selected: ['A', 'B'] })
    .mockResolvedValueOnce({ selected: [], text: 'C' });
  const bench = await workbench({}, { prompter: { ask } });
  const question = { question: 'Which?', options: [{ label: 'A' }, { label: 'B' }], multiple: true };
  expect(await bench.text('ask_user', { questions: [question, question] })).toBe(
    'Q: Which?\nA: A; B\n\nQ: Which?\nA: C',
  );
  expect(ask.mock.calls[0]?.[0]).toEqual({ ...question, conversationId: 'chat' });
  for (const questions of [[], Array(5).fill(question), [{ ...question, options: [{ label: 'A' }] }]]) {
    await expect(bench.call('ask_user', { questions })).rejects.toThrow(/Invalid/);
  }
});

describe('in an agent', () => {
  const edit = (old_string: string, new_string: string) => ({
    name: 'edit_file',
    input: { path: 'f', old_string, new_string },
  });

  it("lands two edits of one file in one reply, and undoes them with a subagent's", async () => {
    const [workdir, undoDir] = [scratch({ f: 'a' }), scratch()];
    const llm = scriptedModel([
      { calls: [edit('a', 'b'), edit('b', 'c'), { name: 'spawn_agent', input: { prompt: 'Help.', task: 'Write.' } }] },
      { calls: [{ name: 'write_file', input: { path: 'g', content: 'x' } }] },
      'Written.',
      'Done.',
    ]);
    await using agent = new Agent({ llm, plugins: [codingTools({ workdir, undoDir })] });
    const { state } = await agent.run('Go.');
    const contents = () => readdirSync(workdir).map((name) => readFileSync(join(workdir, name), 'utf8'));
    expect(contents()).toEqual(['c', 'x']);
    await undoLastTurn({ undoDir, conversationId: state.id });
    expect(contents()).toEqual(['a']);
  });

  it('takes up the task list of a resumed conversation', async () => {
    const plugins = [codingTools({ workdir: scratch() })];
    const creating = (subject: string) =>
      scriptedModel([{ calls: [{ name: 'task_create', input: { subject } }] }, 'Done.']);
    await using first = new Agent({ llm: creating('Plan'), plugins });
    await using second = new Agent({ llm: creating('Build'), plugins });
    const { state } = await first.run('Go.');
    const { trace } = await second.conversation({ state }).run('Go on.');
    const results = trace.flatMap((message) => (message.role === 'tool' ? message.content : []));
    expect(results.map(textOf).at(-1)).toBe('Created task 2. [pending] Build');
  });
});
