import type { ContextText, Description } from '../page/messages.js';
import { normalize } from '../page/text.js';
import type { Redactor } from '../workflow/redaction.js';
import type { Target } from '../workflow/steps.js';
import { variablesIn } from '../workflow/templates.js';
import type { ShortLink, Templater } from './templater.js';

/** What identifies an element that has no name, steadiest first. */
const SIGNALS = ['testId', 'icon', 'caption', 'key'] as const;

export interface TargetContext {
  templater: Templater;
  redactor: Redactor;
  /** An earlier step chose a record by a variable, so the titles that follow are that record's, and will differ. */
  followsVariable: boolean;
  /** Other elements have this role and name, so the anchor must choose among them. */
  hasTwins?: boolean;
}

/** The role and name of an element that was pointed at rather than named. */
export function targetOfElement(element: Description, reading: boolean, { templater }: TargetContext): Target {
  if (reading && element.namedByContent) return { role: element.role, name: '' };
  // A link or an option is often a record's own name; a button that equals a value is more likely chance.
  const command = /^(button|menuitem|tab|textbox|checkbox)$/.test(element.role) && !/\s/.test(element.name);
  const labelsField = element.editable;
  return {
    role: element.role,
    name: templater.fromPage(element.name, command || labelsField ? 'possible' : 'certain'),
  };
}

/** Adds to a target what else recording saw of its element: a second signal, its dialog, and the texts of its row or card. */
export function anchorTarget(target: Target, element: Description, reading: boolean, context: TargetContext): Target {
  const literal = (text: string | undefined): string | undefined =>
    text && context.templater.fromPage(text, 'possible', 'chance');
  const anchored: Target = {
    ...target,
    dialog: element.dialog || undefined,
    column: literal(element.withinColumn),
    slot: element.withinSlot,
  };
  if (/^(searchbox|spinbutton|combobox)$/.test(element.role)) anchored.role = element.role;
  if (normalize(target.name) === '' && target.testId === undefined) {
    const captioned = !reading || context.hasTwins || target.within !== undefined;
    const signal = SIGNALS.find((each) => element[each] !== undefined && (each !== 'caption' || captioned));
    if (signal === 'icon' || signal === 'key') anchored[signal] = literal(element[signal]);
    else if (signal)
      anchored[signal] = context.templater.fromPage(
        element[signal] as string,
        element.editable ? 'possible' : 'certain',
        'chance',
      );
    // It had no caption, so an element that has one is another element.
    else if (!reading && target.within === undefined) anchored.caption = '';
  }
  const namesItself = variablesIn([anchored.name, anchored.testId, anchored.caption]).length > 0 && !context.hasTwins;
  if (namesItself || !element.context) return anchored;

  const { kind, neighbours } = element.context;
  const texts = identifyingTexts(element.context, reading, context)
    .map(({ text: shown, column, slot }, index) => {
      const text = context.templater.fromPage(shown, 'certain', shortLink(kind, shown, context));
      const namesRecord = variablesIn(text).length > 0 || (kind === 'row' && index === 0);
      return { text, column: literal(column), slot: namesRecord ? slot : undefined };
    })
    .filter(({ text }) => !context.redactor.shows(text));
  const selects = kind !== 'section' || neighbours || context.hasTwins === true || variablesIn(texts).length > 0;
  return texts.length > 0 ? { ...anchored, anchor: { texts, selects } } : anchored;
}

/** A wrong guess about a dialog only refuses. Among twins it would choose another row, so the value is pinned. */
function shortLink(kind: string, text: string, { hasTwins }: TargetContext): ShortLink {
  if (kind === 'dialog') return 'certain';
  return hasTwins ? 'possible' : text.length < 3 ? 'certain' : 'chance';
}

function identifyingTexts(
  { kind, texts, neighbours }: NonNullable<Description['context']>,
  reading: boolean,
  { templater, followsVariable, hasTwins }: TargetContext,
): ContextText[] {
  const steady = texts.filter(({ changing }) => !changing);
  // A value names the record where it comes first, looks like an identifier, or sets the row apart from its neighbours.
  // "Admin" in the second column of a lone row does none of these.
  const naming = texts.filter(
    (each) =>
      templater.mentions(each.text, kind === 'dialog' ? 'certain' : 'chance') &&
      (kind === 'dialog' ||
        each === steady[0] ||
        (each.distinct && (neighbours || /@|\d{3}/.test(each.text)) && !isCommon(each))),
  );
  if (naming.length > 0) return naming.slice(0, 1);
  if (!hasTwins && (reading || (followsVariable && kind !== 'row'))) return [];
  if (kind === 'dialog') return steady.slice(0, 2);
  if (kind === 'section') return steady;
  return steady.some(({ distinct }) => distinct) || !texts.some(({ distinct }) => distinct)
    ? orAll(steady, texts)
    : texts;
}

/** A single plain word outside the first column is a role or a state more often than a name. */
function isCommon({ text, column, changing }: ContextText): boolean {
  return changing || /\b(role|status|state|type|plan|group|priority|category)\b/i.test(column ?? '') || text.length < 3;
}

function orAll(steady: ContextText[], all: ContextText[]): ContextText[] {
  return steady.length > 0 ? steady : all;
}
