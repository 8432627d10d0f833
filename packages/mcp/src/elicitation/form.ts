import { headOf, printable } from '@terno/internal/text';
import type { Answer, Question } from '@terno/protocol';
import { z } from 'zod';

const MAX_FIELDS = 50;
const MAX_ATTEMPTS = 3;
const DECLINE = 'Decline to answer';
const SKIP = 'Leave empty';
const DECLINE_WORD = '/decline';

export type Ask = (question: Question) => Promise<Answer>;
export type FieldValue = string | number | boolean | string[];

const titled = z.array(z.object({ const: z.string(), title: z.string().optional() })).optional();
const choicesSchema = z.object({
  enum: z.array(z.string()).optional(),
  enumNames: z.array(z.string()).optional(),
  oneOf: titled,
  anyOf: titled,
});
const fieldSchema = z.looseObject({
  ...choicesSchema.shape,
  type: z.enum(['string', 'number', 'integer', 'boolean', 'array']),
  title: z.string().optional(),
  description: z.string().optional(),
  format: z.string().optional(),
  default: z
    .union([z.string(), z.number(), z.boolean(), z.array(z.string())])
    .optional()
    .catch(undefined),
  items: choicesSchema.optional(),
});
type Field = z.output<typeof fieldSchema>;

interface Choice {
  label: string;
  value: string | boolean;
}

type Reading = { value: FieldValue | undefined } | { problem: string } | 'declined';

const HINTS: Record<string, string> = {
  integer: 'a whole number',
  number: 'a number',
  email: 'an email address',
  uri: 'a URL',
  date: 'a date, as in 2030-01-31',
  'date-time': 'a time, as in 2030-01-31T09:00:00Z',
};

/** Asks for each field in turn. Undefined if the person declines. Throws if an answer still doesn't fit after three tries. */
export async function fillForm(
  heading: string,
  properties: Record<string, unknown>,
  required: readonly string[],
  ask: Ask,
): Promise<Record<string, FieldValue> | undefined> {
  const entries = Object.entries(properties);
  if (entries.length > MAX_FIELDS) throw new Error(`its form has over ${MAX_FIELDS} fields.`);
  const fields = entries.flatMap(([name, raw]) => {
    const field = fieldSchema.safeParse(raw).data;
    if (!field && required.includes(name)) throw new Error(`its field ${name} is not text, a number or a choice.`);
    return field ? [{ name, field, optional: !required.includes(name) }] : [];
  });

  const content: [string, FieldValue][] = [];
  for (const [at, { name, field, optional }] of fields.entries()) {
    const title = [field.title ?? name, field.description].filter(Boolean).join(': ');
    const place = fields.length > 1 ? `(${at + 1}/${fields.length}) ` : '';
    const question = questionFor(`${heading}\n${place}${shown(title, 1000)}`, field, optional);
    let reading = read(await ask(question), field, optional);
    for (let attempts = 1; reading !== 'declined' && 'problem' in reading; attempts++) {
      if (attempts === MAX_ATTEMPTS) throw new Error(`the answer for ${name} did not fit. ${reading.problem}`);
      const again = { ...question, question: `${question.question}\nThat didn't fit. ${reading.problem}` };
      reading = read(await ask(again), field, optional);
    }
    if (reading === 'declined') return undefined;
    if (reading.value !== undefined) content.push([name, reading.value]);
  }
  return Object.fromEntries(content);
}

function questionFor(text: string, field: Field, optional: boolean): Question {
  const choices = choicesOf(field);
  if (choices.length > 0) {
    const defaults = [field.default].flat();
    const options = choices.map(({ label, value }) => ({
      label,
      ...(defaults.includes(value) && { description: 'the default' }),
    }));
    const ours = [...(optional ? [SKIP] : []), DECLINE].map((label) => ({ label }));
    return { question: text, options: [...options, ...ours], ...(field.type === 'array' && { multiple: true }) };
  }
  const kind = HINTS[field.format ?? field.type];
  const ifEmpty =
    field.default !== undefined
      ? `Leave it empty for ${shown(JSON.stringify(field.default), 200)}, or type ${DECLINE_WORD}.`
      : optional
        ? `You may leave it empty, or type ${DECLINE_WORD}.`
        : 'Leave it empty to decline.';
  return { question: `${text}\n${kind ? `Give ${kind}. ` : ''}${ifEmpty}`, options: [] };
}

function choicesOf(field: Field): Choice[] {
  if (field.type === 'boolean') {
    return [
      { label: 'Yes', value: true },
      { label: 'No', value: false },
    ];
  }
  const source = field.items ?? field;
  const pairs =
    source.oneOf ?? source.anyOf ?? source.enum?.map((value, at) => ({ const: value, title: source.enumNames?.[at] }));
  // An answer names its choice by label, so no two may share one.
  const taken = new Set([DECLINE, SKIP]);
  return (pairs ?? []).map(({ const: value, title }, at) => {
    const plain = shown(title || value || '(empty)', 200);
    const label = taken.has(plain) ? `${plain} (${at + 1})` : plain;
    taken.add(label);
    return { label, value };
  });
}

function read({ selected, text = '' }: Answer, field: Field, optional: boolean): Reading {
  const typed = text.trim();
  if (selected.includes(DECLINE) || typed === DECLINE_WORD) return 'declined';
  if (optional && selected.length === 1 && selected[0] === SKIP) return { value: undefined };
  if (selected.length === 0 && typed === '')
    return field.default !== undefined || optional ? { value: field.default } : 'declined';

  const value = valueFrom(selected, typed, field);
  if (value === undefined) return { problem: `Give ${HINTS[field.type] ?? 'one of the options'}.` };
  // A server's pattern could take for ever to run, and the server checks the answer in any case.
  const { pattern: _pattern, ...rules } = field;
  const issue = z.fromJSONSchema(rules as never).safeParse(value).error?.issues[0];
  return issue ? { problem: `${issue.message}.` } : { value };
}

function valueFrom(selected: readonly string[], typed: string, field: Field): FieldValue | undefined {
  const choices = choicesOf(field);
  if (choices.length === 0) {
    if (field.type === 'string') return typed;
    if (field.type === 'array') return typed.split(/\s*,\s*/);
    return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(typed) ? Number(typed) : undefined;
  }
  const words = typed === '' ? [] : field.type === 'array' ? typed.split(/\s*,\s*/) : [typed];
  const values = [...selected, ...words].map((word) => choiceNamed(word, choices)?.value);
  if (values.includes(undefined)) return undefined;
  if (field.type === 'array') return [...new Set(values.map(String))];
  return values.length === 1 ? values[0] : undefined;
}

function choiceNamed(word: string, choices: readonly Choice[]): Choice | undefined {
  const namesOf = ({ label, value }: Choice): string[] =>
    [label, String(value), ...(typeof value === 'boolean' ? [label.charAt(0)] : [])].map((name) => name.toLowerCase());
  return (
    choices.find(({ label }) => label === word) ??
    choices.find(({ value }) => value === word) ??
    choices.find((choice) => namesOf(choice).includes(word.toLowerCase()))
  );
}

function shown(text: string, length: number): string {
  return printable(headOf(text, length));
}
