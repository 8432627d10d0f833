import type { Shown } from '@terno/sdk';
import colors from 'picocolors';
import { alignedRows } from '../output/print.js';
import { displayLines } from '../output/rows.js';
import { tableLines } from '../output/table.js';

const NO_COLORS = colors.createColors(false);

/** In a fence that the text can't close, so that it stays text. */
export function fenced(text: string, language = ''): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${text.replace(/\n$/, '')}\n${fence}`;
}

export function markdownOf(shown: Shown): string {
  if (typeof shown === 'string') return /[\n`*_<[]/.test(shown) ? fenced(shown) : shown;
  switch (shown.type) {
    case 'rows':
      return shown.rows.length > 0 ? fenced(alignedRows(shown.rows).join('\n')) : '';
    case 'code':
      return fenced(shown.code, shown.language);
    case 'diff':
      return fenced(shown.diff, 'diff');
    case 'table':
      return `${fenced(shown.sql, 'sql')}\n\n${fenced([...tableLines(shown, NO_COLORS), shown.note].join('\n'))}`;
    default:
      return fenced(displayLines(shown, { colors: NO_COLORS }).join('\n'));
  }
}
