import { setTimeout as sleep } from 'node:timers/promises';
import { abortable } from '@terno/internal/abort';
import { isObject } from '@terno/internal/is-object';
import { type JsonObject, TernoError } from '@terno/protocol';
import { type Elicited, NOBODY_TO_ASK } from '../elicitation/asker.js';
import type { RequestOptions } from './pending-request.js';
import type { Result } from './session.js';

const MAX_ROUNDS = 20;
const PAUSE_MS = 250;

/** From 2026-07-28, a server asks by answering `input_required`. The request then goes again, with the answers. */
export async function withInput(
  send: (params: JsonObject) => Promise<Result>,
  params: JsonObject,
  options: RequestOptions,
): Promise<Result> {
  let result = await send(params);
  for (let rounds = 1; result.resultType === 'input_required'; rounds++) {
    if (rounds > MAX_ROUNDS)
      throw new TernoError('invalid_output', `It still wanted input after ${MAX_ROUNDS} rounds. Tell its author.`);
    const inputResponses = await answersTo(result.inputRequests, options);
    if (!inputResponses) await abortable(sleep(PAUSE_MS), options.signal);
    result = await send({ ...params, inputResponses, requestState: result.requestState } as JsonObject);
  }
  return result;
}

/** By the keys of the requests. Undefined if there are none. */
export async function answersTo(
  requests: unknown,
  { asker, signal }: RequestOptions,
): Promise<Record<string, Elicited> | undefined> {
  const answers: [string, Elicited][] = [];
  for (const [key, request] of Object.entries(isObject(requests) ? requests : {})) {
    const { method, params } = isObject(request) ? request : {};
    if (method !== 'elicitation/create')
      throw new TernoError('provider_error', `It needs ${String(method)} of its client, which Terno doesn't offer.`);
    if (!asker) throw new TernoError('configuration', NOBODY_TO_ASK);
    answers.push([key, await asker.ask(params, signal)]);
  }
  return answers.length > 0 ? Object.fromEntries(answers) : undefined;
}
