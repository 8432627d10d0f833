import type { JsonSchema } from '@terno/protocol';

/** What one provider's constrained decoding can take. */
export interface SchemaLimits {
  optionalProperties: number;
  unions: number;
}

const maxDepth = 10;
const maxNodes = 1000;
const inexpressible = ['allOf', 'not', 'if', 'prefixItems', 'patternProperties', 'dependentSchemas'];

class Inexpressible extends Error {}

/**
 * The schema in the subset that constrained decoding takes: closed objects, no references, no bounds. The caller
 * still validates against the original, so dropping a bound is safe. Undefined when the subset would rule out
 * answers that the original asks for (records, tuples, recursion), or the root is no object.
 */
export function strictSchema(root: JsonSchema, limits: SchemaLimits): JsonSchema | undefined {
  const left = { ...limits, nodes: maxNodes };

  function convert(given: unknown, depth: number): JsonSchema {
    if (!isSchema(given) || depth > maxDepth || --left.nodes < 0) throw new Inexpressible();
    if (typeof given.$ref === 'string') return convert(resolve(root, given.$ref), depth + 1);
    if (inexpressible.some((keyword) => keyword in given)) throw new Inexpressible();
    const { type, description } = given;
    const choices = 'const' in given ? [given.const] : given.enum;
    const variants = given.anyOf ?? given.oneOf;
    if (variants || Array.isArray(type)) left.unions--;
    if (Array.isArray(variants) && !given.properties) {
      return { description, anyOf: variants.map((variant) => convert(variant, depth + 1)) };
    }
    if (variants || !type || (Array.isArray(choices) && choices.some(isSchema))) throw new Inexpressible();
    const types = [type].flat();
    return {
      type,
      description,
      enum: choices,
      ...(types.includes('array') && { items: convert(given.items, depth + 1) }),
      ...(types.includes('object') && closedObject(given, depth)),
    };
  }

  function closedObject({ properties, required = [], additionalProperties }: JsonSchema, depth: number): JsonSchema {
    if (!isSchema(properties) || additionalProperties || !Array.isArray(required)) throw new Inexpressible();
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

function resolve(root: JsonSchema, reference: string): unknown {
  const [origin, ...path] = reference.split('/');
  return path.reduce<unknown>(
    (node, key) => (isSchema(node) ? node[key] : undefined),
    origin === '#' ? root : undefined,
  );
}

function isSchema(value: unknown): value is JsonSchema {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}
