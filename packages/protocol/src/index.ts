export type { Embedder } from './embedder.js';
export { type ErrorCode, TernoError, type TernoErrorOptions } from './errors.js';
export type { AgentEvent, EventBody, Incomplete } from './events.js';
export type {
  AgentDescription,
  Budget,
  CallReview,
  ExecutionScope,
  Executor,
  ModelCall,
  ModelOutcome,
  RunHost,
  RunLimits,
  RunRequest,
} from './executor.js';
export type {
  AfterRunContext,
  Attachment,
  BeforeFinishContext,
  BeforeRunContext,
  BeforeStepContext,
  FinishedAnswer,
  GateDecision,
  Hooks,
  PostToolUseContext,
  PreToolUseContext,
  StepPlan,
} from './hooks.js';
export type { JsonObject, JsonSchema, JsonValue } from './json.js';
export type {
  FinishReason,
  LLMClient,
  LLMEvent,
  LLMRequest,
  LLMResponse,
  ModelLimits,
  ModelUsage,
  Price,
  PriceTable,
  Spending,
  ToolChoice,
  ToolSpec,
  Usage,
  UsageByModel,
} from './llm.js';
export {
  type AssistantMessage,
  type AssistantPart,
  type ContentPart,
  type DocumentPart,
  type ImagePart,
  type Message,
  type ModelIdentity,
  type OpaquePart,
  type ReasoningPart,
  type ScriptView,
  type Task,
  type TextPart,
  type ToolCallPart,
  type ToolDisplay,
  type ToolMessage,
  type ToolResultPart,
  textOf,
  type UserMessage,
} from './messages.js';
export type { Plugin, PluginContext, PluginContribution } from './plugin.js';
export type { Answer, Prompter, Question } from './prompter.js';
export type { Approval, ApprovalRequest, NoticeLevel, RunIdentity, RunResult, RunScope, StopReason } from './run.js';
export type { ExecutionOptions, ExecutionResult, Sandbox, SandboxContext, SandboxFactory } from './sandbox.js';
export type { SecretDetector, Span } from './secrets.js';
export type { CallProgress, ConversationState, InnerRun, Prefix, RunProgress } from './state.js';
export type { NextStep, Step, StepContext, StepsSoFar } from './steps.js';
export {
  defineTool,
  type NamedSubagent,
  type Reviewed,
  type Schema,
  type SubagentOptions,
  type Tool,
  type ToolAccess,
  type ToolContext,
  type ToolDefinition,
  type ToolEffect,
  type ToolGroup,
  type ToolOutput,
  type ToolPreview,
  type ToolReply,
} from './tool.js';
