import { pathToFileURL } from 'node:url';
import { deepResearch } from '@terno/knowledge';
import { expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../../test/support/chromium.js';
import { shopSql, sqliteProject, useFolders } from './support/shop.js';

const folder = useFolders();

it('makes a page that loads nothing, can be searched, draws the joins and shows markup as text', async () => {
  const markup = '</script><img src=x onerror=alert(1)>';
  const { reportPath } = await deepResearch(
    sqliteProject(folder(), `${shopSql('sqlite')} CREATE TABLE "${markup}" (a)`),
  );
  const { browser, close } = await launchChromium();
  onTestFinished(close);
  const page = await browser.newPage();
  const [requests, errors]: [string[], string[]] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('console', (message) => errors.push(message.text()));
  await page.goto(pathToFileURL(reportPath).href);
  const texts = (selector: string) =>
    page.$$eval(selector, (found) => found.map((element) => element.firstChild?.textContent));

  expect(await texts('.tables a')).toContain(markup);
  expect([(await texts('.node')).length, (await texts('.edge.inferred')).length]).toEqual([4, 4]);
  await page.type('input', 'total_c');
  expect(await texts('.tables a:not([hidden])')).toEqual(['orders']);
  await page.click('.tables a:not([hidden])');
  await page.waitForSelector('meter');
  expect([await texts('h1'), await texts('.node.focus text')]).toEqual([['orders'], ['orders']]);
  expect([requests.length, errors]).toEqual([1, []]);
});
