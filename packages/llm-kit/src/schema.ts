import { parametersOf, plainObject, resolveReference } from '@terno/internal/formats/schema-parameters';
import { isObject } from '@terno/internal/is-object';
import type { JsonSchema, ToolSpec } from '@terno/protocol';

/** What one provider's constrained decoding can take. */
export interface SchemaLimits {
  optionalProperties: number;
  unions: number;
}

const maxDepth = 10;
const maxNodes = 1000;
const inexpressible = ['allOf', 'not', 'if', 'prefixItems', 'patternProperties', 'dependentSchemas'];

const refusedAtRoot = ['$ref', 'allOf', 'anyOf', 'oneOf', 'not', 'enum', 'const'];

class Inexpressible extends Error {}

/**
 * Providers refuse a union at the root of a tool's schema, so there it becomes one object with every branch's
 * parameters. The caller still validates against the original.
 */
export function withObjectRoot(tool: ToolSpec): ToolSpec {
  const { description, inputSchema } = tool;
  if (!refusedAtRoot.some((keyword) => keyword in inputSchema)) {
    return { ...tool, inputSchema: { type: 'object', ...inputSchema } };
  }
  const { schema, note } = plainObject(parametersOf(inputSchema));
  const rest = Object.entries(inputSchema).filter(([keyword]) => !refusedAtRoot.includes(keyword));
  return {
    ...tool,
    description: note ? `${description}\n\n${note}`.trim() : description,
    inputSchema: { ...Object.fromEntries(rest), ...schema },
  };
}

/**
 * The schema in the subset that constrained decoding takes: closed objects, no references, no bounds. The caller
 * still validates against the original, so dropping a bound is safe. Undefined when the subset would rule out
 * answers that the original asks for (records, tuples, recursion), or the root is no object.
 */
export function strictSchema(root: JsonSchema, limits: SchemaLimits): JsonSchema | undefined {
  const left = { ...limits, nodes: maxNodes };

  function convert(given: unknown, depth: number): JsonSchema {
    if (!isObject(given) || depth > maxDepth || --left.nodes < 0) throw new Inexpressible();
    if (typeof given.$ref === 'string') return convert(resolveReference(root, given.$ref), depth + 1);
    if (inexpressible.some((keyword) => keyword in given)) throw new Inexpressible();
    const { type, description } = given;
    const choices = 'const' in given ? [given.const] : given.enum;
    const variants = given.anyOf ?? given.oneOf;
    if (variants || Array.isArray(type)) left.unions--;
    if (Array.isArray(variants) && !given.properties) {
      return { description, anyOf: variants.map((variant) => convert(variant, depth + 1)) };
    }
    if (variants || !type || (Array.isArray(choices) && choices.some(isObject))) throw new Inexpressible();
    const types = [type].flat();
    // Anthropic refuses a list of types beside `enum`.
    if (Array.isArray(type) && Array.isArray(choices)) {
      const anyOf = types
        .map((each) => ({ type: each, enum: choices.filter((choice) => hasType(choice, each)) }))
        .filter((variant) => variant.enum.length > 0);
      return { description, anyOf };
    }
    return {
      type,
      description,
      enum: choices,
      ...(types.includes('array') && { items: convert(given.items, depth + 1) }),
      ...(types.includes('object') && closedObject(given, depth)),
    };
  }

  function closedObject({ properties, required = [], additionalProperties }: JsonSchema, depth: number): JsonSchema {
    if (!isObject(properties) || additionalProperties || !Array.isArray(required)) throw new Inexpressible();
    const names = Object.keys(properties);
    if (names.length === 0 || required.some((name) => !names.includes(name))) throw new Inexpressible();
    left.optionalProperties -= names.length - required.length;
    const converted = names.map((name) => [name, convert(properties[name], depth + 1)]);
    return { properties: Object.fromEntries(converted), required, additionalProperties: false };
  }

  try {
    const schema = convert(root, 0);
    return schema.type === 'object' && left.optionalProperties >= 0 && left.unions >= 0 ? schema : undefined;
  } catch (error) {
    if (error instanceof Inexpressible) return undefined;
    throw error;
  }
}

function hasType(value: unknown, type: unknown): boolean {
  if (type === 'integer') return Number.isInteger(value);
  return type === (value === null ? 'null' : typeof value);
}
