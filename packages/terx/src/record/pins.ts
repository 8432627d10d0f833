import { targetOf } from '../workflow/steps.js';
import { variablesIn } from '../workflow/templates.js';
import { derivedFrom } from './derived.js';
import type { Writing } from './writing.js';

/** The variables for whose present values alone the steps hold. */
export function pinnedVariables(writing: Writing): Set<string> {
  // A value that shows just once, as a whole row's name or part of a URL, is there for that, and not by chance.
  const isThereOnce = (name: string): boolean => {
    const uses = writing.steps.filter((step) =>
      variablesIn({ ...step, target: { ...targetOf(step), page: undefined }, dialogs: undefined }).includes(name),
    );
    const places = uses.map((step) =>
      step.action === 'navigate'
        ? step.url.split(/[/?&=#]/).slice(3)
        : targetOf(step)?.anchor?.texts.map(({ text }) => text),
    );
    const isSeen = writing.done.some(({ seen }) => seen.author !== 'code');
    return (
      isSeen &&
      uses.length > 0 &&
      (uses.length === 1 || uses.every((step) => step.action !== 'navigate')) &&
      places.every((each) => each?.filter((text) => text === `{{${name}}}`).length === 1)
    );
  };
  const unexplained = writing.values.unexplained.size > 0 ? writing.templater.variables.keys() : [];
  const pinned = [
    ...[...writing.templater.pinned].filter((name) => !isThereOnce(name)),
    ...writing.values.sources,
    ...derivedFrom(writing),
    ...writing.steering.suspects,
    ...unexplained,
  ];
  return new Set(pinned.filter((name) => writing.templater.variables.has(name)));
}
