import { addSpending, knownCost, totalTokens } from '@terno/internal/model/usage';
import { addressOf } from '@terno/internal/users/identity';
import type {
  AgentDescription,
  Budget,
  ConversationState,
  ExecutionScope,
  Executor,
  RunHost,
  RunLimits,
  RunRequest,
} from '@terno/protocol';

/** What the steps of one run share. All that must outlive the process is in `state`. */
export interface Session {
  readonly executor: Executor;
  readonly request: RunRequest;
  readonly host: RunHost;
  readonly state: ConversationState;
  readonly scope: ExecutionScope;
  /** `scope` as plain data, for the calls of the latest reply. Each copies it often, and a getter makes that slow. */
  callScope: ExecutionScope;
  readonly agent: AgentDescription;
  contextWindow: number;
  save(): Promise<void>;
}

export async function openSession(executor: Executor, request: RunRequest, host: RunHost): Promise<Session> {
  const { state } = request;
  const scope = createScope(
    request,
    host,
    createBudget(state, host.budget, () => agent.limits),
  );
  const described = await executor.describe(request.instructions, scope);
  const agent: AgentDescription = host.limits
    ? { ...described, limits: lowered(described.limits, host.limits) }
    : described;
  const save = (): Promise<void> => executor.checkpoint(state, scope);
  const { contextWindow } = agent.fallback?.[state.run?.fallback ?? -1] ?? agent;
  return { executor, request, host, state, scope, callScope: { ...scope }, agent, contextWindow, save };
}

function lowered(limits: RunLimits, given: NonNullable<RunHost['limits']>): RunLimits {
  const lower = Object.entries(given).filter(
    ([name, value]) => value < (limits[name as keyof RunLimits] ?? Number.POSITIVE_INFINITY),
  );
  return { ...limits, ...Object.fromEntries(lower) };
}

function createScope(
  { state, runId, agent, depth, subagent }: RunRequest,
  host: RunHost,
  budget: Budget,
): ExecutionScope {
  const identity = { conversationId: state.id, depth, user: state.user };
  const source = { agent, depth, runId, ...addressOf(identity), ...(subagent !== undefined && { subagent }) };
  const emit: ExecutionScope['emit'] = (event) => host.emit(Object.assign({}, source, event));
  const notice: ExecutionScope['notice'] = (message, level = 'info') => emit({ type: 'notice', message, level });
  return {
    // Each call copies the scope with these set. On Node 20, a copy that adds a field is ten times slower.
    secrets: undefined,
    tools: undefined,
    preview: undefined,
    approved: undefined,
    inner: undefined,
    scripted: undefined,
    ...identity,
    runId,
    agent,
    subagent,
    context: host.context,
    signal: host.signal,
    emit,
    notice,
    budget,
    get iterations() {
      return state.run?.iterations ?? 0;
    },
  };
}

function createBudget(state: ConversationState, above: Budget | undefined, limits: () => RunLimits): Budget {
  return {
    spend(cost) {
      above?.spend(cost);
      addSpending(state, cost);
      if (!state.run) return;
      addSpending(state.run, cost);
      state.run.iterationsSpent += cost.iterations ?? 0;
    },
    left() {
      const { maxTokens = Number.POSITIVE_INFINITY, maxCostUsd = Number.POSITIVE_INFINITY, maxIterations } = limits();
      const tokens = maxTokens - (state.run ? totalTokens(state.run.usage) : 0);
      const iterations = maxIterations - (state.run?.iterationsSpent ?? 0);
      const costUsd = maxCostUsd - (state.run ? knownCost(state.run) : 0);
      const outer = above?.left() ?? { tokens, iterations, costUsd };
      return {
        tokens: Math.min(tokens, outer.tokens),
        iterations: Math.min(iterations, outer.iterations),
        costUsd: Math.min(costUsd, outer.costUsd ?? costUsd),
      };
    },
  };
}
