import { z } from 'zod';

export const MAX_STEPS = 1000;
const text = z.string().max(10_000);
const part = text.refine((value) => value.trim() !== '', 'must not be empty').optional();

export const conditionSchema = z.strictObject({
  urlContains: part,
  titleContains: part,
  textContains: part,
  selectorExists: part,
});

/** Every part that is given must hold. Each may use `{{variables}}`. */
export type Condition = z.infer<typeof conditionSchema>;

const slot = text.regex(/^\/([^/:]+:\d+\/?)*$/, 'must be a path such as "/td:2/a:1"').optional();

const targetSchema = z.strictObject({
  role: z.string().regex(/^[A-Za-z-]{1,40}$/, 'must be an ARIA role, such as "button"'),
  name: text,
  /** The text that names its row or card, and where that text stands: in a table column, or else a slot of the record. */
  within: text.optional(),
  column: text.optional(),
  slot,
  /** Second signals, for an element with no name. `key` is its `name` attribute or its id. */
  testId: text.optional(),
  caption: text.optional(),
  key: text.optional(),
  icon: text.optional(),
  dialog: z.boolean().optional(),
  /** The title of its frame; absent in the top document. */
  frame: text.optional(),
  /** Texts seen in its row, card or dialog. They choose among twins when `selects`, and otherwise only verify. */
  anchor: z
    .strictObject({
      texts: z.array(z.strictObject({ text, column: text.optional(), slot })).max(16),
      selects: z.boolean(),
    })
    .optional(),
  /** What must hold of its surroundings. `*` is any path segment or text, and `…` is a heading's open end. */
  page: z
    .strictObject({
      path: text.optional(),
      headings: z.array(text).max(16).optional(),
      after: z.array(text).max(16).optional(),
      submits: text.optional(),
    })
    .optional(),
});

export type Target = z.infer<typeof targetSchema>;

const answerSchema = z.strictObject({
  type: z.enum(['confirm', 'prompt', 'beforeunload']),
  message: text,
  accept: z.boolean(),
  text: text.optional(),
});

export type DialogAnswer = z.infer<typeof answerSchema>;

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
};
const targeted = { target: targetSchema, ...observed };

export const stepSchema = z.discriminatedUnion('action', [
  z.strictObject({ action: z.literal('navigate'), url: text, newTab: z.boolean().optional(), ...observed }),
  z.strictObject({ action: z.literal('click'), ...targeted }),
  z.strictObject({ action: z.literal('hover'), ...targeted }),
  z.strictObject({ action: z.literal('type'), text: z.string().max(1_000_000), ...targeted }),
  z.strictObject({ action: z.literal('select'), option: text, ...targeted }),
  z.strictObject({ action: z.literal('setChecked'), checked: z.union([z.boolean(), text]), ...targeted }),
  z.strictObject({ action: z.literal('press'), key: text, target: targetSchema.optional(), ...observed }),
  z.strictObject({ action: z.literal('upload'), files: z.array(text).min(1).max(100), ...targeted }),
  z.strictObject({ action: z.literal('waitFor'), condition: conditionSchema, ...observed }),
  z.strictObject({ action: z.literal('read'), output: z.string().min(1).max(200), ...targeted }),
]);

/** One action. Its texts are templates, except in a step that `fillStep` returned. */
export type Step = z.infer<typeof stepSchema>;

export function targetOf(step: Step): Target | undefined {
  return 'target' in step ? step.target : undefined;
}

/** Whether a step gives the page input that can change something. */
export function isActing(step: Step): boolean {
  return !['navigate', 'waitFor', 'read', 'hover'].includes(step.action);
}

const FIXED_FIELDS = new Set(['action', 'role', 'type', 'output', 'slot']);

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

export function describeTarget({ role, name, within, anchor, testId, caption }: Target): string {
  const label = name || caption || testId;
  const row = within ?? anchor?.texts.map((each) => each.text).join(', ');
  return `${role}${label ? ` "${label}"` : ''}${row ? ` beside "${row}"` : ''}`;
}

/** One line, for reports and listings. */
export function describeStep(step: Step): string {
  switch (step.action) {
    case 'navigate':
      return step.newTab ? `open a tab at ${step.url || 'about:blank'}` : `navigate to ${step.url}`;
    case 'type':
      return `type "${step.text}" into ${describeTarget(step.target)}`;
    case 'select':
      return `select "${step.option}" in ${describeTarget(step.target)}`;
    case 'setChecked':
      return `set ${describeTarget(step.target)} to ${step.checked}`;
    case 'press':
      return `press ${step.key}${step.target ? ` in ${describeTarget(step.target)}` : ''}`;
    case 'upload':
      return `upload ${step.files.join(', ')} to ${describeTarget(step.target)}`;
    case 'waitFor':
      return `wait for ${JSON.stringify(step.condition)}`;
    case 'read':
      return `read ${describeTarget(step.target)} as ${step.output}`;
    default:
      return `${step.action} ${describeTarget(step.target)}`;
  }
}
