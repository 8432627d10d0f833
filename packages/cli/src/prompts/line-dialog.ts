import { abortable } from '@terno/internal/abort';
import { TernoError } from '@terno/protocol';
import { stderrColors as colors, printAside } from '../output/print.js';
import { lineOf } from '../output/rows.js';
import { choiceRows, type Dialog } from './dialog.js';

/** Asks on stderr and leaves the terminal in its own line mode, so that there is nothing to restore. */
export const lineDialog: Dialog = async (prompt, signal) => {
  for (const row of [...(prompt.body?.({ colors }) ?? []), ...choiceRows(prompt, { colors })]) printAside(lineOf(row));
  for (;;) {
    const answer = await readLine(prompt.label, signal, prompt.secret);
    if (answer === undefined) throw new TernoError('aborted', 'The input ended before an answer was given.');
    const problem = prompt.problemWith?.(answer);
    if (!problem) return answer;
    printAside(colors.yellow(problem));
  }
};

/** A line from the terminal, trimmed, or undefined once its input has ended. */
export async function readLine(label: string, signal?: AbortSignal, secret = false): Promise<string | undefined> {
  if (process.stdin.readableEnded) return undefined;
  const { createInterface } = await import('node:readline');
  // As a terminal with no output, it takes the keys itself and echoes none. Ctrl-C then closes it.
  const lines = createInterface({ input: process.stdin, terminal: secret });
  process.stderr.write(colors.bold(`${label}> `));
  let line: string | undefined;
  try {
    line = (await abortable(lines[Symbol.asyncIterator]().next(), signal)).value;
    return line?.trim();
  } finally {
    if (line === undefined || secret) process.stderr.write('\n');
    lines.close();
  }
}
