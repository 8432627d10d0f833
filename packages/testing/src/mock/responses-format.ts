import { randomUUID } from 'node:crypto';
import type { Usage } from '@terno/protocol';
import { type CompleteReply, piecesOf, type Reply } from '../script.js';
import { openaiFailure, serverError } from './openai-failures.js';
import { encryptReasoning, followerId, readResponsesRequest } from './responses-request.js';
import { argumentPieces, type Frames, namedFrame, type WireFormat } from './wire-format.js';

export const responsesFormat: WireFormat = {
  name: 'responses',
  read(body) {
    const { model, request, encrypts } = readResponsesRequest(body);
    return { model, request, frames: (reply, usage) => framesOf(reply, usage, model, encrypts) };
  },
  failure: openaiFailure,
  errorFrame: namedFrame('error', { sequence_number: 0, error: serverError }),
};

interface StreamedItem {
  /** The finished item, and the fields that are still empty when it is announced. */
  item: { id: string } & Record<string, unknown>;
  empty: object;
  opening?: [type: string, fields: object];
  deltaType: string;
  pieces: string[];
}

function framesOf(reply: CompleteReply<Reply>, usage: Usage, model: string, encrypts: boolean): Frames {
  const response = { id: `resp_${randomUUID()}`, object: 'response', created_at: 0, model };
  const items = itemsOf(reply, (id) => (encrypts ? encryptReasoning(model, id) : undefined));
  const content = [namedFrame('response.created', { response: { ...response, status: 'in_progress', output: [] } })];
  for (const [index, { item, empty, opening, deltaType, pieces }] of items.entries()) {
    const place = { item_id: item.id, output_index: index, content_index: 0, summary_index: 0 };
    content.push(namedFrame('response.output_item.added', { output_index: index, item: { ...item, ...empty } }));
    if (opening) content.push(namedFrame(opening[0], { ...place, ...opening[1] }));
    for (const delta of pieces) content.push(namedFrame(deltaType, { ...place, delta }));
    content.push(namedFrame('response.output_item.done', { output_index: index, item }));
  }
  const status = reply.finishReason === 'length' ? 'incomplete' : 'completed';
  const inputTokens = usage.inputTokens + usage.cacheReadTokens + usage.cacheWriteTokens;
  const ending = namedFrame(`response.${status}`, {
    response: {
      ...response,
      status,
      incomplete_details: status === 'incomplete' ? { reason: 'max_output_tokens' } : null,
      output: items.map(({ item }) => item),
      usage: {
        input_tokens: inputTokens,
        input_tokens_details: { cached_tokens: usage.cacheReadTokens, cache_write_tokens: usage.cacheWriteTokens },
        output_tokens: usage.outputTokens,
        output_tokens_details: { reasoning_tokens: usage.reasoningTokens },
        total_tokens: inputTokens + usage.outputTokens,
      },
    },
  });
  return { content, ending: [ending] };
}

function itemsOf(reply: CompleteReply<Reply>, encrypt: (id: string) => string | undefined): StreamedItem[] {
  const items: StreamedItem[] = [];
  const nextId = (kind: string): string => {
    const last = items.at(-1)?.item;
    return last?.type === 'reasoning' ? followerId(kind, last.id) : `${kind}_${randomUUID()}`;
  };
  if (reply.reasoning !== undefined) {
    const id = nextId('rs');
    const summary = reply.reasoning ? [{ type: 'summary_text', text: reply.reasoning }] : [];
    items.push({
      item: { type: 'reasoning', id, summary, encrypted_content: encrypt(id) },
      empty: { summary: [], encrypted_content: undefined },
      opening: ['response.reasoning_summary_part.added', { part: { type: 'summary_text', text: '' } }],
      deltaType: 'response.reasoning_summary_text.delta',
      pieces: piecesOf(reply.reasoning),
    });
  }
  const refused = reply.finishReason === 'refusal';
  if (reply.text !== undefined || refused) {
    const part = (text = ''): object =>
      refused ? { type: 'refusal', refusal: text } : { type: 'output_text', text, annotations: [] };
    const phase = reply.calls.length > 0 ? 'commentary' : 'final_answer';
    items.push({
      item: {
        type: 'message',
        id: nextId('msg'),
        role: 'assistant',
        status: 'completed',
        phase,
        content: [part(reply.text)],
      },
      empty: { content: [], status: 'in_progress' },
      opening: ['response.content_part.added', { part: part() }],
      deltaType: refused ? 'response.refusal.delta' : 'response.output_text.delta',
      pieces: piecesOf(reply.text),
    });
  }
  for (const { id, name, argumentText } of reply.calls) {
    items.push({
      item: {
        type: 'function_call',
        id: nextId('fc'),
        status: 'completed',
        call_id: id,
        name,
        arguments: argumentText,
      },
      empty: { arguments: '', status: 'in_progress' },
      deltaType: 'response.function_call_arguments.delta',
      pieces: argumentPieces(argumentText),
    });
  }
  return items;
}
