import { pricesProblem } from '@terno/internal/model/pricing';
import { checkUser } from '@terno/internal/users/identity';
import {
  type AgentEvent,
  type Attachment,
  type Embedder,
  type Hooks,
  type LLMClient,
  type NamedSubagent,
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

export interface AgentOptions<Context = unknown> extends Partial<RunLimits> {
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
  tools?: readonly Tool<unknown, Context>[];
  subagents?: readonly NamedSubagent<Context>[];
  /** Whether the model searches for its tools and loads them, rather than getting all. Default: when they are many or large. */
  toolsOnDemand?: boolean;
  /** Lets that search go by meaning as well as by keywords. It stays yours to close. */
  embedder?: Embedder;
  plugins?: readonly Plugin[];
  /** These run before the plugins' hooks. */
  hooks?: Hooks<Context>;
  /** Answers the calls that a gate pauses. Without it, the run stops as `paused` and can be resumed. */
  approve?: Approver;
  /** Called in the loop, so keep it quick. If it throws, the run is aborted and fails with that error. */
  onEvent?: (event: AgentEvent) => void;
  /** How deep `spawn_agent` nests; 0 removes it. Default: 2, or 0 for an agent with no tools. */
  maxSubagentDepth?: number;
  /** How long a `preToolUse` hook has until it counts as a denial. To wait for a person, use `approve`. Default: 60,000. */
  gateTimeoutMs?: number;
}

/** Its limits can only lower the agent's. */
export interface RunOptions<Output = undefined, Context = unknown>
  extends Partial<Pick<RunLimits, 'maxIterations' | 'maxTokens'>> {
  /** Whom the run is for. It is saved with the conversation, and keeps memory, files and grants apart from other users'. */
  user?: string;
  /** For tools and hooks. It is never saved, so give it again on resume. */
  context?: Context;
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
const HOOK_NAMES = ['beforeRun', 'beforeStep', 'preToolUse', 'postToolUse', 'beforeFinish', 'afterRun'];
const RUN_OPTIONS = ['attachments', 'signal', 'output', 'user', 'context', 'maxIterations', 'maxTokens'];
const SUBAGENT_FIELDS = ['name', 'description', 'instructions', 'llm', 'tools', 'inherit', 'output', 'maxIterations'];
/** Options that other libraries have, or that belong elsewhere, with where they go. */
const MISPLACED = {
  temperature: 'the model client, as in openaiCompatible({ temperature })',
  topP: 'the model client, as in openaiCompatible({ topP })',
  system: '`instructions`',
  maxSteps: '`maxIterations`',
  stopWhen: '`maxIterations`, or a beforeStep hook',
  prepareStep: '`hooks: { beforeStep }`',
  needsApproval: 'each tool that needs it',
  user: 'run(), stream() or conversation()',
  context: 'run(), stream() or conversation()',
  output: 'run() or stream()',
};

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
  for (const name of ['tools', 'plugins', 'fallback', 'subagents'] as const) {
    if (options[name] !== undefined && !Array.isArray(options[name]))
      refuse(`\`${name}\` must be a list. Put it in [ ].`);
  }
  for (const [name, place] of Object.entries(MISPLACED)) {
    if (Reflect.get(options, name) !== undefined) refuse(`An agent has no option \`${name}\`. Give it to ${place}.`);
  }
  for (const subagent of options.subagents ?? []) checkSubagent(subagent);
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

function checkSubagent(subagent: NamedSubagent): void {
  const missing = (['name', 'description', 'instructions'] as const).find(
    (field) => typeof subagent?.[field] !== 'string',
  );
  if (missing) refuse(`Each of \`subagents\` needs \`${missing}\`, as text.`);
  const unknown = Object.keys(subagent).find((field) => !SUBAGENT_FIELDS.includes(field));
  if (unknown) refuse(`The subagent ${subagent.name} has \`${unknown}\`. It may have: ${SUBAGENT_FIELDS.join(', ')}.`);
  if (subagent.llm) checkModel(subagent.llm, `The \`llm\` of ${subagent.name}`);
}

export function checkRunOptions(options: RunOptions<unknown>, more: readonly string[] = []): void {
  const { signal, attachments, output } = options;
  const invalid = (message: string): never => {
    throw new TernoError('invalid_input', message);
  };
  const known = [...RUN_OPTIONS, ...more];
  for (const [name, value] of Object.entries(options)) {
    if (value === undefined) continue;
    if (!known.includes(name)) invalid(`A run has no option \`${name}\`. Its options are: ${known.join(', ')}.`);
    if (name.startsWith('max') && !(typeof value === 'number' && value >= 1))
      invalid(`${name} must be a number of at least 1.`);
  }
  checkUser(options.user);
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
