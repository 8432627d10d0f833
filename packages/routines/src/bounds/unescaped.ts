import type { JsonObject, JsonValue } from '@terno/protocol';
import { z } from 'zod';

/** Marks that an input can't hold, since the code doesn't escape them. With `^`, a mark counts only at the start. */
export const unescapedSchema = z.strictObject({ input: z.string(), format: z.string(), marks: z.array(z.string()) });
export type Unescaped = z.infer<typeof unescapedSchema>;

const shown = (mark: string): string =>
  mark.startsWith('^') ? `${JSON.stringify(mark.slice(1))} at its start` : JSON.stringify(mark);

export function describeUnescaped({ input, format, marks }: Unescaped): string {
  return `${input} goes into ${format} as it is, so it can't hold ${marks.map(shown).join(', ')}`;
}

export function unescapedIn(all: readonly Unescaped[], input: JsonObject): string | undefined {
  const holds = (value: JsonValue | undefined, mark: string): boolean => {
    if (typeof value === 'object' && value !== null) return Object.values(value).some((each) => holds(each, mark));
    return typeof value === 'string' && (mark.startsWith('^') ? value.startsWith(mark.slice(1)) : value.includes(mark));
  };
  for (const each of all) {
    const marks = each.marks.filter((mark) => holds(input[each.input], mark));
    if (marks.length > 0)
      return `${describeUnescaped({ ...each, marks })}. To allow that, save it with code that escapes it.`;
  }
  return undefined;
}
