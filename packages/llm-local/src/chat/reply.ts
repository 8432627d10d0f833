import { randomUUID } from 'node:crypto';
import { emptyUsage } from '@terno/internal/model/usage';
import { parseToolCall } from '@terno/llm-kit';
import { type AssistantPart, type LLMRequest, type LLMResponse, TernoError, type ToolCallPart } from '@terno/protocol';
import type { Token } from 'node-llama-cpp';
import type { Engine } from './engine.js';
import { answerGrammar, callGrammar } from './grammar.js';
import { CALL_OPEN, turnsOf } from './prompt.js';

export const MAX_OUTPUT_TOKENS = 2048;
/** With less room than this for the reply, the request counts as too long. */
const MIN_OUTPUT_TOKENS = 64;

interface Writing {
  engine: Engine;
  signal: AbortSignal;
  /** The input, and all that has been written after it. */
  tokens: Token[];
  /** The length at which writing stops. */
  end: number;
}

/** One reply: free text until the model opens a call, and from there only what some tool's schema allows. */
export async function reply(
  engine: Engine,
  request: LLMRequest,
  onText: (text: string) => void,
  signal: AbortSignal,
): Promise<LLMResponse> {
  const tokens = engine.tokenizeTurns(turnsOf(request, engine.trainedOnTools));
  const inputLength = tokens.length;
  if (inputLength + MIN_OUTPUT_TOKENS > engine.contextWindow) {
    throw new TernoError(
      'context_overflow',
      `The request has ${inputLength} tokens, and the local model's window is ${engine.contextWindow}. Shorten it, or give fewer tools.`,
    );
  }
  const end = Math.min(engine.contextWindow - 1, inputLength + (request.maxOutputTokens ?? MAX_OUTPUT_TOKENS));
  const writing = { engine, signal, tokens, end };
  const { text, opensCall, reusedTokens } = await writeText(writing, request, onText);
  const call = opensCall && tokens.length < end ? await writeCall(writing, request, text, inputLength) : undefined;

  const content: AssistantPart[] = text ? [{ type: 'text', text }] : [];
  if (call) content.push(call);
  const complete = call ? 'tool_calls' : 'stop';
  return {
    content,
    finishReason: tokens.length >= end ? 'length' : complete,
    usage: {
      ...emptyUsage(),
      inputTokens: inputLength - reusedTokens,
      cacheReadTokens: reusedTokens,
      outputTokens: tokens.length - inputLength,
    },
  };
}

async function writeText(
  { engine, signal, tokens, end }: Writing,
  { tools, outputSchema }: LLMRequest,
  onText: (text: string) => void,
): Promise<{ text: string; opensCall: boolean; reusedTokens: number }> {
  const mayCall = tools.length > 0;
  const { pieces, reusedTokens } = await engine.generate(
    tokens,
    outputSchema && answerGrammar(outputSchema, mayCall),
    signal,
  );
  let written = '';
  let shown = '';
  let callAt = -1;
  const show = (upTo: number): void => {
    const text = written.slice(0, upTo).trim();
    if (text.length <= shown.length) return;
    onText(text.slice(shown.length));
    shown = text;
  };
  for await (const piece of pieces) {
    tokens.push(piece.token);
    written += piece.text;
    // Inside a JSON answer, the tag is just part of a string.
    if (mayCall && (!outputSchema || written.startsWith('<'))) callAt = written.indexOf(CALL_OPEN);
    if (callAt >= 0 || tokens.length >= end) break;
    const tagAt = written.lastIndexOf('<');
    show(tagAt >= 0 && CALL_OPEN.startsWith(written.slice(tagAt)) ? tagAt : written.length);
  }
  show(callAt >= 0 ? callAt : written.length);
  return { text: shown, opensCall: callAt >= 0, reusedTokens };
}

async function writeCall(
  { engine, signal, tokens, end }: Writing,
  { tools }: LLMRequest,
  lead: string,
  inputLength: number,
): Promise<ToolCallPart | undefined> {
  // The token that finished the tag may have run past it, so the reply so far is spelt again.
  tokens.splice(inputLength, Infinity, ...engine.tokenize(`${lead}${lead && '\n'}${CALL_OPEN}\n`));
  if (tokens.length >= end) return undefined;
  let written = '';
  for await (const piece of (await engine.generate(tokens, callGrammar(tools), signal)).pieces) {
    tokens.push(piece.token);
    written += piece.text;
    if (tokens.length >= end) break;
  }
  const [, name, rest = ''] = /^\{"name": "([^"]+)", "arguments": (.*)$/s.exec(written) ?? [];
  if (name === undefined) return undefined;
  const truncated = tokens.length >= end;
  return parseToolCall({
    id: `call_${randomUUID().replaceAll('-', '')}`,
    name,
    argumentText: truncated ? rest : rest.slice(0, -1),
    truncated,
  });
}
