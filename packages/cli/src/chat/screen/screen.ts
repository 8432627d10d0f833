import { isKeyRelease, matchesKey, TUI } from '@mariozechner/pi-tui';
import { abortable, sleep, throwIfAborted } from '@terno/internal/abort';
import pLimit from 'p-limit';
import { redirectOutput } from '../../output/print.js';
import { BLANK, oneLine, type Row } from '../../output/rows.js';
import type { Dialog, Prompt } from '../../prompts/dialog.js';
import { InputBox } from './input-box.js';
import { layOut } from './layout.js';
import { PromptBox } from './prompt-box.js';
import { ScrollbackTerminal } from './scrollback.js';
import { STYLE } from './theme.js';
import { Transcript } from './transcript.js';
import { TurnView } from './turn-view.js';

/** The library switches a keyboard mode on 150 ms after it starts, even if it has been stopped by then. */
const SETTLING_MS = 170;
const LAST_FRAME_MS = 20;
const { dim, yellow } = STYLE.colors;
const PROMPT_WAITS: Row = {
  text: yellow('Your answer is needed. Enter queues your message first; Tab keeps it for later.'),
};

export interface ScreenHost {
  /** Sees each key first, and returns true to keep it from the editor. */
  onKey(data: string): boolean;
  /** What was typed during a turn and still waits. */
  queued(): readonly string[];
  status(): string;
}

/** Owns the terminal between `start` and `stop`. */
export class Screen {
  readonly transcript = new Transcript();
  readonly turn = new TurnView(this.transcript);
  readonly #terminal = new ScrollbackTerminal();
  readonly #tui = new TUI(this.#terminal);
  readonly editor = new InputBox(this.#tui);
  #box: PromptBox | undefined;
  /** A message is half written. A prompt then leaves it the keys, or the end of a sentence could approve a call. */
  #writing = false;
  readonly #prompts = pLimit(1);
  #startedAt = 0;
  #leaving = false;

  constructor(private readonly host: ScreenHost) {
    this.#tui.addChild({ render: (width) => this.#terminal.track(this.#draw(width)), invalidate() {} });
    this.#tui.setFocus(this.editor);
    this.editor.onChange = (text) => this.#setWriting(text !== '');
    this.#tui.addInputListener((data) => {
      if (isKeyRelease(data) || this.#leaving || !(this.#ownKey(data) || host.onKey(data))) return undefined;
      this.refresh();
      return { consume: true };
    });
  }

  /** Whether the keys go to a prompt. */
  get asking(): boolean {
    return this.#box !== undefined && !this.#writing;
  }

  start(): void {
    this.#startedAt = Date.now();
    // Also covers a crash, and the second signal, which exits at once.
    process.on('exit', this.#restore);
    redirectOutput((line) => {
      this.transcript.addPrinted(line);
      this.refresh();
    });
    this.#tui.start();
  }

  /** Leaves the transcript behind, without the editor. */
  async stop(): Promise<void> {
    this.#leaving = true;
    this.refresh();
    await sleep(Math.max(LAST_FRAME_MS, this.#startedAt + SETTLING_MS - Date.now()));
    // The release of the last key would otherwise reach the shell.
    await this.#tui.terminal.drainInput(300, 30);
    process.off('exit', this.#restore);
    this.#restore();
  }

  refresh(): void {
    this.#tui.requestRender();
  }

  /** One prompt at a time. What it is about goes to the transcript, where any length can be scrolled through. */
  readonly dialog: Dialog = (prompt, signal) => this.#prompts(() => this.#ask(prompt, signal));

  async #ask(prompt: Prompt, signal: AbortSignal | undefined): Promise<string> {
    throwIfAborted(signal);
    if (prompt.body) this.transcript.addRows(prompt.body(STYLE));
    try {
      const answered = new Promise<string>((resolve) => this.#focus(new PromptBox(this.#tui, prompt, resolve)));
      const answer = await abortable(answered, signal);
      const chosen = prompt.choices?.[Number(answer) - 1];
      const text = dim(chosen ? `${answer}  ${chosen}` : prompt.secret ? '(hidden)' : oneLine(answer, 2000));
      this.transcript.addRows([{ lead: dim(`${prompt.label}> `), text }], 'answers');
      return answer;
    } finally {
      this.#focus(undefined);
    }
  }

  #focus(box: PromptBox | undefined): void {
    this.#box = box;
    this.#tui.setFocus(box && !this.#writing ? box : this.editor);
    this.refresh();
  }

  #setWriting(writing: boolean): void {
    this.#writing = writing;
    this.#focus(this.#box);
  }

  #draw(width: number): string[] {
    const lines = this.transcript.lines(width).concat(this.turn.replyLines(width));
    if (this.#leaving) return lines;
    const status: Row = { lead: '  ', text: this.host.status(), clip: true };
    if (this.#box && !this.#writing) return lines.concat(this.#box.render(width), layOut([status], width));
    const queued = this.host.queued().map((line): Row => ({ lead: dim('queued: '), text: oneLine(line), clip: true }));
    return lines.concat(
      this.#box ? layOut([PROMPT_WAITS], width) : this.turn.activityLines(width),
      layOut([BLANK, ...queued], width),
      this.editor.render(width),
      layOut([status], width),
    );
  }

  #ownKey(data: string): boolean {
    if (matchesKey(data, 'ctrl+o')) this.transcript.toggleExpanded();
    else if (matchesKey(data, 'ctrl+l')) this.#tui.requestRender(true);
    else if (matchesKey(data, 'ctrl+z') && process.platform !== 'win32') this.#suspend();
    else if (matchesKey(data, 'tab') && this.#box && this.#writing && !this.editor.isShowingAutocomplete())
      this.#setWriting(false);
    else return false;
    return true;
  }

  /** In raw mode the terminal leaves Ctrl-Z to us. The timer fires once the shell has let us go on. */
  #suspend(): void {
    this.#tui.stop();
    process.kill(0, 'SIGTSTP');
    setTimeout(() => {
      if (this.#leaving) return;
      this.#tui.start();
      this.#tui.requestRender(true);
    }, SETTLING_MS);
  }

  readonly #restore = (): void => {
    redirectOutput(undefined);
    // A terminal that has hung up refuses to have its mode set.
    process.stdin.once('error', () => {});
    this.#tui.stop();
  };
}
