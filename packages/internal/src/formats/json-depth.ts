/** Far above real data, and far below what overflows the stack of code that walks it. */
export const MAX_JSON_DEPTH = 100;

export function nestsTooDeep(value: unknown, depth = 0): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return depth >= MAX_JSON_DEPTH || Object.values(value).some((each) => nestsTooDeep(each, depth + 1));
}
