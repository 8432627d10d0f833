import type { Answer, Prompter, Question } from '@terno/protocol';
import { linesIn, oneLine, panel, type Row, type Style } from '../output/rows.js';
import { choose, type Dialog } from './dialog.js';

const CHOICE_LENGTH = 1000;

export function prompterOf(dialog: Dialog): Prompter {
  return { ask: (question, { signal } = {}) => ask(dialog, question, signal) };
}

/** Numbers choose options. Anything else is the person's own answer. */
async function ask(
  dialog: Dialog,
  { question, options, multiple, topic, secret }: Question,
  signal?: AbortSignal,
): Promise<Answer> {
  const body = ({ colors }: Style): Row[] =>
    panel(
      topic ?? 'question',
      [...linesIn(question), ...(multiple ? [colors.dim('Choose one or more, as in 1,2.')] : [])],
      colors.cyan,
    );
  if (options.length === 0)
    return { selected: [], text: await dialog({ body, label: topic ?? 'answer', secret }, signal) };

  const offered = options.map(({ label, description }) =>
    oneLine(description ? `${label}: ${description}` : label, CHOICE_LENGTH),
  );
  if (topic && !multiple) {
    const chosen = options[await choose(dialog, { body, choices: offered, label: topic }, signal)];
    return { selected: chosen ? [chosen.label] : [] };
  }
  const choices = [...offered, 'Other (custom text)'];
  const problemWith = (answer: string): string | undefined => {
    const numbers = numbersIn(answer);
    if (answer === '' || numbers?.some((number) => number < 1 || number > choices.length))
      return `Type a number from 1 to ${choices.length}, or your own answer.`;
    return !multiple && numbers && numbers.length > 1 ? 'Choose just one.' : undefined;
  };
  const answer = await dialog({ body, choices, label: 'select', problemWith }, signal);
  const numbers = numbersIn(answer);
  if (!numbers) return { selected: [], text: answer };
  const selected = numbers.flatMap((number) => options[number - 1]?.label ?? []);
  return numbers.includes(choices.length)
    ? { selected, text: await dialog({ label: 'answer' }, signal) }
    : { selected };
}

function numbersIn(answer: string): number[] | undefined {
  return /^\d[\d\s,]*$/.test(answer) ? [...new Set(answer.match(/\d+/g)?.map(Number))] : undefined;
}
