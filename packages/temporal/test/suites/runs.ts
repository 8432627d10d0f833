import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Agent, defineTool, textOf } from '@terno/core';
import { fileStore, saveConversations } from '@terno/store';
import { connect, startWorker } from '@terno/temporal';
import { scriptedModel } from '@terno/testing';
import { codingTools } from '@terno/tools';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { z } from 'zod';
import { scratch } from '../../../../test/support/cli.js';
import { freePort } from '../../../../test/support/database-server.js';
import { lacksTemporal } from '../../../../test/support/temporal.js';
import { testAgent } from '../support/agent.js';
import {
  type Cluster,
  call,
  collect,
  firstOf,
  historiesOf,
  report,
  script,
  sharedCluster,
  spawn,
} from '../support/cluster.js';

describe.skipIf(lacksTemporal())('on two worker processes', { timeout: 180_000 }, () => {
  const silent = { note: () => {}, first: () => false };
  let cluster: Cluster;
  let agent: Awaited<ReturnType<typeof cluster.agent>>;
  beforeAll(async () => {
    cluster = await sharedCluster();
    agent = await cluster.agent('runs');
    await Promise.all([1, 2].map(() => cluster.addWorker({ taskQueue: 'runs' })));
  }, 400_000);
  afterAll(() => cluster?.killAll());

  const inProcess = (taskQueue, local, tuning = {}) =>
    startWorker({
      agent: local,
      taskQueue,
      connection: cluster.connection,
      temporal: { workflowBundle: { codePath: cluster.codePath }, ...tuning },
    });

  test.concurrent.for([
    [['plum-orchard-7'], 'Use [masked secret] and [masked secret].'],
    [false, undefined],
  ])('with secrets: %j, Temporal is sent only what may be stored', async ([secrets, masked], { expect }) => {
    const said = `Use ghp_${'a1B2'.repeat(9)} and plum-orchard-7.`;
    const durable = await connect({ client: cluster.client, taskQueue: 'unserved', secrets });
    const { id } = await durable.start(said);
    const handle = cluster.client.workflow.getHandle(id);
    const [started] = (await handle.fetchHistory()).events;
    await handle.terminate();
    const { input } = JSON.parse(Buffer.from(started.workflowExecutionStartedEventAttributes.input.payloads[0].data));
    expect(textOf(input)).toBe(masked ?? said);
  });

  test.concurrent('an input that is changed and used again is masked as it then is', async ({ expect }) => {
    const durable = await connect({ client: cluster.client, taskQueue: 'unserved', secrets: ['plum-orchard-7'] });
    const parts = [{ type: 'text', text: '' }];
    const stored = [];
    for (const text of ['Hello.', 'Use plum-orchard-7.']) {
      parts[0].text = text;
      const handle = cluster.client.workflow.getHandle((await durable.start(parts)).id);
      const [started] = (await handle.fetchHistory()).events;
      await handle.terminate();
      const { data } = started.workflowExecutionStartedEventAttributes.input.payloads[0];
      stored.push(textOf(JSON.parse(Buffer.from(data)).input));
    }
    expect(stored).toEqual(['Hello.', 'Use [masked secret].']);
  });

  test.concurrent('a run of 500 steps finishes, continues as new, and its histories do not grow with the transcript', {
    timeout: 600_000,
  }, async () => {
    // One more message reminds the model that it repeats itself.
    const run = await agent.start(script({ ...call('pay'), times: 499 }, { echo: true }));
    expect(await run.result()).toMatchObject({
      answer: expect.stringMatching(/^1000 messages/),
      iterations: 500,
      usage: { outputTokens: 500 },
    });
    const keys = cluster.notes('pay', run.id).map(({ idempotencyKey }) => idempotencyKey);
    expect([keys.length, new Set(keys).size]).toEqual([499, 499]);
    expect(cluster.notes('afterRun', run.id)).toMatchObject([{ messages: 1001 }]);

    const histories = await historiesOf(cluster.client, run.id);
    expect(histories.length).toBeGreaterThan(2);
    // Sending the transcript at each step would take 60 kB a step.
    expect(histories.reduce((sum, { bytes }) => sum + bytes, 0) / 500).toBeLessThan(8000);
    const steps = (await collect(run.events())).filter(({ type }) => type === 'iteration_start');
    expect(steps.map(({ iteration }) => iteration)).toEqual(Array.from({ length: 500 }, (_, index) => index + 1));
  });

  test.concurrent('tools on demand are found, and approved under their own names', async () => {
    await using local = testAgent(silent, { toolsOnDemand: true });
    await using _worker = await inProcess('on-demand', local);
    const through = call('call_tool', { name: 'refund', input: { order: 7 } });
    const run = await (await cluster.agent('on-demand')).start(
      script(call('search_tools', { query: 'refund' }), through, call('look'), report),
    );
    const { id, request } = await firstOf(run, 'approval_request');
    expect(request.call).toMatchObject({ name: 'refund', input: { order: 7 } });
    await run.approve(id, { decision: 'allow' });
    expect((await run.result()).answer).toBe('ok');
    const { prefix, messages, epoch } = await run.state();
    expect([prefix.tools.map(({ name }) => name), epoch]).toEqual([['spawn_agent', 'search_tools', 'call_tool'], 0]);
    expect(messages[2].content[0].content[0].tools[0].name).toBe('refund');
    expect(messages[4].content).toMatchObject([{ name: 'refund', content: [{ text: 'ok' }] }]);
  });

  test.concurrent('it gives the events and the transcript that the same agent gives in process', async () => {
    const task = script(
      { ...call('pay'), text: 'First', reasoning: 'Hm 😀' },
      spawn(script(call('look'), report)),
      call('nonsense'),
      report,
    );
    const run = await agent.start(task);
    const [durable, local] = await Promise.all([collect(run.events()), collect(testAgent(silent).stream(task))]);
    const outline = (events) =>
      events.filter(({ type }) => !/_delta|_progress/.test(type)).map(({ agent, type }) => `${agent} ${type}`);
    const words = (events, type) => events.map((event) => (event.type === type ? event.text : '')).join('');
    expect(outline(durable)).toEqual(outline(local));
    for (const type of ['text_delta', 'reasoning_delta']) expect(words(durable, type)).toBe(words(local, type));
    const { state, trace, approvals: _approvals, ...result } = local.at(-1).result;
    expect(await run.result()).toEqual(result);
    expect(await run.state()).toMatchObject({ messages: trace, usage: state.usage });
    expect((await cluster.client.workflow.getHandle(`${run.id}/1`).describe()).parentExecution.workflowId).toBe(run.id);
  });

  test.concurrent('a transcript larger than a payload survives continue-as-new, and goes on in another run', async () => {
    // The sizes differ, so that the model gets no reminder that it repeats itself.
    const dumps = Array.from({ length: 6 }, (_, index) => call('dump', { size: 130_000 + index, text: '"漢😀' }));
    const run = await agent.start(script(...dumps, { echo: true }));
    const { answer } = await run.result();
    const { messages } = await run.state();
    expect(answer).toBe(`13 messages, ${JSON.stringify(messages.slice(0, -1)).length} characters`);
    expect(messages[2].content[0].content[0].text).toMatch(/^("漢😀){1000}/u);
    expect((await historiesOf(cluster.client, run.id)).length).toBe(2);
    const next = await agent.start(script({ echo: true }), { after: run.id });
    expect((await next.result()).answer).toMatch(/^15 messages/);
  });

  test.concurrent('a result larger than a payload loses its media, and says so', async () => {
    const run = await agent.start(script(call('photo'), report));
    expect((await run.result()).answer).toMatch(/^A cat\n\[Media left out/);
  });

  test.concurrent('cancelling stops a tool in a subagent, and leaves a conversation that can go on', async () => {
    const run = await agent.start(script(spawn(script(call('pay', { hang: 'cancel' })))));
    expect(await firstOf(run, 'tool_progress')).toMatchObject({ agent: 'main/1', text: 'working' });
    await expect(run.state()).rejects.toMatchObject({ code: 'conflict' });
    await run.cancel();
    expect((await run.result()).stopReason).toBe('aborted');
    expect(cluster.notes('aborted', `${run.id}/1`)).toHaveLength(1);
    const next = await agent.start(script({ text: 'Back' }), { state: await run.state() });
    expect((await next.result()).answer).toBe('Back');
  });

  test.concurrent('a subagent that has continued as new still gets its approval, and can be cancelled', async () => {
    const growth = { ...call('dump', { size: 400_000, text: '漢' }), times: 4 };
    const run = await agent.start(script(spawn(script(growth, call('refund', { hang: 'continued' })))));
    const { id } = await vi.waitUntil(async () => (await run.waiting())[0], { timeout: 150_000, interval: 500 });
    await run.approve(id, { decision: 'allow' });
    await vi.waitUntil(() => cluster.notes('refund', 'continued')[0], { timeout: 150_000, interval: 200 });
    await run.cancel();
    expect((await run.result()).stopReason).toBe('aborted');
    expect(cluster.notes('aborted', `${run.id}/1`)).toHaveLength(1);
    const { raw, runId } = await cluster.client.workflow.getHandle(`${run.id}/1`).describe();
    expect(runId).not.toBe(raw.workflowExecutionInfo.firstRunId);
  });

  test.concurrent.each([
    ['a model call', { hang: 'cancel-model' }, 'text_delta'],
    ['a wait for approval', call('refund'), 'approval_request'],
  ])('cancelling ends %s', async (_name, step, type) => {
    const run = await agent.start(script(step));
    await firstOf(run, type);
    await run.cancel();
    expect((await run.result()).stopReason).toBe('aborted');
    expect(await run.waiting()).toEqual([]);
    expect(cluster.notes('refund', run.id)).toEqual([]);
  });

  test.concurrent('a denial, sent as a signal, reaches the model; a malformed reply changes nothing', async () => {
    const run = await agent.start(script(call('refund', { to: 'Dana' }), report));
    const { id, request } = await firstOf(run, 'approval_request');
    expect(request).toMatchObject({ reason: 'Money leaves', call: { input: { to: 'Dana' } } });
    await expect(run.approve(id, { decision: 'yes' })).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(run.answer(id, { selected: [] })).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(run.approve('other', { decision: 'allow' })).rejects.toMatchObject({ code: 'conflict' });
    const handle = cluster.client.workflow.getHandle(run.id);
    await handle.signal('terno.reply');
    await handle.signal('terno.reply', { id, approval: { decision: 'deny', reason: 'Too much' } });
    expect((await run.result()).answer).toBe('Denied: Too much');
    await expect(run.approve(id, { decision: 'allow' })).rejects.toMatchObject({ code: 'conflict' });
  });

  test.concurrent('a tool asks questions, unless running it again could repeat an effect', async () => {
    const run = await agent.start(
      script(
        {
          calls: [
            { name: 'ask', input: {} },
            { name: 'pay_and_ask', input: {} },
          ],
        },
        report,
      ),
    );
    const answers = ['tea', 'cake'];
    for await (const event of run.events())
      if (event.type === 'question') await run.answer(event.id, { selected: [], text: answers.shift() });
    expect((await run.result()).answer).toMatch(/^tea and cake\|A tool that asks runs again/);
    expect(cluster.notes('pay_and_ask', run.id)).toHaveLength(1);
  });

  test.concurrent('an answer is checked against its schema, corrected, and parsed', async () => {
    const output = z.object({ total: z.number().transform((total) => total * 2) });
    const run = await agent.start(script({ text: '{"total":"x"}' }, { text: '{"total":2}' }), { output });
    expect(await run.result()).toMatchObject({ output: { total: 4 }, iterations: 2 });
  });

  test.concurrent("a provider's failure fails the run with its code, but only the call of a subagent", async () => {
    const failing = script({ fail: 'authentication' });
    const run = await agent.start(failing);
    const error = { name: 'TernoError', code: 'authentication', message: 'The provider said no.' };
    await expect(run.result()).rejects.toMatchObject(error);
    await expect(collect(run.events())).rejects.toMatchObject(error);
    const parent = await agent.start(script(spawn(failing), report));
    expect((await parent.result()).answer).toMatch(/The subagent failed.*The provider said no/);
  });

  test.concurrent('bad input is refused with its cause', async () => {
    const done = await agent.start(script({ text: 'Hi' }), { id: 'once' });
    await done.result();
    const refusals = [
      ['conflict', agent.start('Hi', { id: 'once' })],
      ['invalid_input', agent.start(' ')],
      ['invalid_input', agent.start('x'.repeat(2 ** 21))],
      ['invalid_input', agent.start('Hi', { id: 'a/1' })],
      ['invalid_input', agent.start('Hi', { state: { version: 1 } })],
      ['not_found', agent.get('nobody').result()],
      ['not_found', collect(agent.get('nobody').events())],
      ['not_found', agent.get('nobody').approve('a', { decision: 'allow' })],
      ['not_found', agent.start('Hi', { after: 'nobody' }).then((run) => run.result())],
      ['aborted', collect(done.events({ signal: AbortSignal.abort() }))],
      ['configuration', connect({ queue: 'runs' })],
      [
        'configuration',
        startWorker({
          agent: testAgent(silent),
          taskQueue: 'runs',
          connection: cluster.connection,
          pinnedTools: ['dsik'],
        }),
      ],
      [
        'unsupported_version',
        cluster.client.workflow
          .start('ternoRun', { workflowId: 'newer', taskQueue: 'runs', args: [{ version: 2 }] })
          .then(() => agent.get('newer').result()),
      ],
    ];
    const outcomes = await Promise.allSettled(refusals.map(([, attempt]) => attempt));
    expect(outcomes.map(({ reason }) => reason?.code)).toEqual(refusals.map(([code]) => code));
  });

  test.concurrent('a server that is not there is named', async () => {
    const connection = { address: `127.0.0.1:${await freePort()}`, connectTimeout: 500 };
    await expect(connect({ taskQueue: 'runs', connection })).rejects.toThrow(
      `Can't reach Temporal at ${connection.address}`,
    );
  });

  test.concurrent('subagents that run at once share the budget, and the conversation is saved at the end', async () => {
    const store = fileStore({ dir: scratch() });
    await using _worker = await inProcess(
      'budget',
      testAgent(silent, { maxIterations: 7, plugins: [saveConversations({ store })] }),
    );
    const limited = await cluster.agent('budget');
    const endless = script({ ...call('look'), times: 50 });
    const run = await limited.start(script(spawn(endless, endless), report));
    expect(await run.result()).toMatchObject({ stopReason: 'limit', usage: { outputTokens: 7 } });
    await (await limited.start(script({ text: 'More' }), { after: run.id })).result();
    expect((await store.load(run.id)).messages).toHaveLength(5);
  });

  test.concurrent('the built-in tools that use files go to the queue of one worker, and compaction and a tuner work', async () => {
    const workdir = scratch({ 'big.txt': 'some words\n'.repeat(1500) });
    const read = { calls: [{ name: 'read_file', input: { path: 'big.txt' } }] };
    const llm = scriptedModel([], {
      contextWindow: 6000,
      fallback: ({ tools }) => (tools.length > 0 && llm.requests.length < 4 ? read : 'Done'),
    });
    await using local = new Agent({ llm, plugins: [codingTools({ workdir, tools: ['read_file'] })] });
    const slots = { type: 'fixed-size', numSlots: 10 };
    const kinds = ['workflow', 'activity', 'localActivity', 'nexus'];
    const tuner = Object.fromEntries(kinds.map((kind) => [`${kind}TaskSlotSupplier`, slots]));
    await using _worker = await inProcess('files', local, { tuner });
    const run = await (await cluster.agent('files')).start('Read it');
    expect((await collect(run.events())).map(({ type }) => type)).toContain('compaction');
    expect((await run.result()).answer).toBe('Done');
    const [{ history }] = await historiesOf(cluster.client, run.id);
    const scheduled = history.events.flatMap((event) => event.activityTaskScheduledEventAttributes ?? []);
    expect(scheduled.find(({ activityType }) => activityType.name === 'terno.callTool').taskQueue.name).toMatch(
      /^files@/,
    );
  });

  test.for([
    ['first', 'model'],
    ['by hand', 'by hand'],
  ])('an approved overwrite that meets %j leaves %j', async ([content, after]) => {
    const workdir = scratch({ f: 'first' });
    const write = { calls: [{ name: 'write_file', input: { path: 'f', content: 'model', overwrite: true } }] };
    await using local = new Agent({
      llm: scriptedModel([write, 'Done']),
      plugins: [codingTools({ workdir })],
      hooks: { preToolUse: () => ({ decision: 'pause' }) },
    });
    const queue = `overwrite-${after.length}`;
    await using _worker = await inProcess(queue, local);
    const run = await (await cluster.agent(queue)).start('Replace it');
    const { id } = await firstOf(run, 'approval_request');
    writeFileSync(join(workdir, 'f'), content);
    await run.approve(id, { decision: 'allow' });
    await run.result();
    expect(readFileSync(join(workdir, 'f'), 'utf8')).toBe(after);
  });

  test("users of one worker keep their own tasks, in subagents too, and can't take each other's conversation", async () => {
    const create = { name: 'task_create', input: { subject: 'of ada' } };
    const list = { name: 'task_list', input: {} };
    const echo = ({ messages }) => textOf(messages.at(-1).content[0]);
    const delegate = { name: 'spawn_agent', input: { prompt: 'Help.', task: 'Plan' } };
    const steps = [{ calls: [delegate] }, { calls: [create] }, 'Planned.', 'Done.'];
    const store = fileStore({ dir: scratch() });
    await using local = new Agent({
      llm: scriptedModel([...steps, { calls: [list] }, echo, { calls: [list] }, echo]),
      plugins: [codingTools({ workdir: scratch() }), saveConversations({ store })],
    });
    await using _worker = await inProcess('users', local);
    const client = await cluster.agent('users');
    const first = await client.start('Plan', { user: 'ada' });
    expect(new Set((await collect(first.events())).map(({ user }) => user))).toEqual(new Set(['ada']));
    const answerOf = async (options) => (await (await client.start('List', options)).result()).answer;
    expect(await answerOf({ user: 'bob' })).toBe('No tasks.');
    await expect(answerOf({ user: 'bob', after: first.id })).rejects.toMatchObject({ code: 'forbidden' });
    expect(await answerOf({ after: first.id })).toContain('of ada');
    expect(await store.list({ user: 'ada' })).toMatchObject([{ id: first.id }]);
  });

  test('a named subagent, a context, an edited approval and beforeFinish work as in process', async () => {
    const refund = defineTool({
      name: 'refund',
      description: 'Pays back',
      input: z.object({ amount: z.int() }),
      needsApproval: true,
      execute: ({ amount }, { context }) => `${context.tenant} paid ${amount}`,
    });
    const echo = ({ messages }) => messages.at(-1).content.map(textOf).join().split('\n').at(-1);
    const llm = scriptedModel([{ calls: [{ name: 'refund', input: { amount: 5 } }] }, echo]);
    await using local = new Agent({
      llm: scriptedModel([{ calls: [{ name: 'billing', input: { task: 'Refund it' } }] }, echo, 'Sorry about that.']),
      subagents: [{ name: 'billing', description: 'Money', instructions: 'Pay.', llm, tools: [refund] }],
      hooks: {
        beforeFinish: ({ answer }) =>
          answer === 'acme paid 3' ? { decision: 'retry', reason: 'Apologise.' } : undefined,
      },
    });
    await using _worker = await inProcess('billing', local);
    const run = await (await cluster.agent('billing')).start('Refund', { context: { tenant: 'acme' } });
    await run.approve((await firstOf(run, 'approval_request')).id, { decision: 'allow', input: { amount: 3 } });
    expect((await run.result()).answer).toBe('Sorry about that.');
  });
});
