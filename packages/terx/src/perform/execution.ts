import type { DialogPolicy } from '../browser/dialogs.js';
import type { Driver } from '../browser/driver.js';
import type { Purpose } from '../page/messages.js';
import { describeStep, isActing } from '../workflow/actions.js';
import { type Contract, isEmpty } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import { type Download, type PerformedStep, Stop } from '../workflow/report.js';
import { type Condition, type DialogAnswer, type Step, targetOf } from '../workflow/steps.js';
import { fill } from '../workflow/templates.js';
import { checkStep } from './check-step.js';
import { awaitCondition, failingParts } from './conditions.js';
import { Effects } from './effects.js';
import { handle } from './handlers.js';
import type { ReadyTarget, TargetRequest } from './locate.js';
import { turnPages } from './paging.js';
import { Performer, type StepEvents } from './performer.js';
import { repeatWaits } from './waits.js';

/** How long a read that follows an action waits for the postcondition, so as not to return the value from before. */
const READ_DELAY_MS = 1000;
const DOWNLOAD_MS = 600_000;

export interface StepOptions extends Pick<StepEvents, 'onFound' | 'onCovered' | 'pointed' | 'to'> {
  /** Its place in the workflow, counted from 1. */
  number?: number;
  description?: string;
  /** For a cold step. A recorded step brings its own answers. */
  dialogs?: { policy: DialogPolicy; onAnswer(answer: DialogAnswer): void };
  /** Stops the step if the postcondition already holds, since it could then prove nothing. */
  mustProve?: boolean;
  /** `requireProof` comes next. */
  last?: boolean;
  /** The step that is sure to be performed next, if this one succeeds. */
  next?: { step: Step; mustProve: boolean };
}

/** Performs templates as steps, cold or warm, and keeps what was done and read. */
export class Execution {
  readonly performed: PerformedStep[] = [];
  readonly outputs = new Map<string, string | Download>();
  /** The contract's variables, and what steps have read for later ones. */
  readonly variables: Map<string, string>;
  readonly effects: Effects;
  /** Whether changes to the page are followed. It costs a call for each input. */
  followsChanges = false;
  readonly redactor: Redactor;
  /** In a cold run: whether the postcondition held just before the last acting step. */
  provenBefore: boolean | undefined;
  #unobserved = false;
  /** The condition that is about to be required, if an earlier call has seen it hold. */
  #seen: Condition | undefined;
  #ahead: ReadyTarget | undefined;

  constructor(
    readonly driver: Driver,
    readonly contract: Contract,
  ) {
    this.redactor = new Redactor(contract.variables);
    this.variables = new Map(contract.variables);
    this.effects = new Effects(driver);
  }

  async perform(template: Step, options: StepOptions = {}): Promise<string | undefined> {
    const { driver, contract } = this;
    const step = fill(template, this.variables);
    await checkStep(step, contract);
    if (step.action === 'read' && step.output && this.#unobserved)
      await this.awaitProof(Math.min(READ_DELAY_MS, contract.timeoutMs));
    if (step.download) await driver.downloads.keep();
    if (step.waits) await repeatWaits(driver, this.effects, step.waits);

    let noted = false;
    const note = (): void => {
      // A premise, and a value that is only passed on, leave the page as it is and give nothing.
      if (noted || step.action === 'expect' || (step.action === 'read' && !step.output)) return;
      noted = true;
      this.performed.push({
        action: step.action,
        description: options.description ?? describeStep(template),
        step: options.number,
      });
    };
    const beforeInput = async (ready?: ReadyTarget): Promise<void> => {
      this.#seen = undefined;
      if (!noted) {
        const asks = isActing(step) && (options.dialogs || (options.mustProve && !ready?.cleared));
        this.provenBefore = asks ? await this.isProven() : undefined;
        if (this.provenBefore && options.mustProve) throw alreadyMet();
        // A dialog may come late, so the answers of one step stand until the next gives input.
        driver.dialogs.policy = options.dialogs?.policy ?? { recorded: step.dialogs ?? [] };
        driver.dialogs.onAnswer = options.dialogs?.onAnswer;
      }
      if (step.keepsRow && ready) driver.dialogs.rowTexts = await ready.view.world.call('rowTexts', ready.ref);
      if (this.followsChanges) await this.effects.beforeInput(ready?.view);
    };
    const target = targetOf(step);
    if (step.pager && target) {
      const turner = new Performer(driver, step, {
        onInput: () => {},
        beforeInput: (ready) => this.effects.beforeInput(ready?.view),
      });
      await turnPages(turner, this.effects, target, purposeOf(step), step.pager);
    }
    if (step.action === 'navigate') await beforeInput();
    const ahead = this.#ahead;
    this.#ahead = undefined;
    const { onFound, onCovered, pointed, to } = options;
    const performer = new Performer(driver, step, {
      onFound,
      onCovered,
      pointed,
      to,
      ahead,
      beforeInput,
      next: step.action === 'type' && !step.effect && options.next ? this.#nextOf(options.next) : undefined,
      onInput: note,
      proof: options.last && step.action === 'click' && !step.effect && !step.download ? this.#proof() : undefined,
      unless: options.mustProve ? fill(contract.postcondition, contract.variables) : undefined,
    });
    const value = await handle(performer, step);
    note();
    if (isActing(step) || step.action === 'navigate') this.effects.actedAt = performance.now();
    if (step.effect) await this.effects.require(step.effect, performer.idle);
    if (step.download) await this.#takeDownload(step.download);
    if (step.action === 'read' && step.output) this.outputs.set(step.output, value as string);
    if (step.action === 'read' && step.keepAs) this.variables.set(step.keepAs, value as string);
    this.#unobserved = isActing(step) || step.action === 'navigate';
    return value;
  }

  /** What to ask for a step's target, without performing it. */
  requestOf(template: Step): TargetRequest | undefined {
    const { action, origin, pageOrigin, tab, notPrevious, patient, effect, dialogs } = template;
    const target = fill(targetOf(template), this.variables);
    const step = fill(
      { action, origin, pageOrigin, tab, notPrevious, patient, effect, dialogs },
      this.variables,
    ) as Step;
    return target && { step, target, purpose: purposeOf(step) };
  }

  /** Waits for the downloads that no step has named, and gives each an output. Returns them. */
  async finishDownloads(): Promise<Download[]> {
    const files: Download[] = [];
    while (this.driver.downloads.waiting.length > 0)
      files.push(await this.#takeDownload(downloadName(this.outputs.keys())));
    return files;
  }

  async #takeDownload(output: string): Promise<Download> {
    const { driver } = this;
    await driver.settle();
    const transfer = await driver.poll(async () => driver.downloads.waiting.shift());
    if (!transfer) throw new Stop('download_missing', `No download began within ${driver.timeoutMs} ms.`);
    const outcome = await driver.poll(async () => transfer.outcome, DOWNLOAD_MS);
    if (!outcome || outcome instanceof Stop)
      throw outcome ?? new Stop('download_failed', 'The download did not end within ten minutes.');
    this.outputs.set(output, outcome);
    return outcome;
  }

  #nextOf({ step, mustProve }: NonNullable<StepOptions['next']>): StepEvents['next'] {
    const { variables, postcondition } = this.contract;
    const plain = (step.action === 'type' || step.action === 'click') && !step.optional && !step.pager && !step.waits;
    const request = plain ? this.requestOf(step) : undefined;
    return (
      request && {
        request: { ...request, unless: mustProve ? fill(postcondition, variables) : undefined },
        onAimed: (ready) => {
          this.#ahead = ready;
        },
      }
    );
  }

  #proof(): StepEvents['proof'] {
    const { postcondition, variables } = this.contract;
    return { condition: fill(postcondition, variables), onProven: () => this.noteHolding(postcondition) };
  }

  /** For the precondition or postcondition, when it was just seen to hold and is about to be required. */
  noteHolding(condition: Condition): void {
    if (this.driver.isSettled()) this.#seen = condition;
  }

  #wasSeen(condition: Condition): boolean {
    const seen = this.#seen;
    this.#seen = undefined;
    if (seen !== condition) return false;
    this.driver.check();
    return this.driver.isSettled();
  }

  async isProven(): Promise<boolean> {
    const { postcondition, variables } = this.contract;
    return !isEmpty(postcondition) && (await failingParts(this.driver, fill(postcondition, variables))).length === 0;
  }

  /** Returns the parts of the postcondition that still fail when the time is up. */
  async awaitProof(limitMs?: number): Promise<string[]> {
    this.#unobserved = false;
    await this.driver.settle();
    return awaitCondition(this.driver, fill(this.contract.postcondition, this.contract.variables), limitMs);
  }

  async requireProof(): Promise<void> {
    if (this.#wasSeen(this.contract.postcondition)) return;
    const failing = await this.awaitProof();
    if (failing.length === 0) return;
    throw new Stop(
      'postcondition_failed',
      `The postcondition's ${failing.join(' and ')} did not become true. Check the page before running again.`,
    );
  }

  async requirePrecondition(): Promise<void> {
    if (this.#wasSeen(this.contract.precondition)) return;
    const failing = await awaitCondition(this.driver, fill(this.contract.precondition, this.contract.variables));
    if (failing.length > 0)
      throw new Stop(
        'precondition_failed',
        `The precondition's ${failing.join(' and ')} is not true. Open the page where the workflow starts.`,
      );
  }
}

export function purposeOf(step: Step): Purpose {
  if (step.action === 'select' && step.key) return 'press';
  const like: Partial<Record<Step['action'], Purpose>> = { doubleClick: 'click', drag: 'click', expect: 'read' };
  return like[step.action] ?? (step.action as Purpose);
}

/** The first of `download`, `download_2` and so on that is free. */
export function downloadName(taken: Iterable<string>): string {
  const names = new Set(taken);
  let name = 'download';
  for (let number = 2; names.has(name); number++) name = `download_${number}`;
  return name;
}

export function alreadyMet(): Stop {
  return new Stop(
    'postcondition_already_met',
    'The postcondition is true before the action, so it could not show that the action worked. Reload the page, or choose one that only success makes true.',
  );
}
