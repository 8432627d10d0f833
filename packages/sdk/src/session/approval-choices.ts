import type { ApprovalRequest } from '@terno/protocol';
import type { Features } from '../features/feature.js';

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
  const tool = request.call.name;
  const offered = request.details?.grants;
  const narrow = Array.isArray(offered) ? offered.map(String).filter((rule) => rule !== tool) : [];
  const granting = (label: string, rules: string[]): ApprovalChoice => ({
    kind: 'always',
    label: `${label} for the rest of this session`,
    apply() {
      for (const rule of rules) features.permissions?.grant(rule);
    },
  });
  return [
    { kind: 'once', label: 'Allow once' },
    // No grant would stop a gate that asks each time, so none is offered.
    ...(request.details?.eachTime ? [] : [granting(`Allow '${tool}'`, [tool])]),
    { kind: 'deny', label: 'Deny' },
    ...(narrow.length > 0 ? [granting(`Allow only ${narrow.join(', ')}`, narrow)] : []),
  ];
}
