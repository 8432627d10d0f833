import type { ApprovalRequest } from '@terno/protocol';
import type { Features } from './feature.js';

/** One answer that a person can give to a request for approval. */
export interface ApprovalChoice {
  kind: 'once' | 'always' | 'deny';
  /** Plain text, which may hold the call's own. */
  label: string;
  /** Makes it hold for later calls. Call it before answering the request. */
  apply?(): void | Promise<void>;
}

/** What every front end offers for this request, in order. */
export function approvalChoices({ features }: { features: Features }, request: ApprovalRequest): ApprovalChoice[] {
  const { permissions, grants } = features;
  const { call, details, user } = request;
  const narrow = Array.isArray(details?.grants) ? details.grants.map(String).filter((rule) => rule !== call.name) : [];
  const always = (label: string, apply: ApprovalChoice['apply']): ApprovalChoice => ({ kind: 'always', label, apply });
  const forSession = (label: string, rules: string[]): ApprovalChoice =>
    always(`${label} for the rest of this session`, () => {
      for (const rule of rules) permissions?.grant(rule, { user });
    });
  const startAuto = (): void => {
    if (permissions) permissions.mode = 'auto';
  };

  // Someone whose commands are confined would not guess that the tool's name also lets them out.
  const isConfined = request.preview?.access?.some((access) => access.type === 'command' && access.confinement);
  const reach = isConfined && permissions?.mode === 'auto' ? ', to any host and outside the confinement too,' : '';

  const choices: ApprovalChoice[] = [{ kind: 'once', label: 'Allow once' }];
  // No grant would stop a gate that asks each time, so none is offered.
  if (!details?.eachTime) choices.push(forSession(`Allow '${call.name}'${reach}`, [call.name]));
  choices.push({ kind: 'deny', label: 'Deny' });
  if (narrow.length > 0) {
    const rules = narrow.join(', ');
    choices.push(forSession(`Allow only ${rules}`, narrow));
    if (grants)
      choices.push(always(`Always allow ${rules} in this project`, () => grants.keep({ rules: narrow }, user)));
  }
  // The mode is the whole agent's, and so not one user's to choose.
  if (details?.auto && user === undefined) {
    choices.push(
      always('Auto mode for this session: edits run unasked, and so do commands, confined to the project', startAuto),
    );
    if (grants)
      choices.push(always('Auto mode, always in this project', () => grants.keep({ auto: true }).then(startAuto)));
  }
  return choices;
}
