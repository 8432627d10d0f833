import { tailOf } from '@terno/internal/text';
import type { ModelProgress } from '@terno/llm-local';
import { type AgentEvent, type Task, type ToolCallPart, textOf } from '@terno/protocol';
import { callTitle, recoveryNote } from '../../output/activity.js';
import { printNotice } from '../../output/print.js';
import { progressBar } from '../../output/progress.js';
import { BLANK, displayLines, linesIn, oneLine, type Row } from '../../output/rows.js';
import { layOut, markdownLines } from './layout.js';
import { STYLE } from './theme.js';
import type { Transcript } from './transcript.js';

export const FRAME_MS = 100;
const SPINNER = '⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏';
const SHOWN_CALLS = 5;
const SHOWN_OUTPUT_LINES = 5;
const SHOWN_TASKS = 6;
const THOUGHT_LENGTH = 2000;
/** A long reply is laid out less often, so that keys still get through. */
const REST_PER_LAYOUT = 4;
const { cyan, dim, italic } = STYLE.colors;

interface OpenCall {
  call: ToolCallPart;
  agent: string;
  progress?: string;
}

/** Turns events into what is under way on the screen, and moves each thing to the transcript when it is final. */
export class TurnView {
  readonly previewed = new Set<string>();
  /** Unknown for a compacted conversation that was just opened. */
  contextTokens: number | undefined = 0;
  #reply = '';
  #drawnReply = { text: '', width: 0, lines: [] as string[], freshUntil: 0 };
  #thought = '';
  #output = '';
  #download: string | undefined;
  #tasks: Task[] = [];
  #startedAt: number | undefined;
  readonly #calls = new Map<string, OpenCall>();

  constructor(private readonly transcript: Transcript) {}

  begin(): void {
    this.#startedAt = Date.now();
    if (this.#tasks.every(({ status }) => status === 'completed')) this.#tasks = [];
  }

  /** Keeps what was streamed of a reply that was stopped. */
  end(): void {
    this.transcript.addReply(this.#reply);
    for (const { call, agent } of this.#calls.values())
      this.transcript.addRows([
        { lead: dim('● '), text: `${callTitle(call, agent, STYLE)}`, clip: true },
        { lead: dim('  └ '), text: dim('Not run.') },
      ]);
    this.#calls.clear();
    this.previewed.clear();
    this.#reply = this.#thought = this.#output = '';
    this.#startedAt = this.#download = undefined;
  }

  reset(contextTokens: number | undefined): void {
    this.contextTokens = contextTokens;
    this.#tasks = [];
  }

  /** The latest output of a command that the person runs. */
  output(text: string): void {
    this.#output = text;
  }

  download(progress: ModelProgress): void {
    this.#download = progressBar(progress);
  }

  show(event: AgentEvent): void {
    if (event.depth === 0) this.#showMain(event);
    const { agent } = event;
    if (event.type === 'notice') printNotice(event.message, event.level);
    if (event.type === 'retry' || event.type === 'compaction') printNotice(recoveryNote(event), 'info');
    if (event.type === 'tool_call') this.#calls.set(agent + event.call.id, { call: event.call, agent });
    if (event.type === 'tool_progress') {
      const open = this.#calls.get(agent + event.callId);
      if (open) open.progress = event.text;
    }
    if (event.type === 'tool_result') {
      const { call, result } = event;
      this.#calls.delete(agent + call.id);
      if (result.display?.type === 'tasks') this.#tasks = result.display.tasks;
      else this.transcript.addCall(call, result, { agent, previewed: this.previewed.delete(call.id) });
    }
  }

  /** The reply so far. It stands where the transcript will have it. */
  replyLines(width: number): readonly string[] {
    const text = this.#reply;
    const drawn = this.#drawnReply;
    const began = performance.now();
    const fresh = text === drawn.text || (began < drawn.freshUntil && text.startsWith(drawn.text));
    if (fresh && width === drawn.width) return drawn.lines;
    const lines = text.trim() === '' ? [] : ['', ...markdownLines(text, width)];
    const now = performance.now();
    this.#drawnReply = { text, width, lines, freshUntil: now + REST_PER_LAYOUT * (now - began) };
    return lines;
  }

  /** The calls under way, the spinner and the task list. */
  activityLines(width: number): string[] {
    const groups = [this.#workRows(width), this.#taskRows()].filter((rows) => rows.length > 0);
    return layOut(
      groups.flatMap((rows) => [BLANK, ...rows]),
      width,
    );
  }

  #showMain(event: AgentEvent): void {
    if (event.type === 'text_delta') this.#reply += event.text;
    if (event.type === 'reasoning_delta') this.#thought = tailOf(this.#thought + event.text, THOUGHT_LENGTH);
    if (event.type === 'compaction') this.contextTokens = event.tokensAfter;
    if (event.type === 'turn_end') {
      this.transcript.addReply(textOf(event.message));
      this.contextTokens = event.context.tokens;
    }
    if (event.type === 'turn_end' || event.type === 'retry') this.#reply = this.#thought = '';
  }

  #workRows(width: number): Row[] {
    if (this.#startedAt === undefined) return [];
    const elapsedMs = Date.now() - this.#startedAt;
    const calls = [...this.#calls.values()];
    const rows = calls.slice(-SHOWN_CALLS).flatMap(({ call, agent, progress }): Row[] => [
      { lead: dim('○ '), text: callTitle(call, agent, STYLE), clip: true },
      // The calls share the room, since a view taller than the screen can't be redrawn in place.
      ...outputRows(progress, Math.ceil(SHOWN_OUTPUT_LINES / calls.length)),
    ]);
    rows.push(...outputRows(this.#output, SHOWN_OUTPUT_LINES));
    const thinking = this.#thought !== '' && this.#reply === '';
    if (thinking) rows.push({ text: dim(italic(oneLine(tailOf(this.#thought, width - 2), width))), clip: true });
    const doing = this.#download ?? (thinking ? 'Thinking' : 'Working');
    const lead = cyan(`${SPINNER.charAt(Math.floor(elapsedMs / FRAME_MS) % SPINNER.length)} `);
    return [...rows, { lead, text: `${doing} ${dim(`${Math.floor(elapsedMs / 1000)}s · Esc stops`)}`, clip: true }];
  }

  #taskRows(): Row[] {
    const all = this.#tasks;
    if (all.length === 0) return [];
    const firstOpen = all.findIndex(({ status }) => status !== 'completed');
    const from = Math.max(0, Math.min(firstOpen - 1, all.length - SHOWN_TASKS));
    const lines = displayLines({ type: 'tasks', tasks: all.slice(from, from + SHOWN_TASKS) }, STYLE);
    const done = all.filter(({ status }) => status === 'completed').length;
    return [{ text: dim(`Tasks ${done}/${all.length}`) }, ...lines.map((text) => ({ lead: '  ', text, clip: true }))];
  }
}

function outputRows(output = '', count: number): Row[] {
  return linesIn(output)
    .filter((line) => line.trim() !== '')
    .slice(-count)
    .map((line, at) => ({ lead: dim(at === 0 ? '  └ ' : '    '), text: dim(line.replaceAll('\t', '  ')), clip: true }));
}
