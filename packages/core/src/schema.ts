import type { Validator } from '@cfworker/json-schema';
import { isObject } from '@terno/internal/is-object';
import { messageOf } from '@terno/internal/text';
import { type JsonSchema, type Schema, TernoError } from '@terno/protocol';

export type Validation = { value: unknown } | { problem: string; paths?: string[] };

const MAX_PROBLEMS = 10;
/** Their errors only say that another follows. */
const WRAPPERS = ['properties', 'additionalProperties', 'items', '$ref'];

function isStandard(schema: Schema | JsonSchema): schema is Schema {
  return '~standard' in schema;
}

const converted = new WeakMap<object, JsonSchema>();

/** `owner` names whose schema it is, for the error. */
export function jsonSchemaOf(schema: Schema | JsonSchema, owner: string): JsonSchema {
  if (!isStandard(schema)) {
    // As JSON Schema, a bare `{ city: z.string() }` would say nothing and accept anything.
    if (typeof schema.type !== 'string' && Object.values(schema).some((field) => field && '~standard' in Object(field)))
      throw new TernoError('configuration', `The schema of ${owner} is a bare list of fields. Wrap it in z.object().`);
    return schema;
  }
  const known = converted.get(schema);
  if (known) return known;
  try {
    const { $schema: _dialect, ...json } = schema['~standard'].jsonSchema.input({ target: 'draft-2020-12' });
    converted.set(schema, json);
    return json;
  } catch (cause) {
    throw new TernoError(
      'configuration',
      `The schema of ${owner} can't give JSON Schema (${messageOf(cause)}). Use zod 4 with JSON types only, or plain JSON Schema.`,
      { cause },
    );
  }
}

/** The value that comes back is a copy, so that nobody can change the transcript through it. */
export async function validate(schema: Schema | JsonSchema, input: unknown): Promise<Validation> {
  const copy = copyJson(input);
  if (!isStandard(schema)) return validateJsonSchema(schema, copy);
  const result = await schema['~standard'].validate(copy);
  if (!result.issues) return { value: result.value };
  return describe(
    result.issues.map(({ path = [], message }) => ({
      path: path.map((step) => String(typeof step === 'object' ? step.key : step)).join('.'),
      message,
    })),
  );
}

/** Kept, since under a loader such as tsx each `import()` is a round trip to another thread. */
let library: typeof import('@cfworker/json-schema') | undefined;
const validators = new WeakMap<JsonSchema, Validator>();

async function validateJsonSchema(schema: JsonSchema, value: unknown): Promise<Validation> {
  // A Temporal workflow is one webpack bundle, and can load nothing later.
  library ??= await import(/* webpackMode: "eager" */ '@cfworker/json-schema');
  let validator = validators.get(schema);
  if (!validator) {
    const draft = /draft-0[467]/.exec(String(schema.$schema))?.[0];
    // The validator annotates the schema that it is given.
    validator = new library.Validator(copyJson(schema), draft ? (draft === 'draft-04' ? '4' : '7') : '2020-12', false);
    validators.set(schema, validator);
  }
  const { valid, errors } = validator.validate(value);
  if (valid) return { value };
  const inner = errors.filter(({ keyword }) => !WRAPPERS.includes(keyword));
  // The validator also reports a known property as an unknown one when its value is wrong.
  const wrong = new Set(errors.flatMap((each) => (each.keyword === 'false' ? [] : each.instanceLocation)));
  const causes = inner.filter(({ keyword, instanceLocation }) => keyword !== 'false' || !wrong.has(instanceLocation));
  return describe(
    causes.map(({ keyword, instanceLocation, error }) => ({
      path: instanceLocation.slice(2).replaceAll('/', '.'),
      message: keyword === 'false' ? 'Not allowed here.' : error,
    })),
  );
}

function describe(problems: { path: string; message: string }[]): Validation {
  const lines = problems.slice(0, MAX_PROBLEMS).map(({ path, message }) => (path ? `${path}: ${message}` : message));
  return { problem: lines.join('; '), paths: problems.map(({ path }) => path) };
}

/** The same text for the same value, though a store may have reordered its keys. */
export function sortedJson(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) =>
    isObject(each) ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  );
}

/** Unlike `structuredClone`, this exists in every JavaScript sandbox and shares long strings. */
export function copyJson<Value>(value: Value): Value {
  if (typeof value !== 'object' || value === null) return value;
  if (Array.isArray(value)) return value.map(copyJson) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [key, copyJson(each)])) as Value;
}
