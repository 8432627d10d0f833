import { isObject } from '@terno/internal/is-object';
import type { JsonValue, Message, RunScope, ToolCallPart } from '@terno/protocol';
import { EXPORT_TOOLS, RUN_TOOL, SAVE_TOOL, SCRIPT_TOOL } from '../names.js';
import type { Call, Outcome } from '../script/engine.js';
import { keptCalls } from '../script/journal.js';
import { outcomeOf } from '../script/outcome.js';
import { onlyReads } from './reading.js';

/** They change what the agent knows, and are no part of a job. */
const BOOKKEEPING = [SAVE_TOOL, 'update_knowledge', 'browser_save_workflow'];

/** Where their own calls are not on record, each counts as an effect that a routine can't repeat. */
const UNSEEN = ['spawn_agent', SCRIPT_TOOL, RUN_TOOL];

/** A call that was really made. */
export interface Recorded extends Call {
  outcome: Outcome;
  reads: boolean;
  /** Its position among the recorded calls. */
  index: number;
  /** The positions, in the transcript, of the user's message that it follows, and of the reply that made it. */
  turn: number;
  reply: number;
  /** How often saving had been tried before it. */
  attempts: number;
}

export interface Evidence {
  calls: Recorded[];
  /** What the user said, in all turns. */
  said: string;
  /** The index of the first call after the last routine that was saved. */
  sinceSave: number;
}

/** The calls of a conversation, with those that its scripts and routines made in their place. */
export function evidenceIn(messages: readonly Message[], tools: RunScope['tools']): Evidence {
  const evidence: Evidence = { calls: [], said: '', sinceSave: 0 };
  let asked: ToolCallPart[] = [];
  let [turn, attempts] = [0, 0];
  for (const [at, message] of messages.entries()) {
    if (message.role === 'assistant') asked = message.content.filter((part) => part.type === 'tool_call');
    if (message.role === 'user') {
      const words = ownWords(message);
      if (words !== '') turn = at;
      evidence.said += `${words}\n`;
    }
    for (const result of message.role === 'tool' ? message.content : []) {
      const call = asked.find(({ id }) => id === result.callId);
      if (!call || result.forScript?.lost) continue;
      if (call.name === SAVE_TOOL) attempts++;
      if (call.name === SAVE_TOOL && !result.isError) evidence.sinceSave = evidence.calls.length;
      const own = { name: call.name, input: result.forScript?.edited ?? call.input, outcome: outcomeOf(result) };
      for (const each of keptCalls(result) ?? [own]) {
        const isInternal = (tools?.get(each.name)?.effect ?? 'internal') === 'internal';
        if ((isInternal && ![...UNSEEN, ...EXPORT_TOOLS].includes(each.name)) || BOOKKEEPING.includes(each.name))
          continue;
        // What was left out for the model's sake is there when a routine runs.
        const { cut: _cut, ...outcome } = each.outcome;
        const index = evidence.calls.length;
        evidence.calls.push({ ...each, outcome, reads: onlyReads(each, tools), index, turn, reply: at - 1, attempts });
      }
    }
  }
  return evidence;
}

/** What a call gave, without what is wrapped around it: a command's output, or a query's rows. Nothing, if it failed. */
export function contentOf({ outcome: { value = null, error } }: Recorded): JsonValue {
  if (error) return null;
  return (isObject(value) ? (value.output ?? value.rows ?? value) : value) as JsonValue;
}

export function ownWords({ content }: Message): string {
  return content.flatMap((part) => (part.type === 'text' && !part.source ? [part.text] : [])).join('\n');
}
