import type { Client, WorkflowHandle } from '@temporalio/client';
import { abortable } from '@terno/internal/abort';
import { type Answer, type Approval, type ConversationState, type Schema, TernoError } from '@terno/protocol';
import { z } from 'zod';
import {
  type DurableEvent,
  type DurableResult,
  QUERY,
  REPLY,
  type Reply,
  type RunOutput,
  type Snapshot,
  type Waiting,
} from '../contract.js';
import { bytesOf, WAITING_PAGE_BYTES } from '../payload.js';
import { patiently, query, readDocument } from '../queries.js';
import { parse } from '../sdk.js';
import { translate } from './errors.js';
import { Follower } from './follower.js';

const words = z.string().max(100_000);
const approvalSchema = z.discriminatedUnion('decision', [
  z.object({ decision: z.literal('allow'), input: z.record(z.string(), z.json()).optional() }),
  z.object({ decision: z.literal('deny'), reason: words.optional() }),
]);
const answerSchema = z.object({ selected: z.array(z.string().max(1000)).max(100), text: words.optional() });

export type Mask = <Value>(value: Value) => Value;

interface WaitOptions {
  /** Stops the waiting, not the run. */
  signal?: AbortSignal;
}

/** A handle on a run, which goes on whether or not anyone holds one. */
export class DurableRun<Output = unknown> {
  readonly #client: Client;
  readonly #handle: WorkflowHandle;
  readonly #mask: Mask;
  readonly #output: Schema<Output> | undefined;

  /** @internal Use `start` or `get`. */
  constructor(
    client: Client,
    readonly id: string,
    mask: Mask,
    output?: Schema<Output>,
  ) {
    this.#client = client;
    this.#handle = client.workflow.getHandle(id);
    this.#mask = mask;
    this.#output = output;
  }

  /** As with `agent.run`, stopping short is a result and a provider's failure is thrown. */
  result({ signal }: WaitOptions = {}): Promise<DurableResult<Output>> {
    return this.#attempt(async () => {
      const { result }: RunOutput = await patiently(
        () => this.#cancellable(() => this.#handle.result(), signal),
        signal,
      );
      if (!this.#output || result.stopReason !== 'done') return result as DurableResult<Output>;
      // The workflow checked the JSON Schema. Refinements and transforms exist only here.
      const checked = await this.#output['~standard'].validate(result.output);
      if (!checked.issues) return { ...result, output: checked.value };
      throw new TernoError(
        'invalid_output',
        `The answer does not fit the output schema: ${checked.issues[0]?.message}. Read it with get(id).result().`,
      );
    });
  }

  /** Every event from the run's start, then those to come, up to the main agent's `run_end`. Throws if the run fails. */
  async *events({
    signal,
    intervalMs = 200,
  }: WaitOptions & { intervalMs?: number } = {}): AsyncGenerator<DurableEvent, void, undefined> {
    try {
      const { raw } = await patiently(() => this.#handle.describe(), signal);
      const first = { workflowId: this.id, runId: raw.workflowExecutionInfo?.firstRunId || undefined };
      yield* new Follower({ client: this.#client, intervalMs, signal }, first).toEnd();
      await abortable(this.#handle.result(), signal);
    } catch (error) {
      throw translate(error, this.id);
    }
  }

  /** The approvals and questions that the run and its subagents wait for. */
  waiting({ signal }: WaitOptions = {}): Promise<Waiting[]> {
    return this.#attempt(async () => {
      for (const all: Waiting[] = []; ; ) {
        const known = all.map(({ id }) => id);
        const page = await query<Waiting[]>(this.#client, { workflowId: this.id }, QUERY.waiting, [known], signal);
        all.push(...page);
        if (bytesOf(page) < WAITING_PAGE_BYTES) return all;
      }
    });
  }

  /** Decides on a call. Of several callers, one succeeds and the others get `conflict`. */
  async approve(id: string, approval: Approval, options?: WaitOptions): Promise<void> {
    const checked = parse(approvalSchema, approval, 'invalid_input', 'approval');
    // Edited arguments are what the tool must get.
    await this.#reply({ id, approval: checked.decision === 'deny' ? this.#mask(checked) : checked }, options);
  }

  /** Answers a question. Of several callers, one succeeds and the others get `conflict`. */
  async answer(id: string, answer: Answer, options?: WaitOptions): Promise<void> {
    const { selected, text } = parse(answerSchema, answer, 'invalid_input', 'answer');
    await this.#reply({ id, answer: { selected, ...(text !== undefined && { text: this.#mask(text) }) } }, options);
  }

  /** Asks the run to stop, with its tools and subagents. Its result is then `aborted`. */
  async cancel(): Promise<void> {
    await this.#attempt(() => this.#handle.cancel());
  }

  /** The conversation, with its transcript, once the run has ended. */
  state({ signal }: WaitOptions = {}): Promise<ConversationState> {
    return this.#attempt(
      async () =>
        (await readDocument<Snapshot>(this.#client, { workflowId: this.id }, { name: 'final' }, signal)).state,
    );
  }

  #reply(reply: Reply, { signal }: WaitOptions = {}): Promise<void> {
    parse(z.string().min(1).max(900), reply.id, 'invalid_input', 'id of an approval or a question');
    // Rivals share one update. As separate ones, more than Temporal's ten in flight keep each other from finishing.
    const updateId = `${reply.approval ? 'approve' : 'answer'}:${reply.id}`;
    const sender = crypto.randomUUID();
    const send = (): Promise<unknown> => this.#handle.executeUpdate(REPLY, { args: [{ ...reply, sender }], updateId });
    return this.#attempt(async () => {
      const winner = await patiently(() => this.#cancellable(send, signal), signal).catch(async (error: Error) => {
        // Temporal says "not found" of a run that has ended, too; `describe` throws for one that never was.
        if (error.name !== 'WorkflowNotFoundError') throw error;
        await this.#handle.describe();
        throw new TernoError('conflict', `Run ${this.id} has ended, so nothing waits under the id ${reply.id}.`);
      });
      if (winner !== sender)
        throw new TernoError('conflict', `${reply.id} has had its reply. See waiting() for what is open.`);
    });
  }

  #cancellable<Value>(work: () => Promise<Value>, signal: AbortSignal | undefined): Promise<Value> {
    return signal ? this.#client.withAbortSignal(signal, work) : work();
  }

  #attempt<Value>(work: () => Promise<Value>): Promise<Value> {
    return work().catch((error: unknown) => {
      throw translate(error, this.id);
    });
  }
}
