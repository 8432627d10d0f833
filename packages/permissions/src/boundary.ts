import { matchesHost } from './rules/host-pattern.js';
import { wideMatchers } from './rules/path-pattern.js';
import type { Rule } from './rules/rule.js';

/** What the rules say of a confined command, for the operating system to enforce. Paths are real and absolute. */
export interface BoundaryRules {
  allowsHost(url: URL): boolean;
  /** The ports of this machine that a rule names, as in `network(localhost:5432)`. */
  localPorts: number[];
  hides(path: string): boolean;
  protects(path: string): boolean;
}

/** Nothing can ask in the middle of a command, so an ask rule restricts as a deny rule does. */
export async function boundaryRules(
  allow: readonly Rule[],
  restricting: readonly Rule[],
  root: string,
): Promise<BoundaryRules> {
  const hostsIn = (rules: readonly Rule[]) =>
    rules.flatMap(({ pattern }) => (pattern?.kind === 'url' ? pattern.host : []));
  const networkRules = allow.filter((rule) => rule.tool === 'network');
  const [open, closed] = [hostsIn(networkRules), hostsIn(restricting)];
  const matcherFor = async (kind: 'read' | 'write'): Promise<(path: string) => boolean> => {
    const lists = restricting.map(({ pattern }) => (pattern?.kind === kind ? wideMatchers(pattern, root) : []));
    const matchers = (await Promise.all(lists)).flat();
    return (path) => matchers.some(({ matches }) => matches(path));
  };
  return {
    allowsHost: (url) => open.some((host) => matchesHost(host, url)) && !closed.some((host) => matchesHost(host, url)),
    localPorts: open.flatMap(({ name, port }) => (port && /^(localhost|127\.0\.0\.1)$/.test(name) ? Number(port) : [])),
    hides: await matcherFor('read'),
    protects: await matcherFor('write'),
  };
}
