import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isObject } from '@terno/internal/is-object';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { CreateAgentOptions, EvalAgentFactory } from '@terno/sdk';
import { type CommandContext, settingsOf } from '../context.js';
import { drawProgress } from '../output/progress.js';
import { ensureModel } from '../prompts/first-run.js';

const OUTPUT_FLAGS = ['quiet', 'json', 'trust'];
const CONVERSATION_FLAGS = ['attach', 'continue', 'resume', 'fork', 'events'];

/** The agent that the flags describe, over what the module of `--agent` exports. */
export async function agentToEvaluate(
  context: CommandContext,
  module: string | undefined,
): Promise<CreateAgentOptions | EvalAgentFactory> {
  const { flags } = context;
  // `memory` is true unless --no-memory is given, and an attempt has none anyway.
  const given = Object.keys(flags).filter((name) => name !== 'memory' && !OUTPUT_FLAGS.includes(name));
  const spelt = (name: string): string => `--${name.replace(/[A-Z]/g, '-$&').toLowerCase()}`;
  const refuse = (message: string): never => {
    throw new TernoError('invalid_input', message);
  };
  const unused = given.find((name) => CONVERSATION_FLAGS.includes(name));
  if (unused) refuse(`terno eval takes no ${spelt(unused)}. To go on with a run, give its folder to --out.`);
  if (flags.auto && flags.yes) refuse('Give either --auto, which confines commands, or --yes, which does not.');

  const own = module === undefined ? {} : await exportOf(module);
  if (typeof own === 'function')
    return given[0] ? refuse(`${module} makes its own agent, so ${spelt(given[0])} would have no effect.`) : own;
  if (!(own.llm || own.config || own.provider || own.model)) await ensureModel(context);

  const said = new Set<string>();
  const rules = (kind: 'allow' | 'ask' | 'deny'): string[] => [own.permissions?.[kind] ?? [], flags[kind] ?? []].flat();
  const mode = flags.plan ? 'plan' : flags.yes ? 'allow' : flags.auto ? 'auto' : own.permissions?.mode;
  const settings = Object.entries(settingsOf(flags)).filter(([, value]) => value !== undefined);
  return {
    ...(module === undefined && { config: await context.config() }),
    trust: flags.trust,
    onProgress: flags.quiet ? undefined : drawProgress,
    // Each attempt's agent would repeat the same notices.
    onNotice(message, level) {
      if (!said.has(message)) context.notice(message, level);
      said.add(message);
    },
    ...own,
    ...Object.fromEntries(settings),
    permissions: { ...own.permissions, allow: rules('allow'), ask: rules('ask'), deny: rules('deny'), mode },
  };
}

async function exportOf(module: string): Promise<CreateAgentOptions | EvalAgentFactory> {
  const loaded = await import(pathToFileURL(resolve(module)).href).catch((error: unknown) => {
    throw new TernoError('configuration', `Can't load ${module}: ${messageOf(error)}`);
  });
  const made = loaded.default;
  if (typeof made === 'function' || (isObject(made) && !('run' in made))) return made;
  throw new TernoError(
    'configuration',
    `The default export of ${module} must be options for createAgent, or a function that makes an agent for each attempt.`,
  );
}
