import { basename } from 'node:path';
import { matchesKey } from '@mariozechner/pi-tui';
import { onAbort } from '@terno/internal/abort';
import { counted, dollars, shortId } from '@terno/internal/messages/wording';
import { totalTokens } from '@terno/internal/model/usage';
import { messageOf } from '@terno/internal/text';
import type { AgentEvent } from '@terno/protocol';
import type { Command, Session } from '@terno/sdk';
import type { CommandContext } from '../context.js';
import { EXIT } from '../exit-code.js';
import { ownText } from '../output/activity.js';
import { printError, printNotice } from '../output/print.js';
import { revealMessage } from '../output/reveal.js';
import { oneLine, shortCount } from '../output/rows.js';
import { version } from '../version.js';
import { closeChat, openChat, perform } from './chat-session.js';
import { Completion } from './screen/completion.js';
import { Screen } from './screen/screen.js';
import { STYLE } from './screen/theme.js';
import { FRAME_MS } from './screen/turn-view.js';
import { isExit } from './terminal-commands.js';

const REMEMBERED_CONVERSATIONS = 5;
const COMMANDS_LIFE_MS = 10_000;
/** After this long the person may have looked away. */
const LONG_TURN_MS = 5000;
const CROWDED_CONTEXT = 0.7;
const { bold, dim, yellow } = STYLE.colors;

export async function screenChat(context: CommandContext, first: string): Promise<number> {
  // Its warnings and its trust prompt come before the screen.
  const { workdir, settings } = await context.config();
  await new ScreenChat(context, workdir, settings.bell).run(first);
  return context.signal.aborted ? EXIT.interrupted : EXIT.done;
}

/** Decides what each key and each line means, given what the agent is doing. */
class ScreenChat {
  readonly #screen: Screen;
  /** Aborts when the chat is to end. */
  readonly #life = new AbortController();
  /** Lines that wait for the agent to be free, or for its next step. */
  #queue: string[] = [];
  #wake: (() => void) | undefined;
  #work: AbortController | undefined;
  #session: Session | undefined;
  #warnedOfExit = false;
  #typed = false;
  #searchedAt = 0;
  /** Whether the agent has worked since the person last pressed a key. */
  #hasRun = false;

  constructor(
    private readonly context: CommandContext,
    workdir: string,
    private readonly bell: boolean,
  ) {
    this.#screen = new Screen({
      onKey: (data) => this.#onKey(data),
      queued: () => this.#queue,
      status: () => this.#status(),
    });
    const { editor, transcript } = this.#screen;
    editor.onSubmit = (line) => this.#submit(line);
    editor.setAutocompleteProvider(new Completion(() => this.#commands(), workdir));
    transcript.addRows([
      { text: `${bold('Terno')} ${dim(`${version()} in ${oneLine(basename(workdir))} · /help for commands`)}` },
    ]);
  }

  async run(first: string): Promise<void> {
    const { context } = this;
    const screen = this.#screen;
    const lineDialog = context.dialog;
    const release = onAbort(context.signal, () => this.#life.abort());
    context.dialog = (prompt, signal) => {
      if (this.#hasRun) this.#ring();
      return screen.dialog(prompt, AbortSignal.any([this.#life.signal, ...(signal ? [signal] : [])]));
    };
    screen.start();
    try {
      const session = await this.#open();
      if (first !== '') this.#queue.unshift(first);
      for (let line = await this.#next(); line !== undefined; line = await this.#next())
        await this.#take(line, session);
    } catch (error) {
      if (!this.#life.signal.aborted) throw error;
    } finally {
      release();
      await screen.stop();
      context.dialog = lineDialog;
      if (this.#session) await closeChat(context, this.#session);
    }
    const conversation = this.#session?.conversation;
    if (conversation?.state.revision) context.notice(`To go on: terno chat --resume ${shortId(conversation.id)}`);
  }

  async #open(): Promise<Session> {
    const screen = this.#screen;
    const session = await openChat(
      this.context,
      {
        previewed: screen.turn.previewed,
        show: (event) => this.#show(event),
        onProgress: (progress) => screen.turn.download(progress),
      },
      () => showConversation(),
    );
    this.#session = session;
    const showConversation = (): void => {
      const { state } = session.conversation;
      screen.turn.reset(state.prefix ? state.context?.tokens : 0);
      if (state.messages.length === 0) return;
      screen.transcript.addRows([{ text: dim(`── conversation ${oneLine(shortId(state.id))} ──`) }]);
      const messages = state.messages.map((message) => revealMessage(message, (text) => session.agent.reveal(text)));
      screen.transcript.replay({ ...state, messages });
    };
    showConversation();
    screen.refresh();
    // History is a convenience: a conversation that can't be read is reported when it is opened.
    this.#loadHistory(session).catch(() => {});
    return session;
  }

  /** Those of files and servers are looked for meanwhile, and are there for the next key. */
  #commands(): readonly Command[] {
    if (this.#session && Date.now() - this.#searchedAt > COMMANDS_LIFE_MS) {
      this.#searchedAt = Date.now();
      this.#session.findCommands({ signal: this.#life.signal }).catch(() => {});
    }
    return this.#session?.commands ?? [];
  }

  /** The Up key reaches back into this folder's last conversations. */
  async #loadHistory({ agent: { features } }: Session): Promise<void> {
    const store = features.conversations;
    if (!store) return;
    const saved = await store.list({ limit: REMEMBERED_CONVERSATIONS });
    const states = await Promise.all(saved.toReversed().map(({ id }) => store.load(id)));
    if (this.#typed) return;
    for (const message of states.flatMap(({ messages }) => messages))
      this.#screen.editor.addToHistory(ownText(message));
  }

  async #next(): Promise<string | undefined> {
    const { signal } = this.#life;
    while (this.#queue.length === 0 && !signal.aborted) {
      let release: (() => void) | undefined;
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        release = onAbort(signal, resolve);
      });
      release?.();
    }
    return signal.aborted ? undefined : this.#queue.shift();
  }

  #submit(line: string): void {
    if (line === '') return;
    this.#typed = true;
    this.#screen.editor.addToHistory(line);
    if (isExit(line)) this.#life.abort();
    else if (this.#work && this.#session?.kindOf(line) === 'anytime') {
      this.#screen.transcript.addUser(line);
      perform(line, this.#session, this.context).catch((error) => printError(messageOf(error)));
    } else this.#queue.push(line);
    this.#wake?.();
  }

  async #take(line: string, session: Session): Promise<void> {
    const screen = this.#screen;
    const work = new AbortController();
    const release = onAbort(this.#life.signal, () => work.abort());
    const ticker = setInterval(() => screen.refresh(), FRAME_MS);
    this.#work = work;
    screen.transcript.addUser(line);
    screen.turn.begin();
    const began = Date.now();
    const problem = await perform(line, session, { ...this.context, signal: work.signal }, (text) =>
      screen.turn.output(text),
    ).then((result) => result?.stopMessage, messageOf);
    release();
    clearInterval(ticker);
    this.#work = undefined;
    screen.turn.end();
    if (work.signal.aborted) printNotice('Interrupted.', 'info');
    else if (problem) printError(problem);
    if (!work.signal.aborted && this.#queue.length === 0 && Date.now() - began > LONG_TURN_MS) this.#ring();
    // What was typed for a turn that went wrong is handed back instead of being sent.
    if ((work.signal.aborted || problem) && this.#queue.length > 0)
      screen.editor.setText([...this.#queue.splice(0), screen.editor.getExpandedText()].join('\n').trim());
    screen.refresh();
  }

  #ring(): void {
    if (this.bell) process.stdout.write('\x07');
  }

  #show(event: AgentEvent): void {
    this.#screen.turn.show(event);
    if (event.type === 'turn_end' || event.type === 'tool_call') this.#hasRun = true;
    // The loop looks for steering after each of these, so nothing is left behind in a run that has ended.
    const stepEnds =
      event.type === 'tool_result' ||
      (event.type === 'turn_end' && !event.message.content.some(({ type }) => type === 'tool_call'));
    if (stepEnds && event.depth === 0 && !this.#work?.signal.aborted) this.#steer();
    this.#screen.refresh();
  }

  /** A queued command, such as /clear, holds back the messages behind it. */
  #steer(): void {
    const command = this.#queue.findIndex((line) => this.#session?.kindOf(line) !== 'message');
    for (const line of this.#queue.splice(0, command < 0 ? this.#queue.length : command)) {
      this.#screen.transcript.addUser(line);
      this.#session?.conversation.steer(line);
    }
  }

  #onKey(data: string): boolean {
    const { editor, asking } = this.#screen;
    const warned = this.#warnedOfExit;
    this.#warnedOfExit = this.#hasRun = false;
    const interrupt = matchesKey(data, 'ctrl+c');
    if (interrupt || (matchesKey(data, 'escape') && (asking || !editor.isShowingAutocomplete()))) {
      if (this.#work) this.#work.abort();
      else if (asking || (interrupt && warned)) this.#life.abort();
      else if (interrupt && editor.getText() !== '') {
        editor.addToHistory(editor.getExpandedText());
        editor.setText('');
      } else this.#warnedOfExit = interrupt;
    } else if (matchesKey(data, 'ctrl+d') && !asking && editor.getText() === '') this.#life.abort();
    else if (matchesKey(data, 'shift+tab') && this.#session) this.#session.togglePlan();
    else return false;
    return true;
  }

  #status(): string {
    if (this.#warnedOfExit) return yellow('Press Ctrl-C again to leave.');
    if (!this.#session) return dim('starting');
    const { agent, llm, attachments } = this.#session;
    const mode = agent.features.permissions?.mode;
    const { contextTokens } = this.#screen.turn;
    const share = (contextTokens ?? 0) / llm.limits.contextWindow;
    return [
      mode === 'plan' && yellow('plan'),
      mode === 'auto' && yellow('auto'),
      mode === 'allow' && yellow('--yes'),
      dim(oneLine(llm.model.split(/[\\/]/).at(-1) ?? '', 28)),
      contextTokens !== undefined && (share > CROWDED_CONTEXT ? yellow : dim)(`context ${Math.round(share * 100)}%`),
      dim(`${shortCount(totalTokens(agent.usage))} tokens`),
      agent.costUsd !== undefined && dim(dollars(agent.costUsd)),
      attachments.length > 0 && dim(counted(attachments.length, 'attachment')),
    ]
      .filter(Boolean)
      .join(dim(' · '));
  }
}
