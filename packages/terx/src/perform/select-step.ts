import { moveMouse } from '../browser/input.js';
import { MOVED_OPTION } from '../page/fields.js';
import { hasParts, normalize } from '../text.js';
import type { StepOf } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import { enter, giveState, requireStart, setValue } from './field-steps.js';
import { isPresent, type ReadyTarget, stopFor } from './locate.js';
import type { Performer } from './performer.js';

/** How long an opened list gets to show the option before it is searched. */
const OPENING_MS = 300;
const SHOWING_MS = 3000;

export async function select(performer: Performer, step: StepOf<'select'>): Promise<void> {
  const { target, option, optionParts, key } = step;
  if (key) return selectByKey(performer, step, key);
  let opened: ReadyTarget | undefined;
  await performer.withTarget(performer.request(target, 'select'), async (ready) => {
    if (ready.kind === 'select') {
      requireStart(step, ready);
      performer.idle = ready.content === option;
      return setValue(performer, ready, target, option, step);
    }
    opened = ready;
    if (target.role !== 'listbox' && !ready.expanded) return performer.click(ready);
    await ready.view.world.call('release');
    await moveMouse(ready.view.tab.channel, ready.point);
    return true;
  });
  if (!opened) return;
  // A list that the page draws itself puts its options anywhere in the document.
  const { view } = opened;
  const choice = { role: 'option', name: option, nameParts: optionParts, frame: target.frame };
  const request = performer.further(choice, 'select');
  const { driver } = performer;
  await driver.settle();
  const listed = await driver.poll(
    async () => (await isPresent(driver, request)) || undefined,
    Math.min(OPENING_MS, driver.timeoutMs),
  );
  const ref = listed ? undefined : await view.world.call('searchField');
  if (ref !== undefined)
    await performer.withTarget(performer.further(target, 'type', { view, ref }), (ready) =>
      enter(performer, ready, target, option),
    );
  await performer.withTarget(request, (ready) => choose(performer, step, ready, choice));
}

async function choose(
  performer: Performer,
  step: StepOf<'select'>,
  ready: ReadyTarget,
  option: Target,
): Promise<boolean> {
  const chosen = await (ready.checked === undefined
    ? performer.click(ready)
    : giveState(performer, ready, option, true));
  if (chosen) await requireChoiceShown(performer, step, ready);
  return chosen;
}

/** The key takes whichever option is highlighted or on top, so it is pressed only if that is the one wanted. */
async function selectByKey(performer: Performer, step: StepOf<'select'>, key: string): Promise<void> {
  const { target, option, optionParts } = step;
  const isWanted = (label: string): boolean =>
    optionParts ? hasParts(label, optionParts) : label === normalize(option);
  let other: Pick<ReadyTarget, 'view' | 'ref'> | undefined;
  await performer.withTarget(performer.request(target, 'press'), async (ready) => {
    const { view, ref } = ready;
    const {
      labels,
      refs,
      active = 0,
      marked,
    } = (await performer.driver.poll(async (last) => {
      const choices = await view.world.call('choices', ref);
      return last || choices.labels.filter(isWanted).length === 1 ? choices : undefined;
    })) ?? { labels: [], refs: [] };
    const count = labels.filter(isWanted).length;
    if (count > 1) throw stopFor(target, { code: 'ambiguous_target', detail: 'has several such options' });
    const index = labels.findIndex(isWanted);
    if (index === active) {
      const pressed = await performer.press(ready, key);
      if (pressed) await requireChoiceShown(performer, step, ready);
      return pressed;
    }
    if (index >= 0 && step.optionAt) throw stopFor(target, MOVED_OPTION);
    if (index < 0 || !marked)
      throw stopFor(target, { code: 'option_not_found', detail: `has no such option for ${key} to take` });
    await view.world.call('release');
    other = { view, ref: refs[index] as number };
    return true;
  });
  const choice = { role: 'option', name: option };
  if (other)
    await performer.withTarget(performer.further(choice, 'click', other), (ready) =>
      choose(performer, step, ready, choice),
    );
}

/** Reads a drawn list back, if recording saw that it shows its choice. */
export async function requireChoiceShown(
  performer: Performer,
  { target, effect }: StepOf<'select' | 'click'>,
  { view }: ReadyTarget,
): Promise<void> {
  if (effect?.showsChoice) await performer.readBack(target, () => view.world.call('showsChoice'), SHOWING_MS);
}
