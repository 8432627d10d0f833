import { printable } from '@terno/internal/text';
import type { Approval, ApprovalRequest } from '@terno/protocol';
import { agentName } from '../output/activity.js';
import { displayLines, linesIn, panel, type Row, type Style } from '../output/rows.js';
import { choose, type Dialog } from './dialog.js';

interface Choice {
  label: string;
  /** The rules that allowing grants. Absent for a denial. */
  grants?: string[];
}

/** Asks about one call. `grant` gets each rule that is to hold for the rest of the session. */
export async function askPermission(
  dialog: Dialog,
  request: ApprovalRequest,
  { grant, signal }: { grant(rule: string): void; signal: AbortSignal },
): Promise<Approval> {
  const tool = request.call.name;
  const offered = request.details?.grants;
  const narrow = Array.isArray(offered) ? offered.map(String).filter((rule) => rule !== tool) : [];
  const rules = printable(narrow.join(', ')).replaceAll('\n', '\\n');
  const once: Choice = { label: 'Allow once', grants: [] };
  const deny: Choice = { label: 'Deny and tell the agent what to do instead' };
  const wholeTool: Choice = { label: `Allow '${printable(tool)}' for the rest of this session`, grants: [tool] };
  // No grant would stop a gate that asks each time, so none is offered.
  const choices = request.details?.eachTime ? [once, deny] : [once, wholeTool, deny];
  if (narrow.length > 0) choices.push({ label: `Allow only ${rules} for the rest of this session`, grants: narrow });

  const words = { y: 0, yes: 0, n: choices.indexOf(deny), no: choices.indexOf(deny) };
  const body = (style: Style): Row[] => describe(request, style);
  const labels = choices.map(({ label }) => label);
  const grants = choices[await choose(dialog, { body, choices: labels, words, label: 'permission' }, signal)]?.grants;
  if (!grants) {
    const reason = await dialog({ label: 'reason' }, signal);
    return { decision: 'deny', ...(reason !== '' && { reason: `The user said: ${reason}` }) };
  }
  for (const rule of grants) grant(rule);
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
