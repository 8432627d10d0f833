import { askUserTool } from '@terno/tools';
import type { Feature } from './feature.js';

/** `ask_user` for an agent that has no coding tools, among which it otherwise comes. */
export const questionsFeature: Feature = {
  name: 'questions',
  setup: async ({ options: { coding, prompter } }) =>
    coding === false && prompter ? [{ name: 'questions', setup: () => ({ tools: [askUserTool(prompter)] }) }] : [],
};
