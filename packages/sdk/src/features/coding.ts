import type { Plugin } from '@terno/protocol';
import { codingTools } from '@terno/tools';
import { undoDirOf } from './conversations.js';
import type { Assembly, Feature } from './feature.js';
import { sandboxForBash } from './sandbox.js';

export const codingFeature: Feature = { name: 'coding', setup };

async function setup({ config, options, features }: Assembly): Promise<Plugin[]> {
  return [
    codingTools({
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
      // The permission gate asks first.
      writeOutside: true,
    }),
  ];
}
