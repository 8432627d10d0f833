import { type AnyNode, parse } from 'acorn';

/** Code that doesn't parse is left to the real run to report. */
export function treeOf(code: string): AnyNode | undefined {
  try {
    return parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true });
  } catch {
    return undefined;
  }
}

/** Each before those inside it. */
export function nodesIn(value: unknown): AnyNode[] {
  if (typeof value !== 'object' || value === null) return [];
  const inner = Object.values(value).flatMap(nodesIn);
  return 'type' in value && 'start' in value ? [value as AnyNode, ...inner] : inner;
}
