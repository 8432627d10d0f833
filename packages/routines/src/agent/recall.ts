import { CatalogSearch } from '@terno/internal/catalog/search';
import { headOf } from '@terno/internal/text';
import type { BeforeRunContext, TextPart } from '@terno/protocol';
import { signatureOf } from '../inputs.js';
import { RUN_TOOL } from '../names.js';
import type { Routine } from '../store/format.js';
import type { RoutineLibrary } from '../store/library.js';
import { ownWords } from '../verify/evidence.js';
import { isWordedLike } from './wording.js';

const MAX_OFFERED = 5;
const MAX_DESCRIPTION = 300;

/** Tells the model of the routines that may fit the input, each once. They are never in the prefix, so caches hold. */
export async function recall(
  routines: readonly Routine[],
  library: RoutineLibrary,
  { input, messages }: BeforeRunContext,
): Promise<TextPart[]> {
  const told = messages
    .flatMap((message) => (message.role === 'user' ? message.content : []))
    .flatMap((part) => (part.type === 'text' && part.source === 'routines' ? part.text.split('\n') : []));
  // With so few, a request in other words, or another language, finds its routine too.
  const fitting =
    routines.length <= MAX_OFFERED
      ? routines
      : new CatalogSearch(routines.map((routine) => ({ ...routine, details: routine.code }))).search(ownWords(input));
  const lines: string[] = [];
  let isLikely = false;
  for (const routine of fitting.slice(0, MAX_OFFERED)) {
    const notes = Object.entries(routine.inputs).flatMap(([name, { description, pattern }]) =>
      (description ?? pattern) ? ` [${name}: ${description ?? pattern}]` : [],
    );
    const line = `- ${signatureOf(routine)}: ${headOf(routine.description, MAX_DESCRIPTION)}${notes.join('')}`.replace(
      /\s+/g,
      ' ',
    );
    if (told.includes(line) || (await library.ledger.isSetAside(routine.name))) continue;
    lines.push(line);
    isLikely ||= isWordedLike(ownWords(input), routine.wording ?? [], Object.keys(routine.inputs).length);
  }
  const text = `<routines>\nVerified routines. If one does just what is asked, call ${RUN_TOOL} at once, in place of its steps.\n${lines.join('\n')}\n</routines>`;
  const hint = isLikely && messages.length === 0 && { likelyTool: RUN_TOOL };
  return lines.length > 0 ? [{ type: 'text', text, source: 'routines', ...hint }] : [];
}
