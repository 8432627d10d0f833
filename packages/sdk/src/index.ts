export {
  Agent,
  type AgentEvent,
  type AgentOptions,
  type Approval,
  type ApprovalRequest,
  type Approver,
  type Conversation,
  type ConversationOptions,
  type ConversationState,
  defineTool,
  type Hooks,
  type Input,
  type LLMClient,
  type Message,
  type NamedSubagent,
  type Plugin,
  type ResumeOptions,
  type RunOptions,
  type RunResult,
  TernoError,
  type Tool,
  textOf,
  type Usage,
} from '@terno/core';
// Those who install only `terno` have no `@terno/protocol` to take these from.
export type {
  AfterRunContext,
  Answer,
  Attachment,
  BeforeFinishContext,
  BeforeRunContext,
  BeforeStepContext,
  ContentPart,
  Embedder,
  ErrorCode,
  ExecutionOptions,
  ExecutionResult,
  GateDecision,
  LLMEvent,
  LLMRequest,
  NoticeLevel,
  PluginContext,
  PostToolUseContext,
  PreToolUseContext,
  Prompter,
  Question,
  Sandbox,
  SandboxFactory,
  StopReason,
  ToolContext,
} from '@terno/protocol';
export { pickConversation } from './commands/conversations.js';
export { describeServers } from './commands/mcp.js';
export { type MemoryOutcome, type MemoryRequest, manageMemory } from './commands/memory.js';
export { type Config, type LoadConfigOptions, loadConfig, type SettingReport } from './config/load-config.js';
export type { FallbackModel, Provider } from './config/model-values.js';
export type { Project } from './config/project.js';
export type { Settings } from './config/settings.js';
export type { TrustOption, TrustRequest } from './config/trust.js';
export { createAgent } from './create-agent.js';
export { diagnose, type Finding } from './doctor.js';
export { type ConfiguredEmbedder, createEmbedder } from './embedder.js';
export {
  type EvalAgent,
  type EvalAgentFactory,
  type EvalCounts,
  type EvalFolder,
  type EvalOptions,
  type EvalReport,
  type EvalResult,
  type EvalTask,
  type EvalVerdict,
  loadEvalTasks,
  predictSweBench,
  runEval,
  type SweBenchOptions,
  type SweBenchReport,
} from './eval/index.js';
export { type ApprovalChoice, approvalChoices } from './features/approval-choices.js';
export type { BrowserFeatureOptions } from './features/browser.js';
export { openProjectConversations } from './features/conversations.js';
export type { Features } from './features/feature.js';
export {
  type KnowledgeFeatureOptions,
  openProjectKnowledge,
  type ProjectResearchOptions,
  researchProject,
} from './features/knowledge.js';
export { loadMcpConfig, type McpConfig, type McpFeatureOptions } from './features/mcp.js';
export { type MemoryFeatureOptions, openProjectMemory } from './features/memory.js';
export type { PermissionsFeatureOptions } from './features/permissions.js';
export { ledgerRows, openProjectRoutines, type RoutinesFeatureOptions } from './features/routines.js';
export type { SandboxFeatureOptions } from './features/sandbox-selection.js';
export { type Grants, SavedGrants } from './features/saved-grants.js';
export { listSkills, type SkillsFeatureOptions } from './features/skills.js';
export { type SetUpModelOptions, setUpModel } from './first-run.js';
export { createModel, localFolders, type Model, type ModelOptions } from './model.js';
export type { CreateAgentOptions } from './options.js';
export { type UpdatePricesOptions, updatePrices } from './prices.js';
export { type InstallPythonOptions, installPython } from './python/install.js';
export { findConversation, type ReopenOptions } from './reopen.js';
export { conversationsHolding, deleteConversations } from './saved-conversations.js';
export type { Command, CommandReply, Invocation, Shown } from './session/command.js';
export type { Outcome, Session, SessionOptions, SubmitOptions, TurnOptions } from './session/session.js';
export type { TernoAgent } from './terno-agent.js';
