import { onAbort } from '@terno/internal/abort';
import { addSpending, emptyUsage, type Total } from '@terno/internal/model/usage';
import { maskText } from '@terno/internal/secrets/mask';
import { messageOf } from '@terno/internal/text';
import {
  type AgentEvent,
  type Budget,
  type ExecutionScope,
  type Executor,
  type LLMClient,
  type NoticeLevel,
  type PluginContext,
  type PluginContribution,
  type RunResult,
  type SecretDetector,
  type SubagentOptions,
  TernoError,
} from '@terno/protocol';
import { type AgentParts, createExecutor, narrowed } from './local/executor.js';
import { Gates } from './local/gates.js';
import { combineDetectors } from './local/masking.js';
import { type StartSubagent, ToolRuns } from './local/tool-run.js';
import { type AgentOptions, limitsOf } from './options.js';
import { jsonSchemaOf } from './schema.js';
import { SUBAGENT_GROUP, toolFor, withFreeNames } from './tools/subagents.js';
import { userMessage } from './transcript/content.js';
import { createState, ownedBy, snapshot } from './transcript/state.js';

const UNLIMITED = { tokens: Number.POSITIVE_INFINITY, iterations: Number.POSITIVE_INFINITY };

/** What an agent's conversations share: its plugins, its total usage and its lifetime. */
export class Runtime {
  readonly total: Total = { usage: emptyUsage() };
  readonly budget: Budget = {
    spend: (cost) => addSpending(this.total, cost),
    left: () => UNLIMITED,
  };
  private readonly lifetime = new AbortController();
  private readonly active = new Set<Promise<unknown>>();
  private readonly executors = new WeakMap<LLMClient, Executor>();
  private contributions: PluginContribution[] = [];
  private secrets: SecretDetector | undefined;
  private parts: Promise<AgentParts> | undefined;
  private closing: Promise<void> | undefined;

  constructor(private readonly options: AgentOptions) {}

  /** Sets the plugins up on first use. After a failure, the next use tries again. */
  async executor(llm: LLMClient = this.options.llm): Promise<Executor> {
    this.refuseIfClosed();
    this.parts ??= this.setUp().catch(async (error) => {
      await this.closePlugins();
      this.parts = undefined;
      throw error;
    });
    const parts = await this.parts;
    const executor = this.executors.get(llm) ?? createExecutor({ ...parts, llm });
    this.executors.set(llm, executor);
    return executor;
  }

  get listens(): boolean {
    return this.options.onEvent !== undefined;
  }

  emit(event: AgentEvent): void {
    this.options.onEvent?.(event);
    for (const plugin of this.contributions) plugin.onEvent?.(event);
  }

  /** Runs work that `close` aborts and waits for. */
  async track<Value>(
    signal: AbortSignal | undefined,
    work: (controller: AbortController) => Promise<Value>,
  ): Promise<Value> {
    this.refuseIfClosed();
    const controller = new AbortController();
    const releases = [this.lifetime.signal, signal].map((source) =>
      onAbort(source, () => controller.abort(source?.reason)),
    );
    const running = work(controller);
    this.active.add(running);
    try {
      return await running;
    } finally {
      this.active.delete(running);
      for (const release of releases) release();
    }
  }

  close(): Promise<void> {
    this.closing ??= (async () => {
      this.lifetime.abort();
      await Promise.allSettled([...this.active, this.parts]);
      await this.closePlugins();
    })();
    return this.closing;
  }

  private refuseIfClosed(): void {
    if (this.lifetime.signal.aborted) throw new TernoError('closed', 'This agent is closed. Create a new one.');
  }

  private async setUp(): Promise<AgentParts> {
    const { options } = this;
    const context: PluginContext = {
      llm: options.llm,
      signal: this.lifetime.signal,
      notice: (message, level) => this.notice(message, level),
      addUsage: (usage) => this.budget.spend({ usage }),
      runSubagent: (subagent) => this.runSubagent(subagent),
    };
    const outcomes = await Promise.allSettled(
      (options.plugins ?? []).map(async (plugin) => (await plugin.setup(context)) ?? {}),
    );
    this.contributions = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;

    const sources = [options, ...this.contributions];
    const toolSources = [
      { tools: options.tools ?? [], own: true },
      ...this.contributions.map((plugin) => ({
        tools: plugin.tools ?? [],
        current: plugin.currentTools?.bind(plugin),
      })),
    ];
    const { subagents: own = [] } = options;
    const added = withFreeNames(
      this.contributions.flatMap((plugin) => plugin.subagents ?? []),
      [...toolSources.flatMap(({ tools }) => tools), ...own],
      (message) => this.notice(message, 'warning'),
    );
    // Plugins may bring many, and grouped tools can be loaded on demand.
    const delegates = [...own.map(toolFor), ...added.map((each) => ({ ...toolFor(each), group: SUBAGENT_GROUP }))];
    const hasTools = toolSources.some(({ tools }) => tools.length > 0);
    const hooks = sources.flatMap((source) => source.hooks ?? []);
    this.secrets = combineDetectors(this.contributions.flatMap((plugin) => plugin.secrets ?? []));
    return {
      llm: options.llm,
      fallback: options.fallback ?? [],
      prices: options.prices,
      priceTable: options.priceTable,
      toolChoice: options.toolChoice,
      instructions: options.instructions ?? '',
      sharedInstructions: this.contributions.flatMap((plugin) => plugin.instructions ?? []),
      toolSources: [...toolSources, { tools: delegates }],
      subagents: [...own, ...added],
      hides: (name) => this.contributions.some((plugin) => plugin.hides?.(name)),
      toolRuns: new ToolRuns((...given) => this.startSubagent(...given), this.contributions.length > 0),
      toolsOnDemand: options.toolsOnDemand,
      embedder: options.embedder,
      hooks,
      gates: new Gates(hooks, Math.min(options.gateTimeoutMs ?? 60_000, 2 ** 31 - 1), options.approve),
      secrets: this.secrets,
      limits: limitsOf(options),
      maxSubagentDepth: options.maxSubagentDepth ?? (hasTools ? 2 : 0),
      wrappers: this.contributions.flatMap((plugin) => plugin.wrapExecutor?.bind(plugin) ?? []),
    };
  }

  /** Inside a tool's call it is part of that run, and otherwise silent and on its own. */
  private async runSubagent<Output>(subagent: SubagentOptions<Output>): Promise<RunResult<Output>> {
    const parts = await this.parts;
    if (!parts) throw new TernoError('configuration', "A plugin can't run a subagent during its own set-up.");
    const call = 'user' in subagent ? undefined : parts.toolRuns.current;
    return (call ? call.runSubagent(subagent) : this.startSubagent(subagent)) as Promise<RunResult<Output>>;
  }

  private async startSubagent(
    subagent: SubagentOptions<unknown> & { user?: string },
    within?: ExecutionScope,
    paused?: Parameters<StartSubagent>[2],
  ): Promise<RunResult<unknown>> {
    const { instructions, task, tools = [], llm = this.options.llm, output, maxIterations } = subagent;
    const parts = (await this.parts) as AgentParts;
    const limits = { ...parts.limits, maxIterations: maxIterations ?? parts.limits.maxIterations };
    const executor = createExecutor(narrowed({ ...parts, limits }, { instructions, tools, llm }));
    // Nobody could resume one that belongs to no run, so its ids are its own.
    const suffix = paused ? paused.state.id.slice(paused.state.id.lastIndexOf('/')) : `/${crypto.randomUUID()}`;
    const state = paused?.state ?? createState(within ? within.conversationId + suffix : suffix.slice(1));
    const request = {
      state: ownedBy(snapshot(state), within ? within.user : subagent.user),
      runId: within ? within.runId + suffix : state.id,
      agent: within ? `${within.agent}/tool` : 'plugin',
      depth: (within?.depth ?? 0) + 1,
      ...(paused ? { approvals: paused.approvals } : { input: userMessage(task) }),
      outputSchema: output && jsonSchemaOf(output, 'the output'),
    };
    const signals = [subagent.signal, within?.signal].filter((signal) => signal !== undefined);
    const host = { emit: () => {}, budget: within?.budget ?? this.budget, context: within?.context, output };
    return executor.run(request, { ...host, signal: AbortSignal.any(signals) });
  }

  private notice(text: string, level: NoticeLevel = 'info'): void {
    const message = this.secrets ? maskText(text, this.secrets) : text;
    this.emit({ type: 'notice', agent: 'main', depth: 0, message, level });
  }

  private async closePlugins(): Promise<void> {
    for (const plugin of this.contributions.toReversed()) {
      try {
        await plugin.close?.();
      } catch (error) {
        this.notice(`A plugin did not close cleanly: ${messageOf(error)}`, 'warning');
      }
    }
    this.contributions = [];
  }
}
