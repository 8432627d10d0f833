import { TernoError } from '@terno/protocol';
import { confinementProblem } from '@terno/tools';
import type { Command, Invocation } from '../session/command.js';

export const PERMISSION_COMMANDS: readonly Command[] = [
  {
    name: 'auto',
    argumentHint: '[keep|off]',
    description: 'let edits and confined commands run unasked',
    anytime: true,
    run: auto,
  },
  {
    name: 'permissions',
    argumentHint: '[forget N|all]',
    description: 'show what is allowed for this project',
    anytime: true,
    run: kept,
  },
];

export function cannotConfine(problem: string): string {
  return `Commands can't be confined here: ${problem}. So in auto mode they still ask.`;
}

async function auto({ args, session }: Invocation): Promise<string> {
  const { config, features } = session.agent;
  if (!['', 'on', 'keep', 'off'].includes(args))
    throw new TernoError('invalid_input', 'Use /auto, /auto keep or /auto off.');
  const { user } = session.conversation;
  if (args === 'off') {
    if (session.mode === 'auto') session.mode = 'ask';
    if ((await features.grants?.read(user))?.auto) await features.grants?.keep({ auto: false }, user);
    return 'Auto mode is off.';
  }
  session.mode = 'auto';
  if (args === 'keep') await features.grants?.keep({ auto: true }, user);
  const problem = await confinementProblem(config.project.root);
  const span = args === 'keep' ? ', and kept for this project' : '';
  return `Auto mode is on${span}. ${problem ? cannotConfine(problem) : 'Edits in the project and confined commands run unasked.'}`;
}

async function kept({ args, session }: Invocation): Promise<string> {
  const { grants } = session.agent.features;
  const { user } = session.conversation;
  const { rules = [], auto: startsInAuto } = (await grants?.read(user)) ?? {};
  if (args === '') {
    const lines = [
      ...rules.map((rule, at) => `${at + 1}. ${rule}`),
      ...(startsInAuto ? ['Auto mode. To end it: /auto off'] : []),
    ];
    return `Mode: ${session.mode}. ${lines.length > 0 ? `Kept for this project:\n${lines.join('\n')}` : 'Nothing is kept for this project.'}`;
  }
  const which = /^forget\s+(.+)/s.exec(args)?.[1];
  const doomed = rules.filter((rule, at) => which === 'all' || which === rule || which === String(at + 1));
  if (doomed.length === 0 && which !== 'all')
    throw new TernoError(
      'invalid_input',
      'Use /permissions, or /permissions forget with a number from that list, or all.',
    );
  await grants?.forget(doomed, user);
  return doomed.map((rule) => `Forgot ${rule}`).join('\n') || 'No rule is kept for this project.';
}
