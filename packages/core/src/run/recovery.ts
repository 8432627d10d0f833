import { totalTokens } from '@terno/internal/model/usage';
import { type ContentPart, type LLMResponse, type Message, type RunProgress, TernoError } from '@terno/protocol';
import { compact } from '../compaction/compact.js';
import { type Attempts, announceRetry, callWithRetries, type Reply } from '../session/retry.js';
import type { Session } from '../session/session.js';
import { beginEpoch, withoutReasoning } from '../transcript/state.js';

const MAX_OVERFLOWS = 4;
/** Servers stop a few tokens short of their window. */
const WINDOW_MARGIN = 16;

/** Gets a reply, changing the transcript where that is what stands in the way. */
export async function requestReply(session: Session, run: RunProgress): Promise<Reply> {
  const attempts = { made: 0 };
  try {
    return await requestWithinWindow(session, run, attempts);
  } catch (error) {
    if (!(error instanceof TernoError) || error.code !== 'invalid_request') throw error;
    return requestPlainly(session, run, attempts, error);
  }
}

/** Whether it was the context window, and not the limit on output, that cut this reply off. */
export function filledWindow({ contextWindow }: Session, response: LLMResponse): boolean {
  if (response.finishReason !== 'length') return false;
  return response.filledWindow ?? totalTokens(response.usage) >= contextWindow - WINDOW_MARGIN;
}

async function requestWithinWindow(
  session: Session,
  { outputSchema }: RunProgress,
  attempts: Attempts,
): Promise<Reply> {
  const { system, tools } = session.agent.prefix;
  for (let overflows = 0; ; overflows++) {
    const request = { system, tools, messages: session.state.messages.slice(), ...(outputSchema && { outputSchema }) };
    const outcome = await callWithRetries(session, 'turn', request, attempts).catch((error: unknown) => {
      if (error instanceof TernoError && error.code === 'context_overflow') return error;
      throw error;
    });
    const failed = outcome instanceof TernoError;
    if (!failed && !filledWindow(session, outcome.response)) return outcome;

    const mayRetry = overflows < MAX_OVERFLOWS;
    const compacted = mayRetry && (await compact(session, 'overflow'));
    if (!failed && !compacted) return outcome;
    // With nothing to compact it is still tried once more: a server's slots may share a window, and a gateway's routes differ.
    if (failed && !compacted && overflows > 0) {
      throw new TernoError(
        'context_overflow',
        `The request doesn't fit the model's context, even when compacted. Shorten the input, give fewer tools, or use a larger window. (${outcome.message})`,
        { cause: outcome },
      );
    }
    const cause = failed
      ? outcome
      : { code: 'context_overflow', message: "The reply filled the model's context window." };
    announceRetry(session, attempts, cause);
  }
}

/**
 * Reasoning that another account signed, or an image that the server can't decode, would be refused at every later
 * turn. So the request goes once more without either, and the transcript stays so only if that helps.
 */
async function requestPlainly(
  session: Session,
  run: RunProgress,
  attempts: Attempts,
  refusal: TernoError,
): Promise<Reply> {
  const { state, scope } = session;
  const { messages } = state;
  const { task } = run;
  const parts = messages.flatMap<Message['content'][number]>(({ content }) =>
    content.flatMap<Message['content'][number]>((part) => (part.type === 'tool_result' ? part.content : [part])),
  );
  const lost = [
    ...(parts.some(({ type }) => type === 'reasoning' || type === 'opaque') ? ["the model's earlier reasoning"] : []),
    ...(parts.some(({ type }) => type === 'image' || type === 'document') ? ['its images and PDFs'] : []),
  ];
  if (lost.length === 0) throw refusal;

  beginEpoch(state, withoutReasoning(messages).map(withoutMedia));
  run.task = withoutReasoning(messages.slice(0, task)).length;
  announceRetry(session, attempts, refusal);
  try {
    const reply = await requestWithinWindow(session, run, attempts);
    scope.notice(
      `The conversation was refused, so it goes on without ${lost.join(' and ')}. (${refusal.message})`,
      'warning',
    );
    return reply;
  } catch (error) {
    beginEpoch(state, messages);
    run.task = task;
    throw error instanceof TernoError && error.code === 'invalid_request' ? refusal : error;
  }
}

function withoutMedia(message: Message): Message {
  const describe = (part: ContentPart): ContentPart =>
    part.type === 'text'
      ? part
      : { type: 'text', text: `[${part.type} left out: the server refused the request with it]`, source: 'recovery' };
  if (message.role === 'assistant') return message;
  if (message.role === 'user') return { ...message, content: message.content.map(describe) };
  return {
    ...message,
    content: message.content.map((result) => ({ ...result, content: result.content.map(describe) })),
  };
}
