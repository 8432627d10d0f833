import { printable } from '@terno/internal/text';
import type { Approval, ApprovalRequest } from '@terno/protocol';
import type { ApprovalChoice } from '@terno/sdk';
import { agentName } from '../output/activity.js';
import { displayLines, linesIn, panel, type Row, type Style } from '../output/rows.js';
import { choose, type Dialog } from './dialog.js';

/** Asks about one call. */
export async function askPermission(
  dialog: Dialog,
  request: ApprovalRequest,
  choices: readonly ApprovalChoice[],
  signal: AbortSignal,
): Promise<Approval> {
  const denial = choices.findIndex(({ kind }) => kind === 'deny');
  const words = { y: 0, yes: 0, n: denial, no: denial };
  const body = (style: Style): Row[] => describe(request, style);
  const labels = choices.map(({ kind, label }) =>
    kind === 'deny' ? 'Deny and tell the agent what to do instead' : printable(label).replaceAll('\n', '\\n'),
  );
  const choice = choices[await choose(dialog, { body, choices: labels, words, label: 'permission' }, signal)];
  if (!choice || choice.kind === 'deny') {
    const reason = await dialog({ label: 'reason' }, signal);
    return { decision: 'deny', ...(reason !== '' && { reason: `The user said: ${reason}` }) };
  }
  await choice.apply?.();
  return { decision: 'allow' };
}

function describe({ agent, call, preview, reason }: ApprovalRequest, style: Style): Row[] {
  const { bold, dim, yellow } = style.colors;
  const asker = agent === 'main' ? '' : ` (${agentName(agent)})`;
  const shown = preview?.display ?? { type: 'code', language: 'json', code: JSON.stringify(call.input, null, 2) };
  const lines = [
    `Tool: ${bold(printable(call.name))}${asker}`,
    '',
    ...displayLines(shown, style),
    '',
    ...(preview?.note ? linesIn(preview.note).map((line) => yellow(line)) : []),
    ...(reason ? linesIn(reason).map((line) => dim(line)) : []),
  ];
  return panel('permission required', lines, yellow);
}
