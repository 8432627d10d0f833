import { resolve } from 'node:path';
import { unlessGone } from '../browser/channel.js';
import type { Driver } from '../browser/driver.js';
import { clickMouse, enterText, moveMouse, parseKey, pressKey } from '../browser/input.js';
import type { ElementHandle } from '../browser/snapshot.js';
import type { Delivery, DirectQuery, Purpose } from '../page/messages.js';
import { Stop } from '../workflow/report.js';
import type { Condition, Step, Target } from '../workflow/steps.js';
import { awaitCondition } from './conditions.js';
import { aimedBy, directQueryOf, locate, type ReadyTarget, release, stopFor, type TargetRequest } from './locate.js';
import { navigate, pressOnPage } from './page-steps.js';

/** Input that a guard swallowed reached nothing, so it may be given again. */
const MAX_ATTEMPTS = 4;
const READ_BACK_MS = 1000;

export interface StepEvents {
  /** The one match, before it is checked. May come several times, and may throw to stop the step. */
  onFound?(handle: ElementHandle): Promise<void>;
  unless?: Condition;
  /** This step's target, if the step before has aimed at it. */
  ahead?: ReadyTarget;
  /** The next step's target. Typing aims at it in the call that reads the field back, which saves one. */
  next?: { request: TargetRequest; onAimed(aimed: ReadyTarget | undefined): void };
  /** The last moment to stop the step, by throwing. `cleared` says that `unless` is known not to hold. */
  beforeInput?(cleared?: boolean): Promise<void>;
  /** For a run's last click: a condition to check in the call that ends it. */
  proof?: { condition: Condition; onProven(): void };
  /** The step has reached the page, or may have. */
  onEffect(): void;
}

export type StepOf<Action extends Step['action']> = Extract<Step, { action: Action }>;

/** Performs one filled-in step, with every check before it and the read-back after it. Returns what a `read` step read. */
export async function performStep(driver: Driver, step: Step, events: StepEvents): Promise<string | undefined> {
  const performer = new Performer(driver, step, events);
  const value = step.action === 'read' ? await performer.read(step) : void (await performer.perform());
  driver.check();
  return value;
}

class Performer {
  constructor(
    private readonly driver: Driver,
    private readonly step: Step,
    private readonly events: StepEvents,
  ) {}

  async perform(): Promise<void> {
    const { step } = this;
    switch (step.action) {
      case 'navigate':
        return navigate(this.driver, step, this.events);
      case 'click':
        return this.#withTarget(step.target, 'click', (aimed) => this.#click(aimed));
      case 'hover':
        return this.#withTarget(step.target, 'hover', (aimed) => this.#hover(aimed));
      case 'type':
        return this.#withTarget(step.target, 'type', (aimed) => this.#type(aimed, step));
      case 'select':
        return this.#select(step);
      case 'setChecked':
        return this.#withTarget(step.target, 'setChecked', (aimed) => this.#setChecked(aimed, step));
      case 'press':
        return this.#press(step);
      case 'upload':
        return this.#withTarget(step.target, 'upload', (aimed) => this.#upload(aimed, step));

      case 'waitFor': {
        const failing = await awaitCondition(this.driver, step.condition);
        if (failing.length > 0)
          throw new Stop('wait_timeout', `Waited ${this.driver.timeoutMs} ms in vain for ${failing.join(' and ')}.`);
      }
    }
  }

  /** `act` returns false when its input reached nothing or is needed once more, and is then tried afresh. */
  async #withTarget(
    target: Target,
    purpose: Purpose,
    act: (aimed: ReadyTarget) => Promise<boolean>,
    step = this.step,
  ): Promise<void> {
    const { onFound, ahead }: Partial<StepEvents> = step === this.step ? this.events : {};
    const request = { step, target, purpose, onFound, unless: this.events.unless };
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const aimed = await locate(this.driver, request, attempt === 0 ? ahead : undefined);
      let done = false;
      try {
        await this.events.beforeInput?.(aimed.cleared);
        this.driver.check();
        this.driver.lastFrameId = aimed.view.world.frameId;
        aimed.view.tab.activity.startCounting();
        done = !this.driver.isNavigating() && (await act(aimed));
      } finally {
        await release(done ? aimed.view.holder?.view : aimed.view).catch(() => {});
      }
      if (done) return;
    }
    throw stopFor(target, {
      code: 'target_changed',
      detail: 'changed or was covered each time that input came, so none was given',
    });
  }

  /** Gives input, and learns from the guard what became of it. A document that has gone took it. */
  async #deliver(aimed: ReadyTarget, input: Promise<void>, ask: () => Promise<Delivery>): Promise<boolean> {
    let delivery: Delivery = 'unseen';
    try {
      await unlessGone(input, undefined);
      delivery = await unlessGone(ask(), 'delivered' as const);
      for (let holder = aimed.view.holder; holder && delivery === 'unseen'; holder = holder.view.holder) {
        delivery = await unlessGone(holder.view.world.call('release'), 'unseen' as const);
      }
    } finally {
      if (delivery === 'delivered' || delivery === 'unseen') this.events.onEffect();
    }
    if (delivery === 'unseen')
      throw new Stop(
        'input_in_doubt',
        'Input was sent, but its target did not see it. Check the page before running again.',
      );
    return delivery === 'delivered';
  }

  #click(aimed: ReadyTarget): Promise<boolean> {
    const { view, ref, point } = aimed;
    return this.#deliver(aimed, clickMouse(view.tab.channel, point), async () => {
      const { proof } = this.events;
      if (!proof || view.holder) return view.world.call('releaseActivated', ref);
      const { delivery, proven } = await view.world.releaseLast(ref, proof.condition);
      if (proven) proof.onProven();
      return delivery;
    });
  }

  async #hover({ view, point }: ReadyTarget): Promise<boolean> {
    await view.world.call('release');
    await moveMouse(view.tab.channel, point);
    return true;
  }

  async #type(aimed: ReadyTarget, { target, text }: StepOf<'type'>): Promise<boolean> {
    const { view, ref } = aimed;
    if (aimed.kind === 'picker') return this.#setValue(aimed, target, text);
    let held = true;
    const delivered = await this.#deliver(aimed, enterText(view.tab.channel, text), async () => {
      const result = await view.world.call('releaseTyped', ref, text, view.holder ? undefined : this.#nextQuery());
      this.events.next?.onAimed(aimedBy(result.next, view));
      held = result.held;
      return result.delivery;
    });
    if (delivered && !held) await this.#readBack(target, () => view.world.call('hasValue', ref, text));
    return delivered;
  }

  /** Undefined while the focus must stay where it is: the run is stopping, or the input set something off. */
  #nextQuery(): DirectQuery | undefined {
    const { driver, events } = this;
    return events.next && driver.isSettled() && !driver.hasStopped
      ? directQueryOf(driver, events.next.request)
      : undefined;
  }

  async #select(step: StepOf<'select'>): Promise<void> {
    const { target, option } = step;
    let custom = false;
    await this.#withTarget(target, 'select', async (aimed) => {
      custom = aimed.kind !== 'select';
      if (!custom) return this.#setValue(aimed, target, option);
      return target.role === 'listbox' ? this.#hover(aimed) : this.#click(aimed);
    });
    if (!custom) return;
    // A list that the page draws itself: open it, then click the option, wherever in the document it is put.
    const choice = { role: 'option', name: option, frame: target.frame };
    const choose = (aimed: ReadyTarget): Promise<boolean> =>
      aimed.checked === undefined ? this.#click(aimed) : this.#setChecked(aimed, { target: choice, checked: true });
    await this.#withTarget(choice, 'select', choose, { ...step, notPrevious: undefined });
  }

  async #setValue({ view, ref }: ReadyTarget, target: Target, text: string): Promise<boolean> {
    const obstacle = await this.driver.poll(async (last) => {
      const found = await unlessGone(view.world.call('setValue', ref, text), undefined);
      return !found || found.final || found.code === 'target_changed' || last ? (found ?? false) : undefined;
    });
    if (obstacle && obstacle.code === 'target_changed') return false;
    if (obstacle) throw stopFor(target, obstacle);
    this.events.onEffect();
    await this.#readBack(target, () => view.world.call('hasValue', ref, text));
    return true;
  }

  async #setChecked(aimed: ReadyTarget, { target, checked }: Omit<StepOf<'setChecked'>, 'action'>): Promise<boolean> {
    const { view, ref } = aimed;
    const wanted = String(checked) === 'true';
    if (aimed.checked === undefined)
      throw stopFor(target, { code: 'wrong_kind', detail: 'is not something that can be checked' });
    if (aimed.checked === wanted && !aimed.mixed) {
      await Promise.all([view.world.call('release'), view.world.call('hasState', ref, wanted)]);
      return true;
    }
    if (!(await this.#click(aimed))) return false;
    if (aimed.mixed) {
      // A click takes it to either state, so it may need one more.
      await this.#readBack(target, async () => !(await view.world.call('isMixed', ref)));
      if (!(await unlessGone(view.world.call('hasState', ref, wanted), true))) return false;
    }
    await this.#readBack(target, () => view.world.call('hasState', ref, wanted));
    return true;
  }

  async #press(step: StepOf<'press'>): Promise<void> {
    const { key, target } = step;
    if (target) {
      return this.#withTarget(target, 'press', (aimed) => {
        const { view, ref } = aimed;
        const pressed = parseKey(key);
        return this.#deliver(aimed, pressKey(view.tab.channel, pressed), () =>
          view.world.call('releaseActivated', ref, pressed.key === 'Tab'),
        );
      });
    }
    return pressOnPage(this.driver, step, this.events);
  }

  async #upload(aimed: ReadyTarget, { target, files }: StepOf<'upload'>): Promise<boolean> {
    const { world } = aimed.view;
    const paths = files.map((file) => resolve(file));
    const takes = await world.call('filesTaken', aimed.ref);
    if (takes === 'one' && paths.length > 1)
      throw stopFor(target, { code: 'wrong_kind', detail: 'takes only one file' });
    const input = takes ? { objectId: await world.objectIdOf(aimed.ref) } : await this.#openChooser(aimed, target);
    if (!input) return false;
    await world.call('release');
    this.events.onEffect();
    await world.channel.send('DOM.setFileInputFiles', { files: paths, ...input });
    return true;
  }

  /** For a button that opens the file chooser. Returns the input behind it. */
  async #openChooser(aimed: ReadyTarget, target: Target): Promise<{ backendNodeId: number } | undefined> {
    const { channel } = aimed.view.world;
    let opened: number | undefined;
    channel.on('Page.fileChooserOpened', ({ backendNodeId }) => {
      opened = backendNodeId;
    });
    await channel.send('Page.setInterceptFileChooserDialog', { enabled: true });
    try {
      if (!(await this.#click(aimed))) return undefined;
      const backendNodeId = await this.driver.poll(async () => opened);
      if (backendNodeId === undefined) throw stopFor(target, { code: 'wrong_kind', detail: 'did not ask for a file' });
      return { backendNodeId };
    } finally {
      await channel.tell('Page.setInterceptFileChooserDialog', { enabled: false });
    }
  }

  async read({ target }: StepOf<'read'>): Promise<string> {
    const { view, ref } = await locate(this.driver, {
      step: this.step,
      target,
      purpose: 'read',
      onFound: this.events.onFound,
    });
    return view.world.call('read', ref);
  }

  async #readBack(target: Target, holds: () => Promise<boolean>): Promise<void> {
    const limitMs = Math.min(READ_BACK_MS, this.driver.timeoutMs);
    if (await this.driver.poll(async () => (await unlessGone(holds(), true)) || undefined, limitMs)) return;
    throw stopFor(target, {
      code: 'value_mismatch',
      detail: 'does not hold what it was given: the page cut, changed or refused it',
    });
  }
}
