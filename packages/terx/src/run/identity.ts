import { scryptSync } from 'node:crypto';
import type { Digester } from '../store/cache.js';

import type { ApprovalSubject } from '../workflow/approval.js';
import { type Contract, decodeLeniently } from '../workflow/contract.js';
import { mapTemplates, type Step, targetOf } from '../workflow/steps.js';
import { mapLiterals } from '../workflow/templates.js';

/** The route of a workflow that starts by going to a whole URL. */
export const ANYWHERE = '*';

const sorted = (entries: Iterable<[string, unknown]>): [string, unknown][] =>
  [...entries].filter(([, value]) => value !== undefined).sort(([a], [b]) => (a < b ? -1 : 1));

export function policyFingerprint({ digest }: Digester, contract: Contract): string {
  const { sideEffect, precondition, postcondition, routePattern, workflowVersion, constants } = contract;
  const conditions = [precondition, postcondition].map((each) => sorted(Object.entries(each)));
  return digest('policy', [sideEffect, conditions, routePattern, workflowVersion, ...(constants ? [constants] : [])]);
}

export function entryId(digester: Digester, contract: Contract, route: string): string {
  return digester.digest('entry', [contract.task, contract.scopeId, policyFingerprint(digester, contract), route]);
}

/**
 * The routes under which a run that starts here may be stored. A path segment that is a variable's value stands for
 * the variable; the plain path comes next, because a value can equal a segment by chance.
 */
export function routesOf({ routePattern, variables }: Contract, url: URL): [string, ...string[]] {
  if (routePattern) return [routePattern, ANYWHERE];
  const general = url.pathname.replace(/[^/]+/g, (segment) => {
    const name = [...variables].find(([, value]) => value === decodeLeniently(segment))?.[0];
    return name ? `{{${name}}}` : segment;
  });
  return [general, url.pathname, ANYWHERE];
}

/** Slow on purpose: the key is stored beside it, and the value may be a secret. */
export function pinOf({ digest }: Digester, name: string, value: string): string {
  return scryptSync(value, digest('pin', name), 32).toString('hex');
}

export function approvalSubject(digester: Digester, contract: Contract, steps?: Step[]): ApprovalSubject {
  const { digest } = digester;
  return {
    phase: steps ? 'replay' : 'record',
    scopeHash: digest('scope', contract.scopeId),
    taskDescription: contract.task,
    workflowVersion: contract.workflowVersion,
    policyFingerprint: policyFingerprint(digester, contract),
    variablesDigest: digest('variables', sorted(contract.variables)),
    ...(steps && {
      structuralHash: digest(
        'structure',
        steps.map((step) => [step.action, targetOf(step)]),
      ),
      commandDigest: digest('steps', steps),
    }),
  };
}

function conditionValues({ precondition, postcondition }: Contract): [placeholder: string, value: string][] {
  return Object.entries({ precondition, postcondition })
    .flatMap(([name, condition]) =>
      sorted(Object.entries(condition)).map(([part, value]): [string, string] => [
        `{{${name}.${part}}}`,
        value as string,
      ]),
    )
    .sort((a, b) => b[1].length - a[1].length);
}

/** Steps as they are stored. Where one repeats a condition's value, it refers to the condition instead. */
export function concealConditions(steps: Step[], contract: Contract): Step[] {
  const values = conditionValues(contract);
  return mapTemplates(steps, (template) =>
    values.reduce((result, [placeholder, value]) => {
      if (value.includes('{{') || value.length < 3)
        return result === value && /[^{}\w]/.test(value) ? placeholder : result;
      return mapLiterals(result, (literal) =>
        literal.includes('{') ? literal : literal.replaceAll(value, placeholder),
      );
    }, template),
  );
}

export function revealConditions(steps: Step[], contract: Contract): Step[] {
  const values = new Map(conditionValues(contract));
  return mapTemplates(steps, (template) =>
    template.replace(/\{\{\{\{|\{\{\w+\.\w+\}\}/g, (token) => values.get(token) ?? token),
  );
}
