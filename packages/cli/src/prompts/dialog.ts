import type { Row, Style } from '../output/rows.js';

export interface Prompt {
  /** What is being asked about. */
  body?(style: Style): Row[];
  /** Shown numbered from 1. They must be safe to print. */
  choices?: readonly string[];
  /** Stands before the answer, as in `permission>`. */
  label: string;
  /** The answer is not shown as it is typed. */
  secret?: boolean;
  /** What is wrong with an answer, if anything. The person is then asked again. */
  problemWith?(answer: string): string | undefined;
}

/** Gives the line that a person typed, trimmed. Throws `aborted` if they leave instead. */
export type Dialog = (prompt: Prompt, signal?: AbortSignal) => Promise<string>;

export function choiceRows({ choices = [] }: Prompt, { colors }: Style, marked?: number): Row[] {
  return choices.map((text, at) =>
    at === marked
      ? { lead: colors.cyan(`› [${at + 1}] `), text: colors.cyan(text) }
      : { lead: `  ${colors.cyan(`[${at + 1}]`)} `, text },
  );
}

/** Gives the position of the choice. `words` are other ways to name a position. An empty line chooses nothing. */
export async function choose(
  dialog: Dialog,
  prompt: Prompt & { choices: readonly string[]; words?: Record<string, number> },
  signal?: AbortSignal,
): Promise<number> {
  const positions = new Map([
    ...prompt.choices.map((_, at): [string, number] => [String(at + 1), at]),
    ...Object.entries(prompt.words ?? {}),
  ]);
  const problemWith = (answer: string): string | undefined =>
    positions.has(answer.toLowerCase()) ? undefined : `Type a number from 1 to ${prompt.choices.length}.`;
  return positions.get((await dialog({ ...prompt, problemWith }, signal)).toLowerCase()) ?? -1;
}

export async function confirm(
  dialog: Dialog,
  prompt: Prompt & { choices: readonly [yes: string, no: string] },
  signal?: AbortSignal,
): Promise<boolean> {
  return (await choose(dialog, { ...prompt, words: { y: 0, yes: 0, n: 1, no: 1 } }, signal)) === 0;
}
