import { defineQuery, setHandler } from '@temporalio/workflow';
import { type DurableEvent, type JournalEntry, QUERY } from '../contract.js';
import { bytesOf, MAX_PAYLOAD_BYTES } from '../payload.js';

const MAX_PAGE_ENTRIES = 2000;

/** This execution's events. Replay rebuilds them, so they take no room in history. */
export class Journal {
  readonly entries: JournalEntry[] = [];

  constructor() {
    setHandler(defineQuery<{ entries: JournalEntry[]; more: boolean }, [number]>(QUERY.journal), (from) => {
      const entries: JournalEntry[] = [];
      let bytes = 0;
      for (const entry of this.entries.slice(from, from + MAX_PAGE_ENTRIES)) {
        const size = bytesOf(entry);
        bytes += size;
        if (bytes > MAX_PAYLOAD_BYTES && entries.length > 0) break;
        entries.push(size > MAX_PAYLOAD_BYTES ? withoutArguments(entry) : entry);
      }
      return { entries, more: from + entries.length < this.entries.length };
    });
  }

  emit(event: DurableEvent): void {
    this.entries.push({ event });
  }
}

/** A call and its result each fit a payload, but may not together. The `tool_call` event had the arguments. */
function withoutArguments(entry: JournalEntry): JournalEntry {
  if (!('event' in entry) || entry.event.type !== 'tool_result') return entry;
  return { event: { ...entry.event, call: { ...entry.event.call, input: {} } } };
}
