import { emptyUsage, spendingOf, type Total } from '@terno/internal/model/usage';
import { messageOf, printable } from '@terno/internal/text';
import { type AgentEvent, type RunResult, TernoError, textOf } from '@terno/protocol';
import type { CommandContext } from '../context.js';
import { callTitle, recoveryNote, resultRows } from './activity.js';
import { isTerminal, print, printAside, printError, printJson, stderrColors } from './print.js';
import { lineOf, oneLine, type Style } from './rows.js';
import { StreamedText } from './streamed-text.js';

const PROGRESS_EVERY_MS = 2000;
const STYLE: Style = { colors: stderrColors };

export type Outcome = { result: RunResult<unknown> } | { error: unknown };

/** Shows runs line by line: the answer on stdout, and everything else on stderr. */
export class Reporter {
  /** Calls that a person saw in full when asked about them. */
  readonly previewed = new Set<string>();
  readonly #context: CommandContext;
  readonly #stream: StreamedText | undefined;
  #lastTitled: string | undefined;
  #iterations = 0;
  readonly #progressAt = new Map<string, number>();

  constructor(context: CommandContext) {
    const { quiet, json, events } = context.flags;
    this.#context = context;
    this.#stream = isTerminal(process.stdout) && !quiet && !json && !events ? new StreamedText() : undefined;
  }

  show(event: AgentEvent): void {
    const { flags } = this.#context;
    if (event.type === 'turn_end' && event.depth === 0) this.#iterations++;
    if (flags.events) printJson(event.type === 'run_end' ? { ...event, result: summaryOf(event.result) } : event);
    if (event.type === 'notice') this.#note(event.message, event.level);
    else if (event.type === 'tool_result' && isDenial(event) && !this.#context.interactive)
      this.#note(textOf(event.result), 'warning');
    else if (!flags.quiet && !flags.events) this.#showProgress(event);
  }

  /** The answer, and why it stopped short, for a person. */
  finish(outcome: Outcome): void {
    const { json, events } = this.#context.flags;
    this.#stream?.end();
    if (!('result' in outcome)) return;
    const { answer, stopReason, stopMessage } = outcome.result;
    if (answer !== '' && !this.#stream && !json && !events) print(process.stdout.isTTY ? printable(answer) : answer);
    if (stopReason === 'aborted') this.#note('Interrupted.', 'info');
    else if (stopMessage) printError(stopMessage);
  }

  /** The one object of `--json`, or the last line of `--events`. */
  summarize(outcome: Outcome, spent: Partial<Total> | undefined, conversationId?: string): void {
    const { json, events } = this.#context.flags;
    const spending = {
      costUsd: undefined,
      ...spendingOf({ usage: spent?.usage ?? emptyUsage(), usageByModel: spent?.usageByModel }),
    };
    const summary = {
      ...('result' in outcome ? summaryOf(outcome.result) : this.#failure(outcome.error)),
      ...spending,
    };
    if (events) printJson({ type: 'result', conversationId, ...summary });
    else if (json) printJson(summary);
    this.#iterations = 0;
  }

  #failure(error: unknown): object {
    const code = error instanceof TernoError ? error.code : this.#context.signal.aborted ? 'aborted' : 'internal';
    const stopReason = code === 'aborted' ? 'aborted' : 'error';
    return { answer: '', stopReason, iterations: this.#iterations, error: { code, message: messageOf(error) } };
  }

  #showProgress(event: AgentEvent): void {
    const main = event.depth === 0;
    switch (event.type) {
      case 'text_delta':
        if (main) this.#stream?.add(event.text);
        break;
      case 'turn_end': {
        const goesOn = event.message.content.some(({ type }) => type === 'tool_call');
        const said = textOf(event.message).trim();
        if (main && this.#stream) this.#stream.end();
        else if (main && goesOn && said !== '') printAside(printable(said));
        break;
      }
      case 'retry': {
        const gone = !main || (this.#stream?.erase() ?? true);
        this.#note(`${gone ? '' : 'The reply above is discarded. '}${recoveryNote(event)}`, 'info');
        break;
      }
      case 'compaction':
        this.#note(recoveryNote(event), 'info');
        break;
      case 'tool_call':
        this.#title(event);
        break;
      case 'tool_progress':
        this.#progress(event);
        break;
      case 'tool_result': {
        this.#progressAt.delete(event.agent + event.call.id);
        // Calls overlap, and a result must stand under its own.
        if (this.#lastTitled !== event.agent + event.call.id) this.#title(event);
        const previewed = this.previewed.delete(event.call.id);
        for (const row of resultRows(event.call, event.result, {
          ...STYLE,
          previewed,
          width: process.stderr.columns || undefined,
        }))
          printAside(lineOf(row));
      }
    }
  }

  /** Lines can't be replaced here, so a call gets only its latest, now and then. */
  #progress({ agent, callId, text }: Extract<AgentEvent, { type: 'tool_progress' }>): void {
    if (Date.now() - (this.#progressAt.get(agent + callId) ?? 0) < PROGRESS_EVERY_MS) return;
    this.#progressAt.set(agent + callId, Date.now());
    this.#note(`    ${oneLine(text.trimEnd().split('\n').at(-1) ?? '')}`, 'info');
  }

  #title({ call, agent }: Extract<AgentEvent, { type: 'tool_call' | 'tool_result' }>): void {
    this.#lastTitled = agent + call.id;
    printAside(`${stderrColors.cyan('●')} ${callTitle(call, agent, STYLE)}`);
  }

  #note(message: string, level: 'info' | 'warning'): void {
    this.#stream?.end();
    this.#context.notice(message, level);
  }
}

function summaryOf({ answer, stopReason, iterations, usage, usageByModel, costUsd }: RunResult<unknown>): object {
  return { answer, stopReason, iterations, usage, usageByModel, costUsd };
}

function isDenial({ result }: Extract<AgentEvent, { type: 'tool_result' }>): boolean {
  return result.isError && textOf(result).startsWith('Denied: ');
}
