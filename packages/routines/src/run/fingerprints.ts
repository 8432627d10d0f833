import { isObject } from '@terno/internal/is-object';
import { messageOf } from '@terno/internal/text';
import type { JsonObject, JsonSchema, RunScope, Schema } from '@terno/protocol';
import type { Call } from '../script/engine.js';
import { type Fingerprints, hashOf } from '../store/format.js';

/** What the calls rest on now. `hide` takes the example's values out of a call that has to be kept. */
export async function takeFingerprints(
  calls: readonly Call[],
  scope: RunScope,
  hide: (input: JsonObject) => JsonObject,
): Promise<Fingerprints[]> {
  const all = new Map<string, Fingerprints>();
  const add = (each: Fingerprints): unknown => all.set(JSON.stringify([each.tool, each.prints]), each);
  for (const { name, input } of calls) {
    const tool = scope.tools?.get(name);
    if (!tool) continue;
    const used = [...new Set(calls.flatMap((call) => (call.name === name ? Object.keys(call.input) : [])))];
    add({ tool: name, prints: printsOfTool(tool.input, used) });
    const hidden = tool.fingerprints && hide(input);
    if (hidden) add({ tool: name, input: hidden, prints: (await tool.fingerprints?.(hidden, scope)) ?? {} });
  }
  return [...all.values()];
}

/** What has changed since the fingerprints were taken, or why that can't be told. */
export async function changeIn(
  fingerprints: readonly Fingerprints[],
  scope: RunScope,
): Promise<{ message: string; absent?: boolean } | undefined> {
  for (const { tool: name, input, prints } of fingerprints) {
    const tool = scope.tools?.get(name);
    if (!tool)
      return {
        message: `It needs the tool ${name}, which this agent doesn't have. Turn on what provides it.`,
        absent: true,
      };
    const used = Object.keys(prints).flatMap((key) => /^argument (.*)/.exec(key)?.[1] ?? []);
    try {
      const now = input ? ((await tool.fingerprints?.(input, scope)) ?? {}) : printsOfTool(tool.input, used);
      const changed = Object.keys(prints).find((key) => prints[key] !== now[key]);
      if (changed === undefined) continue;
      const what = input ? changed : `${name}'s ${changed}`;
      const how = input ? `: it was ${prints[changed]}, and is ${now[changed]}` : '';
      return {
        message: `The ${what} ${now[changed] === undefined ? 'is gone' : `has changed${how}`}.`.replace(
          `The ${name}'s`,
          `${name}'s`,
        ),
      };
    } catch (error) {
      return { message: `What ${name} rests on could not be checked: ${messageOf(error)}`, absent: true };
    }
  }
  return undefined;
}

/** Only what a routine relies on, so that a reworded description or a new optional argument changes nothing. */
function printsOfTool(input: Schema | JsonSchema, used: readonly string[]): Record<string, string> {
  const schema =
    '~standard' in input ? (input as Schema)['~standard'].jsonSchema.input({ target: 'draft-2020-12' }) : input;
  const properties = isObject(schema.properties) ? schema.properties : {};
  const required = Array.isArray(schema.required) ? schema.required.filter((name) => !used.includes(name)) : [];
  const prints = used.flatMap((name) =>
    name in properties ? [[`argument ${name}`, hashOf(essenceOf(properties[name]))]] : [],
  );
  return {
    ...Object.fromEntries(prints),
    ...(prints.length === used.length && { 'set of required arguments': hashOf(required) }),
  };
}

function essenceOf(schema: unknown): unknown {
  if (Array.isArray(schema)) return schema.map(essenceOf);
  if (!isObject(schema)) return schema;
  const kept = Object.entries(schema).filter(
    ([key, value]) => !(['description', 'title'].includes(key) && typeof value === 'string'),
  );
  return kept.sort(([a], [b]) => (a < b ? -1 : 1)).map(([key, value]) => [key, essenceOf(value)]);
}
