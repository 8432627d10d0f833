import { markedSecrets } from '@terno/internal/secrets/in-text';
import type { Check } from '../workflow/checks.js';
import { escapeTemplate, literalsIn } from '../workflow/templates.js';
import { mayBeMadeFrom } from './derived.js';
import type { Observation } from './observation.js';
import { reformatted, withReformatted } from './reformatted.js';
import type { SeenCheck } from './watch/predicates.js';
import type { Writing } from './writing.js';

/** A check with each literal as a template. */
export function writeCheck({ given, of, text, ...rest }: SeenCheck, seen: Observation, writing: Writing): Check {
  const { templater, values } = writing;
  const template = text && templateOf(text, given, seen, writing);
  const literals = given && template ? literalsIn(template).filter((each) => !values.constants.has(each)) : [];
  for (const [name, value] of templater.variables)
    if (literals.some((each) => mayBeMadeFrom(each, value))) values.sources.add(name);
  return { ...rest, of: of?.map((each) => writeCheck(each, seen, writing)), text: template };
}

function templateOf(text: string, given: SeenCheck['given'], seen: Observation, writing: Writing): string {
  const { templater, values } = writing;
  if (markedSecrets(text).length > 0)
    templater.reject('unrecorded_read', 'The script waited for what looks like a secret. Pass it in "variables".');
  // A function's own words are the same in every run, and its "true" or its 1 is no variable's.
  if (!given) return text === 'true' || /^\d\d?$/.test(text) ? text : templater.fixed(text);
  if (given === 'code') return templater.fromPage(text, { link: 'certain', short: 'chance' });
  const template =
    templater.whole(text) ??
    values.readings.follow(escapeTemplate(text)) ??
    reformatted(text, templater.variables) ??
    templater.inTemplate(withReformatted(escapeTemplate(text), templater.variables), {
      link: 'certain',
      short: 'chance',
    });
  // A total that the script expects may have been worked out from a quantity.
  const mayBeComputed = [...templater.variables.values()].some((each) => /\d/.test(each));
  if (mayBeComputed && literalsIn(template).some((each) => /(?<![\p{L}\d#(-])\d/u.test(each)))
    values.requireExplained({ ...seen, element: undefined, author: 'script' }, [text], `a wait (for "${text}")`);
  return template;
}
