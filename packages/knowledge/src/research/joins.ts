import { learnedIn } from '../base/contents.js';
import { fingerprintOf } from '../crawl/profile.js';
import { type Containment, type Measure, measureContainment } from '../joins/containment.js';
import { type Each, findJoins } from '../joins/infer.js';
import { isGuess } from '../joins/relationship.js';
import { groupBy } from '../lists.js';
import { withLoggedJoins } from '../usage/logged-joins.js';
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
  const each: Each = (items, work) => run.each(items, work);
  const joins = await findJoins(tables, measure, each)
    .then((found) => withLoggedJoins(found, learnedIn(store).queries, { tables, measure, each }))
    .catch((error) => {
      store.write('containment', { ...earlier, ...checks });
      throw error;
    });

  const isSame = JSON.stringify(store.read('relationships')) === JSON.stringify(joins);
  store.write('containment', checks);
  store.write('relationships', joins);
  const sure = groupBy(
    joins.filter((join) => !isGuess(join)),
    ({ source }) => source,
  );
  const [logged, guesses] = [sure.get('logged')?.length, joins.filter(isGuess).length];
  const counts = [
    `${sure.get('declared')?.length ?? 0} declared`,
    `${sure.get('inferred')?.length ?? 0} inferred`,
    logged && `${logged} from queries and views`,
    guesses && `${guesses} guessed`,
  ];
  return { status: isSame ? 'unchanged' : 'done', detail: counts.filter(Boolean).join(', ') };
}
