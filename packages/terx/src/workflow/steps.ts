import { z } from 'zod';
import { checkSchema } from './checks.js';
import { nameParts, rank, type Target, targetSchema, text } from './target.js';

export const MAX_STEPS = 1000;
export const MAX_WAITS = 20;
export const MAX_PAUSE_MS = 600_000;

const part = text.refine((value) => value.trim() !== '', 'must not be empty').optional();

export const conditionSchema = z.strictObject({
  urlContains: part,
  titleContains: part,
  textContains: part,
  selectorExists: part,
});

/** Every part that is given must hold. Each may use `{{variables}}`. */
export type Condition = z.infer<typeof conditionSchema>;

const answerSchema = z.strictObject({
  type: z.enum(['confirm', 'prompt', 'beforeunload']),
  message: text,
  /** Each `…` in the message stands for a text of the row that an earlier step kept. */
  namesRow: z.boolean().optional(),
  accept: z.boolean(),
  text: text.optional(),
});

export type DialogAnswer = z.infer<typeof answerSchema>;

const changeSchema = z.strictObject({
  /** A part of the page, by the tags, roles and ids that lead to it. */
  region: text,
  /** How long after the input it last changed. */
  afterMs: z.int().min(0).max(60_000),
  /** It had changed before that too, as a list does that first says "Searching". */
  twice: z.boolean().optional(),
  /** The next step may depend on it, so a replay stops without it. */
  required: z.boolean().optional(),
});

/** What a step was seen to bring about before the next one began. */
const effectSchema = z.strictObject({
  changes: z.array(changeSchema).max(8).optional(),
  /** The tab went to another document. */
  loads: z.boolean().optional(),
  /** A request that can write was sent, this long after the input. */
  writesAfterMs: z.int().min(0).max(60_000).optional(),
  /** The key sent the field's form. */
  submits: z.boolean().optional(),
  /** The option that was chosen then showed in its field. */
  showsChoice: z.boolean().optional(),
});

export type Effect = z.infer<typeof effectSchema>;
export type ExpectedChange = z.infer<typeof changeSchema>;

/** One thing that a script waited for: some time to pass, or a text or an element to show or to go, or a check to hold. */
const waitSchema = z.strictObject({
  pauseMs: z.int().min(1).max(MAX_PAUSE_MS).optional(),
  /** In place of a wait that can't be repeated: how long after the last input that ended. */
  afterInputMs: z.int().min(1).max(MAX_PAUSE_MS).optional(),
  shown: conditionSchema.optional(),
  gone: conditionSchema.optional(),
  /** The text must be the whole of an element's. */
  exact: z.boolean().optional(),
  /** In the caller's tab. */
  holds: checkSchema.optional(),
});

export type Wait = z.infer<typeof waitSchema>;

/** What a native list's option was recorded by, if not by its label: its value, or a text that was both. */
const optionKey = z.enum(['value', 'either']);

export type OptionKey = z.infer<typeof optionKey>;

const outputName = z.string().min(1).max(200);

/** What recording saw. A step that has an `origin` is held to all of it. */
const observed = {
  origin: text.optional(),
  /** The top document's origin, for a target in a frame. */
  pageOrigin: text.optional(),
  /** 0 is the caller's tab; the tabs that the run opens follow. */
  tab: z.int().min(0).max(100).optional(),
  /** The target looks like the one clicked just before, but was another element. */
  notPrevious: z.boolean().optional(),
  /** The target is the one clicked just before, and the page took its time to react. */
  patient: z.boolean().optional(),
  dialogs: z.array(answerSchema).max(20).optional(),
  /** A dialog names the record of its target's row, so that row's texts are kept for the length of the run. */
  keepsRow: z.boolean().optional(),
  /** They come before the step. */
  waits: z.array(waitSchema).max(MAX_WAITS).optional(),
  effect: effectSchema.optional(),
  /** It is left out when its target is absent. Neighbouring `sign-in` steps are left out together. */
  optional: z.union([z.boolean(), z.literal('sign-in')]).optional(),
  /** The control that turns the list's pages, for as long as the target is not on the page. */
  pager: targetSchema.optional(),
  /** The output that gets the file which this step downloads. */
  download: outputName.optional(),
};

function action<Name extends string, Shape extends z.ZodRawShape>(name: Name, shape: Shape) {
  return z.strictObject({ action: z.literal(name), ...shape, ...observed });
}

const target = targetSchema;
/** What the control must hold first, where the script changed it by steps, as an arrow key does. */
const from = text.optional();
const fraction = z.number().min(0).max(1);

export const stepSchema = z.discriminatedUnion('action', [
  action('navigate', { url: text, newTab: z.boolean().optional() }),
  action('click', { target }),
  action('doubleClick', { target }),
  action('hover', { target }),
  // `at` is where on `to` it is let go.
  action('drag', { target, to: target, at: z.strictObject({ x: fraction, y: fraction }).optional() }),
  // With `append`, the text goes at that end of what the field holds. With `intoEmpty`, it must hold nothing.
  action('type', {
    text: z.string().max(1_000_000),
    append: z.enum(['start', 'end']).optional(),
    intoEmpty: z.boolean().optional(),
    from,
    target,
  }),
  // With `key`, the list is open under the target, and that key takes the option.
  // With `optionAt`, the script went by the option's place, and it must still be there.
  action('select', {
    option: text,
    optionParts: nameParts,
    optionAt: rank.optional(),
    by: optionKey.optional(),
    key: text.optional(),
    from,
    target,
  }),
  action('setChecked', { checked: z.union([z.boolean(), text]), target }),
  action('press', { key: text, target: target.optional() }),
  action('upload', { files: z.array(text).min(1).max(100), target }),
  action('waitFor', { condition: conditionSchema }),
  // Later steps can use what was read as `{{keepAs}}`.
  action('read', {
    output: outputName.optional(),
    keepAs: z
      .string()
      .regex(/^read\.\d+$/)
      .optional(),
    attribute: text.optional(),
    target,
  }),
  // A premise: the target is there and holds `text`, what `absent` names does not show, or the page has this `title`.
  action('expect', {
    target: target.optional(),
    text: text.optional(),
    attribute: text.optional(),
    absent: conditionSchema.optional(),
    title: text.optional(),
  }),
]);

/** One action. Its texts are templates, except in a step that `fill` returned. */
export type Step = z.infer<typeof stepSchema>;
export type StepOf<Action extends Step['action']> = Extract<Step, { action: Action }>;

export function targetOf(step: Step): Target | undefined {
  return 'target' in step ? step.target : undefined;
}

const FIXED_FIELDS = new Set(
  'action role type output slot position keepAs attribute append download optional region by op'.split(' '),
);

/** A copy with each template changed. `field` is the name of the property that holds it. */
export function mapTemplates<Value>(
  value: Value,
  change: (template: string, field: string) => string,
  field = '',
): Value {
  if (typeof value === 'string') return (FIXED_FIELDS.has(field) ? value : change(value, field)) as Value;
  if (Array.isArray(value)) return value.map((each) => mapTemplates(each, change, field)) as Value;
  if (typeof value !== 'object' || value === null) return value;
  const given = Object.entries(value).filter(([, each]) => each !== undefined);
  return Object.fromEntries(given.map(([name, each]) => [name, mapTemplates(each, change, name)])) as Value;
}
