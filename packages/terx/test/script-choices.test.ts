import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { replayerOn, usePlaywright } from './support/libraries.js';
import { codes, SOON, useRig } from './support/rig.js';

const rig = useRig();
const playwright = usePlaywright();
const replayed = replayerOn(rig);
const puppeteer = () => rig.page as unknown as Page;

const table = (rows: string[]) =>
  `<table><thead><tr><th>Name<th>Status<th><tbody>${rows
    .map((row) => row.split(' '))
    .map(
      ([name, status = 'Unpaid']) =>
        `<tr><td>${name}<td>${status}<td><button onclick="done('${name}')">Remind</button>`,
    )
    .join('')}</table>`;

describe("a script that goes by the state of a variable's row", () => {
  const invoices = table(['Ann', 'Bob', 'Cem Disputed', 'Dee']);
  const rowOf = (name: string) => playwright.page.getByRole('row').filter({ hasText: name });
  const scripts: Record<string, [() => Page, (page: Page) => Promise<unknown>]> = {
    'in a filter': [
      () => playwright.page,
      () => rowOf('Bob').filter({ hasText: 'Unpaid' }).getByRole('button').click(),
    ],
    'in a wait': [
      () => playwright.page,
      async () => {
        await rowOf('Bob').getByText('Unpaid').waitFor();
        await rowOf('Bob').getByRole('button').click();
      },
    ],
    'among all its cells': [
      () => playwright.page,
      async () =>
        (await rowOf('Bob').locator('td').allTextContents())[1] === 'Unpaid' &&
        rowOf('Bob').getByRole('button').click(),
    ],
    'in a loop over locators': [
      () => playwright.page,
      async (page) => {
        for (const row of await page.locator('tbody tr').all()) {
          const cell = (index: number) => row.locator('td').nth(index).textContent();
          if ((await cell(0)) === 'Bob' && (await cell(1)) === 'Unpaid') return row.getByRole('button').click();
        }
      },
    ],
    'in a loop over handles': [
      puppeteer,
      async (page) => {
        for (const row of await page.$$('tbody tr')) {
          const name = await row.$eval('td', (cell) => cell.textContent);
          const status = await row.$eval('td + td', (cell) => cell.textContent);
          if (name === 'Bob' && status === 'Unpaid') return (await row.$('button'))?.click();
        }
      },
    ],
    'among all the rows': [
      puppeteer,
      async (page) => {
        const rows = await page.$$eval('tbody tr', (all) => all.map((each) => each.textContent ?? ''));
        await (await page.$$('tbody button'))[rows.findIndex((each) => each.startsWith('BobUnpaid'))]?.click();
      },
    ],
  };

  it.each(Object.keys(scripts))('%s replays for a row in that state, and for no other', async (name) => {
    const [page, script] = scripts[name];
    const options = { page: page(), variables: { name: 'Bob' } };
    const outcome = await replayed(page(), [invoices, invoices], () => script(page()), options, { name: 'Ann' });
    rig.site.serve(invoices);
    await page().goto(rig.site.url);
    const other = await rig.run(undefined, { ...options, ...SOON, capture: 'page', variables: { name: 'Cem' } });
    expect([outcome, other.report.status, rig.site.log]).toEqual([['hit', 'Ann'], 'refused', []]);
  });
});

describe("a script that goes by a mark of a variable's card", () => {
  const cards = ['Ann free', 'Bob free', 'Cem locked']
    .map((each) => each.split(' '))
    .map(
      ([name, state]) => `<div class="card ${state}" data-state="${state}"><h3>${name}</h3>
        <p>${state === 'free' ? 'Starter' : 'Enterprise'}</p><button onclick="done('${name}')">Close</button></div>`,
    )
    .join('');
  const card = (css = '') => playwright.page.locator(`.card${css}`, { hasText: 'Bob' });
  const scripts: Record<string, () => Promise<unknown>> = {
    'a class': () => card('.free').getByRole('button').click(),
    'a class that it lacks': () => card(':not(.locked)').getByRole('button').click(),
    'an attribute': () => card('[data-state="free"]').getByRole('button').click(),
    'a text that it lacks': () => card().filter({ hasNotText: 'Enterprise' }).getByRole('button').click(),
    'a read of the card itself': async () =>
      (await card().getAttribute('data-state')) === 'free' && card().getByRole('button').click(),
  };

  it.each(Object.keys(scripts))('such as %s replays for a like card, and for no other', async (name) => {
    const { page } = playwright;
    const outcome = await replayed(
      page,
      [cards, cards],
      scripts[name],
      { variables: { name: 'Bob' } },
      { name: 'Ann' },
    );
    const other = await rig.replay(cards, { ...SOON, capture: 'page', variables: { name: 'Cem' } });
    expect([outcome, codes(other), rig.site.log]).toEqual([['hit', 'Ann'], ['premise_changed'], []]);
  });
});

describe('a row that a script took by its place must still be there', () => {
  const STOPS = ['refused', 'premise_changed'];
  const before = table(['Ann', 'Bob']);

  it('at the end', async () => {
    const script = () => playwright.page.getByRole('button').last().click();
    expect(await replayed(playwright.page, [before, table(['Ann', 'Bob', 'Cem'])], script, SOON)).toEqual(STOPS);
  });

  it('as the first match', async () => {
    const script = () => rig.page.locator('tbody button').click();
    expect(await replayed(puppeteer(), [before, table(['Cem', 'Ann', 'Bob'])], script, SOON)).toEqual(STOPS);
  });

  it('in a list that it read whole', async () => {
    const { page } = playwright;
    const script = async () => {
      const states = await page.locator('td:nth-child(2)').allTextContents();
      await page.getByRole('button').nth(states.lastIndexOf('Unpaid')).click();
    };
    expect(await replayed(page, [before, table(['Ann', 'Bob', 'Cem'])], script, SOON)).toEqual(STOPS);
  });

  it('unless the selector names it too', async () => {
    const script = () => playwright.page.getByRole('row', { name: 'Ann' }).getByRole('button').first().click();
    expect(await replayed(playwright.page, [before, table(['Cem', 'Ann'])], script)).toEqual(['hit', 'Ann']);
  });
});

describe('an option that a script chose by its value', () => {
  const sizes = `<select id="size" aria-label="Size"><option value="1">2<option value="2">4<option value="8">8</select>
    <button onclick="done(size.value)">Save</button>`;
  const outcomeFrom = (size: string, options = {}) => {
    const script = () => rig.page.select('select', size).then(() => rig.page.click('button'));
    return replayed(puppeteer(), [sizes, sizes], script, { variables: { size }, ...options }, { size: '2' });
  };

  it('is not taken for another with that label', async () => {
    expect(await outcomeFrom('1')).toEqual(['hit', '2']);
  });

  it('stops where the recording does not show which of the two was meant', async () => {
    expect(await outcomeFrom('8', SOON)).toEqual(['refused', 'ambiguous_target']);
  });
});

describe('keys that went into an empty field', () => {
  const pages = ['', 'VIP'].map(
    (text) => `<input id="n" aria-label="Note" value="${text}"><button onclick="done(n.value)">Save</button>`,
  );
  const outcomeAfter = (count: number) => {
    const script = async () => {
      await rig.page.click('input', { count });
      await rig.page.keyboard.type('Soon');
      await rig.page.click('button');
    };
    return replayed(puppeteer(), pages, script, { variables: { note: 'Soon' } });
  };

  it('do not replace what it holds at replay', async () => {
    expect(await outcomeAfter(1)).toEqual(['failed', 'premise_changed']);
  });

  it('replace it if the script would have selected it', async () => {
    expect(await outcomeAfter(3)).toEqual(['hit', 'Soon']);
  });
});

it("does not fix a box's state that a script worked out from the one that it read", async () => {
  const { page } = playwright;
  const form = (state: string) =>
    `<input type="checkbox" id="c" aria-label="Copy" ${state}><button onclick="done(c.checked)">Save</button>`;
  const script = async () => {
    await page.setChecked('input', !(await page.isChecked('input')));
    await page.click('button');
  };
  expect(await replayed(page, [form(''), form('checked')], script, SOON)).toEqual(['refused', 'premise_changed']);
});

it('requires the absence of the button that a script would have preferred', async () => {
  const { page } = playwright;
  const buttons = (...names: string[]) =>
    names.map((name) => `<button onclick="done('${name}')">${name}</button>`).join('');
  const named = (name: string) => page.getByRole('button', { name });
  const script = () => named('Resume').or(named('Begin')).first().click();
  expect(await replayed(page, [buttons('Begin'), buttons('Resume', 'Begin')], script, SOON)).toEqual([
    'refused',
    'wait_timeout',
  ]);
});

it('requires the title that a script read', async () => {
  const { page } = playwright;
  const titled = (title: string) =>
    `<script>document.title = '${title}'</script><button onclick="done(1)">Save</button>`;
  const script = async () => (await page.title()) === 'App' && page.click('button');
  expect(await replayed(page, [titled('App'), titled('App, locked')], script, SOON)).toEqual([
    'refused',
    'premise_changed',
  ]);
});

it("stores no run that read a response's body before it acted", async () => {
  await rig.open(
    `<button id="a" onclick="fetch('/').then((r) => r.text())">Check</button><button id="b" onclick="done(1)">Issue</button>`,
  );
  const script = async () => {
    const [response] = await Promise.all([rig.page.waitForResponse(`${rig.site.url}/`), rig.page.click('#a')]);
    if (await response.text()) await rig.page.click('#b');
  };
  expect(codes(await rig.run(script, { capture: 'page' }))).toEqual(['unrecorded_read']);
});

it("stores no run that read the application's memory before it acted", async () => {
  await rig.open('<script>app = { credit: 50 }</script><button onclick="done(1)">Order</button>');
  const script = async () => (await rig.page.evaluate('app.credit')) && rig.page.click('button');
  expect(codes(await rig.run(script, { capture: 'page' }))).toEqual(['unrecorded_read']);
});

describe('the message of a stop', () => {
  const messageAfter = async (script: () => Promise<unknown>, rows: string[]) => {
    const headless = (each: string[]) => table(each).replace(/<thead>.*<tbody>/, '');
    await rig.record(headless(['Ann', 'Bob']), script, { capture: 'page', variables: { name: 'Ann' } });
    const { report } = await rig.replay(headless(rows), { ...SOON, capture: 'page', variables: { name: 'Cem' } });
    return report.reasons[0]?.message;
  };

  it('says how to teach the turning of pages', async () => {
    const script = () => rig.page.click('button');
    expect(await messageAfter(script, ['Ann', 'Bob'])).toContain('record with a row that is not on the first');
  });

  it("does not call a cell by its row's name", async () => {
    const script = () => rig.page.$eval('td + td', (cell) => cell.textContent).then(() => rig.page.click('button'));
    expect(await messageAfter(script, ['Cem Paid', 'Bob'])).toContain('The cell beside "{{name}}" holds "Paid"');
  });
});
