import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { parseCommandPattern } from './command-pattern.js';
import { type HostPattern, parseHostPattern } from './host-pattern.js';
import { matchesWildcard } from './wildcard.js';

export interface PathPattern {
  kind: 'read' | 'write';
  glob: string;
  /** Where a relative one starts. Default: the working folder. */
  folder?: string;
}

export type Pattern = PathPattern | { kind: 'command'; words: string[] } | { kind: 'url'; host: HostPattern };

export interface Rule {
  text: string;
  /** In lower case; may hold `*`. */
  tool: string;
  pattern?: Pattern;
}

/** The tools whose rules take a pattern, and what it is matched against. */
const KINDS = new Map<string, Pattern['kind']>([
  ['bash', 'command'],
  ['monitor', 'command'],
  ['read_file', 'read'],
  ['glob', 'read'],
  ['grep', 'read'],
  ['write_file', 'write'],
  ['edit_file', 'write'],
  ['web_fetch', 'url'],
  // These two are no tools: they say what a command may do past its confinement.
  ['network', 'url'],
  ['unconfined', 'command'],
]);
/** An allow pattern for one of these holds for every tool that does the same. Deny and ask patterns always do. */
const GENERAL = new Set(['bash', 'read_file', 'write_file', 'web_fetch']);
export const MAX_RULE_LENGTH = 4000;

export function parseRule(typed: string, folder?: string): Rule {
  const text = String(typed).trim();
  const refuse = (problem: string): never => {
    throw new TernoError('configuration', `Bad permission rule ${JSON.stringify(text.slice(0, 200))}: ${problem}.`);
  };
  if (text.length > MAX_RULE_LENGTH) refuse(`it is over ${MAX_RULE_LENGTH} characters. Shorten it with *`);
  const shape = typeof typed === 'string' ? /^([\w*-]+)\s*(?:\((.*)\))?$/s.exec(text) : null;
  if (!shape?.[1]) return refuse('write a tool name, alone or with a pattern in brackets, such as bash(git *)');
  const tool = shape[1].toLowerCase();
  const inside = shape[2]?.trim();
  if (/^(network|unconfined)$/.test(tool) && (inside === undefined || (tool === 'unconfined' && inside === '*')))
    refuse('name a host or a command, as in network(pypi.org) or unconfined(git push *)');
  if (inside === undefined) return { text, tool };

  const kind = KINDS.get(tool);
  if (!kind) return refuse(`only ${[...KINDS.keys()].join(', ')} take a pattern. Use one of them, or the name alone`);
  if (inside === '') refuse(`the pattern is empty. Write ${tool} alone to mean every call`);
  if (/\)\s*[,;]?\s*(bash|\w+_file|web_fetch)\(/i.test(inside)) refuse('it holds several rules. Give each on its own');
  if (kind === 'command') {
    const words = parseCommandPattern(inside, refuse);
    return words ? { text, tool, pattern: { kind, words } } : { text, tool };
  }
  if (kind === 'url') return { text, tool, pattern: { kind, host: parseHostPattern(inside, refuse) } };
  if (inside.startsWith('!')) refuse('a path cannot be negated. Use a deny rule');
  if (/\*.*\/\.\.(\/|$)/.test(inside)) refuse('.. cannot follow a wildcard. Spell out the folder');
  if (inside.split('{').length !== inside.split('}').length) refuse('its braces do not pair up. Write {a,b}');
  const glob = inside.replace(/^(["'])(.+)\1$/, '$2').replaceAll('\\', '/');
  return { text, tool, pattern: { kind, glob, folder } };
}

/** Why a rule would be refused, if it would. */
export function ruleProblem(rule: string): string | undefined {
  try {
    parseRule(rule);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

export function takesPattern(tool: string): boolean {
  return KINDS.has(tool);
}

/** Whether a rule with no pattern covers this tool. */
export function namesTool(rule: Rule, tool: string): boolean {
  return !rule.pattern && matchesWildcard(rule.tool.split('*'), tool.toLowerCase());
}

/** Whether an allow rule's pattern counts for this tool. */
export function lendsTo(rule: Rule, tool: string): boolean {
  return GENERAL.has(rule.tool) || rule.tool === tool;
}
