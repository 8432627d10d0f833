import { parametersOf, plainObject } from '@terno/internal/formats/schema-parameters';
import { isObject } from '@terno/internal/is-object';
import type { JsonObject } from '@terno/protocol';
import { parameterNameOf } from './names.js';
import { type SchemaObject, standardize } from './standardize-schema.js';

const MAX_SCHEMA_CHARACTERS = 200_000;

export interface AdaptedInput {
  schema: SchemaObject;
  /** What the schema could no longer say, for the tool's description. */
  note?: string;
  /** Gives renamed parameters their own names back. */
  restore(input: JsonObject): JsonObject;
}

/** Providers want one plain object at the root of a tool's schema. Throws, with the reason, if it can't be made one. */
export function adaptInput(inputSchema: unknown): AdaptedInput {
  const source = inputSchema ?? {};
  if (!isObject(source)) throw new Error('its schema is not an object');
  if (JSON.stringify(source).length > MAX_SCHEMA_CHARACTERS) {
    throw new Error(`its schema is over ${MAX_SCHEMA_CHARACTERS} characters`);
  }
  const { schema: root, definitions } = standardize(source);
  if (![root.type ?? 'object'].flat().includes('object')) throw new Error('its arguments are not an object');

  const parameters = parametersOf({ ...root, $defs: definitions });
  const { properties } = parameters;
  const originals = new Map([...properties.keys()].map((name) => [parameterNameOf(name), name]));
  if (originals.size < properties.size) throw new Error('two of its parameters have names that are too alike');
  const shown = (name: string): string => (properties.has(name) ? parameterNameOf(name) : name);

  const { schema, note } = plainObject(parameters, shown);
  if (root.additionalProperties !== undefined) schema.additionalProperties = root.additionalProperties;
  if (Object.keys(definitions).length > 0) schema.$defs = definitions;
  return {
    schema,
    note,
    restore: (input) =>
      Object.fromEntries(Object.entries(input).map(([name, value]) => [originals.get(name) ?? name, value])),
  };
}
