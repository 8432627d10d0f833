import { printable } from '@terno/internal/text';
import type { Approval, ApprovalRequest } from '@terno/protocol';
import { agentName } from '../output/activity.js';
import { displayLines, linesIn, panel, type Row, type Style } from '../output/rows.js';
import { choose, type Dialog } from './dialog.js';

const [ONCE, WHOLE_TOOL, DENY, NARROW] = [0, 1, 2, 3];

/** Asks about one call. `grant` gets each rule that is to hold for the rest of the session. */
export async function askPermission(
  dialog: Dialog,
  request: ApprovalRequest,
  { grant, signal }: { grant(rule: string): void; signal: AbortSignal },
): Promise<Approval> {
  const tool = request.call.name;
  const offered = request.details?.grants;
  const narrow = Array.isArray(offered) ? offered.map(String).filter((rule) => rule !== tool) : [];
  const choices = [
    'Allow once',
    `Allow '${printable(tool)}' for the rest of this session`,
    'Deny and tell the agent what to do instead',
  ];
  const rules = printable(narrow.join(', ')).replaceAll('\n', '\\n');
  if (narrow.length > 0) choices.push(`Allow only ${rules} for the rest of this session`);

  const words = { y: ONCE, yes: ONCE, n: DENY, no: DENY };
  const body = (style: Style): Row[] => describe(request, style);
  const choice = await choose(dialog, { body, choices, words, label: 'permission' }, signal);
  if (choice === DENY) {
    const reason = await dialog({ label: 'reason' }, signal);
    return { decision: 'deny', ...(reason !== '' && { reason: `The user said: ${reason}` }) };
  }
  if (choice === WHOLE_TOOL) grant(tool);
  if (choice === NARROW) for (const rule of narrow) grant(rule);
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
