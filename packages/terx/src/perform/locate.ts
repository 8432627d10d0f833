import { unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import { moveMouse } from '../browser/input.js';
import type { ElementHandle } from '../browser/snapshot.js';
import { type Tab, topOf, type View } from '../browser/tab.js';
import type { Aim, DirectAim, DirectQuery, Found, Obstacle, Point, Purpose, Query } from '../page/messages.js';
import { Stop } from '../workflow/report.js';
import type { Condition, Step } from '../workflow/steps.js';
import { describeTarget, type Target } from '../workflow/target.js';

/** The slow searches (every possible closed shadow root, then Chrome's own) start after this long without a match. */
const THOROUGH_AFTER_MS = 200;
const THOROUGH_EVERY_MS = 1000;
/** In a larger document Chrome's own search takes seconds, and is kept for the last try. */
const SMALL_DOCUMENT = 3000;
/** Twins that are still there after this long are not a transition between two screens. */
const AMBIGUITY_MS = 1000;
/** How long a cold run looks in the newest tab alone. */
const NEWEST_TAB_MS = 500;
/** A second click on the same button waits up to this long, in case the first is about to turn the page. */
const REACTION_MS = 1000;
/** Lists are scrolled through after this long without the target, by at most so many views. */
const SCROLL_AFTER_MS = 400;
const MAX_SCROLLS = 2000;

export const STALE: Obstacle = {
  code: 'target_changed',
  detail: 'is no longer on the page as it was. Look at the page again',
  final: true,
};

/** A target that has passed every check. Its guards are up until `release`. */
export interface ReadyTarget extends ElementHandle, Omit<Exclude<Aim, { obstacle: Obstacle }>, 'point'> {
  /** In the tab's own coordinates. */
  point: Point;
  /** `TargetRequest.unless` was checked, and does not hold. */
  cleared?: boolean;
}

export interface TargetRequest {
  /** The step with its variables filled in. */
  step: Step;
  target: Target;
  purpose: Purpose;
  /** Called with the one match, before the checks on it. It may throw to stop the step. */
  onFound?(handle: ElementHandle): Promise<void>;
  /** A condition that the caller is about to check. It is checked on the way when that saves a call. */
  unless?: Condition;
  /** Only finds the target: no scrolling, focus or pointer. */
  dry?: boolean;
  /** The element that the caller pointed at, in place of a search. */
  pointed?: ElementHandle;
  /** Called while something covers the target. */
  onCovered?(): Promise<void>;
}

/**
 * Waits until exactly one element matches and is ready for input. `ahead` is the target as the step before aimed at it,
 * which stands unless that step has since set something off.
 */
export async function locate(driver: Driver, request: TargetRequest, ahead?: ReadyTarget): Promise<ReadyTarget> {
  const stands = driver.isSettled();
  if (!stands) await release(ahead?.view);
  await driver.settle();
  const direct = (stands && ahead) || (await aimDirectly(driver, request));
  if (direct) return direct;
  const started = performance.now();
  let thoroughAt = started + THOROUGH_AFTER_MS;
  let obstacle: Obstacle = { code: 'target_not_found', detail: 'was not found: the page kept loading' };
  let ambiguousSince: number | undefined;
  let scrollAt = started + Math.min(SCROLL_AFTER_MS, driver.timeoutMs / 2);

  const ready = await driver.poll(async (last) => {
    if (!(await driver.isQuiet())) return undefined;
    const thorough = obstacle.code === 'target_not_found' && (last || performance.now() > thoroughAt);
    const tabs = request.pointed
      ? [request.pointed.view.tab]
      : tabsFor(driver, request.step, last || performance.now() - started > NEWEST_TAB_MS);
    let outcome: ReadyTarget | Obstacle | undefined = {
      code: 'target_not_found',
      detail: 'was not found: its tab is not open',
    };
    for (const tab of tabs) {
      outcome = await unlessGone(attempt(tab, request, queryOf(driver, request), { thorough, last }), undefined);
      if (!outcome || !('code' in outcome) || outcome.code !== 'target_not_found') break;
    }
    if (thorough) thoroughAt = performance.now() + THOROUGH_EVERY_MS;
    if (outcome && 'code' in outcome && tabs[0] && performance.now() > scrollAt && mayNeedScrolling(request, outcome)) {
      outcome = (await unlessGone(scrollFor(driver, tabs[0], request), undefined)) ?? outcome;
      scrollAt = performance.now() + THOROUGH_EVERY_MS;
    }
    if (!outcome) return undefined;
    if (!('code' in outcome)) return driver.isNavigating() ? void (await release(outcome.view)) : outcome;
    obstacle = outcome;
    if (outcome.code === 'target_covered') await request.onCovered?.();
    ambiguousSince = outcome.code === 'ambiguous_target' ? (ambiguousSince ?? performance.now()) : undefined;
    if (outcome.final || performance.now() - (ambiguousSince ?? Number.POSITIVE_INFINITY) > AMBIGUITY_MS)
      throw stopFor(request.target, outcome);
    return undefined;
  }, driver.timeoutMs);
  if (!ready) throw stopFor(request.target, obstacle);
  return ready;
}

/** Whether the target is on the page now. `ready` asks also that nothing stands in its way. It gives no input. */
export async function isPresent(driver: Driver, given: TargetRequest, { ready = false } = {}): Promise<boolean> {
  const request = { ...given, dry: true, onFound: undefined };
  const [tab] = tabsFor(driver, request.step, false);
  const outcome =
    tab &&
    (await unlessGone(attempt(tab, request, queryOf(driver, request), { thorough: false, last: false }), undefined));
  if (!outcome) return false;
  return (
    !('code' in outcome) ||
    (!ready && !/^(target_not_found|target_hidden|origin_mismatch|route_mismatch)$/.test(outcome.code))
  );
}

/** A virtual list has drawn only the rows in view, and a page may wait to be scrolled. */
function mayNeedScrolling({ target, dry, pointed }: TargetRequest, { code }: Obstacle): boolean {
  if (dry || pointed) return false;
  if (target.scrolled) return /^target_(not_found|hidden|disabled)$/.test(code);
  const isRecord =
    target.within !== undefined ||
    target.anchor?.selects === true ||
    /^(option|row|gridcell|treeitem|listitem|generic)$/.test(target.role);
  return code === 'target_not_found' && isRecord;
}

/** Goes through the tab's lists from their start, until the target is there or they end. */
async function scrollFor(
  driver: Driver,
  tab: Tab,
  request: TargetRequest,
): Promise<ReadyTarget | Obstacle | undefined> {
  const { target } = request;
  const scope = target.role === 'option' ? 'options' : target.scrolled ? 'all' : 'rows';
  for (let count = 0; count < MAX_SCROLLS; count++) {
    driver.check();
    const moved = await Promise.all(
      (await tab.views()).map(({ world }) => world.call('scrollLists', scope, count === 0)),
    );
    if (!moved.includes(true)) {
      if (count > 0) return undefined;
      continue;
    }
    const outcome = await attempt(tab, request, queryOf(driver, request), { thorough: false, last: false });
    if (outcome && !('code' in outcome && mayNeedScrolling(request, outcome))) return outcome;
  }
  return undefined;
}

function queryOf({ timeoutMs }: Driver, { step, target, purpose, pointed }: TargetRequest): Query {
  const recorded = step.origin !== undefined;
  const reactionMs = Math.min(REACTION_MS, timeoutMs * 0.8);
  return {
    target,
    purpose,
    recorded,
    notPrevious: step.notPrevious,
    reactionMs,
    patient: !recorded || step.patient,
    pointed: pointed?.ref,
    leaveFirst: step.action === 'press' && step.effect?.submits,
  };
}

/** A recorded target that is ready on a plain page takes one call. Undefined when this is no such case. */
function directQueryOf(driver: Driver, request: TargetRequest): DirectQuery | undefined {
  const { step, onFound, dry, unless, pointed } = request;
  const { origin, pageOrigin } = step;
  if (origin === undefined || pageOrigin || step.tab || onFound || pointed || dry || driver.tabs.length > 1)
    return undefined;
  return { ...queryOf(driver, request), origin, unless };
}

/** For a target that the step before aims at. A dialog or an effect of leaving its field belongs to the click, if it has one. */
export function queryAhead(driver: Driver, request: TargetRequest): DirectQuery | undefined {
  const { action, effect, dialogs } = request.step;
  const query = directQueryOf(driver, request);
  return query && { ...query, leaveFirst: action === 'click' && !effect && !dialogs };
}

export function readyOf(found: DirectAim | undefined, { tab, world }: Omit<View, 'survey'>): ReadyTarget | undefined {
  if (!found || 'obstacle' in found.aim) return undefined;
  return { ...found.aim, view: { tab, world, survey: found.survey }, ref: found.ref, cleared: true };
}

async function aimDirectly(driver: Driver, request: TargetRequest): Promise<ReadyTarget | undefined> {
  const query = directQueryOf(driver, request);
  if (!query) return undefined;
  const { tab } = driver;
  return tab.inTop(async (world) => readyOf(await world.call('aimAlone', query), { tab, world }));
}

export function stopFor(target: Target, { code, detail }: Obstacle): Stop {
  return new Stop(code, `The ${describeTarget(target)} ${detail}.`);
}

/** Lowers the guards of a document and of those around it. */
export async function release(view: View | undefined): Promise<void> {
  for (let each = view; each; each = each.holder?.view) await unlessGone(each.world.call('release'), undefined);
}

export function tabsFor(driver: Driver, step: Step, olderToo: boolean): Tab[] {
  const tabs =
    step.origin === undefined ? driver.tabs.toReversed() : driver.tabs.slice(step.tab ?? 0, (step.tab ?? 0) + 1);
  return tabs.filter((tab) => !tab.closed).slice(0, olderToo ? undefined : 1);
}

function wrongOrigin(found: string, recorded: string): Obstacle {
  return { code: 'origin_mismatch', detail: `was recorded at ${recorded}, but the page is at ${found}` };
}

async function attempt(
  tab: Tab,
  request: TargetRequest,
  query: Query,
  pass: { thorough: boolean; last: boolean },
): Promise<ReadyTarget | Obstacle | undefined> {
  const { step, target, purpose, pointed } = request;
  const views = await tab.views(pass.thorough);
  const [top] = views;
  const pageOrigin = step.pageOrigin ?? step.origin;
  if (pageOrigin !== undefined && top.survey.origin !== pageOrigin) return wrongOrigin(top.survey.origin, pageOrigin);
  if (top.survey.loading && !pass.last) return undefined;

  const search = async (view: View): Promise<Found & { view: View }> => {
    let found = await view.world.call('find', query, false);
    const worthAsking =
      pass.thorough &&
      !pointed &&
      !found.near &&
      target.name !== '' &&
      (pass.last || view.survey.size < SMALL_DOCUMENT);
    if (found.refs.length === 0 && worthAsking && !view.holder) {
      await view.world.adoptNativeMatches(target.role, target.name);
      found = await view.world.call('find', query, true);
    }
    return { ...found, view };
  };
  const searched = views.filter(({ world, survey }) =>
    pointed ? world === pointed.view.world : pass.last || !survey.loading,
  );
  const results = await Promise.all(searched.map(search));
  if (pointed && !results.some(({ refs, near }) => refs.length > 0 || near)) return STALE;
  const all = results.flatMap(({ view, refs }) => refs.map((ref) => ({ view, ref })));
  const matches = all.filter(({ view }) => step.origin === undefined || view.survey.origin === step.origin);
  const [match] = matches;

  if (matches.length > 1) {
    const remedy = query.recorded
      ? ', and matched one when recorded. A replay repeats no loop: give values that name one, or run it with mode "record"'
      : '. Name its row or card with "within"';
    return { code: 'ambiguous_target', detail: `matches ${matches.length} elements${remedy}` };
  }
  if (!match && all[0]) return wrongOrigin(all[0].view.survey.origin, step.origin as string);
  if (!match) return missing(tab, results, request);
  if (query.recorded && !pointed && match.view.holder?.title !== target.frame) {
    return { code: 'target_not_found', detail: 'was not found; the one on the page is in another frame' };
  }
  await request.onFound?.(match);
  return request.dry ? inspect(match) : aim(match, purpose);
}

async function missing(
  tab: Tab,
  results: (Found & { view: View })[],
  { dry, target, step }: TargetRequest,
): Promise<Obstacle> {
  const close = results.find(({ near }) => near === 'hidden') ?? results.find(({ near }) => near);
  if (close?.reveal && !close.view.holder && !dry) await moveMouse(tab.channel, close.reveal);
  if (close?.near === 'hidden') return { code: 'target_hidden', detail: 'is not visible' };
  const elsewhere =
    close && target.within === undefined ? '; the one on the page belongs to another row, card or dialog' : '';
  const isRow = step.origin !== undefined && !step.pager && (target.within !== undefined || target.anchor?.selects);
  const paging =
    close && isRow && !target.dialog
      ? '. If the list has more pages, record with a row that is not on the first, so that Terx learns to turn them'
      : '';
  return { code: 'target_not_found', detail: `was not found${elsewhere}${paging}` };
}

async function inspect(match: ElementHandle): Promise<ReadyTarget | Obstacle> {
  return (await match.view.world.call('inspect', match.ref)) ?? { ...match, point: { x: 0, y: 0 }, kind: 'other' };
}

async function aim({ view, ref }: ElementHandle, purpose: Purpose): Promise<ReadyTarget | Obstacle> {
  const result = await view.world.call('aim', ref, view.holder !== undefined);
  if ('obstacle' in result) {
    const { reveal } = result.obstacle;
    if (reveal && !view.holder) await moveMouse(topOf(view).tab.channel, reveal);
    return result.obstacle;
  }
  let { point } = result;
  for (let holder = view.holder; holder && purpose !== 'read' && purpose !== 'upload'; holder = holder.view.holder) {
    const outer = await holder.view.world.call(
      'aimThrough',
      holder.ref,
      point,
      purpose === 'type' || purpose === 'press' ? 'keys' : 'pointer',
    );
    if ('code' in outer) {
      await release(view);
      return outer;
    }
    point = outer;
  }
  return { ...result, view, ref, point };
}
