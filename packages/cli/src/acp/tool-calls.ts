// A call, its preview and its result, as the protocol describes them.
import { resolve } from 'node:path';
import type { ToolCall, ToolCallContent, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import {
  type ApprovalRequest,
  type ToolCallPart,
  type ToolDisplay,
  type ToolResultPart,
  textOf,
} from '@terno/protocol';
import colors from 'picocolors';
import { callTitle } from '../output/activity.js';
import { fenced, markdownOf } from './markdown.js';

const PLAIN = { colors: colors.createColors(false) };
const KINDS: Record<string, ToolKind> = {
  read_file: 'read',
  write_file: 'edit',
  edit_file: 'edit',
  glob: 'search',
  grep: 'search',
  bash: 'execute',
  monitor: 'execute',
  run_python: 'execute',
  web_fetch: 'fetch',
  web_search: 'fetch',
};

/** A subagent's ids may be the same as its parent's. */
export function idOf(callId: string, agent: string): string {
  return agent === 'main' ? callId : `${agent}/${callId}`;
}

export function textContent(text: string): ToolCallContent {
  return { type: 'content', content: { type: 'text', text } };
}

export function startedCall(call: ToolCallPart, agent: string, workdir: string): ToolCall {
  const { path } = call.input;
  const kind = Object.hasOwn(KINDS, call.name) ? KINDS[call.name] : 'other';
  const isFile = typeof path === 'string' && (kind === 'read' || kind === 'edit');
  return {
    toolCallId: idOf(call.id, agent),
    title: callTitle(call, agent, PLAIN),
    kind,
    status: 'pending',
    rawInput: call.input,
    locations: isFile ? [{ path: resolve(workdir, path) }] : [],
  };
}

/** The title may be cut short, so the content has all that is being approved. */
export function previewedCall({ call, agent, preview, reason }: ApprovalRequest, workdir: string): ToolCallUpdate {
  const display = preview?.display ?? { type: 'code', language: 'json', code: JSON.stringify(call.input, null, 2) };
  const notes = [preview?.note, reason].flatMap((note) => (note ? [textContent(note)] : []));
  return { ...startedCall(call, agent, workdir), content: [...displayed(display, workdir), ...notes] };
}

export function finishedCall(result: ToolResultPart, agent: string, workdir: string): ToolCallUpdate {
  const { display, isError } = result;
  const isWhole = !isError && (display?.type === 'diff' || display?.type === 'table');
  const images = result.content.flatMap((part): ToolCallContent[] =>
    part.type === 'image'
      ? [{ type: 'content', content: { type: 'image', mimeType: part.mediaType, data: part.data } }]
      : [],
  );
  return {
    toolCallId: idOf(result.callId, agent),
    status: isError ? 'failed' : 'completed',
    content: [...(isWhole ? displayed(display, workdir) : [textContent(fenced(textOf(result)))]), ...images],
  };
}

/** An editor wants a diff as the text before and after. Each hunk is one, so that nothing but the masked diff is sent. */
function displayed(display: ToolDisplay, workdir: string): ToolCallContent[] {
  if (display.type !== 'diff') return [textContent(markdownOf(display))];
  const [header = '', ...hunks] = display.diff.split(/(?<=^|\n)@@ [^\n]*\n/);
  const isNew = /^--- \/dev\/null$/m.test(header);
  return (hunks.length > 0 ? hunks : ['']).map((hunk) => {
    const side = (sign: string): string =>
      [...hunk.matchAll(/([^\n])([^\n]*)(\n\\[^\n]*)?\n?/g)]
        .flatMap(([, lead, text, unended]) => (lead === ' ' || lead === sign ? [unended ? text : `${text}\n`] : []))
        .join('');
    return {
      type: 'diff',
      path: resolve(workdir, display.path),
      oldText: isNew ? null : side('-'),
      newText: side('+'),
    };
  });
}
