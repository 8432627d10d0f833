import { addSpending, knownCost, totalTokens } from '@terno/internal/usage';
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
  const agent: AgentDescription = await executor.describe(request.instructions, scope);
  const save = (): Promise<void> => executor.checkpoint(state, scope);
  const { contextWindow } = agent.fallback?.[state.run?.fallback ?? -1] ?? agent;
  return { executor, request, host, state, scope, agent, contextWindow, save };
}

function createScope({ state, runId, agent, depth }: RunRequest, host: RunHost, budget: Budget): ExecutionScope {
  const emit: ExecutionScope['emit'] = (event) => host.emit({ agent, depth, runId, ...event });
  const notice: ExecutionScope['notice'] = (message, level = 'info') => emit({ type: 'notice', message, level });
  return {
    conversationId: state.id,
    runId,
    agent,
    depth,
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
