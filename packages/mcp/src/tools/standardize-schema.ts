import { unescape as unescapePercent } from 'node:querystring';
import { isObject } from '@terno/internal/is-object';

export type SchemaObject = Record<string, unknown>;

const MAX_DEPTH = 64;
const TYPES = new Set(['object', 'array', 'string', 'number', 'integer', 'boolean', 'null']);

const isText = (value: unknown): boolean => typeof value === 'string';
const isCount = (value: unknown): boolean => Number.isInteger(value) && Number(value) >= 0;

/** The keywords that hold no schema, each with the test of a valid value. */
const PLAIN_KEYWORDS: Record<string, (value: unknown) => boolean> = {
  title: isText,
  description: isText,
  format: isText,
  default: (value) => value !== undefined,
  const: (value) => value !== undefined,
  enum: (value) => Array.isArray(value) && value.length > 0,
  examples: Array.isArray,
  pattern: isPortablePattern,
  minimum: Number.isFinite,
  maximum: Number.isFinite,
  exclusiveMinimum: Number.isFinite,
  exclusiveMaximum: Number.isFinite,
  multipleOf: (value) => Number.isFinite(value) && Number(value) > 0,
  minLength: isCount,
  maxLength: isCount,
  minItems: isCount,
  maxItems: isCount,
  minProperties: isCount,
  maxProperties: isCount,
  uniqueItems: (value) => typeof value === 'boolean',
};

/**
 * Rewrites a schema of any draft as plain JSON Schema 2020-12, with every reference in `$defs`.
 * What can't be carried over is left out. So the result may accept more than the original, and never less:
 * the server has the last word on its arguments.
 */
export function standardize(root: SchemaObject): { schema: SchemaObject; definitions: Record<string, SchemaObject> } {
  const names = new Map<string, string>();
  const pending: [name: string, target: unknown][] = [];

  const reference = (pointer: unknown): SchemaObject => {
    const target = typeof pointer === 'string' ? follow(root, pointer) : undefined;
    if (typeof pointer !== 'string' || !target || isReferenceLoop(root, target)) return {};
    if (!names.has(pointer)) {
      const wanted = (pointer.split('/').at(-1) ?? '').replace(/\W|^_+/g, '') || 'root';
      const name = pending.some(([taken]) => taken === wanted) ? `${wanted}-${names.size}` : wanted;
      names.set(pointer, name);
      pending.push([name, target]);
    }
    return { $ref: `#/$defs/${names.get(pointer)}` };
  };

  const convert = (node: unknown, depth: number): SchemaObject => {
    if (depth > MAX_DEPTH) throw new Error(`its schema is nested more than ${MAX_DEPTH} deep`);
    if (!isObject(node)) return {};
    const child = (value: unknown): SchemaObject => convert(value, depth + 1);
    const result: SchemaObject = { ...reference(node.$ref), ...typeOf(node) };
    for (const [keyword, isValid] of Object.entries(PLAIN_KEYWORDS)) {
      if (isValid(node[keyword])) result[keyword] = node[keyword];
    }
    Object.assign(result, objectKeywords(node, child), arrayKeywords(node, result.type, child));
    // Loosened branches may overlap, which `oneOf` would refuse.
    const alternatives = node.anyOf ?? node.oneOf;
    if (Array.isArray(alternatives) && alternatives.length > 0) result.anyOf = alternatives.map(child);
    if (Array.isArray(node.allOf) && node.allOf.length > 0) result.allOf = node.allOf.map(child);
    return result;
  };

  const schema = convert(root, 0);
  const definitions: Record<string, SchemaObject> = {};
  // Converting one definition may append others.
  for (const [name, target] of pending) definitions[name] = convert(target, 0);
  return { schema, definitions };
}

function typeOf(node: SchemaObject): SchemaObject {
  const types = [node.type ?? []].flat().map((type) => String(type).toLowerCase());
  if (types.length === 0 || !types.every((type) => TYPES.has(type))) return {};
  const distinct = [...new Set(node.nullable === true ? [...types, 'null'] : types)];
  return { type: distinct.length === 1 ? distinct[0] : distinct };
}

function objectKeywords(node: SchemaObject, child: (value: unknown) => SchemaObject): SchemaObject {
  const result: SchemaObject = {};
  const properties = isObject(node.properties) ? Object.entries(node.properties) : undefined;
  if (properties) result.properties = Object.fromEntries(properties.map(([name, value]) => [name, child(value)]));
  // Draft 3 marks a property itself as required.
  const marked = (properties ?? []).filter(([, value]) => isObject(value) && value.required === true);
  const listed = Array.isArray(node.required) ? node.required.filter(isText) : [];
  const required = new Set([...listed, ...marked.map(([name]) => name)]);
  if (required.size > 0) result.required = [...required];
  const additional = node.additionalProperties;
  if (additional != null && node.patternProperties === undefined) {
    result.additionalProperties = typeof additional === 'boolean' ? additional : child(additional);
  }
  return result;
}

/** OpenAI refuses an array with no `items`. */
function arrayKeywords(node: SchemaObject, type: unknown, child: (value: unknown) => SchemaObject): SchemaObject {
  const tuple = Array.isArray(node.items) ? node.items : node.prefixItems;
  const rest = Array.isArray(node.items) ? node.additionalItems : node.items;
  if (Array.isArray(tuple) && tuple.length > 0) return { prefixItems: tuple.map(child), items: child(rest) };
  return rest !== undefined || [type].flat().includes('array') ? { items: child(rest) } : {};
}

/** Whether JavaScript and the providers' validators would all read it, and read it alike. */
function isPortablePattern(value: unknown): boolean {
  if (typeof value !== 'string' || /\\[pPk0-9]|\(\?[^:]/.test(value)) return false;
  try {
    new RegExp(value, 'u');
    return true;
  } catch {
    return false;
  }
}

/** Only references within the schema are followed; nothing is ever fetched. */
function follow(root: SchemaObject, pointer: string): SchemaObject | undefined {
  if (pointer !== '#' && !pointer.startsWith('#/')) return undefined;
  let node: unknown = root;
  for (const segment of pointer.split('/').slice(1)) {
    const key = unescapePercent(segment).replaceAll('~1', '/').replaceAll('~0', '~');
    node = node && typeof node === 'object' && Object.hasOwn(node, key) ? Reflect.get(node, key) : undefined;
  }
  return isObject(node) ? node : undefined;
}

/** A schema that leads back to itself without going into the value would keep a validator busy for ever. */
function isReferenceLoop(root: SchemaObject, start: SchemaObject): boolean {
  const reached = new Set<SchemaObject>([start]);
  for (const node of reached) {
    const target = typeof node.$ref === 'string' ? follow(root, node.$ref) : undefined;
    const next = [target, node.anyOf, node.oneOf, node.allOf].flat().filter(isObject);
    if (next.includes(start)) return true;
    for (const item of next) reached.add(item);
  }
  return false;
}
