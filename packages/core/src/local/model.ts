import { abortable, onAbort } from '@terno/internal/abort';
import { MAX_JSON_DEPTH, nestsTooDeep } from '@terno/internal/formats/json-depth';
import { emptyUsage } from '@terno/internal/model/usage';
import { messageOf } from '@terno/internal/text';
import {
  type AssistantPart,
  type ExecutionScope,
  type LLMClient,
  type LLMResponse,
  type ModelCall,
  TernoError,
} from '@terno/protocol';
import type { Meter } from './meter.js';

const MAX_TIMER_MS = 2 ** 31 - 1;
/** As in prose, so that a reply is not cut before its limit. */
const REPLY_CHARACTERS_PER_TOKEN = 4;

/** One attempt at a request, given up when the stream is silent or runs on for too long, even if the client ignores its signal. */
export async function readReply(
  llm: LLMClient,
  call: ModelCall,
  scope: ExecutionScope,
  meter: Meter,
): Promise<LLMResponse> {
  const { request, attempt, idleTimeoutMs, purpose, maxReplyTokens = Number.POSITIVE_INFINITY } = call;
  const controller = new AbortController();
  const { signal } = controller;
  const release = onAbort(scope.signal, () => controller.abort(scope.signal.reason));

  // One timer that looks at the clock is far cheaper than a new timer for each delta.
  let lastSign = Date.now();
  let stalled = false;
  const watch = (): void => {
    const left = lastSign + idleTimeoutMs - Date.now();
    stalled = left <= 0;
    if (stalled) controller.abort();
    else timer = setTimeout(watch, Math.min(left, MAX_TIMER_MS));
  };
  let timer = setTimeout(watch, Math.min(idleTimeoutMs, MAX_TIMER_MS));

  const read = async (): Promise<LLMResponse> => {
    let text = '';
    for await (const event of llm.stream(request, { signal })) {
      if (signal.aborted) break;
      lastSign = Date.now();
      if (event.type === 'finish') return { ...event.response, content: event.response.content.map(withinDepth) };
      meter.count(event);
      if (event.type === 'notice') scope.notice(event.message, event.level);
      else if (purpose === 'turn' && (event.type === 'text_delta' || event.type === 'reasoning_delta')) {
        scope.emit({ ...event, attempt });
      }
      if (event.type === 'text_delta') text += event.text;
      if (meter.characters > maxReplyTokens * REPLY_CHARACTERS_PER_TOKEN) {
        const usage = meter.spent(request, true)?.usage ?? emptyUsage();
        return { content: [{ type: 'text', text }], finishReason: 'length', usage };
      }
    }
    throw new TernoError('stream_interrupted', `The reply of ${llm.model} ended early.`, { retryable: true });
  };

  try {
    return await abortable(read(), signal);
  } catch (cause) {
    if (stalled) {
      const advice = 'If it reasons for longer in silence, raise idleTimeoutMs (TERNO_LLM_IDLE_TIMEOUT_MS).';
      throw new TernoError('stream_stalled', `${llm.model} sent nothing for ${idleTimeoutMs / 1000} s. ${advice}`, {
        retryable: true,
      });
    }
    throw cause instanceof TernoError
      ? cause
      : new TernoError('provider_error', `${llm.model} failed: ${messageOf(cause)}`, { cause });
  } finally {
    clearTimeout(timer);
    release();
  }
}

/** Arguments that nest too deeply could be neither saved nor sent again, so such a call keeps none of them. */
function withinDepth(part: AssistantPart): AssistantPart {
  if (part.type !== 'tool_call' || !nestsTooDeep(part.input)) return part;
  const invalid = `The arguments were nested over ${MAX_JSON_DEPTH} deep, so the call was not run.`;
  return { type: 'tool_call', id: part.id, name: part.name, input: {}, invalid };
}
