import { join } from 'node:path';
import { type Plugin, TernoError, type ToolContext } from '@terno/protocol';
import { codingTools } from '@terno/tools';
import { initCommand } from '../commands/init.js';
import type { Invocation } from '../session/command.js';
import { undoDirOf } from './conversations.js';
import type { Assembly, Feature } from './feature.js';
import { sandboxForBash } from './sandbox.js';

export const codingFeature: Feature = {
  name: 'coding',
  setup,
  commands: [
    {
      name: 'jobs',
      argumentHint: '[stop] [id]',
      description: 'list, read or stop the commands left running',
      anytime: true,
      run: jobs,
    },
    initCommand,
  ],
};

async function setup({ config, options, features, secrets }: Assembly): Promise<Plugin[]> {
  if (options.coding === false) return [];
  const tools = codingTools({
    workdir: config.workdir,
    project: {
      root: config.project.root,
      ternoHome: config.home,
      homeDir: (await config.variables()).HOME || undefined,
      trusts: config.trusts,
    },
    prompter: options.prompter,
    role: features.knowledge && "When asked, you can also work on the user's files.",
    allowPrivateNetwork: config.settings.allowPrivateNetwork,
    sandbox: sandboxForBash({ config, options, features }),
    undoDir: undoDirOf({ config, options }),
    writesOf: (command) => features.permissions?.writesOf(command),
    // The permission gate asks first.
    writeOutside: true,
    confine: {
      // Only the operating system can keep one user's commands from what is stored for another.
      when: (user) => features.permissions?.mode === 'auto' || user !== undefined,
      rules: (command) => features.permissions?.boundary(command),
      hidden: [config.home],
      readable: ['skills', 'plugins'].map((name) => join(config.home, name)),
    },
  });
  const withJobs: Plugin['setup'] = async (context) => {
    const contribution = await tools.setup(context);
    const job = contribution.tools?.find(({ name }) => name === 'job');
    features.jobs = job && (async (input, user) => String(await job.execute(input, { user, secrets } as ToolContext)));
    return contribution;
  };
  return [{ ...tools, setup: withJobs }];
}

async function jobs({ args, session }: Invocation): Promise<string> {
  const [given, stop, id] = /^(stop\s+)?(\d*)$/.exec(args) ?? [];
  if (given === undefined) throw new TernoError('invalid_input', 'Use /jobs, /jobs ID or /jobs stop ID.');
  const input = { id: id ? Number(id) : undefined, stop: stop !== undefined };
  return (await session.agent.features.jobs?.(input, session.conversation.user)) ?? 'There are no jobs.';
}
