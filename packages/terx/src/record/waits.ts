import { markedSecrets } from '@terno/internal/secrets/in-text';
import { type Condition, MAX_PAUSE_MS, MAX_WAITS, mapTemplates, type Wait } from '../workflow/steps.js';
import { literalsIn } from '../workflow/templates.js';
import { writeCheck } from './checks.js';
import type { Observation, SeenWait } from './observation.js';
import { namesRecord } from './patterns.js';
import type { Writing } from './writing.js';

/** A number in a text, or an id in a selector, was most likely worked out for this run. */
const COMPUTED = { textContains: /\d/, selectorExists: /\d\d|[-_="']\d/ };

/** What the script waited for before a step, as far as it holds for other values too. Each wait is written once. */
export function waitsBefore(seen: Observation, writing: Writing): Wait[] | undefined {
  const written = new Set(writing.done.flatMap((each) => each.seen.waits ?? []));
  const own = (seen.waits ?? []).filter((each) => !written.has(each));
  // What came of a step that a replay may leave out, or of one page of a list, need not come again.
  const before = writing.steps.at(-1);
  if (seen.pager || (before?.optional && before.optional !== seen.step.optional)) return undefined;
  const waits: Wait[] = [];
  for (const wait of own.flatMap(
    (each) => (each.holds ? checked(each, seen, writing) : templated(each, writing)) ?? [],
  )) {
    const last = waits.at(-1);
    if (wait.pauseMs && last?.pauseMs) last.pauseMs = Math.min(MAX_PAUSE_MS, last.pauseMs + wait.pauseMs);
    else if (JSON.stringify(wait) !== JSON.stringify(last)) waits.push(wait);
  }
  return waits.length > 0 ? waits.slice(-MAX_WAITS) : undefined;
}

function checked({ holds, counts, selector = '' }: SeenWait, seen: Observation, writing: Writing): Wait | undefined {
  const { templater } = writing;
  // The rows were only looked through for the one that a variable names.
  if (!holds || (counts && namesRecord(seen, templater) && !templater.mentions(selector, 'chance'))) return undefined;
  return { holds: writeCheck(holds, seen, writing) };
}

function templated(wait: SeenWait, { templater, redactor, values }: Writing): Wait | undefined {
  const { pauseMs, afterInputMs, shown, gone, exact } = wait;
  if (afterInputMs) return { afterInputMs: Math.min(MAX_PAUSE_MS, afterInputMs) };
  if (pauseMs) return { pauseMs: Math.min(MAX_PAUSE_MS, pauseMs) };
  const given: Condition = shown ?? gone ?? {};
  const { problems } = templater;
  const known = problems.length;
  const condition = mapTemplates(given, (text) => templater.fromPage(text, { link: 'certain', short: 'chance' }));
  const isAmbiguous = problems.splice(known).length > 0;
  const isLiteral = Object.entries(condition).every(
    ([part, template = '']) =>
      !redactor.shows(template) &&
      markedSecrets(template).length === 0 &&
      // What was read from the page may be another text next time.
      !values.readings.all.some(({ text }) => text.length > 2 && template.includes(text)) &&
      !literalsIn(template).some((each) => COMPUTED[part as keyof typeof COMPUTED].test(each)),
  );
  if (isAmbiguous || !isLiteral || !(shown ?? gone)) return undefined;
  return { [shown ? 'shown' : 'gone']: condition, exact };
}
