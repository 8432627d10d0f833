import type { Shown } from '@terno/sdk';
import { stdoutColors as colors, print, printTable } from './print.js';
import { displayLines, linesIn } from './rows.js';

/** Prints what a command has for the person. */
export function printShown(shown: Shown): void {
  if (typeof shown === 'string') print(linesIn(shown).join('\n'));
  else if (shown.type === 'rows') printTable(shown.rows);
  else print(displayLines(shown, { colors }).join('\n'));
}
