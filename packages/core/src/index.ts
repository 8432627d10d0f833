export {
  type AgentEvent,
  type Approval,
  type ApprovalRequest,
  type ConversationState,
  defineTool,
  type Hooks,
  type LLMClient,
  type Message,
  type NamedSubagent,
  type Plugin,
  type RunResult,
  TernoError,
  type Tool,
  type ToolContext,
  textOf,
  type Usage,
} from '@terno/protocol';
export { Agent } from './agent.js';
export type { CallOptions, Conversation, ConversationOptions, ResumeOptions } from './conversation.js';
export type { Approver } from './local/gates.js';
export type { AgentOptions, RunOptions } from './options.js';
export type { Input } from './transcript/content.js';
