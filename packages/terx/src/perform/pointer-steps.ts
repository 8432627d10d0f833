import { clickMouse, dragMouse, moveMouse, pressMouse, releaseMouse } from '../browser/input.js';
import type { StepOf } from '../workflow/steps.js';
import { locate, stopFor } from './locate.js';
import type { Performer } from './performer.js';
import { requireChoiceShown } from './select-step.js';

export function click(performer: Performer, step: StepOf<'click'>): Promise<void> {
  return performer.withTarget(performer.request(step.target, 'click'), async (ready) => {
    const clicked = await performer.click(ready);
    if (clicked) await requireChoiceShown(performer, step, ready);
    return clicked;
  });
}

export function doubleClick(performer: Performer, { target }: StepOf<'doubleClick'>): Promise<void> {
  return performer.withTarget(performer.request(target, 'click'), async (ready) => {
    const clicked = await performer.click(ready);
    if (clicked) await clickMouse(ready.view.tab.channel, ready.point, 2);
    return clicked;
  });
}

export function hover(performer: Performer, { target }: StepOf<'hover'>): Promise<void> {
  return performer.withTarget(performer.request(target, 'hover'), async ({ view, point }) => {
    await view.world.call('release');
    await moveMouse(view.tab.channel, point);
    return true;
  });
}

export async function drag(
  performer: Performer,
  { target, to, at = { x: 0.5, y: 0.5 } }: StepOf<'drag'>,
): Promise<void> {
  const zone = await locate(performer.driver, { ...performer.further(to, 'read'), ...performer.events.to });
  await performer.withTarget(performer.request(target, 'click'), async (ready) => {
    const { view, ref, point } = ready;
    const { channel } = view.tab;
    if (view.holder || zone.view.holder)
      throw stopFor(target, { code: 'wrong_kind', detail: 'is in a frame, where Terx can not drag' });
    const end = await zone.view.world.call('pointAt', zone.ref, at);
    if (!end) throw stopFor(to, { code: 'target_hidden', detail: 'is not in view together with what is dragged' });
    const held = await performer.deliver(ready, pressMouse(channel, point), () =>
      view.world.call('releaseActivated', ref),
    );
    // Off the page, so that a press that was swallowed makes no click.
    await (held ? dragMouse(channel, point, end) : releaseMouse(channel, { x: -1, y: -1 }));
    return held;
  });
}
