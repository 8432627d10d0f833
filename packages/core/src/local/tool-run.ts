import { onAbort } from '@terno/internal/abort';
import { messageOf } from '@terno/internal/text';
import {
  type Approval,
  type ConversationState,
  type ExecutionScope,
  type InnerRun,
  type RunResult,
  type SubagentOptions,
  TernoError,
  type Tool,
  type ToolCallPart,
  type ToolContext,
  type ToolResultPart,
  type Usage,
} from '@terno/protocol';
import { errorResult, outcomeUnknown, resultOf } from '../transcript/results.js';
import { publicScope } from './tool-call.js';

/** How long an aborted tool has to report what it did. */
const ABORT_GRACE_MS = 300;
const MAX_SUSPENDED = 1000;

/** Runs a subagent within `scope`, or goes on with one that had paused. */
export type StartSubagent = (
  options: SubagentOptions<unknown>,
  scope: ExecutionScope,
  paused?: { state: ConversationState; approvals?: Record<string, Approval> },
) => Promise<RunResult<unknown>>;

/** A call's id alone can come again once compaction has dropped its first use. */
export function keyOf({ id }: ToolCallPart, { runId, iterations }: ExecutionScope): string {
  return `${runId}:${iterations}:${id}`;
}

/** The innermost call of each agent that the running code is inside. */
type Enclosing = ReadonlyMap<ToolRuns, ToolRun>;

interface Ambient {
  run<Value>(store: Enclosing, work: () => Value): Value;
  getStore(): Enclosing | undefined;
  disable(): void;
}

/** All agents share it: Node keeps each storage that was ever used, and each one slows every promise. */
let shared: Ambient | undefined;
let tracked = 0;

/** Up to Node 22, a storage that is on slows every promise of the process. So it is off while no call is under way. */
function track(outcome: Promise<unknown>): void {
  tracked++;
  void outcome.then(() => --tracked === 0 && shared?.disable());
}

/** An agent's calls under way, and those that wait because a subagent of theirs does. */
export class ToolRuns {
  readonly #suspended = new Map<string, ToolRun>();
  readonly #ambient: Ambient | undefined;

  /** Only where a plugin can start a subagent is the current call tracked, since that slows every promise a little. */
  constructor(
    readonly startSubagent: StartSubagent,
    tracks: boolean,
  ) {
    const hooks = tracks ? globalThis.process?.getBuiltinModule?.('node:async_hooks') : undefined;
    shared ??= hooks && new hooks.AsyncLocalStorage<Enclosing>();
    this.#ambient = hooks && shared;
  }

  /** The call whose `execute` is running now. */
  get current(): ToolRun | undefined {
    const run = this.#ambient?.getStore()?.get(this);
    return run?.ended ? undefined : run;
  }

  /** Never throws, and after an abort doesn't wait long for a tool that ignores its signal. */
  async execute(tool: Tool, input: unknown, call: ToolCallPart, scope: ExecutionScope): Promise<ToolResultPart> {
    const key = keyOf(call, scope);
    const suspended = this.#suspended.get(key);
    this.#suspended.delete(key);
    if (!suspended && scope.inner?.runs && tool.effect === 'external' && !tool.idempotent) {
      const problem = `${call.name} was waiting for an approval in a process that is gone, and can't safely begin again.`;
      return errorResult(call, `Interrupted, outcome unknown: ${problem} Check what it did before you repeat it.`);
    }
    const run = suspended ?? new ToolRun(call, scope, this.startSubagent);
    const start = (): Promise<ToolResultPart> => run.begin(tool, input, key);
    const result = await (suspended
      ? run.resume(scope)
      : (this.#ambient?.run(new Map(this.#ambient.getStore()).set(this, run), start) ?? start()));
    if (run.waits) this.#suspended.set(key, run);
    if (this.#suspended.size > MAX_SUSPENDED) this.#suspended.delete(this.#suspended.keys().next().value ?? '');
    return result;
  }
}

/** One call of a tool. When its subagents all wait for approval, it is left suspended, and a later run takes it up. */
class ToolRun {
  ended = false;
  waits = false;
  #controller: AbortController | undefined;
  #outcome: Promise<ToolResultPart> | undefined;
  #leave: (result: ToolResultPart) => void = () => {};
  readonly #inner: (InnerRun | null)[];
  readonly #counted = new WeakSet<Usage>();
  #started = 0;
  #running = 0;
  #sleepers: (() => void)[] = [];

  constructor(
    private readonly call: ToolCallPart,
    private scope: ExecutionScope,
    private readonly startSubagent: StartSubagent,
  ) {
    this.#inner = [...(scope.inner?.runs ?? [])];
  }

  begin(tool: Tool, input: unknown, idempotencyKey: string): Promise<ToolResultPart> {
    const { call } = this;
    const context: ToolContext = Object.assign(publicScope(this.scope), {
      preview: this.scope.preview,
      approved: this.scope.approved,
      callId: call.id,
      idempotencyKey,
      ...(this.scope.scripted && { scripted: true }),
      notice: (message, level) => this.scope.notice(message, level),
      progress: (text) => this.scope.emit({ type: 'tool_progress', callId: call.id, text }),
      addUsage: (usage) => void (this.#counted.has(usage) || this.scope.budget.spend({ usage })),
      runSubagent: (options) => this.runSubagent(options),
    } satisfies Partial<ToolContext>);
    Object.defineProperty(context, 'signal', { get: () => this.#signal() });
    const execute = async (): Promise<ToolResultPart> => {
      try {
        return resultOf(call, await tool.execute(input, context));
      } catch (error) {
        return this.scope.signal.aborted
          ? outcomeUnknown(call)
          : errorResult(call, messageOf(error) || `${call.name} failed.`);
      } finally {
        this.ended = true;
      }
    };
    this.#outcome = execute();
    track(this.#outcome);
    return this.#wait();
  }

  resume(scope: ExecutionScope): Promise<ToolResultPart> {
    this.scope = scope;
    this.waits = false;
    const waiting = this.#wait();
    for (const wake of this.#sleepers.splice(0)) wake();
    return waiting;
  }

  async runSubagent<Output>(options: SubagentOptions<Output>): Promise<RunResult<Output>> {
    const position = this.#started++;
    this.#running++;
    try {
      for (;;) {
        const earlier = this.#inner[position];
        const paused = earlier ? { state: earlier.state, approvals: this.scope.inner?.approvals } : undefined;
        const result = earlier?.result
          ? { ...earlier.result, state: earlier.state, trace: earlier.state.messages, approvals: [] }
          : await this.startSubagent(options, this.scope, paused);
        const { state, trace: _trace, approvals: _approvals, ...rest } = result;
        this.#inner[position] = result.stopReason === 'paused' ? { state } : { state, result: rest };
        this.#counted.add(result.usage);
        if (result.stopReason !== 'paused') return result as RunResult<Output>;
        await this.#sleep();
      }
    } finally {
      this.#running--;
      this.#suspendIfIdle();
    }
  }

  #sleep(): Promise<void> {
    if (!this.scope.inner) {
      const advice = 'In a durable run, make it a named subagent.';
      throw new TernoError(
        'configuration',
        `A call of a subagent inside ${this.call.name} needs approval, and can't wait for it here. ${advice}`,
      );
    }
    return new Promise((wake) => {
      this.#sleepers.push(wake);
      this.#suspendIfIdle();
    });
  }

  #suspendIfIdle(): void {
    if (this.ended || this.#sleepers.length === 0 || this.#sleepers.length < this.#running) return;
    this.waits = true;
    this.scope.inner?.pause(Array.from(this.#inner, (each) => each ?? null));
    this.#leave(resultOf(this.call, 'Waiting for approval.'));
  }

  #wait(): Promise<ToolResultPart> {
    const { signal } = this.scope;
    return new Promise((resolve) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const release = onAbort(signal, () => {
        this.#controller?.abort(signal.reason);
        timer = setTimeout(resolve, ABORT_GRACE_MS, outcomeUnknown(this.call));
      });
      this.#leave = (result) => {
        release();
        clearTimeout(timer);
        resolve(result);
      };
      void this.#outcome?.then(this.#leave);
    });
  }

  /** Each call has its own signal, so that listeners which a tool leaves behind go with it. */
  #signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.scope.signal.aborted) this.#controller.abort(this.scope.signal.reason);
    return this.#controller.signal;
  }
}
