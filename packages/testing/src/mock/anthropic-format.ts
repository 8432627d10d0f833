import { randomUUID } from 'node:crypto';
import type { Usage } from '@terno/protocol';
import { type CompleteReply, piecesOf, type Reply } from '../script.js';
import { readAnthropicRequest, type Signer } from './anthropic-request.js';
import {
  argumentPieces,
  type Failure,
  type FailureKind,
  type Frames,
  namedFrame,
  type WireFormat,
} from './wire-format.js';

const stopReasons: Record<string, string> = {
  stop: 'end_turn',
  tool_calls: 'tool_use',
  length: 'max_tokens',
  continue: 'pause_turn',
};

export const anthropicFormat: WireFormat = {
  name: 'anthropic',
  read(body, context) {
    const { model, request, sign } = readAnthropicRequest(body, context);
    return { model, request, frames: (reply, usage) => framesOf(reply, usage, model, sign) };
  },
  failure,
  errorFrame: namedFrame('error', { error: { type: 'overloaded_error', message: 'Overloaded' } }),
};

function failure(kind: FailureKind, detail: string): Failure {
  const failures: Record<FailureKind, [number, string, string]> = {
    invalid_request: [400, 'invalid_request_error', detail],
    authentication: [401, 'authentication_error', 'invalid API key'],
    unknown_model: [404, 'not_found_error', `model: ${detail}`],
    rate_limit: [429, 'rate_limit_error', 'This request would exceed your rate limit of input tokens per minute.'],
    overloaded: [529, 'overloaded_error', 'Overloaded'],
    quota: [400, 'invalid_request_error', 'Your credit balance is too low to access the Anthropic API.'],
    context_overflow: [400, 'invalid_request_error', `prompt is too long: ${detail}`],
  };
  const [status, type, message] = failures[kind];
  return { status, body: { type: 'error', error: { type, message } } };
}

function framesOf(reply: CompleteReply<Reply>, usage: Usage, model: string, sign: Signer): Frames {
  const input = {
    input_tokens: usage.inputTokens,
    cache_read_input_tokens: usage.cacheReadTokens,
    cache_creation_input_tokens: usage.cacheWriteTokens,
  };
  const message = {
    id: `msg_${randomUUID()}`,
    type: 'message',
    role: 'assistant',
    model,
    content: [],
    stop_reason: null,
  };
  const content = [
    namedFrame('message_start', { message: { ...message, usage: { ...input, output_tokens: 1 } } }),
    namedFrame('ping'),
  ];
  let index = 0;
  const addBlock = (block: object, deltas: object[]): void => {
    content.push(namedFrame('content_block_start', { index, content_block: block }));
    for (const delta of deltas) content.push(namedFrame('content_block_delta', { index, delta }));
    content.push(namedFrame('content_block_stop', { index: index++ }));
  };

  if (reply.reasoning !== undefined) {
    addBlock({ type: 'thinking', thinking: '', signature: '' }, [
      ...piecesOf(reply.reasoning).map((thinking) => ({ type: 'thinking_delta', thinking })),
      { type: 'signature_delta', signature: sign(reply.reasoning) },
    ]);
  }
  if (reply.text !== undefined) {
    addBlock(
      { type: 'text', text: '' },
      piecesOf(reply.text).map((text) => ({ type: 'text_delta', text })),
    );
  }
  for (const { id, name, argumentText } of reply.calls) {
    const deltas = argumentPieces(argumentText).map((piece) => ({ type: 'input_json_delta', partial_json: piece }));
    addBlock({ type: 'tool_use', id, name, input: {} }, deltas);
  }
  const ending = namedFrame('message_delta', {
    delta: { stop_reason: stopReasons[reply.finishReason] ?? reply.finishReason, stop_sequence: null },
    usage: {
      ...input,
      output_tokens: usage.outputTokens,
      output_tokens_details: { thinking_tokens: usage.reasoningTokens },
    },
  });
  return { content, ending: [ending, namedFrame('message_stop')] };
}
