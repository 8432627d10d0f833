import type { JsonSchema } from '@terno/protocol';
import { isObject } from '../is-object.js';

export interface Parameters {
  /** Each parameter's distinct schemas. */
  properties: Map<string, Map<string, unknown>>;
  required: string[];
  /** The required parameters of each alternative. */
  alternatives: string[][];
}

/** Only references within the schema are followed. */
export function resolveReference(root: JsonSchema, reference: string): unknown {
  const [origin, ...path] = reference.split('/');
  return path.reduce<unknown>(
    (node, key) => (isObject(node) ? node[key] : undefined),
    origin === '#' ? root : undefined,
  );
}

/** What a tool takes, gathered from the reference, `allOf`, `anyOf` and `oneOf` at the root of its schema. */
export function parametersOf(root: JsonSchema): Parameters {
  // Keeps shared definitions from being redone, and ends a loop of references.
  const known = new Map<JsonSchema, Parameters>();
  const gatherEach = (nodes: unknown): Parameters[] => [nodes].flat().filter(isObject).map(gather);

  function gather(node: JsonSchema): Parameters {
    const done = known.get(node);
    if (done) return done;
    const result: Parameters = { properties: new Map(), required: [], alternatives: [] };
    known.set(node, result);
    const target = typeof node.$ref === 'string' ? resolveReference(root, node.$ref) : undefined;
    const parts = [...gatherEach(target), ...gatherEach(node.allOf)];
    const branches = gatherEach(node.anyOf ?? node.oneOf);

    const add = (name: string, schema: unknown): void => {
      result.properties.set(name, (result.properties.get(name) ?? new Map()).set(JSON.stringify(schema), schema));
    };
    for (const [name, schema] of Object.entries(node.properties ?? {})) add(name, schema);
    for (const part of [...parts, ...branches]) {
      for (const [name, schemas] of part.properties) for (const schema of schemas.values()) add(name, schema);
    }
    const inEveryBranch = branches[0]?.required.filter((name) => branches.every((b) => b.required.includes(name)));
    const own = Array.isArray(node.required) ? node.required.map(String) : [];
    result.required = [...new Set([...own, ...parts.flatMap((part) => part.required), ...(inEveryBranch ?? [])])];
    result.alternatives =
      branches.length > 0
        ? branches.map((branch) => branch.required)
        : (parts.find((part) => part.alternatives.length > 0)?.alternatives ?? []);
    return result;
  }
  return gather(root);
}

/** One plain object with these parameters. `note` holds what it can no longer say, for the tool's description. */
export function plainObject(
  { properties, required, alternatives }: Parameters,
  shown: (name: string) => string = (name) => name,
): { schema: Record<string, unknown>; note?: string } {
  const merged = [...properties].map(([name, schemas]) => {
    const options = [...schemas.values()];
    return [shown(name), options.length === 1 ? options[0] : { anyOf: options }];
  });
  const schema: Record<string, unknown> = { type: 'object', properties: Object.fromEntries(merged) };
  if (required.length > 0) schema.required = required.map(shown);
  const sets = [...new Set(alternatives.map((names) => `(${names.map(shown).join(', ')})`))];
  return { schema, note: sets.length > 1 ? `Give one of these sets of arguments: ${sets.join(' or ')}.` : undefined };
}
