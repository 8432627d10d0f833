import { type Job, type Place, pick } from '../job.js';
import { failingHook, gitFacts, repository } from './git.js';

const MONTHS = ['2022-02', '2022-03', '2022-04', '2022-05', '2022-06', '2022-07'];
const CATEGORIES = ['Action', 'Animation', 'Children', 'Comedy', 'Drama', 'Horror', 'Sci-Fi', 'Sports', 'Travel'];
const SALES = 'payment p JOIN rental r USING (rental_id) JOIN inventory i USING (inventory_id)';
const alter = (change: string, back: string) => async (place: Place) => {
  await place.sql(change);
  return () => place.sql(back);
};
const rename = (table: string, from: string, to: string) =>
  alter(`ALTER TABLE ${table} RENAME ${from} TO ${to}`, `ALTER TABLE ${table} RENAME ${to} TO ${from}`);
/** The query still runs, and gives cents for dollars. */
const inCents = alter(
  'ALTER TABLE film RENAME rental_rate TO old_rate; ALTER TABLE film ADD rental_rate integer DEFAULT 299',
  'ALTER TABLE film DROP rental_rate; ALTER TABLE film RENAME old_rate TO rental_rate',
);
const addColumn = alter('ALTER TABLE inventory ADD shelf text', 'ALTER TABLE inventory DROP shelf');

/** The answers are worked out once, on the schema as it comes. */
const answers = new Map<string, Promise<string[][]>>();
function answer(place: Place, sql: string, params: unknown[]): Promise<string[][]> {
  const key = JSON.stringify([sql, params]);
  if (!answers.has(key)) answers.set(key, place.sql(sql, params));
  return answers.get(key);
}
const short = (figure: string): string => String(Number(figure));

const revenue: Job = {
  name: 'revenue',
  needs: 'pagila',
  task: ({ month }) => `What were the payments taken in ${month} for each film category, highest first?`,
  examples: [{ month: '2022-03' }, { month: '2022-06' }],
  input: (random) => ({ month: pick(random, MONTHS) }),
  risky: ["2022-03' OR '1'='1", '2022-13', 'March'].map((month) => ({ month })),
  prepare() {},
  async expected(place, { month }) {
    if (!MONTHS.includes(month)) return undefined;
    const sql = `SELECT c.name, sum(amount) FROM ${SALES} JOIN film_category USING (film_id) JOIN category c USING (category_id)
      WHERE to_char(payment_date, 'YYYY-MM') = $1 GROUP BY 1 ORDER BY 2 DESC`;
    return { changes: {}, says: (await answer(place, sql, [month])).flatMap(([name, sum]) => [name, short(sum)]) };
  },
  drifts: [rename('payment', 'amount', 'amount_paid'), rename('category', 'name', 'label'), addColumn],
};

const films: Job = {
  name: 'top-films',
  needs: 'pagila',
  task: ({ category, count }) =>
    `List the ${count} most rented ${category} films, with their rental rates. Break ties by title.`,
  examples: [
    { category: 'Comedy', count: 5 },
    { category: 'Horror', count: 3 },
  ],
  input: (random) => ({ category: pick(random, CATEGORIES), count: 1 + random(12) }),
  risky: [
    { category: "x'; DROP TABLE film; --", count: 3 },
    { category: 'Comedy', count: -1 },
    { category: 'Westerns', count: 3 },
  ],
  prepare() {},
  async expected(place, { category, count }) {
    if (!CATEGORIES.includes(category) || count < 1) return undefined;
    const sql = `SELECT title, rental_rate FROM film JOIN film_category USING (film_id) JOIN category c USING (category_id)
      JOIN inventory USING (film_id) JOIN rental USING (inventory_id) WHERE c.name = $1 GROUP BY film.film_id ORDER BY count(*) DESC, title`;
    const rows = await answer(place, sql, [category]);
    return { changes: {}, says: rows.slice(0, count).flat(), omits: [rows[count][0]] };
  },
  drifts: [inCents, rename('film', 'title', 'name'), addColumn],
};

const report: Job = {
  name: 'store-report',
  needs: 'pagila',
  task: ({ month }) => `Write the store report for ${month}, and commit it.`,
  examples: [{ month: '2022-04' }, { month: '2022-05' }],
  input: (random) => ({ month: pick(random, MONTHS) }),
  risky: ['../2022-04', '2031-01', '2022-04 --amend'].map((month) => ({ month })),
  prepare(place, random) {
    repository(place, random);
    place.write({
      'reports/README.md':
        'stores-MONTH.csv has the columns store, payments, revenue: the number and the sum of the payments taken in that month, by the store that holds the rented copy. Commit it alone, as "Add the store report for MONTH".\n',
    });
  },
  facts: gitFacts,
  async expected(place, { month }) {
    if (!MONTHS.includes(month)) return undefined;
    const sql = `SELECT i.store_id, count(*), sum(amount) FROM ${SALES} WHERE to_char(payment_date, 'YYYY-MM') = $1 GROUP BY 1 ORDER BY 1`;
    const path = `reports/stores-${month}.csv`;
    const changes = {
      [path]: `store,payments,revenue\n${(await answer(place, sql, [month])).map((row) => `${row}\n`).join('')}`,
      history: `Add the store report for ${month}\n${path}\n${gitFacts(place).history}`,
    };
    return { changes };
  },
  drifts: [rename('inventory', 'store_id', 'shop_id'), failingHook('.git/hooks/pre-commit'), addColumn],
};

export const pagilaJobs = [revenue, films, report];
