import { isFormatted } from '../page/formatting.js';
import type { Change, FormControl } from '../page/messages.js';
import type { Redactor } from '../workflow/redaction.js';
import type { Effect, ExpectedChange } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import type { Observation, Outcome } from './observation.js';
import type { Templater } from './templater.js';

/** A later change is more likely the page's own news than an answer to the input. */
const MAX_DELAY_MS = 5000;
/** A sooner one may only be the rest of a slow redraw, or belong to the step before. */
const SURE_DELAY_MS = 100;
const DRAWING_MS = 200;
const MAX_CHANGES = 4;

export interface EffectContext {
  /** When the next step that gives input began. */
  until: number;
  /** A later step may depend on what this one brought about. */
  hasNext: boolean;
  /** The regions around the next step's element. */
  nextRegions: string[];
  /** The next step finds its record by a variable, so it doesn't depend on which rows a list shows. */
  nextNamesRecord: boolean;
  redactor: Redactor;
}

/** What a replay is to wait for after a step, and to read back. */
export function effectOf({ step, at, outcome }: Observation, context: EffectContext): Effect | undefined {
  const { loadedAt, wroteAt, submits, showsChoice } = outcome;
  const loaded = loadedAt !== undefined || step.action === 'navigate';
  const changes = context.hasNext ? changesAfter(loadedAt ?? at, outcome, loaded, context) : [];
  const writesAfterMs = wroteAt === undefined || loaded || !context.hasNext ? -1 : Math.round(wroteAt - at);
  const effect: Effect = {
    changes: changes.length > 0 ? changes : undefined,
    // The page that follows typing or a hover is most likely still the answer to the step before.
    loads: (context.hasNext && loadedAt !== undefined && !/^(navigate|type|hover)$/.test(step.action)) || undefined,
    writesAfterMs: writesAfterMs >= SURE_DELAY_MS && writesAfterMs <= MAX_DELAY_MS ? writesAfterMs : undefined,
    submits: (step.action === 'press' && submits) || undefined,
    showsChoice,
  };
  return Object.values(effect).some((each) => each !== undefined) ? effect : undefined;
}

function changesAfter(
  since: number,
  { changes: all, earlierAnswers = [], unawaited, awaited }: Outcome,
  loaded: boolean,
  { until, nextRegions, nextNamesRecord, redactor }: EffectContext,
): ExpectedChange[] {
  const byRegion = new Map<string, Change[]>();
  for (const change of all) {
    const [region = ''] = change.regions;
    // An input's own changes may be stamped just before it is.
    const counts =
      change.at >= since - (change.atOnce ? SURE_DELAY_MS : 0) && change.at <= Math.min(until, since + MAX_DELAY_MS);
    if (counts && !redactor.shows(region)) byRegion.set(region, [...(byRegion.get(region) ?? []), change]);
  }
  const expected = [...byRegion].flatMap(([region, changes]): ExpectedChange[] => {
    const last = changes.findLast(({ atOnce }) => !atOnce);
    if (!last) return [];
    const afterMs = Math.round(last.at - since);
    const kinds = changes.flatMap(({ kind, atOnce }) => (atOnce ? [] : kind));
    const inPlace = kinds.some((kind) => kind !== 'added');
    if (afterMs < SURE_DELAY_MS && (!inPlace || loaded)) return [];
    // A replay waits for a new document to load in any case.
    if (loaded && (!inPlace || last.loading)) return [];
    // A quick script acts while the page is still answering what came before. A replay may have waited that out.
    const isStray = last.loading || earlierAnswers.some((at) => last.at >= at && last.at - at < DRAWING_MS);
    // A script that went straight on needed nothing but its next element, and came late only because it was slow.
    const isNeeded = kinds.includes('list')
      ? !nextNamesRecord && (!unawaited || nextRegions.includes(region))
      : !unawaited;
    const required = inPlace && !loaded && !isStray && (afterMs >= SURE_DELAY_MS || awaited === true) && isNeeded;
    const twice = changes.some(({ at, atOnce }) => atOnce || at - since < afterMs / 2);
    return [{ region, afterMs, twice: twice || undefined, required: required || undefined }];
  });
  return expected
    .sort((a, b) => Number(b.required ?? 0) - Number(a.required ?? 0) || b.afterMs - a.afterMs)
    .slice(0, MAX_CHANGES);
}

export interface FormContext {
  /** What earlier steps did, each with the text or state that it gave. */
  earlier: { seen: Observation; gave: string | undefined }[];
  isLast: boolean;
  /** The form is that of a record which differs from run to run, so what no step set differs too. */
  followsRecord: boolean;
  /** A step that changed nothing was observed too, so a box that no step names is one that the run did not care about. */
  seesIdleSteps: boolean;
  templater: Templater;
  redactor: Redactor;
}

/** The state in which a step sent a form, as far as it must be the same again. */
export function formOf(
  { element, outcome, step }: Observation,
  context: FormContext,
): NonNullable<Target['page']>['form'] {
  const { earlier, isLast, followsRecord, seesIdleSteps, templater, redactor } = context;
  const form = element?.form;
  if (!form || (step.action === 'press' && step.key !== 'Enter')) return undefined;
  if (!(outcome.submits || isLast || outcome.wroteAt !== undefined)) return undefined;
  const showsValue = (text: string): boolean => templater.mentions(text, 'chance') || redactor.shows(text);
  const isHeld = ({ kind, value, preset }: FormControl): boolean => {
    if (kind === 'box') return !followsRecord || !seesIdleSteps;
    if (kind === 'radio') return !followsRecord && value === 'true';
    return !followsRecord && preset && !showsValue(value) && (kind === 'list' || form.inForm);
  };
  const controls = form.controls.flatMap((control): { name: string; value?: string }[] => {
    if (showsValue(control.name)) return [];
    const name = templater.fixed(control.name);
    const set = earlier.findLast(({ seen, gave }) => gave !== undefined && seen.element?.label === control.name);
    if (!set) return isHeld(control) ? [{ name, value: templater.fixed(control.value) }] : [];
    const stands =
      set.gave === control.value || (control.value !== '' && isFormatted(set.gave as string, control.value));
    // A drawn list's field holds a search, and a text that was sent already may have been cleared since.
    return stands && set.seen.element?.role !== 'combobox'
      ? [{ name }]
      : stands && control.kind === 'list'
        ? [{ name }]
        : [];
  });
  return controls.length > 0 ? controls : undefined;
}
