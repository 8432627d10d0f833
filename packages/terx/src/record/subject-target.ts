import type { ElementDescription } from '../page/lookalikes.js';
import { normalize } from '../page/text.js';
import type { Target } from '../workflow/steps.js';
import { fill } from '../workflow/templates.js';
import { choosingVariables } from './places.js';
import type { TranscriberSetup } from './step-writer.js';
import { anchorTarget, type TargetContext, targetOfElement } from './targets.js';

const SIGNALS = ['testId', 'key', 'icon', 'caption'] as const;

/** The target that means an observed element, and whether it means no other. `entered` holds all that the run typed. */
export function targetOfSubject(
  subject: ElementDescription,
  action: string,
  entered: string[],
  setup: TranscriberSetup,
): { target: Target; unique: boolean } {
  const { templater, redactor, steps, variables } = setup;
  const reading = action === 'read';
  const context: TargetContext = {
    templater,
    redactor,
    followsVariable: choosingVariables(steps).length > 0,
    hasTwins: subject.lookalikes.length > 0,
  };
  // A value that is entered nowhere can only be there to choose this element.
  const chosen = !reading && !subject.editable && !entered.some((text) => text.includes(subject.name));
  const name = chosen ? templater.whole(subject.name) : undefined;
  const plain = name ? { role: subject.role, name } : targetOfElement(subject, reading, context);
  const target = anchorTarget(plain, subject, reading, context);
  const texts = target.anchor?.selects
    ? target.anchor.texts.map(({ text }) => normalize(fill({ text }, variables).text))
    : [];
  const lookalikesOf = (given: Target): unknown[] =>
    subject.lookalikes.filter(
      (lookalike) =>
        texts.every((text) => lookalike.texts.includes(text)) &&
        SIGNALS.every((signal) => given[signal] === undefined || lookalike.signals.includes(signal)),
    );
  if (lookalikesOf(target).length > 0) {
    const signal = SIGNALS.find((each) => subject[each] && lookalikesOf({ ...target, [each]: '' }).length === 0);
    if (signal) target[signal] = templater.fromPage(subject[signal] as string, 'certain');
  }
  const blank = target.role === 'generic' && target.name === '' && SIGNALS.every((signal) => !target[signal]);
  return { target, unique: subject.findable && lookalikesOf(target).length === 0 && !blank };
}
