import type { StandardJSONSchemaV1, StandardSchemaV1 } from '@standard-schema/spec';
import { TernoError } from './errors.js';
import type { JsonObject, JsonSchema, JsonValue } from './json.js';
import type { LLMClient, Usage } from './llm.js';
import type { ContentPart, ScriptView, ToolDisplay } from './messages.js';
import type { RunResult, RunScope } from './run.js';
import type { NextStep, StepContext } from './steps.js';

/** A Standard Schema that can also give JSON Schema, as zod 4's can. */
export type Schema<Output = unknown> = StandardSchemaV1<unknown, Output> & StandardJSONSchemaV1<unknown, Output>;

/** What a call changes: nothing, only the agent's own state (such as its task list), or the world. */
export type ToolEffect = 'none' | 'internal' | 'external';

/** What a call was allowed on. */
export interface Reviewed {
  /** The preview that was approved or, if nobody was asked, that the gates saw. Absent in an agent with no gates. */
  readonly preview?: ToolPreview;
  /** Whether someone approved this very call, as opposed to a rule allowing it. */
  readonly approved?: boolean;
}

export interface SubagentOptions<Output = undefined> {
  instructions: string;
  task: string;
  /** Its only tools. Their calls pass the agent's gates. */
  tools?: readonly Tool[];
  /** Default: the agent's. */
  llm?: LLMClient;
  output?: Schema<Output>;
  maxIterations?: number;
  signal?: AbortSignal;
}

/** An agent that the model starts as a tool of this name, with `{ task }`. It has its parent's gates and budget. */
export interface NamedSubagent<Context = unknown> {
  name: string;
  /** Tells the model when to use it. */
  description: string;
  instructions: string;
  /** Default: its parent's. */
  llm?: LLMClient;
  /** Its only tools, apart from those that it inherits. */
  tools?: readonly Tool<unknown, Context>[];
  /** Picks those of its parent's tools that it has too. With this, it also gets the plugins' instructions. */
  inherit?(tool: Tool): boolean;
  /** Its answer must be JSON that fits this. */
  output?: Schema;
  /** Lowers its parent's limit. */
  maxIterations?: number;
}

export interface ToolContext<Context = unknown> extends RunScope<Context>, Reviewed {
  readonly callId: string;
  /** Unique to this call, and the same on a retry. Pass it to the service that the tool changes. */
  readonly idempotencyKey: string;
  /** Whether a script made this call. No model reads its result, so its data may be larger. */
  readonly scripted?: boolean;
  /** Shows the user how a long call is going. */
  progress(text: string): void;
  /** Counts tokens that the tool spent in the run's usage and budget. */
  addUsage(usage: Usage): void;
  /** Runs a silent subagent as part of this run: it draws on its budget, and a call that waits for approval pauses it. */
  runSubagent<Output = undefined>(options: SubagentOptions<Output>): Promise<RunResult<Output>>;
}

export interface ToolReply {
  /** What the model reads. */
  content: string | ContentPart[];
  isError?: boolean;
  display?: ToolDisplay;
  /**
   * Kept with the result, for the tool's plugin to find when the conversation is resumed. A model never sees it.
   * Its `incidental` is text in the result that is new at each call, such as a serial number, and so is no sign of progress.
   */
  memo?: JsonObject;
  forScript?: ScriptView;
  /** Ends the run with this as its answer, and so spares a request, if the reply made no other call. */
  finalAnswer?: string;
}

/** Text, a `ToolReply`, or any other value, which the model reads as JSON. */
export type ToolOutput = ToolReply | JsonValue | object | undefined;

/** Something that a call would touch, for a gate to judge. Paths are absolute, with links resolved. Open. */
export type ToolAccess =
  | { type: 'read'; path: string }
  | { type: 'write'; path: string }
  /** `confined`: the operating system will hold it to the project. `outside`: it asks to be free of that. */
  | { type: 'command'; command: string; confinement?: 'confined' | 'outside' }
  /** A host, with or without a port, that a confined command may connect to. */
  | { type: 'network'; host: string }
  | { type: 'url'; url: string };

/** What a call would do, worked out without doing it. */
export interface ToolPreview {
  access?: ToolAccess[];
  /** The whole command, the code or the diff. */
  display?: ToolDisplay;
  /** What a person should know before approving, such as "runs with no isolation". */
  note?: string;
  /** For `execute`, which gets this preview back, to hold the call to what was allowed. Nobody else reads it. */
  memo?: JsonObject;
}

/** Tools that belong together, such as one server's. */
export interface ToolGroup {
  /** What a user would call it, such as `github`. */
  readonly name: string;
  /** The model gets this in the system prompt or, if the tools are loaded on demand, when it finds them. */
  readonly instructions?: string;
}

export interface Tool<Input = unknown, Context = unknown> {
  /** 1 to 64 letters, digits, `_` or `-`. */
  readonly name: string;
  readonly description: string;
  readonly input: Schema<Input> | JsonSchema;
  /** Grouped tools are loaded on demand once there are many in all. */
  readonly group?: ToolGroup;
  /** Decides prompting. */
  readonly effect: ToolEffect;
  /** Whether a call may overlap with others. */
  readonly concurrent: boolean;
  /** Whether a call whose outcome was lost may be made again. */
  readonly idempotent: boolean;
  /** Pauses a call for approval even where the gates allow it. */
  readonly needsApproval?:
    | boolean
    | { test(input: Input, scope: RunScope<Context>): boolean | Promise<boolean> }['test'];
  /** Runs before the gates and changes nothing. If it throws, the call fails with that error. */
  preview?(input: Input, scope: RunScope<Context>): ToolPreview | Promise<ToolPreview>;
  /** A short text for each thing that the call rests on, such as a table's columns. A routine stops when one changes. */
  fingerprints?(input: Input, scope: RunScope<Context>): Promise<Record<string, string>>;
  /**
   * Stands in for `execute`, in a tool that works by calling others. It is asked again after each of its calls, perhaps in
   * another process, so it goes by `context.steps` alone.
   */
  nextStep?(input: Input, context: StepContext<Context>): Promise<NextStep>;
  /** Gets validated input. What it throws becomes an error result for the model. */
  // biome-ignore lint/suspicious/noConfusingVoidType: a tool need not return anything
  execute(input: Input, context: ToolContext<Context>): ToolOutput | void | Promise<ToolOutput | void>;
}

type Defaulted = 'effect' | 'concurrent' | 'idempotent';

/** `effect` defaults to `external`. `concurrent` and `idempotent` default to true only for `none`. */
export type ToolDefinition<Input, Context = unknown> = Omit<Tool<Input, Context>, Defaulted> &
  Partial<Pick<Tool, Defaulted>>;

export function defineTool<Input, Context = unknown>(
  definition: ToolDefinition<Input, Context> & { input: Schema<Input> },
): Tool<Input, Context>;
export function defineTool<Input = JsonObject, Context = unknown>(
  definition: ToolDefinition<Input, Context>,
): Tool<Input, Context>;
export function defineTool<Input>(definition: ToolDefinition<Input>): Tool<Input> {
  const { name, input, effect = 'external' } = definition;
  const refuse = (problem: string): never => {
    throw new TernoError('configuration', `Tool ${JSON.stringify(name)} ${problem}.`);
  };
  if (typeof name !== 'string' || !/^[\w-]{1,64}$/.test(name))
    refuse('needs a name of 1 to 64 letters, digits, _ or -');
  if (!input || typeof input === 'string') refuse('needs `input`: a schema such as z.object({}), or JSON Schema');
  if (typeof definition.execute !== 'function') refuse('needs an `execute` function');
  if (!['none', 'internal', 'external'].includes(effect)) refuse('needs an `effect` of none, internal or external');
  return {
    ...definition,
    effect,
    concurrent: definition.concurrent ?? effect === 'none',
    idempotent: definition.idempotent ?? effect === 'none',
  };
}
