import { singularWordsOf } from '../names.js';
import type { NotesFile } from './notes-file.js';

/** The entries of a Markdown list, or else its paragraphs. */
export function linesOf(text: string): string[] {
  return text
    .split(/\n(?=\s*[-*+] )|\n\n/)
    .map((line) => line.replace(/^\s*[-*+] /, '').trim())
    .filter(Boolean);
}

/** Equal for two spellings of the same words. */
export function keyOf(text: string): string {
  return singularWordsOf(text).join(' ');
}

/** The key of the term that an entry such as `**Revenue**: ...` defines. */
export function termOf(entry: string): string {
  return keyOf(entry.split(/[:=]| [-–—] | means | is /, 1)[0] ?? '');
}

export function usesTerm(text: string, term: string): boolean {
  return ` ${keyOf(text)} `.includes(` ${keyOf(term)} `);
}

/** What people defined in chat comes first, and hides the glossary's entry for the same term. */
export function glossaryIn(context: NotesFile): string[] {
  const definitions = linesOf(context.text('definitions'));
  const defined = new Set(definitions.map(termOf));
  return [
    ...definitions.map((entry) => `${entry} [from the user]`),
    ...linesOf(context.text('glossary')).filter((entry) => !defined.has(termOf(entry))),
  ];
}
