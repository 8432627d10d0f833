import type { AgentEvent } from './events.js';
import type { Executor } from './executor.js';
import type { Hooks } from './hooks.js';
import type { LLMClient, Usage } from './llm.js';
import type { NoticeLevel, RunResult } from './run.js';
import type { SecretDetector } from './secrets.js';
import type { NamedSubagent, SubagentOptions, Tool } from './tool.js';

/** Usable from `setup` until the plugin's `close` has finished. */
export interface PluginContext {
  readonly llm: LLMClient;
  /** Aborts when the agent begins to close. */
  readonly signal: AbortSignal;
  notice(message: string, level?: NoticeLevel): void;
  /** Counts tokens that the plugin spent in the agent's total. */
  addUsage(usage: Usage): void;
  /**
   * Runs a subagent that emits no events, and whose usage counts in the agent's total. During a tool's call, it is that
   * call's, unless it has a `user` of its own, even an undefined one.
   */
  runSubagent<Output = undefined>(options: SubagentOptions<Output> & { user?: string }): Promise<RunResult<Output>>;
}

/** What a plugin gives one agent. Its instructions are fixed from then on. */
export interface PluginContribution {
  tools?: readonly Tool[];
  /** For tools that change: what stands in for `tools` now. Asked around each call, so reuse the tools that are the same. */
  currentTools?(): Promise<readonly Tool[]>;
  /** One whose name a tool or another subagent has is left out, with a warning. */
  subagents?: readonly NamedSubagent[];
  /** Whether the model is not told of a tool, since a gate would deny every call of it. */
  hides?(toolName: string): boolean;
  /** Appended to the system prompt. */
  instructions?: string;
  hooks?: Hooks;
  /** What it finds is masked in the input, the prompt, results and notices, whatever the order of the plugins. */
  secrets?: SecretDetector;
  onEvent?(event: AgentEvent): void;
  /** Stands between the loop and its effects, to save or trace them. The first plugin is outermost. */
  wrapExecutor?(next: Executor): Executor;
  /** Called once, when the agent closes and its runs have stopped. */
  close?(): void | Promise<void>;
}

export interface Plugin {
  readonly name: string;
  /** Called once for each agent, before its first run and beside the other plugins' set-up. */
  setup(context: PluginContext): PluginContribution | Promise<PluginContribution>;
}
