import type { Feature } from './feature.js';

export const modelFeature: Feature = {
  name: 'provider',
  check: async (config, signal) => (await import('../provider-check.js')).checkProvider(config, signal),
  commands: [
    {
      name: 'model',
      argumentHint: '[name]',
      description: 'show the model, or change to another',
      async run({ args, session }) {
        if (args !== '') await session.useModel(args);
        return `Model: ${session.llm.model} (${session.llm.provider})`;
      },
    },
  ],
};
