import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, textOf } from '@terno/core';
import { scriptedModel } from '@terno/testing';
import { codingTools } from '@terno/tools';
import { expect, it } from 'vitest';
import { scratch } from './workbench.js';

const call = (name, input) => ({ calls: [{ name, input }] });
const read = call('read_file', { path: 'f' });
const overwrite = call('write_file', { path: 'f', content: 'model', overwrite: true });

function agentWith(workdir, steps, pausing?) {
  return new Agent({
    llm: scriptedModel(steps, { fallback: 'Done.' }),
    plugins: [codingTools({ workdir })],
    hooks: {
      preToolUse: ({ tool }) => (tool.name === pausing ? { decision: 'pause' } : undefined),
      postToolUse: ({ result }) => ({ content: result.content, display: result.display }),
    },
  });
}

it.each([
  ['first', 'model'],
  ['by hand', 'by hand'],
])('another agent that continues knows what was read: a file that holds %j ends as %j', async (content, after) => {
  const workdir = scratch({ f: 'zero' });
  const edit = call('edit_file', { path: 'f', old_string: 'zero', new_string: 'first' });
  const { state } = await agentWith(workdir, [read, edit]).run('Edit.');
  writeFileSync(join(workdir, 'f'), content);
  await agentWith(workdir, [overwrite]).conversation({ state }).run('Replace.');
  expect(readFileSync(join(workdir, 'f'), 'utf8')).toBe(after);
});

it('another agent that resumes a paused run knows what was read, and the tasks', async () => {
  const workdir = scratch({ f: 'first' });
  const steps = [call('task_create', { subject: 'Replace f' }), read, overwrite];
  const { state, approvals } = await agentWith(workdir, steps, 'write_file').run('Go.');
  writeFileSync(join(workdir, 'f'), 'by hand');
  const { trace } = await agentWith(workdir, [call('task_list', {})], 'write_file')
    .conversation({ state })
    .resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
  const results = trace.flatMap((message) => (message.role === 'tool' ? message.content.map(textOf) : []));
  expect(results.slice(-2)).toEqual([expect.stringContaining('has changed on disk'), '1. [pending] Replace f']);
});

it.each([
  [{ f: 'first' }, 'first', 'model'],
  [{ f: 'first' }, 'by hand', 'by hand'],
  [{}, 'by hand', 'by hand'],
])('an overwrite that paused on %j, unread, meets %j and leaves %j', async (files, content, after) => {
  const workdir = scratch(files);
  const { state, approvals } = await agentWith(workdir, [overwrite], 'write_file').run('Go.');
  writeFileSync(join(workdir, 'f'), content);
  await agentWith(workdir, [], 'write_file')
    .conversation({ state: JSON.parse(JSON.stringify(state)) })
    .resume({ approvals: { [approvals[0].id]: { decision: 'allow' } } });
  expect(readFileSync(join(workdir, 'f'), 'utf8')).toBe(after);
});
