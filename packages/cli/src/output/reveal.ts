// The agent works with tokens in place of personal values. These make the copies that a person is shown.
import type { AgentEvent, AssistantMessage, Message, Prompter, ToolResultPart } from '@terno/protocol';

export type Reveal = (text: string) => string;

/** From what may be the start of a token, to the end of its word. */
const UNFINISHED = /(?:\\|\\?\[|(?:\\?\[|\b)p(?:i(?:i(?::\S{0,80})?)?)?)$/;

/** Gives the events to show for each event. A token that comes in pieces is held back until it is whole. */
export function eventRevealer(reveal: Reveal): (event: AgentEvent) => AgentEvent[] {
  /** What was given of the reply's last line, since that decides whether a token is in a link. */
  let line = '';
  let pending = '';
  const take = (end: number): string => {
    const text = pending.slice(0, end);
    pending = pending.slice(end);
    const shown = text.includes('pii:') ? reveal(line + text).slice(reveal(line).length) : text;
    line = text.includes('\n') ? text.slice(text.lastIndexOf('\n') + 1) : line + text;
    return shown;
  };
  return (event) => {
    if (event.type === 'tool_result') return [{ ...event, result: revealResult(event.result, reveal) }];
    if (event.depth > 0) return [event];
    if (event.type === 'text_delta') {
      pending += event.text;
      const held = UNFINISHED.exec(pending.slice(-100))?.[0].length ?? 0;
      const text = take(pending.length - held);
      return text === '' ? [] : [{ ...event, text }];
    }
    if (!['turn_end', 'retry', 'run_end', 'iteration_start'].includes(event.type)) return [event];
    const rest = event.type === 'turn_end' || event.type === 'run_end' ? take(pending.length) : '';
    [line, pending] = ['', ''];
    const shown = event.type === 'turn_end' ? { ...event, message: revealReply(event.message, reveal) } : event;
    const { agent, depth, runId } = event;
    return rest === '' ? [shown] : [{ agent, depth, runId, type: 'text_delta', text: rest, attempt: 0 }, shown];
  };
}

/** A call's arguments stay as they are, since the tool got just that. */
export function revealMessage(message: Message, reveal: Reveal): Message {
  if (message.role === 'assistant') return revealReply(message, reveal);
  if (message.role === 'user') return message;
  return { ...message, content: message.content.map((result) => revealResult(result, reveal)) };
}

function revealReply(message: AssistantMessage, reveal: Reveal): AssistantMessage {
  const content = message.content.map((part) => (part.type === 'text' ? { ...part, text: reveal(part.text) } : part));
  return { ...message, content };
}

function revealResult(result: ToolResultPart, reveal: Reveal): ToolResultPart {
  const { display } = result;
  if (display?.type !== 'table') return result;
  const real = <Cell>(cells: Cell[]): (Cell | string)[] =>
    cells.map((cell) => (typeof cell === 'string' ? reveal(cell) : cell));
  return {
    ...result,
    display: { ...display, params: display.params && real(display.params), rows: display.rows.map(real) },
  };
}

/** The person reads real values, and the agent gets its own labels back. */
export function revealingPrompter(prompter: Prompter, reveal: Reveal): Prompter {
  return {
    async ask(asked, options) {
      const choices = asked.options.map(({ label, description }) => ({
        label: reveal(label),
        description: description && reveal(description),
      }));
      const answer = await prompter.ask({ ...asked, question: reveal(asked.question), options: choices }, options);
      const ownLabel = (shown: string): string[] =>
        asked.options.flatMap(({ label }, at) => (choices[at]?.label === shown ? [label] : [])).slice(0, 1);
      return { ...answer, selected: answer.selected.flatMap(ownLabel) };
    },
  };
}
