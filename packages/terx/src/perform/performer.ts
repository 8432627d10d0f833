import { unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import { clickMouse, parseKey, pressKey, pressMouse, releaseMouse } from '../browser/input.js';
import type { ElementHandle } from '../browser/snapshot.js';
import type { Delivery, Purpose } from '../page/messages.js';
import { Stop } from '../workflow/report.js';
import type { Condition, Step } from '../workflow/steps.js';
import type { Target } from '../workflow/target.js';
import { locate, type ReadyTarget, release, stopFor, type TargetRequest } from './locate.js';

/** Input that a guard swallowed reached nothing, so it may be given again. */
const MAX_ATTEMPTS = 4;
const READ_BACK_MS = 1000;

export interface StepEvents extends Pick<TargetRequest, 'onFound' | 'onCovered' | 'pointed' | 'unless'> {
  /** For a drag: its destination, if that was pointed at, and what to call when it is found. */
  to?: Pick<TargetRequest, 'onFound' | 'pointed'>;
  /** This step's target, if the step before has aimed at it. */
  ahead?: ReadyTarget;
  /** The next step's target. Typing aims at it in the call that reads the field back, which saves one. */
  next?: { request: TargetRequest; onAimed(ready: ReadyTarget | undefined): void };
  /** The last moment to stop the step, by throwing. */
  beforeInput?(ready?: ReadyTarget): Promise<void>;
  /** For a run's last click: a condition to check in the call that ends it. */
  proof?: { condition: Condition; onProven(): void };
  /** The step has reached the page, or may have. */
  onInput(): void;
}

/** What every handler does with one filled-in step: find the target, give guarded input, and read back. */
export class Performer {
  /** The page was as the step wanted it already, so it may have no effect. */
  idle = false;

  constructor(
    readonly driver: Driver,
    private readonly step: Step,
    readonly events: StepEvents,
  ) {}

  /** The request for the step's own target. */
  request(target: Target, purpose: Purpose): TargetRequest {
    const { onFound, onCovered, pointed, unless } = this.events;
    return { step: this.step, target, purpose, onFound, onCovered, pointed, unless };
  }

  /** The request for a further element of the step, such as a list's option. */
  further(target: Target, purpose: Purpose, pointed?: ElementHandle): TargetRequest {
    return { step: { ...this.step, notPrevious: undefined, effect: undefined }, target, purpose, pointed };
  }

  /** `act` returns false when its input reached nothing or is needed once more, and is then tried afresh. */
  async withTarget(request: TargetRequest, act: (ready: ReadyTarget) => Promise<boolean>): Promise<void> {
    const { driver, events } = this;
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const ready = await locate(
        driver,
        request,
        attempt === 0 && request.step === this.step ? events.ahead : undefined,
      );
      let done = false;
      try {
        await events.beforeInput?.(ready);
        driver.check();
        driver.lastFrameId = ready.view.world.frameId;
        ready.view.tab.activity.startCounting();
        done = !driver.isNavigating() && (await act(ready));
      } finally {
        await release(done ? ready.view.holder?.view : ready.view).catch(() => {});
      }
      if (done) return;
      driver.check();
    }
    throw stopFor(request.target, {
      code: 'target_changed',
      detail: 'changed or was covered each time that input came, so none was given',
    });
  }

  /** Gives input, and learns from the guard what became of it. A document that has gone took it. */
  async deliver(ready: ReadyTarget, input: Promise<void>, ask: () => Promise<Delivery>): Promise<boolean> {
    let delivery: Delivery = 'unseen';
    try {
      await unlessGone(input, undefined);
      delivery = await unlessGone(ask(), 'delivered' as const);
      for (let holder = ready.view.holder; holder && delivery === 'unseen'; holder = holder.view.holder) {
        delivery = await unlessGone(holder.view.world.call('release'), 'unseen' as const);
      }
    } finally {
      if (delivery === 'delivered' || delivery === 'unseen') this.events.onInput();
    }
    if (delivery === 'unseen')
      throw new Stop(
        'input_in_doubt',
        'Input was sent, but its target did not see it. Check the page before running again.',
      );
    return delivery === 'delivered';
  }

  click(ready: ReadyTarget): Promise<boolean> {
    const { view, ref, point } = ready;
    return this.deliver(
      ready,
      ready.leavesField ? this.#leaveAndClick(ready) : clickMouse(view.tab.channel, point),
      async () => {
        const { proof } = this.events;
        if (!proof || view.holder) return view.world.call('releaseActivated', ref);
        const { delivery, proven } = await view.world.releaseLast(ref, proof.condition);
        if (proven) proof.onProven();
        return delivery;
      },
    );
  }

  press(ready: ReadyTarget, chord: string): Promise<boolean> {
    const { view, ref } = ready;
    const key = parseKey(chord);
    return this.deliver(ready, pressKey(view.tab.channel, key), () =>
      view.world.call('releaseActivated', ref, key.key === 'Tab'),
    );
  }

  async readBack(target: Target, holds: () => Promise<boolean>, limitMs = READ_BACK_MS): Promise<void> {
    const { driver } = this;
    if (
      await driver.poll(async () => (await unlessGone(holds(), true)) || undefined, Math.min(limitMs, driver.timeoutMs))
    )
      return;
    throw stopFor(target, {
      code: 'value_mismatch',
      detail: 'does not hold what it was given: the page cut, changed or refused it',
    });
  }

  /** The press takes the focus from a field. What that sets off, such as a dialog, ends before the release makes a click. */
  async #leaveAndClick({ view, point }: ReadyTarget): Promise<void> {
    const { driver } = this;
    const { activity, channel } = view.tab;
    await pressMouse(channel, point);
    try {
      if (activity.isRequesting()) await driver.poll(async () => !activity.isRequesting() || undefined);
    } catch {
      // The fault is thrown once the button is up.
    }
    if (driver.hasStopped) await view.world.call('block');
    await releaseMouse(channel, point);
  }
}
