import { pathToFileURL } from 'node:url';
import { deepResearch } from '@terno/knowledge';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { launchChromium } from '../../../test/support/chromium.js';
import { shopSql, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();
const MARKUP = '</script><img src=x onerror=alert(1)>';
let chromium: Awaited<ReturnType<typeof launchChromium>>;
let page: Awaited<ReturnType<typeof chromium.browser.newPage>>;
const [requests, errors]: [string[], string[]] = [[], []];

beforeAll(async () => {
  chromium = await launchChromium();
  page = await chromium.browser.newPage();
  await page.setViewport({ width: 1440, height: 900 });
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => errors.push(message.text()));
});
afterAll(() => chromium?.close());

async function open(sql: string) {
  const { reportPath } = await deepResearch(sqliteProject(folder(), `BEGIN; ${sql}; COMMIT`));
  await page.goto(pathToFileURL(reportPath).href);
  await page.waitForSelector('.node, .group');
}
const texts = (selector: string) =>
  page.$$eval(selector, (found) => found.map((element) => element.firstChild?.textContent));
async function search(text: string) {
  await page.$eval('input', (input) => input.select());
  await page.type('input', text);
  return texts('.tables a');
}
/** How many points along the edges lie inside a box. */
const hiddenPoints = () =>
  page.evaluate(() => {
    const boxes = [...document.querySelectorAll('.node rect')].map((rect) => rect.getBoundingClientRect());
    const points = [...document.querySelectorAll<SVGPathElement>('.edge')].flatMap((edge) =>
      Array.from({ length: 50 }, (_, at) =>
        edge.getPointAtLength((edge.getTotalLength() * at) / 50).matrixTransform(edge.getScreenCTM() ?? undefined),
      ),
    );
    return points.filter(({ x, y }) =>
      boxes.some((box) => x > box.left + 2 && x < box.right - 2 && y > box.top + 2 && y < box.bottom - 2),
    ).length;
  });
const scale = () => page.$eval('svg > g', (scene) => (scene as SVGGElement).getScreenCTM()?.a ?? 0);

describe('of a small database', () => {
  beforeAll(() =>
    open(`${shopSql('sqlite')} CREATE TABLE "${MARKUP}" (a); CREATE TABLE banners (id INTEGER PRIMARY KEY, order_id TEXT);
      CREATE TABLE products (id INTEGER PRIMARY KEY, name TEXT);
      WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 60)
      INSERT INTO products SELECT i, CASE i WHEN 55 THEN 'Crème Fudge' ELSE 'Toffee ' || i END FROM n`),
  );

  it('loads nothing, and shows markup as text', async () => {
    expect(await texts('.tables a')).toContain(MARKUP);
    expect([requests.length, errors]).toEqual([1, []]);
  });

  it('draws the joins between key columns, and none behind a box', async () => {
    expect([(await texts('.node')).length, (await texts('.edge.inferred')).length, await hiddenPoints()]).toEqual([
      4, 4, 0,
    ]);
    expect(await texts('.node .column')).toContain('customer_id');
  });

  it('zooms', async () => {
    await page.click('[aria-label="Zoom in"]');
    expect(await scale()).toBeCloseTo(1.4);
  });

  it("finds a product's name", async () => {
    expect(await search('creme fudge')).toEqual(['products']);
  });

  it('opens a table that search found by part of a column', async () => {
    expect((await search('total_c'))[0]).toBe('orders');
    await page.keyboard.press('Enter');
    await page.waitForSelector('.node.focus');
    expect([await texts('h1'), await texts('.node.focus .name')]).toEqual([['orders'], ['orders']]);
  });

  it('lists guessed joins and personal columns for review, with the lines that settle them', async () => {
    await page.click('nav a[href="#review"]');
    await page.waitForSelector('code');
    expect(await texts('code')).toEqual(expect.arrayContaining(['Join: banners.order_id = orders.id', 'Personal: no']));
    expect(await page.$eval('main', (main) => main.textContent)).toContain('customers.email');
  });
});

describe('of 400 tables', () => {
  const subjects =
    'area artist event genre label medium place release series track work film game book song show team club city shop'.split(
      ' ',
    );
  const parts =
    'alias note rating award credit image link review history poll quote rank score source summary title video wish'.split(
      ' ',
    );
  beforeAll(() => {
    const tables = subjects.flatMap((subject) => [
      `CREATE TABLE ${subject} (id INTEGER PRIMARY KEY)`,
      ...[...parts, subject === 'release' ? 'date' : 'extra'].map(
        (part) =>
          `CREATE TABLE ${subject}_${part} (id INTEGER PRIMARY KEY, ${subject}_id INTEGER, of_release_id INTEGER, end_date DATE)`,
      ),
    ]);
    return open(tables.join(';'));
  }, 120_000);

  it('shows every table in a group, large enough to read', async () => {
    expect([(await texts('.group')).length, (await texts('.group a[href^="#table"]')).length]).toEqual([20, 400]);
    expect(await scale()).toBeGreaterThan(0.7);
  });

  it('ranks the table that has the words in its name first', async () => {
    expect((await search('release dates'))[0]).toBe('release_date');
  });

  it("draws a group's own joins", async () => {
    await page.click('.links a');
    await page.waitForSelector('.node');
    expect([(await texts('.node')).length, await texts('.node.outside .name'), await hiddenPoints()]).toEqual([
      21,
      ['release'],
      0,
    ]);
  });
});
