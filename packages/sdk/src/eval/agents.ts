import { dirname, join } from 'node:path';
import type { Agent } from '@terno/core';
import type { LLMClient, Message } from '@terno/protocol';
import { type Config, loadConfig } from '../config/load-config.js';
import type { FallbackModel } from '../config/model-values.js';
import { projectAt } from '../config/project.js';
import { projectSecrets } from '../config/project-secrets.js';
import { createAgent } from '../create-agent.js';
import { createModel } from '../model.js';
import { checkOptionNames } from '../option-names.js';
import type { CreateAgentOptions } from '../options.js';
import type { EvalTask } from './task.js';

/** Any `Agent` is one. */
export type EvalAgent = Pick<Agent, 'run' | 'close' | 'usage' | 'usageByModel'> & { reveal?(text: string): string };

/** Makes the agent for one attempt, which closes it. */
export type EvalAgentFactory = (attempt: {
  task: EvalTask;
  repeat: number;
  workdir: string;
}) => EvalAgent | Promise<EvalAgent>;

export interface AgentSource {
  create: EvalAgentFactory;
  /** Tells one model's results from another's. */
  name: string;
  /** What else decides its answers, by the option's name. */
  setup?: Record<string, unknown>;
  /** Whether the model takes one request at a time. */
  serial?: boolean;
  /** The secrets of the project that the tasks are run from. */
  secrets?(): Promise<readonly (string | undefined)[]>;
  close?(): Promise<void> | undefined;
}

/** Agents from `createAgent`, which share one configuration and one model, and nothing that they store. */
export async function agentsFrom(options: CreateAgentOptions, signal?: AbortSignal): Promise<AgentSource> {
  checkOptionNames(options);
  const warn = (message: string): void => options.onNotice?.(message, 'warning');
  const { sandbox: _feature, fallback, ...settings } = options;
  const named = fallback?.filter(
    (each): each is string | FallbackModel => typeof each === 'string' || !('stream' in each),
  );
  const config = options.config ?? (await loadConfig({ ...settings, fallback: named }));
  const own = options.llm ? undefined : await createModel(config, { onProgress: options.onProgress });
  const llm = options.llm ?? own;
  const embedded = llm?.provider === 'local';
  if (embedded)
    await load(llm, warn, signal).catch(async (error: unknown) => {
      await own?.close?.();
      throw error;
    });
  return {
    name: `terno/${llm?.model}`,
    setup: setupOf(options, config),
    serial: embedded,
    secrets: async () => [
      ...config.secrets(),
      ...(await config.fileSecrets()),
      ...(options.permissions?.secrets ?? []),
    ],
    close: () => own?.close?.(),
    create: ({ task, workdir }) =>
      createAgent({
        memory: false,
        conversations: false,
        approve({ call }) {
          warn(`${task.id}: a call to ${call.name} needs approval, so it was denied.`);
          return { decision: 'deny', reason: 'Nobody is here to approve this call.' };
        },
        ...options,
        // The model has taken these.
        ...(own && { temperature: undefined, topP: undefined }),
        permissions: { ...options.permissions, mode: options.permissions?.mode ?? 'auto' },
        llm,
        config: movedTo(workdir, config, warn),
      }),
  };
}

function setupOf({ instructions, tools, subagents }: CreateAgentOptions, { settings }: Config): AgentSource['setup'] {
  const { effort, temperature, topP, extraBody, toolChoice } = settings;
  return {
    instructions,
    tools: tools?.map(({ name, description }) => [name, description]),
    subagents: subagents?.map(({ name, description, instructions }) => [name, description, instructions]),
    effort,
    temperature,
    topP,
    extraBody,
    toolChoice,
  };
}

/** Before any attempt, so that a download isn't charged to a task's time, and results name the model that a fallback chose. */
async function load(llm: LLMClient, warn: (message: string) => void, signal?: AbortSignal): Promise<void> {
  const messages: Message[] = [{ role: 'user', content: [{ type: 'text', text: 'Hi' }] }];
  for await (const event of llm.stream({ system: '', tools: [], messages, maxOutputTokens: 1 }, { signal }))
    if (event.type === 'notice') warn(event.message);
}

/** The same settings, rules and knowledge base, for an attempt's folder. State is kept beside that folder. */
function movedTo(workdir: string, config: Config, warn: (message: string) => void): Config {
  const project = { ...projectAt(workdir), stateDir: join(dirname(workdir), '.terno') };
  const secretsHere = projectSecrets(project, warn);
  const { knowledgeDir = join(config.project.stateDir, 'knowledge') } = config.settings;
  return {
    ...config,
    workdir,
    project,
    settings: { ...config.settings, knowledgeDir },
    ruleSets: config.ruleSets.flatMap((rules) => [
      { ...rules, allow: [] },
      { ...rules, folder: workdir },
    ]),
    fileSecrets: async () => [...(await config.fileSecrets()), ...(await secretsHere())],
  };
}
