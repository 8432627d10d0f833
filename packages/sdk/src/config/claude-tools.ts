import { resolve } from 'node:path';
import { absolutePath } from '@terno/internal/files/real-path';
import type { JsonObject, ToolCallPart } from '@terno/protocol';

/** What Claude Code's files call each tool. A hook is told the first. */
const CLAUDE_NAMES = new Map<string, readonly string[]>([
  ['bash', ['Bash']],
  ['monitor', ['Bash', 'Monitor']],
  ['job', ['BashOutput', 'KillShell', 'KillBash', 'TaskOutput', 'TaskStop']],
  ['read_file', ['Read', 'NotebookRead']],
  ['write_file', ['Write']],
  ['export_file', ['Write']],
  ['edit_file', ['Edit', 'MultiEdit', 'NotebookEdit']],
  ['glob', ['Glob', 'LS']],
  ['grep', ['Grep']],
  ['web_fetch', ['WebFetch']],
  ['web_search', ['WebSearch']],
  ['spawn_agent', ['Task', 'Agent']],
  ['ask_user', ['AskUserQuestion']],
  ['activate_skill', ['Skill']],
  ['search_skills', ['Skill']],
  ['task_create', ['TaskCreate', 'TodoWrite']],
  ['task_update', ['TaskUpdate', 'TodoWrite']],
  ['task_list', ['TaskList', 'TodoRead']],
  ['task_get', ['TaskGet', 'TodoRead']],
]);
const FILE_TOOLS = ['read_file', 'write_file', 'edit_file', 'export_file'];

/** Claude Code's names for a tool, and then its own. */
export function namesOf(tool: string): string[] {
  return [...(CLAUDE_NAMES.get(tool) ?? []), tool];
}

/** The tools that Claude Code would know by this name. Its lesser tools, such as `NotebookEdit`, stand for none. */
export function toolsCalled(name: string): string[] {
  const wanted = name.toLowerCase().replace(/^agent$/, 'task');
  return [...CLAUDE_NAMES].flatMap(([tool, [first]]) => (first?.toLowerCase() === wanted ? tool : []));
}

/** Whether a name is in Claude Code's style, yet stands for no tool here. */
export function isUnknownName(name: string): boolean {
  return /^[A-Z]/.test(name) && ![...CLAUDE_NAMES.values()].flat().includes(name);
}

/** A call's arguments, with those that Claude Code names differently added under its names. */
export function claudeInput({ name, input }: ToolCallPart, workdir: string): JsonObject {
  const { path, timeout_s, task } = input;
  return {
    ...input,
    ...(FILE_TOOLS.includes(name) && typeof path === 'string' && { file_path: resolve(absolutePath(workdir, path)) }),
    ...(typeof timeout_s === 'number' && { timeout: timeout_s * 1000 }),
    ...(name === 'activate_skill' && { skill: input.name ?? '' }),
    ...(name === 'spawn_agent' && { subagent_type: 'general-purpose', prompt: task ?? '' }),
  };
}

/** The other way, for a hook's changes. What it leaves out stays as it was. */
export function withChanges({ name, input }: ToolCallPart, changes: JsonObject): JsonObject {
  if (!CLAUDE_NAMES.has(name)) return { ...input, ...changes };
  const { file_path, timeout, ...rest } = changes;
  const known = Object.entries(rest).filter(([key]) => key in input && name !== 'spawn_agent');
  return {
    ...input,
    ...Object.fromEntries(known),
    ...(typeof file_path === 'string' && { path: file_path }),
    ...(typeof timeout === 'number' && { timeout_s: timeout / 1000 }),
    ...(name === 'spawn_agent' && typeof rest.prompt === 'string' && { task: rest.prompt }),
  };
}
