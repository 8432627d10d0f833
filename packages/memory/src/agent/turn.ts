import { resolve } from 'node:path';
import { clipMiddle } from '@terno/internal/text';
import { type AfterRunContext, type Message, textOf, type UserMessage } from '@terno/protocol';
import { hashFile } from '../files/evidence.js';
import type { FileEvidence } from '../memory-store.js';
import { RECALL_SOURCE, recalledTexts, SEARCH_TOOL } from './memory-block.js';

const QUESTION_TOOL = 'ask_user';
const MAX_FILES = 50;
const MAX_TEXT_LENGTH = 500_000;

/** One finished turn, sorted by who wrote what. Only `userText`, `answer` and the paths are shown to the extractor. */
export interface Turn {
  source: string;
  userText: string;
  answer: string;
  /** The files that the turn's tools used, hashed when it ended, each with what the tools said of it. */
  files: (FileEvidence & { output: string })[];
  usedTools: boolean;
  /** Tool output and attachments, from the whole conversation: text that a stranger may have written. */
  outside: string;
  recalled: string;
  systemPrompt: string;
}

export function ownWordsOf(message: UserMessage): string {
  return message.content.flatMap((part) => (part.type === 'text' && !part.source ? [part.text] : [])).join('\n');
}

export async function readTurn({ input, result, conversationId }: AfterRunContext, workdir: string): Promise<Turn> {
  const ownWords = ownWordsOf(input);
  const starts = result.trace.map((message) => message.role === 'user' && ownWordsOf(message) === ownWords);
  const messages = result.trace.slice(starts.lastIndexOf(true) + 1);
  const results = messages.flatMap((message) => (message.role === 'tool' ? message.content : []));
  const replies = results.filter(({ name, isError }) => name === QUESTION_TOOL && !isError).map(textOf);

  const outputs = new Map<string, string>();
  for (const message of messages) {
    for (const part of message.content) {
      if (part.type !== 'tool_call' || typeof part.input.path !== 'string') continue;
      const outcome = results.find(({ callId, isError }) => callId === part.id && !isError);
      if (outcome) outputs.set(part.input.path, `${outputs.get(part.input.path) ?? ''}\n${textOf(outcome)}`);
    }
  }
  const files = await Promise.all(
    [...outputs].slice(-MAX_FILES).map(async ([path, output]) => {
      const sha256 = await hashFile(resolve(workdir, path));
      return sha256 ? [{ path, sha256, output }] : [];
    }),
  );
  return {
    source: `conversation ${conversationId}`,
    userText: clipMiddle([ownWords, ...replies].join('\n'), MAX_TEXT_LENGTH),
    answer: result.answer,
    files: files.flat(),
    usedTools: results.some(({ name }) => name !== SEARCH_TOOL),
    outside: clipMiddle(result.trace.flatMap(outsideTextsOf).join('\n'), MAX_TEXT_LENGTH),
    recalled: recalledTexts(result.trace).join('\n'),
    systemPrompt: result.state.prefix?.system ?? '',
  };
}

function outsideTextsOf(message: Message): string[] {
  if (message.role === 'tool') {
    return message.content.filter(({ name }) => name !== SEARCH_TOOL && name !== QUESTION_TOOL).map(textOf);
  }
  return message.content.flatMap((part) =>
    part.type === 'text' && part.source && part.source !== RECALL_SOURCE ? [part.text] : [],
  );
}
