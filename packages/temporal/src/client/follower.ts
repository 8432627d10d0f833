import type { Client, WorkflowExecutionDescription } from '@temporalio/client';
import { sleep } from '@terno/internal/abort';
import { textOf } from '@terno/protocol';
import { type DurableEvent, type Execution, type JournalEntry, type Live, QUERY } from '../contract.js';
import { patiently, query } from '../queries.js';

type Source = Pick<DurableEvent, 'agent' | 'depth' | 'runId' | 'conversationId' | 'user'>;
type Events = AsyncGenerator<DurableEvent, void, undefined>;

export interface FollowContext {
  client: Client;
  intervalMs: number;
  signal?: AbortSignal;
}

/** Reads one workflow's journal, across continue-as-new, with its subagents' and with what heartbeats show. */
export class Follower {
  private done = false;
  private cursor = 0;
  private seenLength = 0;
  private source: Source | undefined;
  /** How much of the reply under way has been given out. */
  private given = { attempt: 1, text: '', reasoning: '' };
  private readonly progress = new Map<string, number>();
  private readonly children = new Map<string, Follower>();

  constructor(
    private readonly context: FollowContext,
    private execution: Execution,
  ) {}

  async *toEnd(): Events {
    for (yield* this.poll(); !this.done; yield* this.poll()) await sleep(this.context.intervalMs, this.context.signal);
  }

  private async *poll(): Events {
    if (this.done) return;
    const description = await this.describe();
    if (!description) return;
    const status = description.status.name;
    const ranToEnd = ['COMPLETED', 'FAILED', 'CONTINUED_AS_NEW'].includes(status);
    // A query costs a worker's time, so it waits for a sign of news.
    if (ranToEnd || (status === 'RUNNING' && description.historyLength !== this.seenLength)) yield* this.readJournal();
    this.seenLength = description.historyLength;

    if (status === 'RUNNING') {
      for (const live of await this.heartbeats(description)) yield* this.show(live);
      for (const child of this.children.values()) yield* child.poll();
    } else if (status === 'CONTINUED_AS_NEW') this.moveTo(await this.nextExecution());
    else this.done = true;
  }

  /** Undefined if the execution is past Temporal's retention, as an early part of a long run may be. */
  private async describe(): Promise<WorkflowExecutionDescription | undefined> {
    const { client, signal } = this.context;
    const { workflowId, runId } = this.execution;
    try {
      const description = await patiently(() => client.workflow.getHandle(workflowId, runId).describe(), signal);
      this.execution = { workflowId, runId: description.runId };
      return description;
    } catch (error) {
      if ((error as Error).name !== 'WorkflowNotFoundError') throw error;
      this.done = runId === undefined;
      this.moveTo(undefined);
      return undefined;
    }
  }

  private moveTo(runId: string | undefined): void {
    this.execution = { workflowId: this.execution.workflowId, runId };
    this.cursor = 0;
    this.seenLength = 0;
  }

  private async nextExecution(): Promise<string | undefined> {
    const { client, signal } = this.context;
    const handle = client.workflow.getHandle(this.execution.workflowId, this.execution.runId, { followRuns: false });
    return patiently(() => handle.result(), signal).catch((error) => {
      if (!error?.newExecutionRunId) throw error;
      return error.newExecutionRunId;
    });
  }

  private async *readJournal(): Events {
    const { client, signal } = this.context;
    for (let more = true; more; ) {
      const page = await query<{ entries: JournalEntry[]; more: boolean }>(
        client,
        this.execution,
        QUERY.journal,
        [this.cursor],
        signal,
      );
      more = page.more;
      this.cursor += page.entries.length;
      for (const entry of page.entries) {
        if ('event' in entry) yield* this.pass(entry.event);
        else if ('child' in entry) this.children.set(entry.child.workflowId, new Follower(this.context, entry.child));
        else {
          yield* this.children.get(entry.joined)?.toEnd() ?? [];
          this.children.delete(entry.joined);
        }
      }
    }
  }

  private *pass(event: DurableEvent): Generator<DurableEvent> {
    const { agent, depth, runId, conversationId, user } = event;
    this.source = { agent, depth, runId, conversationId, ...(user && { user }) };
    if (event.type === 'iteration_start') this.given = { attempt: 1, text: '', reasoning: '' };
    if (event.type === 'retry') this.given = { attempt: event.attempt + 1, text: '', reasoning: '' };
    if (event.type === 'tool_call') this.progress.set(event.call.id, 0);
    if (event.type === 'tool_result') this.progress.delete(event.call.id);
    if (event.type === 'turn_end') {
      const reasoning = event.message.content.map((part) => (part.type === 'reasoning' ? part.text : '')).join('');
      yield* this.deltas({ attempt: this.given.attempt, text: textOf(event.message), reasoning });
    }
    yield event;
  }

  private *show(live: Live): Generator<DurableEvent> {
    if ('at' in live) {
      // Any other position means that this call is over.
      if (live.at === this.cursor) yield* this.deltas(live);
      return;
    }
    const { callId, count, progress } = live;
    const shown = this.progress.get(callId) ?? count;
    if (count <= shown || !this.source) return;
    this.progress.set(callId, count);
    for (const text of progress.slice(shown - count)) yield { ...this.source, type: 'tool_progress', callId, text };
  }

  private *deltas(reply: Follower['given']): Generator<DurableEvent> {
    const { attempt } = reply;
    this.given.attempt = attempt;
    for (const field of ['reasoning', 'text'] as const) {
      const text = reply[field].slice(this.given[field].length);
      if (text === '' || !this.source || !reply[field].startsWith(this.given[field])) continue;
      this.given[field] = reply[field];
      yield { ...this.source, type: `${field}_delta`, text, attempt };
    }
  }

  private async heartbeats({ raw }: WorkflowExecutionDescription): Promise<Live[]> {
    const { payloadCodecs, payloadConverter } = this.context.client.options.loadedDataConverter;
    let payloads = (raw.pendingActivities ?? []).flatMap((activity) => activity.heartbeatDetails?.payloads ?? []);
    for (const codec of payloadCodecs.toReversed()) payloads = await codec.decode(payloads);
    return payloads.flatMap((payload) => payloadConverter.fromPayload<Live | undefined>(payload) ?? []);
  }
}
