import { isObject } from '@terno/internal/is-object';
import type { ToolSpec } from '@terno/protocol';

/**
 * A tool as `name(required, optional?): description`, in about half of the tokens of its schema.
 * Plain types and bounds are left to the grammar and to the agent's validation.
 */
export function signatureOf({ name, description, inputSchema }: ToolSpec): string {
  const required: unknown[] = Array.isArray(inputSchema.required) ? inputSchema.required : [];
  const properties = Object.entries(isObject(inputSchema.properties) ? inputSchema.properties : {});
  const names = properties.map(([key]) => (required.includes(key) ? key : `${key}?`));
  const notes = properties.flatMap(([key, schema]) => {
    const note = isObject(schema) ? noteOf(schema) : '';
    return note ? [`  ${key}: ${note}`] : [];
  });
  return [`- ${name}(${names.join(', ')}): ${description}`, ...notes].join('\n');
}

/** What a name can't tell: the description, the choices, the form of a string and the shape of nested objects. */
function noteOf({ description, ...schema }: Record<string, unknown>): string {
  const json = JSON.stringify(schema);
  const shape = /"(properties|enum|pattern|format)":/.test(json) ? json : undefined;
  return [description, shape].filter(Boolean).join(' ');
}
