import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { didYouMean } from './values.js';

export const HOOK_EVENTS = [
  'SessionStart',
  'UserPromptSubmit',
  'PreToolUse',
  'PostToolUse',
  'PostToolUseFailure',
  'Stop',
  'SubagentStop',
  'SessionEnd',
] as const;

export type HookEvent = (typeof HOOK_EVENTS)[number];

export interface HookSetting {
  event: HookEvent;
  /** The file that has it. */
  source: string;
  matcher: string;
  /** Empty for a hook of another `type` than `command`. */
  command: string;
  type: string;
  /** With these, `command` is a program, and no shell is used. */
  args?: string[];
  /** A rule such as `Bash(git push *)` that the call must fit. */
  if?: string;
  /** In seconds. */
  timeout?: number;
  async?: boolean;
  /** Runs only inside the subagent of this name. */
  subagent?: string;
}

export interface CodeSettings {
  path: string;
  /** Where a plugin's path or package is looked for. */
  folder: string;
  hooks: HookSetting[];
  plugins: { module: string; options?: unknown }[];
  /** What it would run, a line each, for the person who is asked to trust it. */
  effects: string[];
  /** What it asks for that can't be honoured, a phrase each. */
  unsupported: string[];
}

const handler = z
  .object({
    type: z.string().default('command'),
    command: z.string().default(''),
    args: z.array(z.string()).optional(),
    if: z.string().optional(),
    timeout: z.coerce.number().positive().optional(),
    async: z.boolean().optional(),
  })
  .refine(({ type, command }) => type !== 'command' || command.trim() !== '', 'A hook needs a "command".');
const group = z.object({ matcher: z.string().nullish(), hooks: z.array(handler) });
const plugin = z.union([
  z.string().min(1),
  z.strictObject({ module: z.string().min(1), options: z.unknown().optional() }),
]);
const shape = z.object({ hooks: z.record(z.string(), z.unknown()).nullish(), plugins: z.array(plugin).nullish() });

/** Reads `hooks`, in Claude Code's format, and `plugins`. Throws if either is malformed, since a guard would be lost. */
export function codeSettings(
  given: { hooks?: unknown; plugins?: unknown },
  path: string,
  folder: string,
): CodeSettings {
  const refuse = (problem: string): never => {
    throw new TernoError('configuration', `${path} is not valid. ${problem}`);
  };
  const parse = <Value>(schema: z.ZodType<Value>, value: unknown): Value => {
    const { data, error } = schema.safeParse(value);
    return error ? refuse(z.prettifyError(error)) : data;
  };
  const data = parse(shape, given);
  const hooks: HookSetting[] = [];
  const unsupported: string[] = [];
  for (const [name, value] of Object.entries(data.hooks ?? {})) {
    const event = HOOK_EVENTS.find((each) => each.toLowerCase() === name.toLowerCase());
    if (!event && didYouMean(name, ['PreToolUse'])) refuse(`There is no hook event ${name}. Did you mean PreToolUse?`);
    if (!event && Array.isArray(value) && value.length > 0) unsupported.push(`the ${name} hooks`);
    if (!event) continue;
    const groups = parse(z.record(z.string(), z.array(group)), { [name]: value })[name] ?? [];
    for (const { matcher, hooks: handlers } of groups) {
      for (const each of handlers) {
        const isGuard = event === 'PreToolUse';
        if (each.type === 'command' || isGuard) hooks.push({ ...each, event, matcher: matcher ?? '', source: path });
        if (each.type !== 'command')
          unsupported.push(
            `a ${event} hook of type ${each.type}${isGuard ? ', so the calls that it matches are denied' : ''}`,
          );
      }
    }
  }
  const plugins = (data.plugins ?? []).map((each) => (typeof each === 'string' ? { module: each } : each));
  const effects = [
    ...hooks.map(({ event, command, args = [], type }) => `on ${event}, run ${[command || type, ...args].join(' ')}`),
    ...plugins.map(({ module }) => `load the plugin ${module}`),
  ];
  return { path, folder, hooks, plugins, effects, unsupported };
}
