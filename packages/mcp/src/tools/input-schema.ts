import type { JsonObject } from '@terno/protocol';
import { isObject } from '../is-object.js';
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

interface Parameters {
  /** Each parameter's distinct schemas. */
  properties: Map<string, Map<string, unknown>>;
  required: string[];
  /** The required parameters of each alternative. */
  alternatives: string[][];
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

  const { properties, required, alternatives } = parametersOf(root, definitions, new Map());
  const originals = new Map([...properties.keys()].map((name) => [parameterNameOf(name), name]));
  if (originals.size < properties.size) throw new Error('two of its parameters have names that are too alike');
  const shown = (name: string): string => (properties.has(name) ? parameterNameOf(name) : name);
  const merged = [...properties].map(([name, schemas]) => {
    const options = [...schemas.values()];
    return [shown(name), options.length === 1 ? options[0] : { anyOf: options }];
  });

  const schema: SchemaObject = { type: 'object', properties: Object.fromEntries(merged) };
  if (required.length > 0) schema.required = required.map(shown);
  if (root.additionalProperties !== undefined) schema.additionalProperties = root.additionalProperties;
  if (Object.keys(definitions).length > 0) schema.$defs = definitions;
  const sets = [...new Set(alternatives.map((names) => `(${names.map(shown).join(', ')})`))];
  return {
    schema,
    note: sets.length > 1 ? `Give one of these sets of arguments: ${sets.join(' or ')}.` : undefined,
    restore: (input) =>
      Object.fromEntries(Object.entries(input).map(([name, value]) => [originals.get(name) ?? name, value])),
  };
}

/** Flattens the references, `allOf` and `anyOf` at the root. `known` keeps shared definitions from being redone. */
function parametersOf(
  node: SchemaObject,
  definitions: Record<string, SchemaObject>,
  known: Map<SchemaObject, Parameters>,
): Parameters {
  const done = known.get(node);
  if (done) return done;
  const flatten = (nodes: unknown): Parameters[] =>
    [nodes]
      .flat()
      .filter(isObject)
      .map((item) => parametersOf(item, definitions, known));
  const target = typeof node.$ref === 'string' ? definitions[node.$ref.slice('#/$defs/'.length)] : undefined;
  const parts = [...flatten(target), ...flatten(node.allOf)];
  const branches = flatten(node.anyOf);

  const properties: Parameters['properties'] = new Map();
  const add = (name: string, schema: unknown): void => {
    properties.set(name, (properties.get(name) ?? new Map()).set(JSON.stringify(schema), schema));
  };
  for (const [name, schema] of Object.entries(node.properties ?? {})) add(name, schema);
  for (const part of [...parts, ...branches]) {
    for (const [name, schemas] of part.properties) for (const schema of schemas.values()) add(name, schema);
  }
  const inEveryBranch = branches[0]?.required.filter((name) => branches.every((b) => b.required.includes(name))) ?? [];
  const own = Array.isArray(node.required) ? node.required.map(String) : [];
  const result: Parameters = {
    properties,
    required: [...new Set([...own, ...parts.flatMap((part) => part.required), ...inEveryBranch])],
    alternatives:
      branches.length > 0
        ? branches.map((branch) => branch.required)
        : (parts.find((part) => part.alternatives.length > 0)?.alternatives ?? []),
  };
  known.set(node, result);
  return result;
}
