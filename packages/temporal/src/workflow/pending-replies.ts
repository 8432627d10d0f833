import {
  ApplicationFailure,
  CancellationScope,
  condition,
  defineQuery,
  defineSignal,
  defineUpdate,
  getExternalWorkflowHandle,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import { HOLD, QUERY, REPLY, type Reply, type Waiting } from '../contract.js';
import { bytesOf, WAITING_PAGE_BYTES } from '../payload.js';
import { cancellable } from './activities.js';

/** Where a run waits for people. The main run also holds what its subagents wait for, so that one place decides who was first. */
export class PendingReplies {
  private readonly open = new Map<string, { waiting: Waiting; owner: string }>();
  private readonly replies = new Map<string, Reply>();
  private readonly id = workflowInfo().workflowId;

  constructor(private readonly root: string | undefined) {
    const check = (reply: Reply): void => {
      const problem = this.problemWith(reply);
      if (problem) throw problem;
    };
    setHandler(
      defineUpdate<string | undefined, [Reply]>(REPLY),
      (reply) => {
        check(reply);
        this.accept(reply);
        return reply.sender;
      },
      { validator: check },
    );
    setHandler(defineSignal<[Reply]>(REPLY), (reply) => {
      if (!this.problemWith(reply)) this.accept(reply);
    });
    setHandler(
      defineSignal<[Waiting, string]>(HOLD),
      (waiting, owner) => void this.open.set(waiting.id, { waiting, owner }),
    );
    setHandler(defineQuery<Waiting[], [string[]?]>(QUERY.waiting), (known = []) => this.pageWithout(new Set(known)));
  }

  /** Holds no worker and adds nothing to history while it waits. `announce` is called once a reply would be accepted. */
  async wait(waiting: Waiting, signal: AbortSignal, announce: () => void): Promise<Reply> {
    const { id } = waiting;
    this.open.set(id, { waiting, owner: this.id });
    try {
      if (this.root) await getExternalWorkflowHandle(this.root).signal(HOLD, waiting, this.id);
      announce();
      await cancellable(signal, () => condition(() => this.replies.has(id)));
      return this.replies.get(id) as Reply;
    } finally {
      this.open.delete(id);
      this.replies.delete(id);
    }
  }

  /** Forgets what a subagent that has ended, and its own subagents, waited for. */
  release(child: string): void {
    for (const [id, { owner }] of this.open) if (owner === child || owner.startsWith(`${child}/`)) this.open.delete(id);
  }

  private pageWithout(known: ReadonlySet<string>): Waiting[] {
    const page: Waiting[] = [];
    let bytes = 0;
    for (const [id, { waiting }] of this.open) {
      if (known.has(id)) continue;
      page.push(waiting);
      bytes += bytesOf(waiting);
      if (bytes >= WAITING_PAGE_BYTES) break;
    }
    return page;
  }

  private accept(reply: Reply): void {
    const owner = this.open.get(reply.id)?.owner ?? this.id;
    this.open.delete(reply.id);
    if (owner === this.id) this.replies.set(reply.id, reply);
    // A subagent that has been terminated meanwhile needs no reply.
    else CancellationScope.nonCancellable(() => getExternalWorkflowHandle(owner).signal(REPLY, reply)).catch(() => {});
  }

  /** Checked by hand, since any Temporal client can reply, and a schema library would load again for each run. */
  private problemWith(reply: Reply | undefined): ApplicationFailure | undefined {
    const waiting = reply && this.open.get(reply.id)?.waiting;
    if (!waiting) {
      return ApplicationFailure.nonRetryable(
        `Nothing waits under the id ${reply?.id}; it may have had its reply. See waiting() for what does.`,
        'conflict',
      );
    }
    if (waiting.type === 'question') {
      return Array.isArray(reply.answer?.selected)
        ? undefined
        : ApplicationFailure.nonRetryable('A question needs an answer: { selected, text }.', 'invalid_input');
    }
    return reply.approval?.decision === 'allow' || reply.approval?.decision === 'deny'
      ? undefined
      : ApplicationFailure.nonRetryable("A call needs an approval: { decision: 'allow' | 'deny' }.", 'invalid_input');
  }
}
