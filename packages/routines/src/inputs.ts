import { Validator } from '@cfworker/json-schema';
import { isObject } from '@terno/internal/is-object';
import { MASK } from '@terno/internal/secrets/mask';
import { headOf, isJson, messageOf } from '@terno/internal/text';
import { type JsonObject, type JsonSchema, type JsonValue, TernoError } from '@terno/protocol';

export interface Signature {
  name: string;
  inputs: Record<string, JsonSchema>;
}

const BOOLEANS = new Map(Object.entries({ true: true, yes: true, 1: true, false: false, no: false, 0: false }));

/** Why a value doesn't fit its schema, if it doesn't. */
export function problemWithValue(schema: JsonSchema, value: unknown): string | undefined {
  try {
    // The validator annotates the schema that it is given.
    const problem = new Validator(structuredClone(schema), '2020-12').validate(value).errors.at(-1)?.error;
    return problem
      ?.replace(/^Instance type "\w+" is invalid\. Expected/, 'Its type must be')
      .replace(/^Instance/, 'It')
      .replace('String does not match pattern.', (all) =>
        schema.pattern ? `It must match /${schema.pattern}/.` : all,
      );
  } catch (error) {
    return `Its schema can't be used: ${messageOf(error)}.`;
  }
}

export function signatureOf({ name, inputs }: Signature): string {
  const each = Object.entries(inputs).map(([input, schema]) => {
    const type = Array.isArray(schema.enum) ? schema.enum.join(' | ') : [schema.type ?? 'any'].flat().join(' | ');
    return `${input}: ${type}${'default' in schema ? ` = ${JSON.stringify(schema.default)}` : ''}`;
  });
  return `${name}(${each.join(', ')})`;
}

/** The input with its defaults, once each value is there and fits. Throws `invalid_input`. */
export function checkInput(routine: Signature, given: Record<string, unknown>): JsonObject {
  const refuse = (problem: string): never => {
    throw new TernoError('invalid_input', `${problem} Its form is ${signatureOf(routine)}.`);
  };
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(routine.inputs, name));
  if (unknown !== undefined) refuse(`${routine.name} has no input ${unknown}.`);
  const entries = Object.entries(routine.inputs).map(([name, schema]) => {
    const value = (Object.hasOwn(given, name) ? given[name] : undefined) ?? schema.default;
    if (value === undefined) refuse(`${routine.name} needs a value for ${name}.`);
    const text = JSON.stringify(value);
    if (text.includes(MASK)) refuse(`${name} holds a secret. Let a command read it from a variable or a file instead.`);
    const problem = problemWithValue(schema, value);
    if (problem) refuse(`${name} can't be ${headOf(text, 80)}: ${problem}`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}

/** Typed or tabled text as each input's type. What doesn't convert stays text, for `checkInput` to refuse. */
export function inputFromText({ inputs }: Signature, texts: Record<string, string>): JsonObject {
  const entries = Object.entries(texts).flatMap(([name, text]) => {
    const schema = (Object.hasOwn(inputs, name) && inputs[name]) || {};
    return text === '' && 'default' in schema && !typesOf(schema).includes('string')
      ? []
      : [[name, convert(schema, text)]];
  });
  return Object.fromEntries(entries);
}

export function typesOf(schema: JsonSchema): string[] {
  const listed = Array.isArray(schema.enum) ? schema.enum.map((each) => typeof each) : 'string';
  return [schema.type ?? listed].flat().map(String);
}

function convert(schema: JsonSchema, text: string): JsonValue {
  const types = typesOf(schema);
  const trimmed = text.trim();
  // A spreadsheet may keep a date as its midnight.
  if (schema.format === 'date') return text.replace(/[ T]00:00(:00)?$/, '');
  if (types.includes('string')) return text;
  // A longer number would lose digits.
  const isNumber = /^[+-]?\d+(\.\d+)?$/.test(trimmed) && trimmed.replace(/^\D*0*|\./g, '').length <= 15;
  if (isNumber && types.some((type) => type === 'number' || type === 'integer')) return Number(trimmed);
  if (types.includes('boolean')) return BOOLEANS.get(trimmed.toLowerCase()) ?? text;
  if (/^[[{]/.test(trimmed) && isJson(trimmed)) return JSON.parse(trimmed);
  if (!types.includes('array') || /^[[{]/.test(trimmed)) return text;
  const items = isObject(schema.items) ? schema.items : {};
  return trimmed === '' ? [] : trimmed.split(',').map((each) => convert(items, each.trim()));
}
