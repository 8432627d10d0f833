import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { replayerOn, usePlaywright } from './support/libraries.js';
import { codes, SOON, useRig } from './support/rig.js';

const rig = useRig();
const playwright = usePlaywright();

const replayed = replayerOn(rig);

const notes = (text: string, owed = '') =>
  `<p>Owed: <b id="owed">${owed}</b></p><textarea id="t" aria-label="Notes">${text}</textarea><button onclick="done(t.value)">Save</button>`;
const invoice = (status: string) =>
  `<h1>Invoice</h1><p>Status: <span class="status">${status}</span></p><button onclick="done('reminded')">Remind</button>`;

describe.each(['Playwright', 'Puppeteer'])('what a %s script read', (library) => {
  const page = () => (library === 'Playwright' ? playwright.page : (rig.page as unknown as Page));
  const contentOf = (selector: string): Promise<string> =>
    library === 'Playwright'
      ? page().locator(selector)[selector === '#t' ? 'inputValue' : 'innerText']()
      : page().$eval(selector, (each) => (each as HTMLInputElement).value ?? each.textContent);
  const write = async (text: string) => {
    await page().locator('#t').fill(text);
    await page().click('button');
  };

  it('is followed into the text that it is added to', async () => {
    const script = async () => write(`${await contentOf('#t')} Call back`);
    const outcome = await replayed(
      page(),
      [notes('Likes tea.'), notes('Moved.')],
      script,
      { variables: { line: 'Call back' } },
      { line: 'Paid' },
    );
    expect(outcome).toEqual(['hit', 'Moved. Paid']);
  });

  it('must be the same when the script changed it in a way that is not known', async () => {
    const script = async () => write((await contentOf('#t')).replace('tea', 'coffee'));
    const outcome = await replayed(page(), [notes('Likes tea.'), notes('No tea.')], script, {
      variables: { drink: 'coffee' },
      constants: true,
      ...SOON,
    });
    expect(outcome).toEqual(['refused', 'premise_changed']);
  });

  it('is followed into a letter', async () => {
    const script = async () => write(`Dear Ann, you owe ${await contentOf('#owed')}`);
    const options = { variables: { name: 'Ann' }, constants: ['Dear', 'you owe'] };
    expect(await replayed(page(), [notes('', '120.00'), notes('', '75.50')], script, options, { name: 'Bob' })).toEqual(
      ['hit', 'Dear Bob, you owe 75.50'],
    );
  });

  it.each<[string, () => Promise<unknown>]>([
    ['a selector', async () => (await contentOf('.status')) === 'Unpaid'],
    ['evaluated code', () => page().evaluate(() => document.querySelector('.status')?.textContent === 'Unpaid')],
  ])('by %s must be the same when it only decided whether to go on', async (_, isUnpaid) => {
    const script = async () => (await isUnpaid()) && page().click('button');
    expect(await replayed(page(), [invoice('Unpaid'), invoice('Paid')], script, SOON)).toEqual([
      'refused',
      'premise_changed',
    ]);
  });

  it('holds for a thing that was absent', async () => {
    const script = async () => (await page().$('.paid')) ?? page().click('button');
    expect(await replayed(page(), [invoice(''), invoice('<i class="paid">Settled</i>')], script)).toEqual([
      'refused',
      'premise_changed',
    ]);
  });

  it('is no premise when the script only waited for it, or read it at the end', async () => {
    const script = async () => {
      await page().waitForSelector('.status');
      await page().waitForFunction(() => document.querySelector('.status')?.textContent !== '');
      await page().click('button');
      await contentOf('.status');
    };
    expect(await replayed(page(), [invoice('Unpaid'), invoice('Overdue')], script)).toEqual(['hit', 'reminded']);
  });
});

it('adds typed keys to what the field holds at replay', async () => {
  const { page } = playwright;
  const script = async () => {
    await page.press('#t', 'End');
    await page.keyboard.type(' Call back');
    await page.click('button');
  };
  expect(
    await replayed(
      page,
      [notes('Likes tea.'), notes('Moved.')],
      script,
      { variables: { line: 'Call back' } },
      { line: 'Paid' },
    ),
  ).toEqual(['hit', 'Moved. Paid']);
});

it("types afresh what Terx's own action read", async () => {
  await rig.record(notes('', '120.00'), async (browser) => {
    await browser.typeInto('textbox', 'Notes', await browser.read('paragraph', '', 'owed'));
    await browser.click('button', 'Save');
  });
  await rig.expectHit(notes('', '75.50'), ['Owed: 75.50']);
});

it('names the control and the remedy when words that no variable explains keep a recording to its values', async () => {
  const { page } = playwright;
  const run = async (name: string) => {
    rig.site.serve(notes(''));
    await page.goto(rig.site.url);
    return rig.run(() => page.fill('#t', `Dear ${name}`).then(() => page.click('button')), {
      page,
      capture: 'page',
      variables: { name },
    });
  };
  await run('Ann');
  expect((await run('Bob')).report).toMatchObject({
    status: 'miss',
    reasons: [{ code: 'variable_pinned', message: expect.stringMatching(/"Notes".*"constants"/) }],
  });
});

it('stores no constant that goes into a password field', async () => {
  await rig.open('<input type="password" aria-label="Pin" oninput="done(1)">');
  const result = await rig.run((browser) => browser.typeInto('textbox', 'Pin', 'hunter2'), { constants: true });
  expect(codes(result)).toEqual(['unnamed_text']);
  expect(JSON.stringify(result) + rig.disk()).not.toContain('hunter2');
});

it('dismisses a confirm() that a cold run has no answer for, and names the option', async () => {
  await rig.open(`<button onclick="confirm('Erase all?') && done('erased')">Save</button>`);
  const { report } = await rig.run((browser) => browser.click('button', 'Save'));
  expect([report.reasons, rig.site.log]).toEqual([
    [{ code: 'unexpected_dialog', message: expect.stringContaining('dialog: "accept"') }],
    [],
  ]);
});

it('scrolls a box to its end when the recorded script did', async () => {
  const { page } = playwright;
  const terms = `<div id="x" style="height:100px;overflow:auto" onscroll="b.disabled = scrollTop + clientHeight < scrollHeight - 2"><p style="height:400px">Terms</p></div>
    <button id="b" disabled onclick="done('agreed')">Agree</button>`;
  const script = async () => {
    await page.locator('#x').evaluate((box) => {
      box.scrollTop = box.scrollHeight;
    });
    await page.click('#b');
  };
  expect(await replayed(page, [terms, terms], script)).toEqual(['hit', 'agreed']);
});

it("leaves the library's methods as they were", async () => {
  const { page } = playwright;
  const { inputValue } = page.locator('p');
  await replayed(page, [invoice(''), invoice('')], () => page.click('button'));
  expect(page.locator('p').inputValue).toBe(inputValue);
});

describe('an address that a script worked out before it used any variable', () => {
  const outcomeAt = async (path: string, constants?: string[]) => {
    const pages = { '/': ' ', [path]: notes('') };
    const options = (name: string) => ({ capture: 'page', variables: { name }, constants }) as const;
    const script = async () => {
      await rig.page.goto(rig.site.url + path);
      await rig.page.type('#t', 'Ann Lee');
      await rig.page.click('button');
    };
    await rig.record(pages, script, options('Ann Lee'));
    const result = await rig.replay(pages, { ...options('Bob Roy'), mode: 'replay' });
    return [...codes(result), ...rig.site.log];
  };

  it.each(['/people/1041', '/people/ann-lee'])('holds for the recorded values only: %s', async (path) => {
    expect(await outcomeAt(path)).toEqual(['not_recorded', 'variable_pinned']);
  });

  it('holds for any values if its id is a constant', async () => {
    expect(await outcomeAt('/forms/1041', ['1041'])).toEqual(['Bob Roy']);
  });
});

it('stores no run in which Playwright read the page past a bare CDP session', async () => {
  const { page } = playwright;
  const session = await page.context().newCDPSession(page);
  const reasonsAfter = async (read: () => Promise<unknown>) => {
    rig.site.serve(`${invoice('Unpaid')}<input type="checkbox" aria-label="Copy"><input id="n" aria-label="Note">`);
    await page.goto(rig.site.url);
    const script = async () => {
      await read();
      await page.check('[type=checkbox]');
      await page.fill('#n', 'Soon');
      await page.click('button');
    };
    return codes(await rig.run(script, { page: session, capture: 'page', mode: 'record', constants: true }));
  };
  const status = page.locator('.status');
  expect(await reasonsAfter(() => status.waitFor())).toEqual([]);
  for (const read of ['innerText', 'textContent', 'isVisible', 'isEnabled', 'count'] as const)
    expect([read, await reasonsAfter(() => status[read]())]).toEqual([read, ['unrecorded_read']]);
  await session.detach();
});

it("does not take a read of all the cells of a variable's row for the search for that row", async () => {
  const { page } = playwright;
  const buttons = ['Remind', 'Archive'].map((name) => `<button onclick="done('${name}')">${name}</button>`).join('');
  const table = `<table><tr><td>Ann</td><td>Paid</td><td>${buttons}</td></tr><tr><td>Bob</td><td>Overdue</td><td>${buttons}</td></tr></table>`;
  const script = async () => {
    const row = page.getByRole('row', { name: 'Ann' });
    const [, status] = await row.locator('td').allTextContents();
    await row.getByRole('button', { name: status === 'Overdue' ? 'Remind' : 'Archive' }).click();
  };
  const options = { variables: { name: 'Ann' }, ...SOON };
  const outcome = await replayed(page, [table, table], script, options, { name: 'Bob' });
  expect([outcome[0], rig.site.log]).toEqual(['refused', []]);
});
