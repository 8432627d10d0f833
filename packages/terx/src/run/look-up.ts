import type { Digester } from '../store/cache.js';
import type { CacheEntry, ReplayStore } from '../store/store.js';
import type { Contract } from '../workflow/contract.js';
import type { Reason } from '../workflow/report.js';
import { entryId, pinOf, routesOf } from './identity.js';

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
  const message = `The recording holds only for the earlier value of ${changed}, which was also part of a name or URL, or may have chosen an element unseen. If it belongs there, write {{${changed}}}; under a capture, pass the name of its row as a variable.`;
  return { ids, note: { code: 'variable_pinned', message } };
}
