// What clients, workflows and workers send each other. Histories of runs in flight hold it, so it may only grow.
import type {
  AgentDescription,
  AgentEvent,
  Answer,
  Approval,
  ApprovalRequest,
  CallReview,
  ContentPart,
  ConversationState,
  ErrorCode,
  Executor,
  JsonSchema,
  JsonValue,
  Message,
  ModelCall,
  ModelOutcome,
  NoticeLevel,
  Question,
  Reviewed,
  RunIdentity,
  RunResult,
  StepsSoFar,
  ToolCallPart,
  ToolResultPart,
  Usage,
  UsageByModel,
  UserMessage,
} from '@terno/protocol';

export const FORMAT_VERSION = 1;
/** Marks a run that has a user, which a worker that knows no users must refuse and not run in the shared state. */
export const USER_FORMAT_VERSION = 1.1;
export const WORKFLOW_TYPE = 'ternoRun';
export const ACTIVITY_PREFIX = 'terno.';
export const QUERY = { document: 'terno.document', journal: 'terno.journal', waiting: 'terno.waiting' } as const;
/** Both an update and a signal. */
export const REPLY = 'terno.reply';
/** The signal by which a subagent tells the main run what it waits for. */
export const HOLD = 'terno.hold';

/** A run's result without its transcript, which may be larger than a payload. */
export type DurableResult<Output = unknown> = Omit<RunResult<Output>, 'trace' | 'state' | 'approvals'>;

/** What a run needs from a person. */
export type Waiting =
  | { type: 'approval_request'; id: string; request: ApprovalRequest }
  | { type: 'question'; id: string; question: Question };

/** Open. */
export type DurableEvent =
  | Exclude<AgentEvent, { type: 'run_end' }>
  | ((Waiting | { type: 'run_end'; result: DurableResult }) &
      Pick<AgentEvent, 'agent' | 'depth' | 'runId' | 'conversationId' | 'user'>);

export interface Reply {
  id: string;
  approval?: Approval;
  answer?: Answer;
  /** The update's result, by which callers that share an update id learn whose reply was taken. */
  sender?: string;
}

/** One execution of a workflow; without `runId`, its latest. */
export interface Execution {
  workflowId: string;
  runId?: string;
}

export interface Cost {
  usage: Usage;
  usageByModel?: UsageByModel;
  iterations: number;
}

/** What one execution hands to the next. */
export interface Snapshot {
  state: ConversationState;
  /** The task queue of the worker that has the run's files and sandbox. */
  home?: string;
}

export interface RunInput {
  version: number;
  agent: string;
  depth: number;
  /** A snapshot, or the execution to read it from. */
  from: Snapshot | Execution;
  /** Absent after continue-as-new. */
  input?: UserMessage;
  instructions?: string;
  subagent?: string;
  outputSchema?: JsonSchema;
  context?: JsonValue;
  /** Whose the conversation must be. */
  user?: string;
  /** For a subagent: the main run, its share of the budget, and how much of that is gone. */
  above?: { root: string; tokens: number; iterations: number; costUsd?: number; spent: Cost };
}

export interface RunOutput {
  result: DurableResult;
  spent?: Cost;
}

export type JournalEntry = { event: DurableEvent } | { child: Execution } | { joined: string };

/** A value that is read from a workflow by queries, which leave nothing in its history. */
export type DocumentName =
  | { name: 'snapshot' | 'final' | 'ending' }
  /** The model request under way, without its first `skip` messages. */
  | { name: 'request'; serial: number; skip: number };

/** What the `afterRun` hooks are given. */
export interface Ending {
  input: UserMessage;
  result: DurableResult;
}

export interface Page {
  text: string;
  more: boolean;
}

export interface RequestReference {
  serial: number;
  /** Requests with the same key differ only by later messages. A summary has none. */
  key?: string;
  length: number;
  /** The last messages, when they are new and small. */
  recent: Message[];
}

/** An activity's heartbeat: how clients see it work, at no cost in history. */
export type Live =
  /** `at` is the journal's length when the call began. */
  | { at: number; attempt: number; text: string; reasoning: string }
  | { callId: string; count: number; progress: string[] };

export interface WorkerSettings {
  pinnedTools: string[];
  lostAfterMs: number;
  pinnedWaitMs: number;
}

export interface Activities {
  describe(input: { instructions?: string }): { agent: AgentDescription; settings: WorkerSettings };
  /** This worker's own task queue. */
  locate(input: object): string;
  readPage(input: { execution: Execution; document: DocumentName; offset: number }): Page;
  beforeRun(input: { input: UserMessage; fresh: boolean }): ContentPart[];
  callModel(input: Omit<ModelCall, 'request'> & { request: RequestReference; at: number }): ModelOutcome;
  reviewCall(input: { call: ToolCallPart; approval?: Approval }): CallReview;
  callTool(input: {
    call: ToolCallPart;
    maxBytes: number;
    repeatable: boolean;
    mayAsk: boolean;
    answers: Answer[];
    reviewed?: Reviewed & { scripted?: boolean };
  }): { result: ToolResultPart } | { question: Question };
  nextStep(input: {
    call: ToolCallPart;
    soFar: StepsSoFar;
    maxBytes: number;
    reviewed: Reviewed;
  }): Awaited<ReturnType<Executor['nextStep']>>;
  reviewResult(input: { call: ToolCallPart; result: ToolResultPart; maxBytes: number }): ToolResultPart;
  beforeFinish(input: { answer: string; output: unknown }): { objection?: string };
  /** Saves the conversation and runs the `afterRun` hooks. An ending that fits no payload is the document `ending`. */
  finish(input: { ended?: Ending | 'ending' }): { revision?: number };
}

export type InputOf<Name extends keyof Activities> = Parameters<Activities[Name]>[0];
export type OutputOf<Name extends keyof Activities> = ReturnType<Activities[Name]>;

export interface Caller extends RunIdentity {
  iterations: number;
  context?: unknown;
}

/** A `TernoError` is an outcome, so that an activity fails only when its worker does. */
export type Outcome<Value> = (
  | { value: Value }
  | { error: { code: ErrorCode; message: string; retryable: boolean; retryAfterMs?: number; contextWindow?: number } }
) & { notices?: { message: string; level?: NoticeLevel }[]; usage?: Usage; usageByModel?: UsageByModel };
