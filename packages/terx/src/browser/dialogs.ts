import type { Protocol } from 'devtools-protocol';
import { escapeRegExp, normalize } from '../text.js';
import { Stop } from '../workflow/report.js';
import type { DialogAnswer } from '../workflow/steps.js';
import type { Channel } from './channel.js';

/** How long the caller's own dialog handler gets, when we know that it has one and when we can't tell. */
const HOST_KNOWN_MS = 5000;
const HOST_POSSIBLE_MS = 250;

/** Replays give recorded answers only. A cold run gives the answer asked for, or else lets the caller's handler go first. */
export type DialogPolicy = { recorded: DialogAnswer[] } | { accept?: boolean; text?: string; onlyWatch?: true };

export class Dialogs {
  policy: DialogPolicy = { recorded: [] };
  /** Called with each answer that a dialog got, whoever gave it. Alerts have only one answer, and are left out. */
  onAnswer: ((answer: DialogAnswer) => void) | undefined;
  /** The texts of the row that the run has chosen, by which a question may name it. */
  rowTexts: string[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly hostAnswers: boolean,
    private readonly fail: (stop: Stop) => void,
  ) {}

  get areOurs(): boolean {
    return 'recorded' in this.policy || this.policy.accept !== undefined || !this.hostAnswers;
  }

  listen(channel: Channel): void {
    let open: { event: Protocol.Page.JavascriptDialogOpeningEvent; accept?: boolean } | undefined;
    channel.on('Page.javascriptDialogOpening', (event) => {
      const { accept, text } = this.#answerTo(event);
      open = { event, accept };
      const answer = (): void => {
        // Leaving a page is what a navigation asks for, and an alert has one answer. A question needs the caller's.
        const given = accept ?? (event.type === 'alert' || event.type === 'beforeunload');
        if (accept === undefined && !given) this.fail(unanswered(event));
        void channel.tell('Page.handleJavaScriptDialog', { accept: given, promptText: text ?? event.defaultPrompt });
      };
      if (accept !== undefined) answer();
      else if (!('onlyWatch' in this.policy))
        this.#timer = setTimeout(answer, this.hostAnswers ? HOST_KNOWN_MS : HOST_POSSIBLE_MS);
    });
    channel.on('Page.javascriptDialogClosed', ({ result, userInput }) => {
      clearTimeout(this.#timer);
      if (!open || open.event.type === 'alert') return;
      const { type, message, defaultPrompt } = open.event;
      if (open.accept !== undefined && open.accept !== result) {
        this.fail(new Stop('unexpected_dialog', `Another handler answered the ${type} dialog first, and differently.`));
      }
      const typed = type === 'prompt' && result && userInput !== defaultPrompt;
      this.onAnswer?.({ type, message, accept: result, text: typed ? userInput : undefined });
      open = undefined;
    });
  }

  close(): void {
    clearTimeout(this.#timer);
  }

  #isMessage({ message, namesRow }: DialogAnswer, shown: string): boolean {
    if (!namesRow) return normalize(message) === shown;
    const anyText = `(?:${['…', ...this.rowTexts].map(escapeRegExp).join('|')})`;
    return new RegExp(`^${normalize(message).split('…').map(escapeRegExp).join(anyText)}$`).test(shown);
  }

  #answerTo({ type, message }: Protocol.Page.JavascriptDialogOpeningEvent): { accept?: boolean; text?: string } {
    if (!('recorded' in this.policy)) return this.policy;
    if (type === 'alert') return { accept: true };
    const [expected] = this.policy.recorded;
    if (expected?.type === type && this.#isMessage(expected, normalize(message))) {
      this.policy = { recorded: this.policy.recorded.slice(1) };
      return expected;
    }
    this.fail(
      new Stop(
        'unexpected_dialog',
        `The page asked "${message}", which was not recorded, so the dialog was dismissed.`,
      ),
    );
    return { accept: false };
  }
}

function unanswered({ type, message }: Protocol.Page.JavascriptDialogOpeningEvent): Stop {
  const option =
    type === 'prompt' ? 'its text in the "dialog" option (over MCP, "prompt_text")' : 'the option dialog: "accept"';
  return new Stop(
    'unexpected_dialog',
    `The page asked "${message}", and the dialog was dismissed. To go on, give the action ${option}.`,
  );
}
