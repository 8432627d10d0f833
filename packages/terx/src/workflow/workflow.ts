import type { SideEffect } from './contract.js';
import type { Condition, Step } from './steps.js';

/** What a run replays. A cache entry and a saved file each give one. Every text in it is a template. */
export interface Workflow {
  sideEffect: SideEffect;
  precondition: Condition;
  postcondition: Condition;
  steps: Step[];
  /** Whether the postcondition must still be false before the last action. */
  lastActionProves: boolean;
}

export function outputsOf(steps: Step[]): string[] {
  const names = steps.flatMap((step) => [step.action === 'read' ? step.output : undefined, step.download]);
  return [...new Set(names.filter((name) => name !== undefined))];
}

/** The names under which steps keep what they read, for later steps to use. */
export function keptNamesOf(steps: Step[]): string[] {
  return steps.flatMap((step) => (step.action === 'read' && step.keepAs) || []);
}
