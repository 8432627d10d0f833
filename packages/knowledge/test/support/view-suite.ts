import { deepResearch, type KnowledgeBase, openKnowledge } from '@terno/knowledge';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { everythingIn, PERSONAL, useFolders } from './shop.js';

export interface Views {
  /** Makes a database from a script, and gives its URL. */
  create(script: string): Promise<string>;
  /** Defines the views below, and `totals (id, spent, tag)`, whose last two come from functions that read `sales`. */
  script: string;
  /** Each shows a personal value in its column `v`. */
  leaks: string[];
  effects?: string[];
  /** Whether one of `effects` has had its effect. */
  happened?(): Promise<boolean>;
}

const TABLES = `CREATE TABLE people (id INTEGER PRIMARY KEY, last_name VARCHAR(40), phone VARCHAR(40));
  INSERT INTO people VALUES (1, 'Quillfeather', '202 555-0111'), (2, 'Quillfeather-Ito', '202 555-0112');
  CREATE TABLE sales (buyer INTEGER, cents INTEGER, tag VARCHAR(9)); INSERT INTO sales VALUES (1, 500, 'gift');`;

export function viewSuite({ create, script, leaks, effects = [], happened }: Views): void {
  const dir = useFolders()();
  let databaseUrl: string;
  let kb: KnowledgeBase;
  beforeAll(async () => {
    databaseUrl = await create(`${TABLES} ${script}`);
    kb = await openKnowledge({ databaseUrl, dir });
  });
  afterAll(() => kb?.close());

  it.each(leaks)('hides the personal data in %s', async (view) => {
    const { rows, masked } = await kb.query(`SELECT v FROM ${view}`);
    expect(JSON.stringify(rows)).not.toMatch(PERSONAL);
    expect(masked).toEqual(['v']);
  });

  it('shows what a function reads from ordinary columns', async () => {
    const { rows } = await kb.query('SELECT spent, tag FROM totals WHERE id = 1');
    expect(rows.flat().map(String)).toEqual(['500', 'gift']);
  });

  it.each(effects)('refuses %s, which has an effect', async (view) => {
    await expect(kb.query(`SELECT * FROM ${view}`)).rejects.toMatchObject({ code: 'sql_refused' });
    expect(await happened?.()).toBe(false);
  });

  it('researches them with no effect, and stores nothing personal', async () => {
    const { warnings } = await deepResearch({ databaseUrl, dir });
    expect(warnings.map((warning) => warning.split(' ')[0]).sort()).toEqual(effects.toSorted());
    expect(everythingIn(dir)).not.toMatch(PERSONAL);
    expect((await happened?.()) ?? false).toBe(false);
  });
}
