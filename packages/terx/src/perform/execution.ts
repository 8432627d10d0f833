import type { DialogPolicy } from '../browser/dialogs.js';
import type { Driver } from '../browser/driver.js';
import { type Contract, isEmpty } from '../workflow/contract.js';
import { Redactor } from '../workflow/redaction.js';
import { type PerformedStep, Stop } from '../workflow/report.js';
import { type Condition, type DialogAnswer, describeStep, isActing, type Step } from '../workflow/steps.js';
import { fill } from '../workflow/templates.js';
import { checkStep } from './check-step.js';
import { awaitCondition, failingParts } from './conditions.js';
import type { ReadyTarget } from './locate.js';
import { performStep, type StepEvents } from './perform.js';

/** How long a read that follows an action waits for the postcondition, so as not to return the value from before. */
const READ_DELAY_MS = 1000;

export interface StepOptions extends Pick<StepEvents, 'onFound'> {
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
  readonly outputs = new Map<string, string>();
  readonly redactor: Redactor;
  /** In a cold run: whether the postcondition held just before each acting step. */
  readonly provenBefore: boolean[] = [];
  #unobserved = false;
  /** The condition that is about to be required, if an earlier call has seen it hold. */
  #seen: Condition | undefined;
  #ahead: ReadyTarget | undefined;

  constructor(
    readonly driver: Driver,
    readonly contract: Contract,
  ) {
    this.redactor = new Redactor(contract.variables);
  }

  async perform(template: Step, options: StepOptions = {}): Promise<string | undefined> {
    const { driver, contract } = this;
    const step = fill(template, contract.variables);
    await checkStep(step, contract);
    if (step.action === 'read' && this.#unobserved) await this.awaitProof(Math.min(READ_DELAY_MS, contract.timeoutMs));

    let noted = false;
    let proven: boolean | undefined;
    const note = (): void => {
      if (noted) return;
      noted = true;
      this.performed.push({ action: step.action, description: options.description ?? describeStep(template) });
    };
    // A dialog may come late, so the answers of one step stand until the next gives input.
    const takeDialogs = (): void => {
      driver.dialogs.policy = options.dialogs?.policy ?? { recorded: step.dialogs ?? [] };
      driver.dialogs.onAnswer = options.dialogs?.onAnswer;
    };
    if (step.action === 'navigate') takeDialogs();
    const ahead = this.#ahead;
    this.#ahead = undefined;
    const value = await performStep(driver, step, {
      ahead,
      next: step.action === 'type' && options.next ? this.#nextOf(options.next) : undefined,
      onFound: options.onFound,
      onEffect: note,
      proof: options.last && step.action === 'click' ? this.#proof() : undefined,
      unless: options.mustProve ? fill(contract.postcondition, contract.variables) : undefined,
      beforeInput: async (cleared) => {
        this.#seen = undefined;
        if (noted) return;
        if (isActing(step) && (options.dialogs || (options.mustProve && !cleared))) proven = await this.isProven();
        if (proven && options.mustProve) throw alreadyMet();
        takeDialogs();
      },
    });
    note();
    if (proven !== undefined) this.provenBefore.push(proven);
    if (step.action === 'read') this.outputs.set(step.output, value as string);
    this.#unobserved = isActing(step) || step.action === 'navigate';
    return value;
  }

  #nextOf({ step: template, mustProve }: NonNullable<StepOptions['next']>): StepEvents['next'] {
    const { variables, postcondition } = this.contract;
    const step = fill(template, variables);
    if (step.action !== 'type' && step.action !== 'click') return undefined;
    return {
      request: {
        step,
        target: step.target,
        purpose: step.action,
        unless: mustProve ? fill(postcondition, variables) : undefined,
      },
      onAimed: (aimed) => {
        this.#ahead = aimed;
      },
    };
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

export function alreadyMet(): Stop {
  return new Stop(
    'postcondition_already_met',
    'The postcondition is true before the action, so it could not show that the action worked. Reload the page, or choose one that only success makes true.',
  );
}
