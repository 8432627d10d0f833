import { basename, resolve } from 'node:path';
import { unlessGone } from '../browser/channel.js';
import { enterText } from '../browser/input.js';
import { normalize } from '../text.js';
import { partsOf } from '../workflow/filters.js';
import type { StepOf } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import { queryAhead, type ReadyTarget, readyOf, stopFor } from './locate.js';
import { pressOnPage } from './page-steps.js';
import type { Performer } from './performer.js';

export async function type(performer: Performer, step: StepOf<'type'>): Promise<void> {
  const { target, text, append, intoEmpty } = step;
  let rest: { ready: ReadyTarget; texts: string[] } | undefined;
  await performer.withTarget(performer.request(target, 'type'), async (ready) => {
    requireStart(step, ready);
    performer.idle = ready.content === text;
    if (ready.kind === 'picker') return setValue(performer, ready, target, text);
    if (intoEmpty && ready.content && !performer.idle)
      throw stopFor(target, {
        code: 'premise_changed',
        detail:
          'holds text, and was empty when recorded. The script may add to that or replace it. Run it with mode "record"',
      });
    if (append) {
      await ready.view.world.call('placeCaret', ready.ref, append);
      const { content = '' } = ready;
      return enter(performer, ready, target, text, { whole: append === 'end' ? content + text : text + content });
    }
    const [first, ...texts] = spread(text, ready);
    rest = { ready, texts };
    return enter(performer, ready, target, first, { last: texts.length === 0 });
  });
  for (const [index, piece] of rest?.texts.entries() ?? []) {
    const { view, segments = [] } = (rest as NonNullable<typeof rest>).ready;
    const box = performer.further(target, 'type', { view, ref: segments[index + 1]?.ref as number });
    await performer.withTarget(box, (ready) => enter(performer, ready, target, piece));
  }
}

/** For a value that the script reached from the one before it. */
export function requireStart({ from, target }: StepOf<'type' | 'select'>, { content = '' }: ReadyTarget): void {
  if (from === undefined || normalize(content) === normalize(from)) return;
  throw stopFor(target, {
    code: 'premise_changed',
    detail: `holds "${content.slice(0, 100)}", and not "${from.slice(0, 100)}". The script's keys changed what it held, and may give another result now. Run it with mode "record"`,
  });
}

/** A text that is too long for the first box of a segmented field, box by box. Any other is one piece. */
function spread(text: string, { segments = [] }: ReadyTarget): [string, ...string[]] {
  const parts = partsOf(text);
  if (segments.length === 0 || text.length <= (segments[0]?.length ?? 0)) return [text];
  if (parts.length === segments.length) return parts as [string];
  const characters = Array.from(parts.join(''));
  const pieces = segments.map(({ length = 0 }) => characters.splice(0, length).join(''));
  return characters.length === 0 && pieces.every(Boolean) ? (pieces as [string]) : [text];
}

/** Enters text as one edit, and reads the field back. `whole` is what it must then hold. */
export async function enter(
  performer: Performer,
  ready: ReadyTarget,
  target: Target,
  text: string,
  { whole = text, last = false }: { whole?: string; last?: boolean } = {},
): Promise<boolean> {
  const { view, ref } = ready;
  const { driver, events } = performer;
  let held = true;
  const delivered = await performer.deliver(ready, enterText(view.tab.channel, text), async () => {
    // The focus stays where it is if the run is stopping, or the input set something off.
    const movesOn = last && events.next && !view.holder && driver.isSettled() && !driver.hasStopped;
    const result = await view.world.call(
      'releaseTyped',
      ref,
      whole,
      movesOn && events.next ? queryAhead(driver, events.next.request) : undefined,
    );
    events.next?.onAimed(readyOf(result.next, view));
    held = result.held;
    return result.delivery;
  });
  if (delivered && !held) await performer.readBack(target, () => view.world.call('hasValue', ref, whole));
  return delivered;
}

/** For a native list or picker. */
export async function setValue(
  performer: Performer,
  { view, ref }: ReadyTarget,
  target: Target,
  text: string,
  { by, optionAt }: Pick<StepOf<'select'>, 'by' | 'optionAt'> = {},
): Promise<boolean> {
  const obstacle = await performer.driver.poll(async (last) => {
    const found = await unlessGone(view.world.call('setValue', ref, text, by, optionAt), undefined);
    return !found || found.final || found.code === 'target_changed' || last ? (found ?? false) : undefined;
  });
  if (obstacle && obstacle.code === 'target_changed') return false;
  if (obstacle) throw stopFor(target, obstacle);
  performer.events.onInput();
  await performer.readBack(target, () => view.world.call('hasValue', ref, text, by));
  return true;
}

export function setChecked(performer: Performer, { target, checked }: StepOf<'setChecked'>): Promise<void> {
  return performer.withTarget(performer.request(target, 'setChecked'), (ready) =>
    giveState(performer, ready, target, String(checked) === 'true'),
  );
}

export async function giveState(
  performer: Performer,
  ready: ReadyTarget,
  target: Target,
  wanted: boolean,
): Promise<boolean> {
  const { view, ref } = ready;
  if (ready.checked === undefined)
    throw stopFor(target, { code: 'wrong_kind', detail: 'is not something that can be checked' });
  if (ready.checked === wanted && !ready.mixed) {
    performer.idle = true;
    await Promise.all([view.world.call('release'), view.world.call('hasState', ref, wanted)]);
    return true;
  }
  if (!(await performer.click(ready))) return false;
  if (ready.mixed) {
    // A click takes it to either state, so it may need one more.
    await performer.readBack(target, async () => !(await view.world.call('isMixed', ref)));
    if (!(await unlessGone(view.world.call('hasState', ref, wanted), true))) return false;
  }
  await performer.readBack(target, () => view.world.call('hasState', ref, wanted));
  return true;
}

export function press(performer: Performer, step: StepOf<'press'>): Promise<void> {
  const { key, target } = step;
  if (!target) return pressOnPage(performer, step);
  return performer.withTarget(performer.request(target, 'press'), (ready) => performer.press(ready, key));
}

export function upload(performer: Performer, { target, files }: StepOf<'upload'>): Promise<void> {
  const paths = files.map((file) => resolve(file));
  return performer.withTarget(performer.request(target, 'upload'), async (ready) => {
    const { world, tab } = ready.view;
    const takes = await world.call('filesTaken', ready.ref);
    if (takes === 'one' && paths.length > 1)
      throw stopFor(target, { code: 'wrong_kind', detail: 'takes only one file' });
    const ref = takes ? ready.ref : await openChooser(performer, ready, target);
    if (ref === undefined) return false;
    const [, objectId, pictures] = await Promise.all([
      world.call('release'),
      world.objectIdOf(ref),
      world.call('countPreviews'),
    ]);
    const { writes } = tab.activity;
    performer.events.onInput();
    await world.channel.send('DOM.setFileInputFiles', { files: paths, objectId });
    // A page that empties the input has kept the files if it names them, shows them or sends them.
    await performer.readBack(
      target,
      async () =>
        (await world.call('hasFiles', ref)) ||
        tab.activity.writes > writes ||
        (await world.call('countPreviews')) > pictures ||
        world.call('showsAny', { textContains: basename(paths[0] as string) }),
    );
    return true;
  });
}

/** For a button that opens the file chooser. Returns the input behind it. */
async function openChooser(performer: Performer, ready: ReadyTarget, target: Target): Promise<number | undefined> {
  const { world } = ready.view;
  let opened: number | undefined;
  world.channel.on('Page.fileChooserOpened', ({ backendNodeId }) => {
    opened = backendNodeId;
  });
  await world.channel.send('Page.setInterceptFileChooserDialog', { enabled: true });
  try {
    if (!(await performer.click(ready))) return undefined;
    const backendNodeId = await performer.driver.poll(async () => opened);
    if (backendNodeId === undefined) throw stopFor(target, { code: 'wrong_kind', detail: 'did not ask for a file' });
    return await world.refOf(backendNodeId);
  } finally {
    await world.channel.tell('Page.setInterceptFileChooserDialog', { enabled: false });
  }
}
