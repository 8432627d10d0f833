import { abortable, throwIfAborted } from '@terno/internal/abort';
import { emptyUsage } from '@terno/internal/model/usage';
import { parseToolCall } from '@terno/llm-kit';
import {
  type AssistantPart,
  type LLMClient,
  type LLMEvent,
  type LLMRequest,
  type LLMResponse,
  TernoError,
} from '@terno/protocol';
import { findRequestProblem } from './request-rules.js';
import { type CompleteReply, piecesOf, type Reply, Script, type Step } from './script.js';

export interface ScriptedReply extends Reply {
  /** Thrown in place of the finish, after any reasoning and text have streamed. */
  error?: Error;
}

export type ScriptedStep = Step<ScriptedReply>;

export interface ScriptedModelOptions {
  /** Default: `scripted`. */
  provider?: string;
  /** Default: `scripted`. */
  model?: string;
  /** Default: 200,000. */
  contextWindow?: number;
  maxOutputTokens?: number;
  /** Answers every request after the last step. */
  fallback?: ScriptedStep;
}

export interface ScriptedModel extends LLMClient {
  /** A copy of each request as it was when it came. */
  readonly requests: readonly LLMRequest[];
  /** Throws unless every step was used, no request came after them, and none was refused. */
  assertDone(): void;
}

/** A model that plays `steps` in order, one a request, and refuses what a real provider would refuse. */
export function scriptedModel(steps: readonly ScriptedStep[], options: ScriptedModelOptions = {}): ScriptedModel {
  const script = new Script(steps, options.fallback);
  const requests: LLMRequest[] = [];
  let refusal: TernoError | undefined;

  async function* stream(
    request: LLMRequest,
    { signal = new AbortController().signal }: { signal?: AbortSignal } = {},
  ): AsyncGenerator<LLMEvent> {
    throwIfAborted(signal);
    const snapshot: LLMRequest = JSON.parse(JSON.stringify(request));
    requests.push(snapshot);
    const problem = findRequestProblem(snapshot);
    if (problem) {
      refusal = new TernoError('invalid_request', `A real provider would refuse this request: ${problem}.`);
      throw refusal;
    }
    const reply = await abortable(script.next(snapshot, signal), signal);
    for (const [type, whole] of [
      ['reasoning_delta', reply.reasoning],
      ['text_delta', reply.text],
    ] as const) {
      for (const text of piecesOf(whole)) {
        yield { type, text };
        throwIfAborted(signal);
      }
    }
    if (reply.error) throw reply.error;
    yield { type: 'finish', response: responseOf(reply) };
  }

  return {
    provider: options.provider ?? 'scripted',
    model: options.model ?? 'scripted',
    limits: { contextWindow: options.contextWindow ?? 200_000, maxOutputTokens: options.maxOutputTokens },
    requests,
    stream,
    assertDone(): void {
      if (refusal) throw refusal;
      script.assertDone();
    },
  };
}

function responseOf({ reasoning, text, calls, finishReason, usage }: CompleteReply<Reply>): LLMResponse {
  const content: AssistantPart[] = [];
  if (reasoning) content.push({ type: 'reasoning', text: reasoning });
  if (text) content.push({ type: 'text', text });
  for (const call of calls) {
    content.push(parseToolCall({ ...call, truncated: finishReason === 'length' && call === calls.at(-1) }));
  }
  return { content, finishReason, usage: { ...emptyUsage(), ...usage } };
}
