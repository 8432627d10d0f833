import { fingerprintOf } from '../crawl/profile.js';
import { type Containment, type Measure, measureContainment } from '../joins/containment.js';
import { findJoins } from '../joins/infer.js';
import { isGuess } from '../joins/relationship.js';
import { type Outcome, type Run, unlessRefused } from './run.js';

export async function inferJoins(run: Run): Promise<Outcome> {
  const { store } = run;
  const tables = new Map(store.tables().map((table) => [table.table, table]));
  const earlier = store.read('containment') ?? {};
  const checks: Record<string, Containment> = {};
  const measure: Measure = async (reference) => {
    const { child, parent, columns, keys } = reference;
    const key = fingerprintOf([child.fingerprint, parent.fingerprint, [...columns, ...keys].map(({ name }) => name)]);
    const known = checks[key] ?? earlier[key];
    const containment = known ?? (await measureContainment(run.dialect, reference, run.limits).catch(unlessRefused));
    if (containment) checks[key] = containment;
    return checks[key];
  };
  const joins = await findJoins(tables, measure, (items, work) => run.each(items, work)).catch((error) => {
    store.write('containment', { ...earlier, ...checks });
    throw error;
  });

  const isSame = JSON.stringify(store.read('relationships')) === JSON.stringify(joins);
  store.write('containment', checks);
  store.write('relationships', joins);
  const declared = joins.filter(({ source }) => source === 'declared').length;
  const guesses = joins.filter(isGuess).length;
  return {
    status: isSame ? 'unchanged' : 'done',
    detail: `${declared} declared, ${joins.length - declared - guesses} inferred${guesses > 0 ? `, ${guesses} guessed` : ''}`,
  };
}
