import { clipMiddle } from '@terno/internal/text';
import type { CallProgress, ContentPart, JsonObject, ToolCallPart, ToolReply, ToolResultPart } from '@terno/protocol';
import { problemWith, sendable } from './content.js';

const MAX_TEXT_LENGTH = 400_000;
const MAX_NOTE_LENGTH = 10_000;
const MAX_STEP_LENGTH = 300;
const MAX_IMAGE_SIDE = 8000;

/** Turns whatever a tool returned into a result that every provider accepts. Throws if it is not JSON. */
export function resultOf(call: ToolCallPart, output: unknown): ToolResultPart {
  const reply = isReply(output) ? output : plainReply(output);
  const parts = typeof reply.content === 'string' ? [{ type: 'text' as const, text: reply.content }] : reply.content;
  const content = sendable(parts.map(withinLimits));
  const isCut = reply.forScript?.data === undefined && parts.some(isTooLong);
  const forScript = isCut ? { cut: 'Ask for less at a time.' } : reply.forScript;
  return {
    type: 'tool_result',
    callId: call.id,
    name: call.name,
    content: content.length > 0 ? content : [{ type: 'text', text: '(no output)' }],
    isError: reply.isError ?? false,
    ...(reply.display && { display: reply.display }),
    ...(reply.memo && { memo: reply.memo }),
    ...(forScript && { forScript }),
    ...(reply.finalAnswer && { finalAnswer: reply.finalAnswer }),
  };
}

function plainReply(output: unknown): ToolReply {
  if (output === '') return { content: '', forScript: { data: '' } };
  if (typeof output === 'string') return { content: output };
  const json = JSON.stringify(output, asJson);
  return json === undefined ? { content: '' } : { content: json, forScript: { json: true } };
}

function isTooLong(part: ContentPart): boolean {
  return part?.type === 'text' && part.text?.length > MAX_TEXT_LENGTH;
}

export function errorResult(call: ToolCallPart, content: string): ToolResultPart {
  return resultOf(call, { content, isError: true });
}

/** The transcript keeps the call as the model wrote it, so its result says what ran. */
export function withEditNote(result: ToolResultPart, input: JsonObject): ToolResultPart {
  const text = `[The approver changed the arguments to ${clipMiddle(JSON.stringify(input), MAX_NOTE_LENGTH)}]`;
  return {
    ...result,
    content: [{ type: 'text', text }, ...result.content],
    forScript: { ...result.forScript, edited: input },
  };
}

export function notRun(call: ToolCallPart): ToolResultPart {
  return errorResult(call, 'Not run: the run stopped before this call began.');
}

export function outcomeUnknown(call: ToolCallPart): ToolResultPart {
  const content =
    'Interrupted, outcome unknown: this call began and may have taken effect. Check before you repeat it.';
  return resultOf(call, { content, isError: true, forScript: { lost: true } });
}

/** For a tool that calls others, and was stopped on the way. */
export function stepsInterrupted(
  call: ToolCallPart,
  { from, incomplete }: { from: number; incomplete?: true },
  calls: readonly (CallProgress | null)[] = [],
): ToolResultPart {
  const lines = calls.slice(from).flatMap((progress, at) => {
    if (!progress?.step) return [];
    const { name, input } = progress.step.call;
    const made = (progress.status === 'finished' && progress.result.forScript?.edited) || input;
    return `${at + 1}. ${name} ${clipMiddle(JSON.stringify(made), MAX_STEP_LENGTH)}: ${fateOf(progress)}`;
  });
  const list = clipMiddle(lines.join('\n') || '(none)', MAX_NOTE_LENGTH);
  const more = incomplete
    ? '\nThe machine stopped or the log is behind, so its next call with an effect may also have been made. Check that before you go on.'
    : '';
  const content = `Interrupted part of the way. Don't repeat what was done. Its calls:\n${list}${more}`;
  return resultOf(call, { content, isError: true, forScript: { lost: true } });
}

function fateOf(progress: CallProgress): string {
  if (progress.status === 'waiting' || (progress.status === 'finished' && progress.rejected)) return 'not run';
  if (progress.status !== 'finished' || progress.result.forScript?.lost) return 'outcome unknown';
  return progress.result.isError ? 'failed, perhaps after part of its work' : 'done';
}

const REPLY_KEYS = ['content', 'isError', 'display', 'memo', 'forScript', 'finalAnswer', 'type', 'callId', 'name'];

/** Data that merely has a `content` field, such as a blog post, is not a reply. A whole `ToolResultPart` is. */
function isReply(output: unknown): output is ToolReply {
  if (typeof output !== 'object' || output === null || !('content' in output)) return false;
  const keys = 'type' in output && output.type === 'tool_result' ? REPLY_KEYS : REPLY_KEYS.slice(0, 6);
  const { content } = output;
  return (
    Object.keys(output).every((key) => keys.includes(key)) &&
    !('memo' in output && typeof output.memo === 'string') &&
    (typeof content === 'string' ||
      (Array.isArray(content) && content.every((part) => ['text', 'image', 'document'].includes(part?.type))))
  );
}

function withinLimits(part: ContentPart): ContentPart {
  const problem = problemWith(part) ?? problemWithImage(part);
  if (problem) return { type: 'text', text: `[Left out: ${problem}.]` };
  return part.type === 'text' ? { ...part, text: clipMiddle(part.text, MAX_TEXT_LENGTH) } : part;
}

/** A screenshot of a long page is light in bytes, yet providers refuse it, and every later request with it. */
function problemWithImage(part: ContentPart): string | undefined {
  if (part.type !== 'image') return undefined;
  if (part.data.startsWith('data:')) return 'an image needs bare base64, not a data URL';
  const pngHeader = /^iVBORw0KGgoAAAANSUhEU[A-Za-z\d+/]{11}/.exec(part.data)?.[0];
  if (!pngHeader) return undefined;
  const bytes = new DataView(Uint8Array.from(atob(pngHeader), (byte) => byte.charCodeAt(0)).buffer);
  const [width, height] = [bytes.getUint32(16), bytes.getUint32(20)];
  return Math.max(width, height) > MAX_IMAGE_SIDE
    ? `the image is ${width}x${height}, over ${MAX_IMAGE_SIDE} px a side`
    : undefined;
}

/** For values that JSON would refuse, or show as `{}`. */
function asJson(_key: string, value: unknown): unknown {
  if (value instanceof Map || value instanceof Set) return [...value];
  if (value instanceof Error) return String(value);
  return typeof value === 'bigint' ? value.toString() : value;
}
