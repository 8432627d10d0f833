import type { JsonObject, JsonValue } from './json.js';
import type { ToolSpec } from './llm.js';

/** Names a model. Opaque data goes back only to the model that made it. */
export interface ModelIdentity {
  readonly provider: string;
  readonly model: string;
}

interface Replayable {
  /** What the provider needs to get this part back exactly, such as a signature. Only its adapter reads it. */
  providerData?: JsonValue;
}

export interface TextPart extends Replayable {
  type: 'text';
  text: string;
  /** In a user message, what added this text (`memory`, `compaction`, ...). The user's own words have none. */
  source?: string;
  /** In a user message or a tool's result: of the parts with this key, the last survives compaction, within a fifth of the window. */
  pin?: string;
  /** In a conversation's first message, a tool that will probably do the whole task. The others are sent only if needed. */
  likelyTool?: string;
  /** In a tool's result, the tools whose definitions this text spells out. An adapter may load them in its place. */
  tools?: ToolSpec[];
}

export interface ImagePart {
  type: 'image';
  /** `image/jpeg`, `image/png`, `image/gif` or `image/webp`. */
  mediaType: string;
  /** Base64. */
  data: string;
}

export interface DocumentPart {
  type: 'document';
  /** `application/pdf`. */
  mediaType: string;
  /** Base64. */
  data: string;
  name?: string;
}

export interface ReasoningPart extends Replayable {
  type: 'reasoning';
  /** Empty when the provider hides it. */
  text: string;
}

export interface ToolCallPart extends Replayable {
  type: 'tool_call';
  id: string;
  name: string;
  /** Always an object, so that history can be sent again: `{}` when `invalid` is set. */
  input: JsonObject;
  /** Why the arguments can't be used (cut off, not JSON). Such a call is answered with this, and never run. */
  invalid?: string;
  /** The call as the model wrote it, if that was through `call_tool`. A client is sent that, and never this field. */
  via?: { name: string; input: JsonObject };
}

/** A block that only its provider understands, such as the use of a server-side tool. */
export interface OpaquePart {
  type: 'opaque';
  providerData: JsonValue;
}

/** What a user or a tool can give a model. Open. */
export type ContentPart = TextPart | ImagePart | DocumentPart;

/** What a model can produce. Open. */
export type AssistantPart = TextPart | ReasoningPart | ToolCallPart | OpaquePart;

export interface Task {
  id: string;
  subject: string;
  description?: string;
  status: 'pending' | 'in_progress' | 'completed';
}

/** What a UI shows for a tool call. A model never sees it. Open. */
export type ToolDisplay =
  | { type: 'text'; text: string }
  | { type: 'code'; language: string; code: string }
  | { type: 'diff'; path: string /** A unified diff. */; diff: string }
  | { type: 'tasks'; tasks: Task[] }
  /** A query and its result. `note` says how many rows there are, or where they went. */
  | { type: 'table'; sql: string; params?: TableCell[]; columns: string[]; rows: TableCell[][]; note: string };

type TableCell = string | number | boolean | null;

/** How a script gets a result, if not as its whole text. A model never sees it. */
export interface ScriptView {
  /** What the call resolves to. */
  data?: JsonValue;
  /**
   * Stands for a text that the result's first part has too, so that it is saved once: all of the data, in `numbered`
   * lines, or its field `output`, above a line of status. `end` is the white space that closed it.
   */
  inText?: { layout: 'numbered' | 'output'; end: string };
  /** The text is the JSON of that data. */
  json?: boolean;
  /** Set when part of the result was left out: how to get all of it. */
  cut?: string;
  /** The call began, and nobody knows how it ended. */
  lost?: boolean;
  /** The arguments that it ran with, if the approver changed them. The result's first part then says so. */
  edited?: JsonObject;
}

export interface ToolResultPart {
  type: 'tool_result';
  callId: string;
  /** The tool's name. */
  name: string;
  /** What the model reads. Never empty. */
  content: ContentPart[];
  isError: boolean;
  display?: ToolDisplay;
  memo?: JsonObject;
  forScript?: ScriptView;
  finalAnswer?: string;
}

export interface UserMessage {
  role: 'user';
  content: ContentPart[];
  /** Survives every compaction word for word. */
  pinned?: boolean;
}

export interface AssistantMessage {
  role: 'assistant';
  /** Never empty. */
  content: AssistantPart[];
  origin?: ModelIdentity;
}

/** Follows an assistant message that has calls, with one result for each, in the order of the calls. */
export interface ToolMessage {
  role: 'tool';
  content: ToolResultPart[];
}

/** A message in a transcript is never changed, so work derived from one may be cached by its identity. */
export type Message = UserMessage | AssistantMessage | ToolMessage;

/** The text parts of a message or a tool result, joined. */
export function textOf(holder: Message | ToolResultPart): string {
  const texts: string[] = [];
  for (const part of holder.content) if (part.type === 'text') texts.push(part.text);
  return texts.join('role' in holder && holder.role === 'assistant' ? '' : '\n');
}
