import type { TrustRequest } from '@terno/sdk';
import { linesIn, panel } from '../output/rows.js';
import { confirm, type Dialog } from './dialog.js';

export function askTrust(dialog: Dialog, { path, effects }: TrustRequest): Promise<boolean> {
  const lines = [
    ...linesIn(`${path} would set up:`),
    ...effects.flatMap((effect) => linesIn(effect)).map((line) => `  ${line}`),
    '',
    'This can run programs, steer the agent, or send your data elsewhere.',
  ];
  return confirm(dialog, {
    body: ({ colors }) => panel('trust this file?', lines, colors.yellow),
    choices: ['Trust it, until it changes', 'Go on without it'],
    label: 'trust',
  });
}
