import { unexplainedMessage, workflowOf } from '../record/assemble.js';
import type { Written } from '../record/step-writer.js';
import type { Digester } from '../store/cache.js';
import type { CacheEntry, ReplayStore } from '../store/store.js';
import type { Contract } from '../workflow/contract.js';
import type { Redactor } from '../workflow/redaction.js';
import type { Reason } from '../workflow/report.js';
import { variablesIn } from '../workflow/templates.js';
import type { Workflow } from '../workflow/workflow.js';
import {
  ANYWHERE,
  concealConditions,
  entryId,
  pinOf,
  policyFingerprint,
  revealConditions,
  routesOf,
} from './identity.js';

export interface Lookup {
  /** Every id under which the workflow may be stored. A new recording replaces them all. */
  ids: string[];
  entry?: CacheEntry;
  /** Why an entry that is there does not serve. */
  note?: Reason;
}

export async function lookUp(
  store: ReplayStore,
  digesters: Digester[],
  contract: Contract,
  start: URL,
): Promise<Lookup> {
  const routes = routesOf(contract, start);
  const ids = digesters.flatMap((digester) => routes.map((route) => entryId(digester, contract, route)));
  if (contract.mode === 'record') return { ids };
  const [entry] = (await store.get(ids)).sort((a, b) => b.createdAt.localeCompare(a.createdAt));
  const digester = digesters.find(({ keyId }) => keyId === entry?.keyId);
  if (!entry || !digester) return { ids };
  const [changed] =
    Object.entries(entry.pins).find(([name, pin]) => {
      const value = contract.variables.get(name);
      return value !== undefined && pinOf(digester, name, value) !== pin;
    }) ?? [];
  if (changed === undefined) return { ids, entry };
  const message = entry.unexplained
    ? unexplainedMessage(entry.unexplained)
    : `The recording holds only for the earlier value of ${changed}, which was also part of a name, a text or a URL, maybe in another form, or may have chosen an element unseen. If it belongs there, write {{${changed}}}, or pass that form or the name of its row as a variable. If that text never changes, put it in "constants".`;
  return { ids, note: { code: 'variable_pinned', message } };
}

/** An entry holds only digests of its conditions, so they come from the contract that found it. */
export function workflowIn(entry: CacheEntry, contract: Contract): Workflow {
  const { sideEffect, precondition, postcondition } = contract;
  return {
    sideEffect,
    precondition,
    postcondition,
    steps: revealConditions(entry.steps, contract),
    lastActionProves: entry.lastActionProves,
  };
}

export interface EntrySource {
  contract: Contract;
  redactor: Redactor;
  start: URL;
  /** Whether a model or a script, and not code that names its variables, chose the elements. */
  steered: boolean;
}

export function entryOf(
  written: Written,
  digester: Digester,
  { contract, redactor, start, steered }: EntrySource,
): CacheEntry {
  const { steps, lastActionProves } = workflowOf(written, contract);
  const anywhere = steps[0]?.action === 'navigate' && steps[0].origin === undefined;
  const now = Date.now();
  const isInStart = (name: string): boolean =>
    variablesIn([contract.precondition, contract.routePattern]).includes(name) ||
    start.href
      .split(/[/?&=#]/)
      .filter(Boolean)
      .includes(encodeURIComponent((contract.variables.get(name) as string).toWellFormed()));
  // An unused variable may have chosen an element by its id or position, which a replay would choose again for any value.
  const pinned = [...written.pinned, ...(steered ? written.unused.filter((name) => !isInStart(name)) : [])];
  return {
    format: 2,
    id: entryId(digester, contract, anywhere ? ANYWHERE : routesOf(contract, start)[0]),
    keyId: digester.keyId,
    task: redactor.redact(contract.task),
    scopeHash: digester.digest('scope', contract.scopeId),
    origin: anywhere ? ANYWHERE : redactor.redact(start.origin),
    workflowVersion: contract.workflowVersion,
    sideEffect: contract.sideEffect,
    policyFingerprint: policyFingerprint(digester, contract),
    steps: concealConditions(steps, contract),
    pins: Object.fromEntries(
      pinned.map((name) => [name, pinOf(digester, name, contract.variables.get(name) as string)]),
    ),
    unexplained: written.unexplained.length > 0 ? written.unexplained.map((each) => redactor.redact(each)) : undefined,
    lastActionProves,
    createdAt: new Date(now).toISOString(),
    expiresAt: new Date(now + contract.ttlSeconds * 1000).toISOString(),
    hits: 0,
  };
}
