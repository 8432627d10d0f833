import { defineQuery, setHandler } from '@temporalio/workflow';
import { type LLMRequest, type Message, type ModelCall, TernoError } from '@terno/protocol';
import { type DocumentName, type Ending, type Page, QUERY, type RequestReference, type Snapshot } from '../contract.js';
import { bytesOf, MAX_PAYLOAD_BYTES } from '../payload.js';

const MAX_INLINE_BYTES = 4096;
/** Each execution reads the whole transcript into its history once, and a history may hold 50 MB. */
const MAX_TRANSCRIPT_BYTES = 16 * 2 ** 20;

/** Serves what is too large to send through history: the transcript, to workers and to the next execution. */
export class Documents {
  /** Absent while it is being loaded. */
  snapshot: Snapshot | undefined;
  ending: Ending | undefined;
  ended = false;
  private request: LLMRequest | undefined;
  private serial = 0;
  private sent = { epoch: -1, length: 0, bytes: 0 };

  constructor() {
    setHandler(defineQuery<Page | null, [DocumentName, number]>(QUERY.document), (document, offset) => {
      const value = this.valueOf(document);
      return value ? pageOf(JSON.stringify(value), offset) : null;
    });
  }

  /** What an activity gets in place of the request. */
  refer({ request, purpose }: ModelCall, epoch: number): RequestReference {
    const { length } = request.messages;
    const reference = { serial: ++this.serial, length, recent: [] as Message[] };
    this.request = request;
    if (purpose !== 'turn') return reference;

    const before = this.sent.epoch === epoch ? this.sent : { length: 0, bytes: 0 };
    const added = request.messages.slice(before.length);
    const addedBytes = bytesOf(added);
    this.sent = { epoch, length, bytes: before.bytes + addedBytes };
    if (this.sent.bytes > MAX_TRANSCRIPT_BYTES) {
      throw new TernoError('context_overflow', 'The transcript of a durable run may hold 16 MiB.');
    }
    return {
      ...reference,
      key: String(epoch),
      recent: before.length > 0 && addedBytes <= MAX_INLINE_BYTES ? added : [],
    };
  }

  private valueOf(document: DocumentName): object | undefined {
    if (document.name === 'ending') return this.ending;
    if (document.name !== 'request') return document.name === 'snapshot' || this.ended ? this.snapshot : undefined;
    if (document.serial !== this.serial || !this.request) return undefined;
    const messages = this.request.messages.slice(document.skip);
    return document.skip > 0 ? { messages } : this.request;
  }
}

function pageOf(json: string, offset: number): Page {
  let text = json.slice(offset, offset + Math.floor(MAX_PAYLOAD_BYTES * 0.9));
  while (bytesOf(text) > MAX_PAYLOAD_BYTES) text = text.slice(0, Math.floor(text.length * 0.7));
  return { text, more: offset + text.length < json.length };
}
