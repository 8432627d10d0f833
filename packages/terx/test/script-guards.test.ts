import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { outcomesOn, usePlaywright } from './support/libraries.js';
import { codes, useRig } from './support/rig.js';

const rig = useRig();
const playwright = usePlaywright();
const outcomes = outcomesOn(rig);

declare const app: { state: string; mayRemind(): boolean };

const invoice = (state: string) => `<nav><a href="#">Paid</a></nav><input id="n" aria-label="Note">
  <p>State: <b id="s" class="${state}" data-state="${state}">${state}</b></p>
  <ul>${state === 'Paid' ? '<li>Fee' : '<li>Fee<li>Fine'}</ul><button id="e">Edit</button>
  <button id="go" onclick="done(n.value)">Remind</button>
  <script>app = { state: '${state}', mayRemind: () => true }; history.replaceState(0, '', '?state=${state}')</script>`;
const must = (answer: unknown) => expect(answer).toBeTruthy();

/** What `expect(locator)` of Playwright's test runner calls. */
const assert = (page: Page, selector: string, kind: string, options: object) =>
  (page.locator(selector) as unknown as { _expect(kind: string, options: object): Promise<unknown> })._expect(kind, {
    isNot: false,
    timeout: 30_000,
    ...options,
  });

const guarded = (page: Page, guard: (page: Page) => Promise<unknown>) => async () => {
  await page.locator('#n').fill('Soon');
  await guard(page);
  await page.click('#go');
};

describe('a replay goes on only where the script would have, after', () => {
  const guards: Record<string, (page: Page) => Promise<unknown>> = {
    'a function': (page) => page.waitForFunction(() => document.querySelector('#s')?.textContent?.trim() === 'Paid'),
    'a function of a variable': (page) =>
      page.waitForFunction(
        ({ note }) => {
          const fields = [...document.querySelectorAll('input')];
          if (app.state !== 'Paid') return false;
          return fields.some((each) => each.value === note);
        },
        { note: 'Soon' },
      ),
    'an expression': (page) => page.waitForFunction("document.querySelectorAll('li').length < 2"),
    'a function that ran out of time': (page) =>
      page.waitForFunction(() => app.state === 'Unpaid', null, { timeout: 50 }).catch(() => {}),
    'an address': (page) => page.waitForURL('**/*=Paid'),
    'an assertion of a whole text': (page) =>
      assert(page, '#s', 'to.have.text', { expectedText: [{ string: 'Paid' }] }),
    'an assertion against a pattern': (page) =>
      assert(page, '#s', 'to.have.text', { isNot: true, expectedText: [{ regexSource: '^Un', regexFlags: '' }] }),
    'a count of one': async (page) => must((await page.getByRole('listitem').count()) === 1),
  };

  it.each(Object.keys(guards))('%s', async (name) => {
    const { page } = playwright;
    expect(await outcomes(page, ['Paid', 'Unpaid'].map(invoice), guarded(page, guards[name]))).toEqual([
      ['hit', 'Later'],
      ['failed', 'wait_timeout'],
    ]);
  });

  it.each<[string, (page: Page) => Promise<unknown>, string]>([
    ['a look at whether a button is enabled', (page) => page.isEnabled('#e'), 'premise_changed'],
    ['a question of evaluated code', (page) => page.$eval('#e', (each) => each.matches(':enabled')), 'wait_timeout'],
  ])('%s', async (_, ask, code) => {
    const { page } = playwright;
    const pages = ['', 'disabled'].map((state) => invoice('Paid').replace('id="e"', `id="e" ${state}`));
    expect(await outcomes(page, pages, guarded(page, ask))).toEqual([
      ['hit', 'Later'],
      ['failed', code],
    ]);
  });

  it("Puppeteer's function, whose arguments follow its options", async () => {
    const script = guarded(rig.page as never, () =>
      rig.page.waitForFunction((id, state) => document.getElementById(id)?.dataset.state === state, {}, 's', 'Paid'),
    );
    expect(await outcomes(rig.page as never, ['Paid', 'Unpaid'].map(invoice), script)).toEqual([
      ['hit', 'Later'],
      ['failed', 'wait_timeout'],
    ]);
  });

  it('a text that must be the whole of its element', async () => {
    const { page } = playwright;
    const script = guarded(page, () => page.getByText('Active', { exact: true }).waitFor());
    expect(await outcomes(page, ['Active', 'Inactive'].map(invoice), script)).toEqual([
      ['hit', 'Later'],
      ['failed', 'wait_timeout'],
    ]);
  });
});

it('does not wait for what a function found only for a moment', async () => {
  const { page } = playwright;
  const script = guarded(page, async () => {
    await page.waitForFunction('self.busy');
    await page.waitForFunction('!self.busy');
  });
  // It stays busy until it has been asked by the script, and then by Terx.
  const busy = "<script>let asked = 0; Object.defineProperty(self, 'busy', { get: () => ++asked < 3 })</script>";
  expect((await outcomes(page, [invoice('Paid') + busy, invoice('Paid')], script, undefined, {}))[1]).toEqual([
    'hit',
    'Later',
  ]);
});

it("holds a replay to what a callback waited for between Terx's own actions", async () => {
  await rig.record(invoice('Paid'), async (browser) => {
    await rig.page.waitForFunction(() => app.state === 'Paid');
    await browser.click('button', 'Remind');
  });
  await rig.expectRefusal(invoice('Unpaid'), 'wait_timeout');
});

it('stores no run that waited for a function of the application', async () => {
  await rig.open(invoice('Paid'));
  const script = guarded(rig.page as never, (page) => page.waitForFunction(() => app.mayRemind()));
  expect(codes(await rig.run(script, { capture: 'page', variables: { note: 'Soon' } }))).toEqual(['unrecorded_read']);
});

it("calls none of a page's functions for a check that was written by hand", async () => {
  const options = { capture: 'page', variables: { note: 'Soon' } } as const;
  const page = `${invoice('Paid')}<script>app.includes = () => did('called')</script>`;
  const script = guarded(rig.page as never, (each) => each.waitForFunction("app.state.includes('Paid')"));
  await rig.record(page, script, options);
  const exported = JSON.parse(await rig.cache.export());
  const { holds } = exported.entries[0].steps[1].waits.find((each: { holds?: object }) => each.holds);
  holds.of[0] = holds.of[0].of[0];
  await rig.cache.import(JSON.stringify(exported));
  expect([codes(await rig.replay(page, { ...options, timeoutMs: 1000 })), rig.site.log]).toEqual([
    ['wait_timeout'],
    [],
  ]);
});
