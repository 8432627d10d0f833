// A three-step login, by four drivers in turn. Each timing runs from a loaded page to the confirmed result.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import { type BrowserActions, ReplayCache, TerxWorkflow } from '@terno/terx';
import { chromium } from 'playwright-core';
import type { Page } from 'puppeteer-core';
import { ensureChromium, launchChromium } from '../../../test/support/chromium.js';

/** On a slow machine, no round starts that would overrun the page's budget. */
const PAGES = [
  { rows: 0, maxRounds: 41, budgetMs: 45_000 },
  { rows: 5000, maxRounds: 3, budgetMs: 80_000 },
];
const variables = { email: 'bot@acme.test', password: 'correct horse' };

const row = (_: unknown, index: number): string =>
  `<tr><td>Order ${index}<td><a href="#${index}">Customer ${index}</a><td><button>Open</button>`;
const html = (rows: number): string => `<!doctype html><title>Sign in</title>
  <form onsubmit="out.textContent = email.value && password.value ? 'Welcome back' : 'Try again'; return false">
    <label>Email <input id="email"></label> <label>Password <input id="password" type="password"></label> <button id="go">Sign in</button>
  </form><p id="out">Signed out</p><table>${Array.from({ length: rows }, row).join('')}</table>`;
const server = createServer((request, response) => {
  response.setHeader('content-type', 'text/html').end(html(Number(request.url?.split('=')[1] ?? 0)));
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/login`;

const folder = mkdtempSync(join(tmpdir(), 'terx-bench-'));
const cache = new ReplayCache({ path: join(folder, 'cache.db') });
// A browser each. In a shared one, Chrome starts a spare renderer at each change of context, during the next timing.
const browsers = [await launchChromium(), await launchChromium(), await launchChromium()];
const playwright = await chromium.launch({
  executablePath: await ensureChromium(),
  args: ['--disable-gpu', '--disable-quic'],
});
const playwrightPage = await playwright.newPage({ viewport: { width: 1280, height: 800 } });
const pages = await Promise.all(browsers.map(async ({ browser }) => (await browser.createBrowserContext()).newPage()));
const [rawPage, terxPage, puppeteerPage] = pages as [Page, Page, Page];
const session = await rawPage.createCDPSession();
const evaluate = async (expression: string) =>
  (await session.send('Runtime.evaluate', { expression, returnByValue: true })).result.value;
const WELCOMED = `out.textContent === 'Welcome back'`;

async function signIn(actions: BrowserActions): Promise<void> {
  await actions.typeInto('textbox', 'Email', '{{email}}');
  await actions.typeInto('textbox', 'Password', '{{password}}');
  await actions.click('button', 'Sign in');
}

const terx = new TerxWorkflow({
  cache,
  page: terxPage,
  task: 'sign in',
  scopeId: 'bench',
  variables,
  precondition: { urlContains: '/login' },
  postcondition: { textContains: 'Welcome back' },
});

const drivers = [
  {
    name: 'Raw CDP, by id, no checks',
    page: rawPage,
    async run() {
      for (const [id, text] of Object.entries(variables)) {
        await evaluate(`${id}.focus()`);
        await session.send('Input.insertText', { text });
      }
      const { x, y } = await evaluate('go.getBoundingClientRect().toJSON()');
      for (const type of ['mousePressed', 'mouseReleased'] as const) {
        await session.send('Input.dispatchMouseEvent', { type, x: x + 5, y: y + 5, button: 'left', clickCount: 1 });
      }
      return evaluate(WELCOMED);
    },
  },
  { name: 'Terx, warm', page: terxPage, run: async () => (await terx.run(signIn)).report.status === 'hit' },
  {
    name: 'Puppeteer ARIA locators',
    page: puppeteerPage,
    async run() {
      const locate = (role: string, name: string) =>
        puppeteerPage.locator(`::-p-aria([name="${name}"][role="${role}"])`).setTimeout(0);
      await locate('textbox', 'Email').fill(variables.email);
      await locate('textbox', 'Password').fill(variables.password);
      await locate('button', 'Sign in').click();
      return puppeteerPage.evaluate(WELCOMED);
    },
  },
  {
    name: 'Playwright getByRole',
    page: playwrightPage,
    async run() {
      await playwrightPage.getByRole('textbox', { name: 'Email' }).fill(variables.email);
      await playwrightPage.getByRole('textbox', { name: 'Password' }).fill(variables.password);
      await playwrightPage.getByRole('button', { name: 'Sign in' }).click();
      return playwrightPage.evaluate(WELCOMED);
    },
  },
];

try {
  await terxPage.goto(url);
  await terx.run(signIn);
  for (const { rows, maxRounds, budgetMs } of PAGES) {
    const times = drivers.map((): number[] => []);
    const begun = performance.now();
    const fits = (done: number): boolean => done === 0 || ((performance.now() - begun) / done) * (done + 1) < budgetMs;
    let rounds = 0;
    for (; rounds < maxRounds && fits(rounds); rounds++) {
      for (const [index, { name, page, run }] of drivers.entries()) {
        await page.goto(`${url}?rows=${rows}`);
        await (page as typeof rawPage).evaluate(
          'new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))',
        );
        const started = performance.now();
        if (!(await run())) throw new Error(`${name} did not sign in.`);
        times[index]?.push(performance.now() - started);
        if (rows > 0) await page.goto(url);
      }
    }
    const medians = times.map((each) => each.sort((a, b) => a - b)[rounds >> 1] as number);
    console.log(`\n${rows || 'No'} rows, median of ${rounds}, load ${loadavg()[0]?.toFixed(1)}`);
    for (const [index, { name }] of drivers.entries()) {
      const ratio = (medians[1] as number) / (medians[index] as number);
      console.log(
        `${name.padEnd(28)}${medians[index]?.toFixed(1).padStart(9)} ms${index === 1 ? '' : `   Terx takes ${ratio.toFixed(2)} of it`}`,
      );
    }
  }
} finally {
  await Promise.all([...browsers.map(({ close }) => close()), playwright.close(), cache.close()]);
  server.close();
  rmSync(folder, { recursive: true });
}
