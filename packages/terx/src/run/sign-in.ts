import type { Execution } from '../perform/execution.js';
import type { OpenCache } from '../store/cache.js';
import { Stop } from '../workflow/report.js';
import type { Step } from '../workflow/steps.js';
import { variablesIn } from '../workflow/templates.js';

export type SignIns = OpenCache['signIns'];

/** The variables that say who signs in: all that is typed before the password, but for the host's own secrets. */
function accountOf(steps: Step[], { contract }: Execution): { origin: string; names: string[]; values: string[] } {
  const typed = steps.filter((step) => step.optional === 'sign-in' && step.action === 'type');
  const names = variablesIn(typed.slice(0, -1).map((step) => step.action === 'type' && step.text)).filter(
    (name) => !contract.secrets?.includes(name),
  );
  return { origin: typed[0]?.origin ?? '', names, values: names.map((name) => contract.variables.get(name) ?? '') };
}

export function noteSignIn(steps: Step[], execution: Execution, signIns: SignIns): void {
  const { origin, values } = accountOf(steps, execution);
  if (origin) signIns.set(origin, JSON.stringify(values));
}

/** A sign-in is left out only for the account that it names: the one that signed in last, or else that the page shows. */
export async function requireSameAccount(steps: Step[], execution: Execution, signIns: SignIns): Promise<void> {
  const { origin, names, values } = accountOf(steps, execution);
  const last = signIns.get(origin);
  if (names.length === 0 || last === JSON.stringify(values)) return;
  const shows = (textContains: string): Promise<boolean> =>
    execution.driver.tab.inTop((world) => world.call('showsInBanner', textContains));
  if ((await Promise.all(values.map(shows))).includes(true)) return;
  throw new Stop(
    'other_account',
    `The browser is signed in already, and nothing shows that it is as {{${names[0]}}}. Sign out first, or make ${names.join(' and ')} a secret.`,
  );
}
