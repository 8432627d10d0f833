import { isObject } from '@terno/internal/is-object';
import { ruleProblem } from '@terno/permissions';
import { TernoError } from '@terno/protocol';
import { toolsCalled } from './claude-tools.js';
import { parseJsonFile, type TextFile } from './files.js';
import type { PermissionRules } from './layers.js';

const PATH_TOOLS = new Map([
  ...['read', 'grep', 'glob', 'ls'].map((name) => [name, 'read_file'] as const),
  ...['edit', 'write', 'multiedit', 'notebookedit'].map((name) => [name, 'write_file'] as const),
]);
const PIPES_TO_SHELL = /^[^'|]+\|\s*(sudo\s+)?(ba|da|z)?sh\b[^'|]*$/;

/** The ask and deny rules of a Claude Code settings file, as Terno's. One warning names those that have no equal. */
export async function claudeRules(
  file: TextFile,
  warn: (message: string) => void,
): Promise<Pick<PermissionRules, 'ask' | 'deny'>> {
  const { permissions } = await parseJsonFile(file);
  const lost: string[] = [];
  const rulesIn = (list: 'ask' | 'deny'): string[] => {
    const given: unknown[] = [(isObject(permissions) && permissions[list]) || []].flat();
    const rules = given.flatMap((rule) => {
      if (typeof rule !== 'string')
        throw new TernoError('configuration', `In ${file.path}, permissions.${list} must be a list of texts.`);
      const own = translate(rule.trim());
      if (own?.every((each) => ruleProblem(each) === undefined)) return own;
      lost.push(`${list} ${rule}`);
      return [];
    });
    return [...new Set(rules)];
  };
  const rules = { ask: rulesIn('ask'), deny: rulesIn('deny') };
  if (lost.length > 0)
    warn(`These rules in ${file.path} do not hold, since Terno has no rule of their form: ${lost.join(', ')}.`);
  return rules;
}

/** Empty for a tool that Terno lacks, and undefined for a rule that it can't express. */
function translate(rule: string): string[] | undefined {
  const [, name, inside] = /^([\w*.-]+)\s*(?:\((.*)\))?$/s.exec(rule) ?? [];
  if (name === undefined) return rule === '' ? [] : undefined;
  const pattern = inside?.trim();
  if (name.startsWith('mcp__')) return pattern ? undefined : [/^mcp__.+(__|\*)/.test(name) ? name : `${name}__*`];
  const tool = name.toLowerCase();
  const tools = toolsCalled(name);
  // What is not spelt as one of Claude Code's tools may be one of Terno's.
  if (tools.length === 0 && /[_*]/.test(name)) return [rule];
  if (!pattern || pattern === '*') return tool === 'edit' ? [...tools, ...toolsCalled('Write')] : tools;

  const pathTool = PATH_TOOLS.get(tool);
  if (pathTool) return pathsOf(pattern).map((path) => `${pathTool}(${path})`);
  // In quotes it fits no command. Any rule on commands stops a shell whose script can't be read.
  if (tool === 'bash') return [PIPES_TO_SHELL.test(pattern) ? `bash('${pattern}')` : `bash(${pattern})`];
  if (tool === 'webfetch') return [`web_fetch(${pattern})`];
  if (tools.includes('spawn_agent')) return pattern === 'general-purpose' ? tools : [pattern];
  return tools.length === 0 ? [] : undefined;
}

/** There, `//` starts at the top of the disk. Brackets hold a choice of characters, and here they stand for themselves. */
function pathsOf(pattern: string): string[] {
  const path = pattern.replace(/^\/\//, '/');
  return [path, path.replace(/\[[^\]/]+\]/g, '?')];
}
