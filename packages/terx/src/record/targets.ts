import { basename } from 'node:path';
import type { ContextText, ElementDescription, Signal } from '../page/messages.js';
import { normalize } from '../text.js';
import { partsOf } from '../workflow/filters.js';
import type { Redactor } from '../workflow/redaction.js';
import type { Target } from '../workflow/target.js';
import { fill, literalsIn, mapLiterals, variablesIn } from '../workflow/templates.js';
import type { Link, ShortLink, Templater } from './templater.js';

/** What identifies an element that has no name, steadiest first. */
const SIGNALS = ['testId', 'icon', 'caption', 'key'] as const;
/** What may set an element apart from its lookalikes, steadiest first. */
const TIE_BREAKERS: Signal[] = ['testId', 'key', 'icon', 'caption', 'className', 'position', 'boxClass'];
const ID_COLUMN = /^(#|id|no\.?|nr\.?|number)$|\b(id|no\.?|number)$/i;
const MIN_FORMATTED_LENGTH = 4;
const ANY = '\0';

export interface TargetContext {
  templater: Templater;
  redactor: Redactor;
  /** Its content is to be read, so that can't name it. */
  reading: boolean;
  /** An earlier step chose a record by a variable, so the titles that follow are that record's, and will differ. */
  followsVariable: boolean;
  /** The values by which earlier steps chose. */
  chosenBy: string[];
  /** A variable was searched for, and no step has chosen among the results yet. */
  afterSearch: boolean;
  /** All that the run typed. */
  entered: string[];
  /** It is one box of a segmented field. */
  segment?: boolean;
  /** Texts of its row that the script went by. */
  required: ContextText[];
  /** Other elements have this role and name, so the anchor must choose among them. */
  hasTwins?: boolean;
}

/** A target that its author named, with what else was seen of its element. `link` is how sure a literal is to be a variable. */
export function completeTarget(
  given: Target,
  element: ElementDescription | undefined,
  link: Link,
  context: TargetContext,
): Target {
  const { templater } = context;
  // A button that equals a value is more likely chance than that value's own.
  const isCommand = given.role === 'button' && !/\s/.test(given.name);
  const written = {
    ...given,
    name: templater.inTemplate(given.name, { link: isCommand ? 'possible' : link }),
    within: given.within && (templater.whole(given.within) ?? templater.inTemplate(given.within, { link })),
    testId: given.testId && templater.inTemplate(given.testId, { link }),
  };
  if (!element) return written;
  const target = anchorTarget(written, element, context);
  // Code names what it means. A model names what it sees, which may be the first record's text.
  const open = link === 'certain' || (given.within === undefined && element.fixedParts === undefined);
  return open ? forAnyRecord(target, element, context) : target;
}

/** The target that means an element which was pointed at or seen, and whether it means no other. */
export function targetOfElement(
  element: ElementDescription,
  given: TargetContext,
): { target: Target; unique: boolean } {
  const { templater, reading, entered, segment } = given;
  const context = { ...given, hasTwins: element.lookalikes.length > 0 };
  // A value that is entered nowhere can only be there to choose this element.
  const chosen =
    !reading &&
    !element.editable &&
    (element.role === 'option' || !entered.some((text) => text.includes(element.name)));
  // A link or an option is often a record's own name; a button that equals a value is more likely chance.
  const isCommand = /^(button|menuitem|tab|textbox|checkbox)$/.test(element.role) && !/\s/.test(element.name);
  const link = element.editable ? fieldLink(element.name, context) : isCommand ? 'possible' : 'certain';
  // The 4 of "4 Stars", if it was typed nowhere.
  const isTyped = entered.some((text) => templater.mentions(text, 'certain') && text.length < 3);
  const short = /^(radio|option)$/.test(element.role) && !isTyped ? 'certain' : 'possible';
  const name =
    reading && element.namedByContent
      ? ''
      : ((chosen ? templater.whole(element.name) : undefined) ??
        (segment ? templater.fixed(element.name) : templater.fromPage(element.name, { link, short })));
  const target = anchorTarget({ role: element.role, name }, element, context);
  const texts = target.anchor?.selects
    ? target.anchor.texts.map(({ text }) => normalize(fill({ text }, templater.variables).text))
    : [];
  const lookalikesOf = (candidate: Target): unknown[] =>
    element.lookalikes.filter(
      (each) =>
        texts.every((text) => each.texts.includes(text)) &&
        (candidate.list === undefined || each.sameList) &&
        TIE_BREAKERS.every((signal) => candidate[signal] === undefined || each.signals.includes(signal)),
    );
  const isBlank = (): boolean =>
    target.role === 'generic' && target.name === '' && TIE_BREAKERS.every((signal) => !target[signal]);
  if (lookalikesOf(target).length > 0 || isBlank()) {
    // A position counts only inside a row that is known, or among the boxes of one field.
    const usable = TIE_BREAKERS.filter(
      (each) =>
        element[each] && (each !== 'position' || segment || (texts.length > 0 && element.context?.kind === 'row')),
    );
    // A caption that is its own name is the twin before it, and says only that it comes second.
    const signal = usable
      .filter((each) => each !== 'caption' || element.caption !== element.name)
      .find((each) => lookalikesOf({ ...target, [each]: '' }).length === 0);
    if (signal)
      target[signal] =
        signal === 'position' ? element.position : templater.fromPage(element[signal] as string, { link: 'certain' });
  }
  const unique = element.findable && lookalikesOf(target).length === 0 && !isBlank();
  return { target: forAnyRecord(target, element, context), unique };
}

/** A name that shows a variable among other words of its record, as parts: "{{name}} (" and ")". Undefined if it has no such words. */
export function partsAround(template: string): string[] | undefined {
  const parts = mapLiterals(template, (literal) => literal.replace(/[\p{L}\p{N}](.*[\p{L}\p{N}])?/su, ANY)).split(ANY);
  return variablesIn(template).length > 0 && parts.length > 1 && parts.length <= 8 ? parts : undefined;
}

/** Takes out of a target what belongs to the recorded record alone, where a variable or a search chooses the record. */
function forAnyRecord(
  given: Target,
  element: ElementDescription,
  { templater, afterSearch, reading }: TargetContext,
): Target {
  const { fixedParts, position, role, context } = element;
  const target = { ...given, anyCount: (element.counted && variablesIn(given.name).length === 0) || undefined };
  if (variablesIn(target.name).length > 0) {
    const parts = role === 'option' || fixedParts?.join('') === '' ? partsAround(target.name) : undefined;
    return parts ? { ...target, name: '', nameParts: parts } : target;
  }
  const byVariable = variablesIn([target.within, target.anchor]).length > 0;
  const isResult =
    role === 'option' || fixedParts !== undefined || context?.kind === 'row' || target.within !== undefined;
  const bySearch = !byVariable && afterSearch && element.onlyResult && isResult && !element.editable;
  const result = bySearch
    ? { ...target, anchor: undefined, within: undefined, column: undefined, slot: undefined, onlyResult: true }
    : target;
  const parts = bySearch && role === 'option' ? ['', ''] : fixedParts;
  if (!(byVariable || bySearch) || !parts || reading) return result;
  // Whatever else told the element apart, such as its id, was that record's too.
  return {
    ...result,
    name: '',
    nameParts: parts.map((each) => templater.fixed(each)),
    anyCount: undefined,
    testId: undefined,
    key: undefined,
    position: role === 'option' ? undefined : position,
  };
}

/** Adds to a target what else recording saw of its element: a second signal, its dialog, its list, and the texts of its row or card. */
function anchorTarget(target: Target, element: ElementDescription, context: TargetContext): Target {
  const { templater, reading } = context;
  const anchored: Target = {
    ...target,
    dialog: element.dialog || undefined,
    column: templater.fixed(element.withinColumn),
    slot: element.withinSlot,
  };
  if (/^(searchbox|spinbutton|combobox)$/.test(element.role)) anchored.role = element.role;
  if (context.segment) return { ...anchored, position: element.position };
  if (normalize(target.name) === '' && target.testId === undefined) {
    const captioned = !reading || context.hasTwins || target.within !== undefined;
    const signal = SIGNALS.find((each) => element[each] !== undefined && (each !== 'caption' || captioned));
    if (signal === 'icon' || signal === 'key') anchored[signal] = templater.fixed(element[signal]);
    else if (signal)
      anchored[signal] = templater.fromPage(element[signal] as string, {
        link: element.editable ? fieldLink(element[signal] as string, context) : 'certain',
        short: 'chance',
      });
    // It had no caption, so an element that has one is another element.
    else if (!reading && target.within === undefined) anchored.caption = '';
  }
  const namesItself = variablesIn([anchored.name, anchored.testId, anchored.caption]).length > 0;
  const isRecord = namesItself || target.within !== undefined || element.context?.kind === 'row';
  anchored.list = isRecord && element.role !== 'option' ? listOf(element, context) : undefined;
  if (!element.context) return anchored;

  const { kind, neighbours } = element.context;
  const identifying = namesItself && !context.hasTwins ? [] : identifyingTexts(element.context, context);
  const texts = [...new Set([...identifying, ...context.required])]
    .map(({ text: shown, column, slot }, index) => {
      const text = templater.fromPage(shown, { link: 'certain', short: shortLink(kind, shown, context) });
      const namesRecord = variablesIn(text).length > 0 || (kind === 'row' && index === 0);
      return { text, column: templater.fixed(column), slot: namesRecord ? slot : undefined };
    })
    .filter(({ text }) => !context.redactor.shows(text) && (kind === 'row' || !showsFormatted(text, templater)));
  const selects = kind !== 'section' || neighbours || context.hasTwins === true || variablesIn(texts).length > 0;
  return texts.length > 0 ? { ...anchored, anchor: { texts, selects } } : anchored;
}

/** Whether a template still shows a variable's value, in groups or in another case, or the name of its file. */
function showsFormatted(template: string, { variables }: Templater): boolean {
  const bare = (text: string): string => partsOf(text).join('').toLowerCase();
  const shown = literalsIn(template).map(bare);
  return [...variables.values()]
    .flatMap((value) => [value, basename(value)])
    .map(bare)
    .some((value) => value.length >= MIN_FORMATTED_LENGTH && shown.some((each) => each.includes(value)));
}

/** On a page that a variable led to, a lone list's heading may be that record's name. */
function listOf(
  { list }: ElementDescription,
  { templater, redactor, followsVariable, afterSearch }: TargetContext,
): string | undefined {
  if (!list || templater.mentions(list.name, 'chance') || redactor.shows(list.name)) return undefined;
  return list.rivalled || !(followsVariable || afterSearch) ? templater.fixed(list.name) : undefined;
}

/** A field's label equals a value by chance, unless it names among other words the record that the value chose. */
function fieldLink(label: string, { chosenBy }: TargetContext): Link {
  return chosenBy.some((value) => value !== label && label.includes(value)) ? 'certain' : 'possible';
}

/** A wrong guess about a dialog only refuses. Among twins it would choose another row, so the value is pinned. */
function shortLink(kind: string, text: string, { hasTwins }: TargetContext): ShortLink {
  if (kind === 'dialog') return 'certain';
  return hasTwins ? 'possible' : text.length < 3 ? 'certain' : 'chance';
}

function identifyingTexts(
  { kind, texts, neighbours }: NonNullable<ElementDescription['context']>,
  context: TargetContext,
): ContextText[] {
  const { templater, followsVariable, hasTwins, reading } = context;
  const steady = texts.filter(({ changing }) => !changing);
  // A value names the record where it comes first, looks like an identifier, or sets the row apart from its neighbours.
  // "Admin" in the second column of a lone row does none of these.
  const naming = texts.filter(
    (each) =>
      templater.mentions(each.text, kind === 'dialog' ? 'certain' : 'chance') &&
      (kind === 'dialog' ||
        each === steady[0] ||
        isIdentifier(each, texts, context) ||
        (each.distinct && (neighbours || /@|\d{3}/.test(each.text)) && !isCommon(each))),
  );
  if (naming.length > 0) return naming.slice(0, 1);
  if (!hasTwins && (reading || (followsVariable && kind !== 'row'))) return [];
  if (kind === 'dialog') return steady.slice(0, 2);
  if (kind === 'section') return steady;
  const differs = ({ distinct }: ContextText): boolean => distinct;
  return steady.length > 0 && (steady.some(differs) || !texts.some(differs)) ? steady : texts;
}

/** A small number names its row in a column of ids, or where it comes first and was typed nowhere. */
function isIdentifier(each: ContextText, texts: ContextText[], { entered }: TargetContext): boolean {
  return (
    each.distinct &&
    /^#?\d+$/.test(each.text) &&
    (ID_COLUMN.test(each.column ?? '') || each === texts[0]) &&
    !entered.includes(each.text)
  );
}

/** A single plain word outside the first column is a role or a state more often than a name. */
function isCommon({ text, column, changing }: ContextText): boolean {
  return changing || /\b(role|status|state|type|plan|group|priority|category)\b/i.test(column ?? '') || text.length < 3;
}
