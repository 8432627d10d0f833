import { isObject } from '@terno/internal/is-object';
import type { JsonObject, JsonSchema, Tool } from '@terno/protocol';
import { jsonSchemaOf, type Validation, validate } from '../schema.js';

/** Validates a call's arguments. One that the schema would drop is a problem, since the model meant something by it. */
export async function checkArguments(tool: Tool, input: JsonObject): Promise<Validation> {
  const schema = jsonSchemaOf(tool.input, `tool ${tool.name}`);
  let checked = await validate(tool.input, input);
  if ('problem' in checked) {
    const { paths = [] } = checked;
    // For a tool with effects, an empty filter taken as no filter could do far more than was meant.
    const isBlank = (value: unknown, field: JsonSchema): boolean =>
      value === null || (value === '' && (tool.effect !== 'external' || field.type !== 'string'));
    const unset: Unset = (path, value, field) => paths.includes(path) && isBlank(value, field);
    checked = await validate(tool.input, withoutUnset(input, schema, unset));
  }
  if ('problem' in checked) return checked;
  const dropped = droppedFrom(input, checked.value, schema);
  if (dropped.length === 0) return checked;
  const known = Object.keys(fieldsOf(schema)).join(', ') || '(none)';
  return { problem: `It has no argument named ${dropped.slice(0, 10).join(', ')}. Its arguments are: ${known}.` };
}

type Unset = (path: string, value: unknown, field: JsonSchema) => boolean;

/** Models often fill an optional argument with null or "" in place of leaving it out. */
function withoutUnset(value: unknown, schema: JsonSchema, unset: Unset, prefix = ''): unknown {
  if (Array.isArray(value))
    return value.map((each, index) => withoutUnset(each, itemsOf(schema), unset, `${prefix}${index}.`));
  if (!isObject(value)) return value;
  const required = Array.isArray(schema.required) ? schema.required : [];
  const kept = Object.entries(value).flatMap(([name, each]) => {
    const field = fieldsOf(schema)[name] ?? {};
    if (!required.includes(name) && unset(prefix + name, each, field)) return [];
    return [[name, withoutUnset(each, field, unset, `${prefix}${name}.`)]];
  });
  return Object.fromEntries(kept);
}

/** The paths of the arguments that were given, that the schema doesn't list, and that validation left out. */
function droppedFrom(given: unknown, kept: unknown, schema: JsonSchema, prefix = ''): string[] {
  if (Array.isArray(given) && Array.isArray(kept))
    return given.flatMap((each, index) => droppedFrom(each, kept[index], itemsOf(schema), `${prefix}${index}.`));
  if (!isObject(given) || !isObject(kept) || !schema.properties) return [];
  const fields = fieldsOf(schema);
  return Object.entries(given).flatMap(([name, each]) => {
    if (Object.hasOwn(fields, name)) return droppedFrom(each, kept[name], fields[name] ?? {}, `${prefix}${name}.`);
    return each === null || Object.hasOwn(kept, name) || schema.additionalProperties ? [] : [prefix + name];
  });
}

function fieldsOf({ properties }: JsonSchema): Record<string, JsonSchema> {
  return isObject(properties) ? (properties as Record<string, JsonSchema>) : {};
}

function itemsOf({ items }: JsonSchema): JsonSchema {
  return isObject(items) ? items : {};
}
