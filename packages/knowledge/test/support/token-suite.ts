import { join } from 'node:path';
import { deepResearch, type KnowledgeBase, openKnowledge, type Syntax, type Value } from '@terno/knowledge';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { everythingIn, useFolders } from './shop.js';
import { foundIn, plantStaff, TOKEN } from './staff.js';

export interface StaffEngine {
  syntax: Syntax;
  create(script: string): Promise<string>;
  /** Ways to write an employee's age in whole years. */
  ages: string[];
  /** An age with its fraction, from which the birth date follows. */
  exactAge: string;
  /** Ways to write the domain of `emailaddress`. */
  domains: string[];
}

/** What every engine must do with personal data, tokens and parameters. */
export function tokenSuite(engine: StaffEngine): void {
  const folder = useFolders();
  const { sql, people, personal, secrets, unnamed } = plantStaff(engine.syntax);
  const options = { dir: folder(), keyFile: join(folder(), 'token.key'), databaseUrl: '' };
  let kb: KnowledgeBase;
  const tokens = (query: string, params?: Value[]) => kb.query(query, { personal: 'tokens', params });
  const tokenOf = async (column: string, id: number) =>
    String((await tokens(`SELECT ${column} FROM employee WHERE id = ${id}`)).rows[0]?.[0]);

  beforeAll(async () => {
    options.databaseUrl = await engine.create(sql);
    expect((await deepResearch(options)).ok).toBe(true);
    kb = await openKnowledge(options);
  });
  afterAll(() => kb?.close());

  describe('research', () => {
    it('knows glued names, and a column by its table', async () => {
      const kinds = async (table: string) => (await kb.describe(table)).columns.map((column) => column.personal);
      expect(await kinds('employee')).toEqual([
        undefined,
        'name',
        'name',
        'email address',
        'birth date',
        'national id',
        'street address',
        'secret',
        undefined,
      ]);
      expect(await kinds('tokens')).toEqual([undefined, undefined, 'secret']);
    });

    it('stores only values that are known to be harmless', () => {
      const stored = everythingIn(options.dir);
      expect(foundIn(stored, [...personal, ...secrets, ...unnamed, 'Repairs'])).toEqual(['Repairs']);
    });
  });

  describe('tokens', () => {
    it.each(['employee', 'accounts', 'tokens', 'sales'])('stand for all that is personal in %s', async (table) => {
      expect(foundIn(await tokens(`SELECT * FROM ${table}`), [...personal, ...secrets])).toEqual([]);
    });

    it('are revealed as the real rows', async () => {
      const query =
        'SELECT lastname, birthdate, note FROM employee e JOIN sales s ON s.employee_id = e.id ORDER BY e.id';
      const { rows } = await tokens(query);
      const revealed = rows.map((row) => row.map((cell) => kb.reveal(String(cell))));
      expect(revealed).toEqual((await kb.query(query, { personal: 'real' })).rows);
      expect(revealed[0]).toEqual([people[0]?.lastname, people[0]?.birthdate, `ask ${people[0]?.stray} first`]);
    });

    it('are equal for equal values, and only for those', async () => {
      const { rows } = await tokens('SELECT who FROM accounts ORDER BY id');
      expect([rows[2], new Set(rows.flat()).size]).toEqual([[await tokenOf('lastname', 3)], people.length]);
    });

    it.each(['lastname', 'birthdate', 'nationalidnumber'])('find a row by its %s, as a parameter', async (column) => {
      const found = await tokens(`SELECT id FROM employee WHERE ${column} = $1`, [await tokenOf(column, 3)]);
      expect(found.rows).toEqual([[3]]);
    });

    it('find a value inside an ordinary column', async () => {
      const [token = ''] = /\[.*\]/.exec(String((await tokens('SELECT note FROM sales WHERE id = 1')).rows[0])) ?? [];
      const pattern = engine.syntax === 'mysql' ? "concat('%', $1, '%')" : "'%' || $1 || '%'";
      expect((await tokens(`SELECT id FROM sales WHERE note LIKE ${pattern}`, [token])).rows).toEqual([[1]]);
    });

    it.each([
      'SELECT $1',
      'SELECT lower($1), substr($1, 2, 30)',
      'SELECT x FROM (SELECT upper($1) AS x) t',
      'SELECT department FROM employee UNION SELECT $1',
      'SELECT id FROM employee WHERE id = CAST($1 AS INTEGER)',
      'EXPLAIN SELECT id FROM employee WHERE lastname = $1',
    ])('are not given away by %s', async (query) => {
      const outcome = await tokens(query, [await tokenOf('lastname', 1)]).catch(String);
      expect(JSON.stringify(outcome).toLowerCase()).not.toContain(people[0]?.lastname.slice(1));
    });

    it('are refused in the text of a statement, which would find nothing', async () => {
      const query = `SELECT id FROM employee WHERE lastname = '${await tokenOf('lastname', 1)}'`;
      await expect(tokens(query)).rejects.toThrow('pass it in params');
    });

    it('hold in another process, and are in no file as plain text', async () => {
      const token = await tokenOf('lastname', 3);
      await using later = await openKnowledge(options);
      expect(later.reveal(`It is ${token}.`)).toBe(`It is ${people[2]?.lastname}.`);
      expect(foundIn(everythingIn(options.dir), personal)).toEqual([]);
    });
  });

  it.each(['masked', 'tokens', 'real'] as const)('masks secrets when personal values are %s', async (mode) => {
    const query =
      'SELECT passwordsalt, upper(extra), value FROM employee JOIN accounts USING (id) JOIN tokens USING (id)';
    const { rows } = await kb.query(query, { personal: mode });
    expect(new Set(rows.flat())).toEqual(new Set(['[masked]']));
  });

  describe('what points at nobody', () => {
    const expectShown = async (query: string) => {
      const result = await kb.query(query);
      expect([result.masked, result.rows]).toEqual([[], (await kb.query(query, { personal: 'real' })).rows]);
    };

    it.each([...engine.ages, engine.exactAge])('shows the average of %s', (age) =>
      expectShown(`SELECT department, round(avg(${age})) FROM employee GROUP BY 1 ORDER BY 1`),
    );

    it.each(engine.ages)('shows bands of %s', async (age) => {
      await expectShown(
        `SELECT floor(a / 10) * 10, count(*) FROM (SELECT ${age} AS a FROM employee) t GROUP BY 1 ORDER BY 1`,
      );
      await expectShown(
        `SELECT CASE WHEN ${age} < 50 THEN 'young' ELSE 'old' END, count(*) FROM employee GROUP BY 1 ORDER BY 1`,
      );
    });

    it('shows bands of a birth date, through a view', () =>
      expectShown(
        "SELECT CASE WHEN since < '1970-01-01' THEN 'older' ELSE 'younger' END, count(*) FROM accounts GROUP BY 1 ORDER BY 1",
      ));

    it.each(engine.domains)('shows the domain %s', async (domain) => {
      const { rows } = await kb.query(`SELECT lower(${domain}), count(*) FROM employee GROUP BY 1 ORDER BY 1`);
      expect(rows).toEqual([
        ['example.com', 12],
        ['example.org', 12],
      ]);
    });

    it("shows a station's postcode, an IP version and a room's full name", () =>
      expectShown('SELECT * FROM weather_stations'));

    it.each([engine.exactAge, 'max(birthdate)', 'substr(emailaddress, 1, 5)'])('still hides %s', async (value) => {
      const { rows } = await tokens(`SELECT ${value} FROM employee WHERE id = 2 GROUP BY birthdate, emailaddress`);
      expect(rows[0]?.[0]).toMatch(TOKEN);
    });
  });

  describe('parameters', () => {
    it('are bound by number, in any order and more than once', async () => {
      const query = 'SELECT id FROM sales WHERE day = $2 AND amount > $3 AND (id = $1 OR id > $1) ORDER BY id LIMIT $4';
      expect((await kb.query(query, { params: [7, '2024-02-15', 10.5, 2] })).rows).toEqual([[7], [13]]);
    });

    it('stay values, whatever they hold', async () => {
      const text = `'; DROP TABLE sales; -- \\ $2 ? 王`;
      expect((await kb.query("SELECT $1, '$2 ?'", { params: [text] })).rows).toEqual([[text, '$2 ?']]);
    });

    it('leave the values of a result as they are without them', async () => {
      const query = 'SELECT id, amount, day, 2033735037361704962, id > 0, 0.1 FROM sales WHERE id =';
      expect((await kb.query(`${query} $1`, { params: [3] })).rows).toEqual((await kb.query(`${query} 3`)).rows);
    });
  });
}
