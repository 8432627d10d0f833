import { context, SpanKind, SpanStatusCode } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { BasicTracerProvider, InMemorySpanExporter, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-base';
import { Agent, defineTool, TernoError } from '@terno/core';
import { tracing } from '@terno/otel';
import { scriptedModel } from '@terno/testing';
import { expect, onTestFinished, test } from 'vitest';

const call = (name, input = {}) => ({ calls: [{ name, input }] });

function traced(steps, { execute = () => 'found', hooks, ...options } = {}) {
  const exporter = new InMemorySpanExporter();
  const tracerProvider = new BasicTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] });
  const agent = new Agent({
    llm: scriptedModel(steps, { provider: 'acme', model: 'small' }),
    instructions: 'secret instructions',
    tools: [defineTool({ name: 'look', description: 'Looks', input: { type: 'object' }, execute })],
    hooks,
    plugins: [tracing({ tracerProvider, ...options })],
  });
  const spans = (prefix = '') => exporter.getFinishedSpans().filter(({ name }) => name.startsWith(prefix));
  const parentOf = (span) => spans().find((each) => each.spanContext().spanId === span.parentSpanContext?.spanId);
  const pathOf = (span) => (parentOf(span) ? `${pathOf(parentOf(span))} > ${span.name}` : span.name);
  return { agent, spans, parentOf, paths: () => spans().map(pathOf), tracer: tracerProvider.getTracer('test') };
}

test('runs, model calls, tools and subagents nest, with no context manager', async () => {
  const { agent, paths } = traced(
    [call('spawn_agent', { prompt: 'Help', task: 'Look' }), call('look'), 'Seen', 'Done'],
    { name: 'clerk' },
  );
  await agent.run('Go');
  expect(paths()).toEqual([
    'invoke_agent clerk > chat small',
    'invoke_agent clerk > invoke_agent subagent > chat small',
    'invoke_agent clerk > invoke_agent subagent > execute_tool look',
    'invoke_agent clerk > invoke_agent subagent > chat small',
    'invoke_agent clerk > invoke_agent subagent',
    'invoke_agent clerk > chat small',
    'invoke_agent clerk',
  ]);
});

test("a run joins the caller's trace, and a tool's own spans join the tool's", async () => {
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());
  onTestFinished(() => context.disable());
  const { agent, paths, tracer } = traced([call('look'), 'Done'], { execute: () => tracer.startSpan('query').end() });
  await tracer.startActiveSpan('request', (span) => agent.run('Go').finally(() => span.end()));
  expect(paths()).toContain('request > invoke_agent terno > execute_tool look > query');
});

test('runs at once keep their own spans and models', async () => {
  const { agent, spans, parentOf } = traced(['One']);
  await Promise.all([
    agent.run('Go'),
    agent.conversation({ llm: scriptedModel(['Two'], { model: 'large' }) }).run('Go'),
  ]);
  expect(
    spans('chat')
      .map((span) => [span.name, parentOf(span).attributes['gen_ai.request.model']])
      .sort(),
  ).toEqual([
    ['chat large', 'large'],
    ['chat small', 'small'],
  ]);
});

test('each attempt is a span, and input tokens include cached ones', async () => {
  const usage = { inputTokens: 10, cacheReadTokens: 200, cacheWriteTokens: 3000, outputTokens: 7 };
  const error = new TernoError('rate_limited', 'Slow down', { retryable: true, retryAfterMs: 1 });
  const { agent, spans } = traced([{ error }, { text: 'Done', usage }]);
  const { state } = await agent.run('Go');
  const tokens = {
    'gen_ai.conversation.id': state.id,
    'gen_ai.provider.name': 'acme',
    'gen_ai.usage.input_tokens': 3210,
    'gen_ai.usage.cache_read.input_tokens': 200,
    'gen_ai.usage.cache_write.input_tokens': 3000,
    'gen_ai.usage.output_tokens': 7,
  };
  expect(spans()).toMatchObject([
    { status: { code: SpanStatusCode.ERROR }, attributes: { 'error.type': 'rate_limited', 'terno.attempt': 1 } },
    {
      kind: SpanKind.CLIENT,
      attributes: {
        ...tokens,
        'gen_ai.operation.name': 'chat',
        'gen_ai.request.stream': true,
        'gen_ai.response.finish_reasons': ['stop'],
      },
    },
    { status: { code: SpanStatusCode.UNSET }, attributes: { ...tokens, 'terno.stop_reason': 'done' } },
  ]);
});

test('no content is recorded unless asked, not even from errors', async () => {
  const execute = () => Promise.reject(new Error('secret failure'));
  const hooks = {
    preToolUse: ({ call }) => (call.input.deny ? { decision: 'deny', reason: 'secret reason' } : undefined),
  };
  const steps = [
    { ...call('look', { at: 'secret argument' }), text: 'secret text', reasoning: 'secret thought' },
    call('look', { deny: true }),
    ...Array(2).fill({ error: new TernoError('invalid_request', 'secret echo') }),
  ];
  const { agent, spans } = traced(steps, { execute, hooks });
  await expect(agent.run('secret task')).rejects.toThrow('secret echo');
  expect(spans('execute_tool')).toMatchObject([{ attributes: { 'error.type': 'tool_error' } }]);
  expect(spans('invoke_agent')).toMatchObject([
    { attributes: { 'error.type': 'invalid_request' }, events: [{ attributes: { 'terno.decision': 'reject' } }] },
  ]);
  expect(
    JSON.stringify(spans().map(({ name, attributes, status, events }) => [name, attributes, status, events])),
  ).not.toContain('secret');
});

test('content, when asked for, is masked by the hooks, bounded, and without media', async () => {
  const hooks = { postToolUse: () => ({ content: 'masked '.repeat(10_000) }) };
  const { agent, spans } = traced([call('look', { at: 'door' }), 'Done'], { captureContent: true, hooks });
  await agent.run([
    { type: 'text', text: 'Go' },
    { type: 'image', mediaType: 'image/png', data: 'AAAA' },
  ]);
  const { attributes } = spans('chat')[1];
  const [task, reply, result] = JSON.parse(attributes['gen_ai.input.messages']);
  expect(task).toEqual({ role: 'user', parts: [{ type: 'text', content: 'Go' }, { type: 'image' }] });
  expect(reply.parts).toMatchObject([{ type: 'tool_call', arguments: { at: 'door' } }]);
  expect(result.parts[0].response[0].content).toMatch(/^masked .*characters left out/s);
  expect(JSON.parse(attributes['gen_ai.output.messages'])).toEqual([
    { role: 'assistant', parts: [{ type: 'text', content: 'Done' }], finish_reason: 'stop' },
  ]);
  expect(spans('execute_tool')[0].attributes['gen_ai.tool.call.result']).toMatch(/^masked /);
});

test('with no provider a run works, and bad options are refused', async () => {
  expect((await new Agent({ llm: scriptedModel(['Done']), plugins: [tracing()] }).run('Go')).answer).toBe('Done');
  expect(() => tracing({ captureContent: 'false' })).toThrow(/true or false/);
  expect(() => tracing({ tracerProvider: {} })).toThrow(/TracerProvider/);
});
