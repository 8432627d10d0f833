import { clipMiddle } from '@terno/internal/text';
import type { JsonObject } from '@terno/protocol';
import { z } from 'zod';
import type { HookEvent } from '../../config/code-settings.js';
import type { ProgramResult } from '../run-program.js';

const MAX_TEXT_LENGTH = 10_000;
/** For these, what a hook prints is context for the model. */
const PRINTS_CONTEXT: readonly HookEvent[] = ['SessionStart', 'UserPromptSubmit'];

/** What one hook asks for. Each text is absent or not empty. */
export interface Outcome {
  /** Why it objects. */
  block?: string;
  /** Why the whole turn must stop. */
  stop?: string;
  /** Why the user must be asked. */
  ask?: string;
  allow?: boolean;
  input?: JsonObject;
  /** For the model. */
  context?: string;
  /** For the user. */
  message?: string;
}

const text = z.string().nullish();
const reply = z.object({
  continue: z.boolean().nullish(),
  stopReason: text,
  systemMessage: text,
  decision: z.enum(['approve', 'allow', 'block', 'deny', 'ask']).nullish(),
  permissionDecision: z.enum(['allow', 'deny', 'ask']).nullish(),
  reason: text,
  hookSpecificOutput: z
    .object({
      permissionDecision: z.enum(['allow', 'deny', 'ask']).nullish(),
      permissionDecisionReason: text,
      additionalContext: text,
      updatedInput: z.record(z.string(), z.json()).nullish(),
    })
    .nullish(),
});

const clipped = (given: string | null | undefined): string | undefined =>
  clipMiddle(given?.trim() ?? '', MAX_TEXT_LENGTH) || undefined;

/** Reads a hook's exit code and output as Claude Code defines them. Throws when the hook failed. */
export function outcomeOf(event: HookEvent, { code, stdout, stderr }: ProgramResult): Outcome {
  if (code === 2) return { block: clipped(stderr) ?? clipped(stdout) ?? 'A hook objected, and gave no reason.' };
  if (code !== 0) throw new Error([`it exited with ${code}`, clipped(stderr)].filter(Boolean).join(': '));
  // A shell's start-up file, or the hook's own logging, may print before the JSON.
  const start = PRINTS_CONTEXT.includes(event) ? stdout.search(/(?<=^\s*)\{/) : stdout.search(/^\s*\{/m);
  if (start < 0) return { context: PRINTS_CONTEXT.includes(event) ? clipped(stdout) : undefined };

  const { data, error } = reply.safeParse(JSON.parse(stdout.slice(start).trim()));
  if (error) throw new Error(`its JSON is not valid. ${z.prettifyError(error)}`);
  const specific = data.hookSpecificOutput ?? {};
  const decisions = [specific.permissionDecision, data.permissionDecision, data.decision];
  const decided = (...words: string[]): boolean => decisions.some((each) => words.includes(each ?? ''));
  const reason = clipped(specific.permissionDecisionReason ?? data.reason);
  return {
    block: decided('block', 'deny') ? (reason ?? 'A hook objected, and gave no reason.') : undefined,
    stop: data.continue === false ? (clipped(data.stopReason) ?? 'It gave no reason.') : undefined,
    ask: decided('ask') ? (reason ?? 'A hook wants this approved.') : undefined,
    allow: decided('allow', 'approve'),
    input: specific.updatedInput ?? undefined,
    context: clipped(specific.additionalContext),
    message: clipped(data.systemMessage),
  };
}
