import type { LLMRequest } from '@terno/protocol';
import type { DocumentName, RequestReference } from '../contract.js';
import { Recent } from './recent.js';

const CACHE_CHARACTERS = 128 * 2 ** 20;

/** Rebuilds model requests: from what this worker has seen, the few messages in the reference, and a query for the rest. */
export class Requests {
  private readonly known = new Recent<{ key: string; request: LLMRequest; size: number }>(CACHE_CHARACTERS);

  async resolve(
    execution: string,
    { serial, key, length, recent }: RequestReference,
    read: <Value>(document: DocumentName) => Promise<Value>,
  ): Promise<LLMRequest> {
    const cached = this.known.get(execution);
    const known = cached && cached.key === key && cached.request.messages.length <= length ? cached : undefined;
    const skip = known?.request.messages.length ?? 0;
    const missing = length - skip;
    const added =
      known && missing <= recent.length
        ? { messages: recent.slice(recent.length - missing) }
        : await read<Pick<LLMRequest, 'messages'>>({ name: 'request', serial, skip });
    const request = known
      ? { ...known.request, messages: [...known.request.messages, ...added.messages] }
      : (added as LLMRequest);
    const size = (known?.size ?? 0) + JSON.stringify(added).length;
    if (key !== undefined) this.known.set(execution, { key, request, size }, size);
    return request;
  }

  forget(execution: string): void {
    this.known.delete(execution);
  }
}
