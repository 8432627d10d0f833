import { pricesProblem } from '@terno/internal/pricing';
import {
  type AgentEvent,
  type Attachment,
  type Embedder,
  type Hooks,
  type LLMClient,
  type Plugin,
  type Price,
  type PriceTable,
  type RunLimits,
  type Schema,
  TernoError,
  type Tool,
  type ToolChoice,
} from '@terno/protocol';
import type { Approver } from './local/gates.js';

export interface AgentOptions extends Partial<RunLimits> {
  llm: LLMClient;
  /** When a model stays down or is out of credit, the next of these takes the rest of the run. */
  fallback?: readonly LLMClient[];
  /** By the model's name. These come before a server's own figure. */
  prices?: Readonly<Record<string, Price>>;
  /** Asked when neither `prices` nor the server gives a price. `createAgent` has one. */
  priceTable?: PriceTable;
  /** `none` holds for every step of the main agent. `required` or a name holds for the first step of each run. */
  toolChoice?: ToolChoice;
  /** The start of the system prompt. Plugins append theirs. */
  instructions?: string;
  tools?: readonly Tool[];
  /** Whether the model searches for its tools and loads them, rather than getting all. Default: when they are many or large. */
  toolsOnDemand?: boolean;
  /** Lets that search go by meaning as well as by keywords. It stays yours to close. */
  embedder?: Embedder;
  plugins?: readonly Plugin[];
  /** These run before the plugins' hooks. */
  hooks?: Hooks;
  /** Answers the calls that a gate pauses. Without it, the run stops as `paused` and can be resumed. */
  approve?: Approver;
  /** Called in the loop, so keep it quick. If it throws, the run is aborted and fails with that error. */
  onEvent?: (event: AgentEvent) => void;
  /** How deep `spawn_agent` nests; 0 removes it. Default: 2, or 0 for an agent with no tools. */
  maxSubagentDepth?: number;
  /** How long a `preToolUse` hook has until it counts as a denial. To wait for a person, use `approve`. Default: 60,000. */
  gateTimeoutMs?: number;
}

export interface RunOptions<Output = undefined> {
  /** Read by a plugin, such as `attachments()` from `@terno/tools`. */
  attachments?: readonly Attachment[];
  /** Aborting ends the run with `stopReason: 'aborted'`. */
  signal?: AbortSignal;
  /** The answer must be JSON that fits this; `output` of the result holds the parsed value. */
  output?: Schema<Output>;
}

const MINIMUMS = {
  maxIterations: 1,
  maxTokens: 1,
  maxCostUsd: 0,
  maxRetries: 0,
  idleTimeoutMs: 1,
  maxRepeatedFailures: 1,
  maxRepeatedSteps: 2,
  maxSubagentDepth: 0,
  gateTimeoutMs: 1,
} as const;
const HOOK_NAMES = ['beforeRun', 'preToolUse', 'postToolUse', 'afterRun'];

export function checkOptions(options: AgentOptions): void {
  checkModel(options?.llm);
  for (const [name, minimum] of Object.entries(MINIMUMS)) {
    const value = options[name as keyof typeof MINIMUMS];
    if (value !== undefined && !(typeof value === 'number' && value >= minimum))
      refuse(`${name} must be a number of at least ${minimum}, not ${String(value)}.`);
  }
  // A misspelt gate would let everything through.
  for (const [name, hook] of Object.entries(options.hooks ?? {})) {
    if (typeof hook === 'function' && !HOOK_NAMES.includes(name))
      refuse(`There is no hook named ${name}. The hooks are ${HOOK_NAMES.join(', ')}.`);
    if (HOOK_NAMES.includes(name) && hook !== undefined && typeof hook !== 'function')
      refuse(`The hook ${name} must be one function. For more, use plugins.`);
  }
  for (const name of HOOK_NAMES) if (name in options) refuse(`${name} is a hook. Put it in \`hooks: { ${name} }\`.`);
  for (const name of ['tools', 'plugins', 'fallback'] as const) {
    if (options[name] !== undefined && !Array.isArray(options[name]))
      refuse(`\`${name}\` must be a list. Put it in [ ].`);
  }
  for (const llm of options.fallback ?? []) checkModel(llm, 'Each of `fallback`');
  const problem = options.prices !== undefined && pricesProblem(options.prices);
  if (problem) refuse(problem);
  const { toolChoice = 'auto' } = options;
  if (typeof toolChoice === 'string' ? !['auto', 'none', 'required'].includes(toolChoice) : !toolChoice?.name)
    refuse("`toolChoice` must be 'auto', 'none', 'required' or { name }.");
  if (typeof (options.toolsOnDemand ?? false) !== 'boolean') refuse('`toolsOnDemand` must be true or false.');
  if (typeof (options.instructions ?? '') !== 'string') refuse('`instructions` must be one string.');
  if (options.plugins?.some((plugin) => typeof plugin?.setup !== 'function')) {
    refuse('Each plugin needs a `setup` function. Did you pass codingTools instead of codingTools({ workdir })?');
  }
}

export function checkRunOptions({ signal, attachments, output }: RunOptions<unknown>): void {
  const invalid = (message: string): never => {
    throw new TernoError('invalid_input', message);
  };
  if (signal && typeof signal.addEventListener !== 'function')
    invalid('`signal` must be an AbortSignal, such as controller.signal.');
  if (attachments && !Array.isArray(attachments)) invalid('`attachments` must be a list. Put it in [ ].');
  if (typeof output === 'string') invalid('`output` must be a schema, such as z.object({ ... }).');
}

export function checkModel(llm: LLMClient, subject = '`llm`'): void {
  if (typeof llm?.stream !== 'function' || !(llm.limits?.contextWindow > 0)) {
    refuse(
      `${subject} must be a model client with \`stream\` and \`limits.contextWindow\`, such as anthropic() or openai().`,
    );
  }
}

export function limitsOf({
  maxIterations = 200,
  maxTokens,
  maxCostUsd,
  maxRetries = 5,
  idleTimeoutMs = 120_000,
  maxRepeatedFailures = 4,
  maxRepeatedSteps = 20,
}: AgentOptions): RunLimits {
  return { maxIterations, maxTokens, maxCostUsd, maxRetries, idleTimeoutMs, maxRepeatedFailures, maxRepeatedSteps };
}

function refuse(message: string): never {
  throw new TernoError('configuration', message);
}
