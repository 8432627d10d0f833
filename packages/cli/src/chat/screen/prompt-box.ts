import { matchesKey, type TUI } from '@mariozechner/pi-tui';
import { BLANK, type Row } from '../../output/rows.js';
import { choiceRows, type Prompt } from '../../prompts/dialog.js';
import { InputBox } from './input-box.js';
import { layOut } from './layout.js';
import { STYLE } from './theme.js';

/** A prompt's choices and its answer line. No choice is made in advance, so a stray Enter approves nothing. */
export class PromptBox extends InputBox {
  #problem: string | undefined;

  constructor(
    tui: TUI,
    private readonly prompt: Prompt,
    onAnswer: (answer: string) => void,
  ) {
    super(tui, prompt.label);
    this.onSubmit = (answer) => {
      this.#problem = prompt.problemWith?.(answer);
      if (!this.#problem) onAnswer(answer);
    };
  }

  override handleInput(data: string): void {
    const count = this.prompt.choices?.length ?? 0;
    const step = matchesKey(data, 'down') ? 1 : matchesKey(data, 'up') ? -1 : 0;
    if (count === 0 || step === 0 || !/^\d*$/.test(this.getText())) super.handleInput(data);
    else this.setText(String(Math.min(count, Math.max(1, Number(this.getText()) + step))));
  }

  override render(width: number): string[] {
    const rows: Row[] = choiceRows(this.prompt, STYLE, Number(this.getText()) - 1);
    if (this.#problem) rows.push({ lead: '  ', text: STYLE.colors.yellow(this.#problem) });
    return [...layOut(rows.length > 0 ? rows : [BLANK], width), ...super.render(width)];
  }
}
