import { counted } from '@terno/internal/messages/wording';
import { printable } from '@terno/internal/text';
import { type AgentEvent, type Message, type ToolCallPart, type ToolResultPart, textOf } from '@terno/protocol';
import { picturesOf, savedPicture } from './images.js';
import { displayLines, linesIn, oneLine, type Row, type Style, shortCount } from './rows.js';
import { tableLines } from './table.js';

const LEAD_WIDTH = 4;
const SHOWN_LINES = 4;
const SHOWN_DIFF_LINES = 40;
const SHOWN_LINE_LENGTH = 400;
/** The argument that says most about a call, in order of preference. */
const SUBJECTS = [
  'command',
  'code',
  'pattern',
  'path',
  'url',
  'query',
  'task',
  'subject',
  'name',
  'table',
  'file',
  'question',
];
/** A person already has what these bring back: its size is enough. */
const READERS = ['read_file', 'web_fetch', 'activate_skill', 'search_knowledge', 'describe_table'];

export interface ResultOptions extends Style {
  /** Every line, instead of the first few. */
  expanded?: boolean;
  /** The diff was shown when the call was approved. */
  previewed?: boolean;
  /** Of the terminal, if there is one. */
  width?: number;
}

/** A call's name and what it works on, as one line. A subagent's says whose it is. */
export function callTitle({ name, input }: ToolCallPart, agent: string, { colors }: Style): string {
  // A question to the person is shown in its own box.
  const asks = name === 'ask_user' || name === 'present_plan';
  const subject = SUBJECTS.map((key) => !asks && input[key]).find((value) => typeof value === 'string');
  // SQL is shown whole, with its result.
  const shownLater = asks || name === 'update_knowledge' || typeof input.sql === 'string';
  const others = shownLater || Object.keys(input).length === 0 ? '' : JSON.stringify(input);
  const owner = agent === 'main' ? '' : colors.magenta(`[${agentName(agent)}] `);
  return `${owner}${colors.bold(oneLine(name))} ${oneLine(subject?.trim().replaceAll('\n', ' ↵ ') ?? others)}`.trimEnd();
}

export function agentName(agent: string): string {
  return oneLine(agent.replace(/^main\//, 'subagent ').replaceAll('/', '.'));
}

/** What goes under a call's title. */
export function resultRows(call: ToolCallPart, result: ToolResultPart, options: ResultOptions): Row[] {
  const { colors, expanded } = options;
  const { lines, clip } = resultLines(result, options);
  const rows = lines.map((text, at) => ({
    lead: colors.dim(at === 0 ? '  └ ' : '    '),
    text,
    clip: clip && !expanded,
  }));
  const pictures = picturesOf(result).map((picture, at) => ({
    lead: colors.dim(at + rows.length === 0 ? '  └ ' : '    '),
    text: printable(savedPicture(picture)),
  }));
  return [...queryRows(call, result, options), ...rows, ...pictures];
}

/** The whole statement, also of a query that failed, and the values of its parameters. */
function queryRows({ input }: ToolCallPart, { display }: ToolResultPart, style: Style): Row[] {
  const { sql, params = [] } = display?.type === 'table' ? display : { sql: input.sql };
  if (typeof sql !== 'string') return [];
  const values = params.map((value, at) => style.colors.dim(oneLine(`$${at + 1} = ${JSON.stringify(value)}`)));
  const lead = style.colors.dim('  │ ');
  const lines = [...displayLines({ type: 'code', language: 'sql', code: sql.trim() }, style), ...values];
  return lines.map((text) => ({ lead, hang: lead, text }));
}

function resultLines(result: ToolResultPart, options: ResultOptions): { lines: string[]; clip?: boolean } {
  const { colors, expanded, previewed } = options;
  const { display, isError, name } = result;
  const more = (count: number): string[] => (count > 0 ? [colors.dim(`… ${counted(count, 'more line')}`)] : []);
  if (display?.type === 'tasks' && !isError) return { lines: displayLines(display, options) };
  if (display?.type === 'table' && !isError) {
    const table = tableLines(display, colors, options.width && options.width - LEAD_WIDTH);
    return { lines: [...table, colors.dim(printable(table.length > 0 ? `(${display.note})` : display.note))] };
  }
  if (display?.type === 'diff' && !isError && (expanded || !previewed)) {
    const lines = displayLines(display, options).slice(display.diff.startsWith('--- ') ? 2 : 0);
    const shown = expanded ? lines : lines.slice(0, SHOWN_DIFF_LINES);
    return { lines: [...shown, ...more(lines.length - shown.length)] };
  }

  const pictures = picturesOf(result);
  const media = result.content.flatMap((part) =>
    part.type === 'text' || pictures.some((each) => each === part) ? [] : [`(${part.type})`],
  );
  const text = display?.type === 'text' && !isError && !expanded ? display.text : textOf(result);
  const lines = [...linesIn(text).filter((line) => expanded || line.trim() !== ''), ...media];
  const paint = isError ? colors.red : colors.dim;
  if (expanded) return { lines: lines.map((line) => paint(line)) };
  if (READERS.includes(name) && !isError) return { lines: [paint(media[0] ?? counted(lines.length, 'line'))] };
  const short = (line: string): string =>
    paint(line.length > SHOWN_LINE_LENGTH ? oneLine(line, SHOWN_LINE_LENGTH) : line);
  // A lone line is a sentence, and is worth reading to its end.
  if (lines.length <= SHOWN_LINES + 1) return { lines: lines.map(short), clip: lines.length > 1 };
  // Commands say how they ended last.
  const [head, tail] = [lines.slice(0, SHOWN_LINES / 2), lines.slice(-SHOWN_LINES / 2)];
  return { lines: [...head.map(short), ...more(lines.length - SHOWN_LINES), ...tail.map(short)], clip: true };
}

/** What the person typed, without what was recalled or attached. */
export function ownText(message: Message): string {
  if (message.role !== 'user') return '';
  return message.content.flatMap((part) => (part.type === 'text' && !part.source ? [part.text] : [])).join('\n');
}

/** The sentence for a retry or a compaction. */
export function recoveryNote(event: Extract<AgentEvent, { type: 'retry' | 'compaction' }>): string {
  if (event.type === 'retry') {
    const wait = event.delayMs > 0 ? ` in ${Math.ceil(event.delayMs / 1000)} s` : '';
    return `${event.error.message} Trying again${wait}.`;
  }
  return `Compacted the conversation from ${shortCount(event.tokensBefore)} to ${shortCount(event.tokensAfter)} tokens.`;
}
