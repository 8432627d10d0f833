import {
  type Attributes,
  type Context,
  context,
  type Span,
  SpanKind,
  SpanStatusCode,
  type Tracer,
  trace,
} from '@opentelemetry/api';
import { messageOf } from '@terno/internal/text';
import { type Executor, type ModelIdentity, TernoError, textOf } from '@terno/protocol';
import { clip, clippedJson, messagesJson, modelAttributes, runAttributes, usageAttributes } from './attributes.js';

export interface Settings {
  tracer: Tracer;
  name: string;
  captureContent: boolean;
  /** Until the executor has said which one it uses. */
  model: ModelIdentity;
}

interface Operation {
  name: 'invoke_agent' | 'chat' | 'execute_tool';
  target: string;
  /** The run whose span is the parent. */
  within: string | undefined;
  attributes: Attributes;
}

export function traceExecutor(next: Executor, settings: Settings): Executor {
  const { tracer, captureContent } = settings;
  let { model } = settings;
  /** By run id, so that spans nest even where no context manager is registered. */
  const runs = new Map<string | undefined, Context>();

  const addContent = (span: Span, attributes: () => Attributes): void => {
    if (captureContent && span.isRecording()) span.setAttributes(attributes());
  };
  const fail = (span: Span, type: string, message: string): void => {
    span
      .setAttribute('error.type', type)
      .setStatus({ code: SpanStatusCode.ERROR, message: captureContent ? clip(message) : undefined });
  };
  async function inSpan<Value>(
    { name, target, within, attributes }: Operation,
    work: (span: Span, inside: Context) => Promise<Value>,
  ): Promise<Value> {
    const parent = runs.get(within) ?? context.active();
    const kind = name === 'chat' ? SpanKind.CLIENT : SpanKind.INTERNAL;
    const span = tracer.startSpan(
      `${name} ${target}`,
      { kind, attributes: { 'gen_ai.operation.name': name, ...attributes } },
      parent,
    );
    const inside = trace.setSpan(parent, span);
    try {
      return await context.with(inside, () => work(span, inside));
    } catch (error) {
      fail(span, error instanceof TernoError ? error.code : '_OTHER', messageOf(error));
      throw error;
    } finally {
      span.end();
    }
  }

  return {
    ...next,
    run(request, host) {
      const { runId, agent, input, state } = request;
      const name = agent.replace(/^main/, () => settings.name);
      const attributes = {
        ...runAttributes({ ...request, conversationId: state.id }),
        ...modelAttributes(model),
        'gen_ai.agent.name': name,
      };
      const within = agent.includes('/') ? runId.slice(0, runId.lastIndexOf('/')) : undefined;
      // Subagents are numbered, and a span's name must come from a small set.
      return inSpan(
        { name: 'invoke_agent', target: within ? 'subagent' : name, within, attributes },
        async (span, inside) => {
          if (input) addContent(span, () => ({ 'gen_ai.input.messages': messagesJson([input]) }));
          runs.set(runId, inside);
          const result = await next.run(request, host).finally(() => runs.delete(runId));
          const { usage, stopReason, iterations, answer } = result;
          span.setAttributes({
            ...usageAttributes(usage),
            'terno.stop_reason': stopReason,
            'terno.iterations': iterations,
          });
          addContent(span, () => ({
            'gen_ai.output.messages': messagesJson(
              [{ role: 'assistant', content: [{ type: 'text', text: answer }] }],
              stopReason,
            ),
          }));
          return result;
        },
      );
    },

    async describe(instructions, scope) {
      const description = await next.describe(instructions, scope);
      model = description.prefix;
      const run = runs.get(scope.runId);
      if (run) trace.getSpan(run)?.setAttributes(modelAttributes(model));
      return description;
    },

    callModel(call, scope) {
      const { request, attempt, purpose } = call;
      const attributes = {
        ...runAttributes(scope),
        ...modelAttributes(model),
        'gen_ai.request.stream': true,
        'terno.attempt': attempt,
        'terno.purpose': purpose,
      };
      return inSpan({ name: 'chat', target: model.model, within: scope.runId, attributes }, async (span) => {
        addContent(span, () => ({
          'gen_ai.system_instructions': clippedJson([{ type: 'text', content: request.system }]),
          'gen_ai.input.messages': messagesJson(request.messages),
        }));
        const outcome = await next.callModel(call, scope);
        const { usage, finishReason, content } = outcome.response;
        span.setAttributes({
          ...usageAttributes(usage),
          'gen_ai.response.finish_reasons': [finishReason],
          'gen_ai.response.model': outcome.model?.model,
        });
        addContent(span, () => ({
          'gen_ai.output.messages': messagesJson([{ role: 'assistant', content }], finishReason),
        }));
        return outcome;
      });
    },

    async reviewCall(call, approval, scope) {
      const review = await next.reviewCall(call, approval, scope);
      const run = runs.get(scope.runId);
      if (run && review.decision !== 'allow') {
        trace.getSpan(run)?.addEvent('terno.tool.held', {
          'gen_ai.tool.name': call.name,
          'gen_ai.tool.call.id': call.id,
          'terno.decision': review.decision,
        });
      }
      return review;
    },

    callTool(call, scope) {
      const attributes = {
        ...runAttributes(scope),
        'gen_ai.tool.name': call.name,
        'gen_ai.tool.call.id': call.id,
        'gen_ai.tool.type': 'function',
      };
      return inSpan({ name: 'execute_tool', target: call.name, within: scope.runId, attributes }, async (span) => {
        addContent(span, () => ({ 'gen_ai.tool.call.arguments': clippedJson(call.input) }));
        const result = await next.callTool(call, scope);
        addContent(span, () => ({ 'gen_ai.tool.call.result': clip(textOf(result)) }));
        if (result.isError) fail(span, 'tool_error', textOf(result));
        return result;
      });
    },
  };
}
