import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, defineTool } from '@terno/core';
import { type PermissionsOptions, permissions } from '@terno/permissions';
import { type ApprovalRequest, type JsonObject, type ToolResultPart, textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { codingTools } from '@terno/tools';
import { describe, expect, it } from 'vitest';
import { scratch } from './gate.js';

const call = (name: string, input: JsonObject) => ({ calls: [{ name, input }] });

async function run(options: PermissionsOptions, steps: Parameters<typeof scriptedModel>[0]) {
  const results: ToolResultPart[] = [];
  const events: unknown[] = [];
  await using agent = new Agent({
    llm: scriptedModel(steps, { fallback: 'Done.' }),
    plugins: [codingTools({ workdir: options.workdir, writeOutside: true }), permissions(options)],
    onEvent(event) {
      events.push(event);
      if (event.type === 'tool_result') results.push(event.result);
    },
  });
  return { ...(await agent.run('Go.')), results, texts: results.map(textOf), events };
}

it("denies a subagent's write by its parent's rule", async () => {
  const workdir = scratch();
  const steps = [
    call('spawn_agent', { prompt: 'Help.', task: 'Write.' }),
    call('write_file', { path: 'f', content: '' }),
  ];
  const { texts } = await run({ workdir, mode: 'allow', deny: ['write_file'] }, steps);
  expect(texts[0]).toContain('deny rule write_file');
  expect(readdirSync(workdir)).toEqual([]);
});

it('judges a dangling link by its target', async () => {
  const [workdir, other] = [scratch(), scratch()];
  symlinkSync(join(other, 'new'), join(workdir, 'link'));
  const { texts } = await run({ workdir, allow: ['write_file(**)'] }, [
    call('write_file', { path: 'link', content: '' }),
  ]);
  expect(texts[0]).toContain('outside the working folder');
  expect(readdirSync(other)).toEqual([]);
});

it('lets grep quote neither a secret file nor a denied one', async () => {
  const workdir = scratch({ '.env': 'A=hidden', 'private/a': 'B=hidden' });
  const steps = [{ pattern: 'A=' }, { pattern: 'A=', path: '.env' }, { pattern: 'B=' }].map((input) =>
    call('grep', input),
  );
  const { texts } = await run({ workdir, deny: ['read_file(private)'] }, steps);
  expect(texts).toEqual([/^No matches/, /may hold secrets/, /deny rule/].map((text) => expect.stringMatching(text)));
  expect(texts.join()).not.toContain('hidden');
});

it('asks once when the approver takes the offered grant', async () => {
  const workdir = scratch();
  const gate = permissions({ workdir, interactive: true });
  const asked: ApprovalRequest[] = [];
  await using agent = new Agent({
    llm: scriptedModel([
      call('bash', { command: 'git init -q a' }),
      call('bash', { command: 'git init -q b' }),
      'Done.',
    ]),
    plugins: [codingTools({ workdir }), gate],
    approve(request) {
      asked.push(request);
      for (const rule of (request.details?.grants ?? []) as string[]) gate.grant(rule);
      return { decision: 'allow' };
    },
  });
  expect((await agent.run('Go.')).stopReason).toBe('done');
  expect(asked).toMatchObject([
    { preview: { display: { code: 'git init -q a' } }, details: { grants: ['bash(git init *)'] } },
  ]);
});

it('warns, once, of a deny or ask rule that names no tool', async () => {
  const options = { workdir: scratch(), deny: ['Write', 'bash', 'task_*'], ask: ['run_pyton'] };
  const { events } = await run(options, [call('spawn_agent', { prompt: 'Help.', task: 'Rest.' })]);
  expect(JSON.stringify(events).match(/rule \S+ names no tool/g)).toEqual([
    'rule Write names no tool',
    'rule run_pyton names no tool',
  ]);
});

describe('masking', () => {
  const key = 'tk-9f8e7d6c/5b4a"3f2e1d0c';
  const masking = (files: Record<string, string>, secrets = [key, undefined, 'abc']) =>
    ({ workdir: scratch(files), mode: 'allow', secrets }) as const;

  it('keeps a secret out of content, displays, events and state', async () => {
    const outcome = await run(masking({ f: `abc\n${key}\n` }), [
      call('read_file', { path: 'f' }),
      call('edit_file', { path: 'f', old_string: 'abc', new_string: 'x' }),
      call('bash', { command: 'cat f; exit 1' }),
    ]);
    expect(outcome.texts[0]).toBe('1\tabc\n2\t[masked secret]');
    expect(outcome.results.slice(1)).toMatchObject([
      { display: { diff: expect.stringContaining('[masked') } },
      { isError: true },
    ]);
    expect(JSON.stringify(outcome)).not.toContain('9f8e7d6c');
  });

  it('keeps it out of a paused run', async () => {
    const options = { ...masking({ f: `abc\n${key}\n` }), mode: 'ask', interactive: true } as const;
    const outcome = await run(options, [call('edit_file', { path: 'f', old_string: 'abc', new_string: 'x' })]);
    expect(outcome.approvals).toMatchObject([{ preview: { display: { diff: expect.stringContaining('[masked') } } }]);
    expect(JSON.stringify(outcome)).not.toContain('9f8e7d6c');
  });

  it("keeps it out of progress, notices and a preview's error", async () => {
    const tool = defineTool({
      name: 'deploy',
      description: '',
      input: { type: 'object' },
      preview: ({ fail }) => (fail ? Promise.reject(new Error(key)) : {}),
      execute(_, { progress, notice }) {
        progress(key);
        notice(key);
      },
    });
    const llm = scriptedModel([call('deploy', {}), call('deploy', { fail: true }), 'Done.']);
    let shown = '';
    for await (const event of new Agent({ llm, tools: [tool], plugins: [permissions(masking({}))] }).stream('Go.')) {
      if (event.type !== 'run_end') shown += JSON.stringify(event);
    }
    expect(shown.match(/masked secret|9f8e7d6c/g)).toEqual(Array(3).fill('masked secret'));
  });

  it.each([
    ['in a URL', encodeURIComponent(key), [key]],
    ['in JSON', JSON.stringify(key), [key]],
    ['cut by truncation', `${'.'.repeat(3986)}${key}`, [key]],
    ['overlapping another', 'prefix-9f8e7d6c', ['prefix-', 'x-9f8e7d6c']],
    [
      'of several lines',
      'first-line-of-the-key\nsecond-line-9f8e7d6c',
      ['first-line-of-the-key\nsecond-line-9f8e7d6c'],
    ],
  ])('finds a secret %s', async (_, content, secrets) => {
    const { texts } = await run(masking({ f: content }, secrets), [call('read_file', { path: 'f' })]);
    expect(texts[0]).toContain('[masked secret]');
    expect(texts[0]).not.toContain('9f8e7d6c');
  });

  it('refuses to write the mask over the secret', async () => {
    const options = masking({ f: `KEY=${key}\n` });
    await run(options, [call('write_file', { path: 'f', content: 'KEY=[masked secret]\nB=1\n', overwrite: true })]);
    expect(readFileSync(join(options.workdir, 'f'), 'utf8')).toBe(`KEY=${key}\n`);
  });
});
