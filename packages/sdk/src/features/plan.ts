import type { Feature } from './feature.js';

export const planFeature: Feature = {
  name: 'plan',
  commands: [
    {
      name: 'plan',
      description: 'allow only reading, or end that',
      anytime: true,
      run({ session }) {
        session.togglePlan();
        return session.mode === 'plan' ? 'Plan mode is on: the agent may only read.' : 'Plan mode is off.';
      },
    },
  ],
};
