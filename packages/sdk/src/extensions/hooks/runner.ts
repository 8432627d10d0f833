import { devNull } from 'node:os';
import { dirname } from 'node:path';
import { throwIfAborted } from '@terno/internal/abort';
import { headOf, messageOf } from '@terno/internal/text';
import { addressOf } from '@terno/internal/users/identity';
import type { JsonObject, RunScope } from '@terno/protocol';
import type { HookEvent, HookSetting } from '../../config/code-settings.js';
import type { Project } from '../../config/project.js';
import { runProgram } from '../run-program.js';
import { matches, mayFit } from './matching.js';
import { type Outcome, outcomeOf } from './outcome.js';

const TIMEOUTS_S: Partial<Record<HookEvent, number>> = { PreToolUse: 60, SessionEnd: 5 };
const DEFAULT_TIMEOUT_S = 600;
const CLAUDE_MODES: Record<string, string> = { ask: 'default', allow: 'bypassPermissions' };

export interface HookHost {
  workdir: string;
  project: Project;
  env: NodeJS.ProcessEnv;
  /** Aborts when the agent closes. */
  signal: AbortSignal;
  mode(): string;
}

export interface Firing {
  event: HookEvent;
  scope: Pick<RunScope, 'conversationId' | 'depth' | 'user' | 'subagent' | 'signal' | 'notice'>;
  /** What a matcher is tested on. Without these, every hook of the event runs. */
  names?: readonly string[];
  fields: JsonObject;
}

/** Runs the matching hooks side by side. One before a tool that fails in any way blocks; any other only warns. */
export async function fire(hooks: readonly HookSetting[], host: HookHost, firing: Firing): Promise<Outcome[]> {
  const { event, scope, names, fields } = firing;
  const started = new Set<string>();
  const attempt = async (hook: HookSetting): Promise<Outcome> => {
    // A project's hook is written for the folder that holds its settings.
    const owner = host.project.folders.find((folder) => folder === dirname(dirname(hook.source)));
    const folder = owner ?? host.project.root;
    if (names && !matches(hook.matcher, names)) return {};
    if (names && hook.if && !mayFit(hook.if, names, Object(fields.tool_input), folder)) return {};
    if (hook.type !== 'command') throw new Error(`a hook of type ${hook.type} can't be run`);
    const key = JSON.stringify([hook.command, hook.args, folder]);
    if (started.has(key)) return {};
    started.add(key);

    const { conversationId, user } = addressOf(scope);
    const input = JSON.stringify({
      session_id: conversationId,
      transcript_path: devNull,
      cwd: host.workdir,
      permission_mode: CLAUDE_MODES[host.mode()] ?? host.mode(),
      hook_event_name: event,
      agent_type: scope.subagent,
      user,
      ...fields,
    });
    const [program = '', ...args] = hook.args
      ? [hook.command, ...hook.args].map((word) => word.replaceAll(/\$\{CLAUDE_PROJECT_DIR\}/g, () => folder))
      : ['bash', '-c', hook.command];
    const result = await runProgram(program, args, {
      cwd: owner ?? host.workdir,
      env: { ...host.env, CLAUDE_PROJECT_DIR: folder, TERNO_PROJECT_DIR: folder },
      input,
      timeoutS: hook.timeout ?? TIMEOUTS_S[event] ?? DEFAULT_TIMEOUT_S,
      signal: hook.async ? host.signal : scope.signal,
    });
    return outcomeOf(event, result);
  };
  const run = async (hook: HookSetting): Promise<Outcome> => {
    try {
      const outcome = await attempt(hook);
      if (outcome.message) scope.notice(outcome.message, 'warning');
      return outcome;
    } catch (error) {
      if (hook.async && host.signal.aborted) return {};
      if (!hook.async) throwIfAborted(scope.signal);
      const problem = `The ${event} hook \`${headOf(hook.command || hook.type, 80)}\` in ${hook.source} failed: ${messageOf(error)}`;
      scope.notice(problem, 'warning');
      return event === 'PreToolUse' ? { block: `${problem}\nOnly the user can mend that.` } : {};
    }
  };

  const own = hooks.filter((hook) => hook.event === event && (!hook.subagent || hook.subagent === scope.subagent));
  for (const hook of own) if (hook.async) void run(hook).catch(() => {});
  return Promise.all(own.filter((hook) => !hook.async).map(run));
}

/** The texts of one kind from several hooks, joined. */
export function textsOf(outcomes: readonly Outcome[], kind: 'block' | 'stop' | 'ask' | 'context'): string {
  return outcomes.flatMap((outcome) => outcome[kind] ?? []).join('\n');
}
