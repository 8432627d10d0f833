import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page as PlaywrightPage } from 'playwright-core';
import type { Page } from 'puppeteer-core';
import { describe, expect, it } from 'vitest';
import { usePlaywright } from './support/libraries.js';
import { type Cold, codes, LAYOUTS, type Options, SOON, table, useRig } from './support/rig.js';
import type { Pages } from './support/site.js';

const rig = useRig();
const playwright = usePlaywright();
const SAVE = `<button id="save" onclick="done('save')">Save</button>`;

async function capture(pages: Pages, script: Cold, options: Options = {}) {
  const page = (options.page ?? rig.page) as Page;
  rig.site.serve(pages);
  await page.goto(rig.site.url);
  return rig.run(script, { capture: 'page', ...options });
}

async function record(pages: Pages, script: Cold, options: Options = {}) {
  const { report } = await capture(pages, script, options);
  expect(report).toMatchObject({ status: 'miss', recorded: true, reasons: [] });
  return report.steps.map(({ description }) => description);
}

const hit = (pages: Pages, log: string[], options: Options = {}) =>
  rig.expectHit(pages, log, { capture: 'page', ...options });

describe('ordinary scripts', () => {
  const form = (name = '', checked = '') => `
    <form onsubmit="localStorage.n = n.value; done([n.value, s.value, c.checked, d.value, t.value, e.innerText].join()); return false">
      <label>Name <input id="n" value="${name}"></label>
      <label>Size <select id="s"><option value="s">Small<option value="l">Large<option value="x">Huge</select></label>
      <label><input id="c" type="checkbox" ${checked}> Gift</label>
      <label>Due <input id="d" type="date"></label><label>Text <textarea id="t"></textarea></label>
      <div id="e" contenteditable aria-label="Notes">old</div><button>Go</button></form>`;
  const variables = { name: 'Ann', size: 'l', due: '2027-01-02', text: 'one\ntwo', note: 'fragile' };
  const scripts: Record<string, [() => Options, () => Promise<unknown>]> = {
    'Puppeteer methods': [
      () => ({}),
      async ({ page } = rig) => {
        await page.select('#s', 'l');
        await page.click('#c');
        await page.locator('#d').fill('2027-01-02');
        await page.type('#t', 'one\ntwo');
        await page.$eval('#e', (element) => element.getBoundingClientRect().top);
        await page.locator('#e').fill('fragile');
        await page.click('#n', { count: 3 });
        await page.keyboard.press('Backspace');
        await page.type('#n', 'Anx');
        await page.keyboard.press('Backspace');
        await page.keyboard.type('n');
        await page.keyboard.press('Enter');
        await page.waitForSelector('[role=status]');
      },
    ],
    'Puppeteer locators': [
      () => ({}),
      async ({ page } = rig) => {
        await page.locator('::-p-aria(Name)').fill('Ann');
        await page.locator('#s').fill('l');
        await page.locator('#c').click();
        await page.locator('#d').fill('2027-01-02');
        await page.locator('#t').fill('one\ntwo');
        await page.locator('#e').fill('fragile');
        await page.locator('::-p-text(Go)').click();
        await page.waitForFunction(() => document.querySelector('[role=status]')?.textContent === 'All done');
      },
    ],
    Playwright: [
      () => ({ page: playwright.page }),
      async ({ page } = playwright) => {
        await page.getByLabel('Size').selectOption('l');
        await page.check('#c');
        await page.fill('#d', '2027-01-02');
        await page.getByLabel('Text').pressSequentially('one\ntwo');
        await page.getByLabel('Notes').fill('fragile');
        await page.screenshot();
        await page.getByRole('textbox', { name: 'Name' }).fill('Ann');
        await page.evaluate(() => document.title);
        await page.press('#n', 'Enter');
        await page.waitForFunction(() => document.querySelector('[role=status]')?.textContent === 'All done');
        await page.getByRole('status').textContent();
      },
    ],
  };

  it.each(Object.keys(scripts))('captures every kind of field from %s', async (name) => {
    const [options, script] = scripts[name];
    await record(form('old'), () => script(), { variables, constants: ['Gift'], ...options() });
    const next = { name: 'Zoë', size: 'x', due: '2027-03-04', text: 'three', note: 'heavy' };
    await hit(form('other', 'checked'), ['Zoë,x,true,2027-03-04,three,heavy'], {
      variables: next,
      constants: ['Gift'],
    });
    expect(rig.disk()).not.toContain('fragile');
  });

  it.each(Object.keys(LAYOUTS))('turns a click by coordinates into the row of a variable: %s', async (layout) => {
    await record(
      LAYOUTS[layout](['Bob', 'Dana', 'Eve']),
      async () => {
        const session = await rig.page.createCDPSession();
        const expression = `JSON.stringify(document.querySelectorAll('button')[1].getBoundingClientRect())`;
        const { x, y } = JSON.parse((await session.send('Runtime.evaluate', { expression })).result.value);
        for (const type of ['mousePressed', 'mouseReleased'] as const)
          await session.send('Input.dispatchMouseEvent', { type, x: x + 5, y: y + 5, button: 'left', clickCount: 1 });
        await session.detach();
      },
      { variables: { member: 'Dana' } },
    );
    await hit(LAYOUTS[layout](['Anna', 'Dana', 'Ann']), ['remove Ann'], { variables: { member: 'Ann' } });
  });

  it('follows navigations: its own are steps, those of the page are not', async () => {
    const pages = {
      '/': '<p>Home',
      '/find': `<p id="q"></p><a href="/next?wait=200" onclick="did(location.search)">Next</a>`,
      '/next': `<form method="post" action="/end"><button>Next</button></form>`,
      '/end': '<p>All done',
    };
    const steps = await record(
      pages,
      async () => {
        await rig.page.goto(`${rig.site.url}/find?q=a%26b+c&page=7`);
        await Promise.all([rig.page.waitForNavigation(), rig.page.click('a')]);
        await Promise.all([rig.page.waitForNavigation(), rig.page.click('button')]);
      },
      { variables: { q: 'a&b c', page: 7 } },
    );
    expect(steps).toEqual([
      `navigate to ${rig.site.url}/find?q={{q}}&page={{page}}`,
      'click link "Next"',
      'click button "Next"',
    ]);
    await hit(pages, ['?q=x%2Fy&page=8', 'POST /end'], { variables: { q: 'x/y', page: 8 } });
  });

  it('sees into shadow roots and frames', async () => {
    const frame = (name: string) => `<input aria-label="${name}" oninput="did('${name} ' + value)">`;
    const pages = {
      '/': `<x-open></x-open><x-closed style="display:inline-block"></x-closed>
        <iframe title="Near" src="/near"></iframe><iframe title="Far" src="${rig.site.other}/far"></iframe>
        <script>$('x-open').attachShadow({ mode: 'open' }).innerHTML = '<select aria-label="S" onchange="did(value)"><option>one<option>two<option>three</select>';
        $('x-closed').attachShadow({ mode: 'closed' }).innerHTML = '<button onclick="done(1)">Save</button>'</script>`,
      '/near': frame('near'),
      '/far': frame('far'),
    };
    const { page } = playwright;
    const script = async () => {
      await page.selectOption('select', 'two');
      await page.frameLocator('[title=Near]').locator('input').fill('aaa');
      await page.frameLocator('[title=Far]').locator('input').fill('bbb');
      await page.click('x-closed');
    };
    await record(pages, script, { page, variables: { a: 'aaa', b: 'bbb', s: 'two' } });
    await hit(pages, ['three', 'near x', 'far y', '1'], { variables: { a: 'x', b: 'y', s: 'three' } });
  });

  it('follows a link into a new tab', async () => {
    const pages = { '/': '<a href="/tab" target="_blank">Open</a>', '/tab': SAVE };
    const { page } = playwright;
    await record(
      pages,
      async (browser) => {
        const [tab] = await Promise.all([page.waitForEvent('popup'), page.click('a')]);
        // Input that comes before Terx has reached the tab is noticed, and keeps the run from being stored.
        await browser.waitFor({ textContains: 'Save' });
        await tab.click('#save');
      },
      { page },
    );
    await hit(pages, ['save']);
    await rig.page.bringToFront();
    await page.context().pages()[1].close();
  });

  it("keeps the answer that the script's own handler gave to a dialog", async () => {
    const page = (name: string) =>
      `<ul><li>${name} <button onclick="confirm('Remove ${name}?') && done('${name}')">Remove</button></ul>`;
    const script = async () => {
      rig.page.once('dialog', (dialog) => dialog.accept());
      await rig.page.click('button');
    };
    await record(page('Dana'), script, { variables: { member: 'Dana' } });
    await hit(page('Ann'), ['Ann'], { variables: { member: 'Ann' } });
  });

  it('does not accept a dialog that Playwright would dismiss', async () => {
    const { page } = playwright;
    await record(`<button onclick="done(confirm('Sure?'))">Go</button>`, () => page.click('button'), { page });
    expect(rig.site.log).toEqual(['false']);
  });

  it.each<[string, string, boolean, (page: Page & PlaywrightPage, file: string) => Promise<unknown>]>([
    ['uploadFile', 'input', false, async (page, file) => (await (page as Page).$('input'))?.uploadFile(file)],
    ['setInputFiles', 'input', true, (page, file) => page.setInputFiles('input', file)],
    [
      'a chooser',
      'button',
      true,
      async (page: PlaywrightPage, file) =>
        (await Promise.all([page.waitForEvent('filechooser'), page.click('button')]))[0].setFiles(file),
    ],
  ])('captures an upload by %s', async (_, kind, byPlaywright, upload) => {
    const html =
      kind === 'input'
        ? '<label>Photo <input type="file" onchange="done(files[0].name)"></label>'
        : `<button onclick="i = document.createElement('input'); i.type = 'file'; i.onchange = () => done(i.files[0].name); i.click()">Photo</button>`;
    const [first, second] = ['first.txt', 'second.txt'].map((name) => join(rig.folder, name));
    for (const file of [first, second]) writeFileSync(file, 'x');
    const page = (byPlaywright ? playwright.page : rig.page) as Page & PlaywrightPage;
    await record(html, () => upload(page, first), { page, variables: { file: first } });
    await hit(html, ['second.txt'], { variables: { file: second } });
  });

  it('captures a hover that opens a menu, a styled checkbox, a mask and a clickable item', async () => {
    const page = `<style>li ul { display: none; position: absolute } li:hover ul { display: block }</style>
      <label><input type="checkbox" hidden onchange="did(checked)"><span>Accept</span></label>
      <input id="m" aria-label="Phone" oninput="value = value.replace(/\\D/g, '').replace(/^(\\d{3})(\\d+)$/, '($1) $2')">
      <ul><li><span id="more">More</span><ul><li id="item" onclick="done(m.value)">Archive</ul></ul>`;
    const script = async () => {
      await rig.page.click('label span');
      await rig.page.type('#m', '5550001');
      await rig.page.hover('#more');
      await rig.page.click('#item');
    };
    await record(page, script, { variables: { phone: 5550001 }, constants: ['Accept'] });
    await hit(page, ['true', '(555) 0002'], { variables: { phone: 5550002 }, constants: ['Accept'] });
  });

  it("takes the page's own scripted answers for no steps, and lets the callback read", async () => {
    const page = `<input id="zip" aria-label="Zip" oninput="setTimeout(() => { city.value = value < 5 ? 'Low' : 'High'; city.dispatchEvent(new Event('change', { bubbles: true })); save.click() })">
      <select id="city" aria-label="City"><option><option>Low<option>High</select><button id="save" onclick="sessionStorage.x = zip.value; done(city.value)">Save</button>`;
    const options = { capture: 'page', variables: { zip: 1 } } as const;
    await rig.record(
      page,
      async (browser) => {
        await rig.page.type('#zip', '1');
        while (!(await rig.page.evaluate(() => document.querySelector('[role=status]') !== null)));
        await browser.read('combobox', 'City', 'city');
      },
      options,
    );
    expect((await hit(page, ['High'], { variables: { zip: 9 } })).outputs).toEqual({ city: 'High' });
  });
});

describe('runs that are not stored', () => {
  const page = `<form id="f" action="/end" method="post"><input id="n" aria-label="Name" value="Mr "></form><input id="p" type="password" aria-label="Pin">${SAVE}<canvas></canvas>
    <script>const app = { sort() { localStorage.setItem('k', Math.random()) } }</script>`;
  const scripts = [
    `n.value = 'injected'`,
    `n.value = 'x'; n.dispatchEvent(new Event('input', { bubbles: true }))`,
    `localStorage.setItem('k', 'v')`,
    `app.sort()`,
    `document.cookie = 'a=b'`,
    `document.querySelector('canvas').remove()`,
    `save.click()`,
    `fetch('/x', { method: 'POST' }).then(() => 1)`,
  ];

  it.each(
    scripts.flatMap((code) => [
      ['Puppeteer', code],
      ['Playwright', code],
    ]),
  )('%s evaluates %s', async (library, code) => {
    const driver = (library === 'Puppeteer' ? rig.page : playwright.page) as Page;
    const result = await capture({ '/': page }, () => driver.evaluate(code).then(() => driver.click('#save')), {
      page: driver,
    });
    expect(result.report).toMatchObject({ status: 'miss', recorded: false });
    expect(codes(result)).toContain('unrecorded_script');
  });

  it.each<[string, string, () => Promise<unknown>]>([
    [
      'a form submitted by script',
      'unrecorded_script',
      () => Promise.all([rig.page.waitForNavigation(), rig.page.evaluate('f.submit()')]),
    ],
    [
      'a field set through a handle',
      'unrecorded_script',
      async () =>
        (await rig.page.$('input'))?.evaluate((field) => {
          field.value = 'x';
        }),
    ],
    [
      'a field set by $eval',
      'unrecorded_script',
      () =>
        rig.page.$eval('input', (field) => {
          field.value = 'x';
        }),
    ],
    ['a click by $$eval', 'unrecorded_script', () => rig.page.$$eval('canvas', ([canvas]) => canvas.click())],
    ['text typed into no field', 'unnamed_text', () => rig.page.keyboard.type('hunter2')],
    ['text that is no variable', 'unnamed_text', () => rig.page.locator('#n').fill('hunter2-secret')],
    ['a password with a variable in it', 'unnamed_text', () => rig.page.type('#p', 'Dana-hunter2')],
    ['a password in a URL', 'unrecorded_navigation', () => rig.page.goto(rig.site.url.replace('//', '//me:hunter2@'))],
    ['a read of the whole page', 'unrecorded_read', () => rig.page.content()],
    ['a click on a canvas', 'unrecorded_input', () => rig.page.click('canvas')],
    ['a right click', 'unrecorded_input', () => rig.page.click('#save', { button: 'right' })],
    ['two variables of one value', 'ambiguous_variable', () => rig.page.locator('#n').fill('same')],
  ])('%s', async (_, code, script) => {
    const variables = { name: 'Dana', from: 'same', to: 'same' };
    const result = await capture({ '/': page, '/end': SAVE }, () => script().then(() => rig.page.click('#save')), {
      variables,
    });
    expect(result.report).toMatchObject({ status: 'miss', recorded: false, reasons: [{ code }] });
    expect(JSON.stringify(result) + rig.disk()).not.toContain('hunter2');
  });

  it('one of two elements that nothing tells apart', async () => {
    const twin = `<button onclick="done(1)">Go</button>`;
    expect(codes(await capture(twin + twin, () => rig.page.click('button')))).toEqual(['ambiguous_target']);
  });

  it('a postcondition that held before the first action', async () => {
    expect(codes(await capture(`All done ${SAVE}`, () => rig.page.click('#save')))).toEqual([
      'postcondition_already_met',
    ]);
  });
});

describe('scripts that read', () => {
  const busy = `<input aria-label="Name">${SAVE}<p id="clock"></p><script>setInterval(() => { clock.textContent = localStorage.now = Date.now() }, 5)</script>`;

  it.each(['Puppeteer', 'Playwright'])(
    'are no steps, and are not blamed for a page that keeps changing: %s',
    async (library) => {
      const page = (library === 'Puppeteer' ? rig.page : playwright.page) as Page;
      const script = async () => {
        await page.waitForSelector('#save');
        await page.$$eval('button', (all) => all.map((each) => each.textContent?.trim()).filter((text) => text !== ''));
        await page.evaluate(async () => {
          const topOf = (selector: string) => document.querySelector(selector)?.getBoundingClientRect().top;
          await new Promise((resolve) => setTimeout(resolve, 20));
          return [topOf('p'), window.localStorage.getItem('now')];
        });
        await page.waitForFunction(() => document.title === 'App');
        await page.locator('input').fill('Dana');

        await page.locator('#save').click();
      };
      expect(await record(busy, script, { page, variables: { name: 'Dana' } })).toHaveLength(2);
    },
  );
});

it('works on the very CDP session that drives the page', async () => {
  const session = await rig.page.createCDPSession();
  await session.send('Runtime.enable');
  const editor = `<div id="e" contenteditable aria-label="Note" onbeforeinput="textContent = event.data; return false"></div><input id="n" aria-label="Name">
    <button onclick="done(e.textContent)" style="position:fixed;top:100px;left:0">Save</button>`;
  const drive = (expression: string) => async () => {
    await session.send('Runtime.evaluate', { expression });
    await session.send('Input.insertText', { text: 'first' });
    await rig.page.mouse.click(10, 110);
  };
  const options = { page: session, capture: 'page', variables: { note: 'first' } } as const;
  await rig.open(editor);
  const { report } = await rig.run(drive('n.value = 1; e.focus()'), options);
  expect(report.reasons).toEqual([{ code: 'unrecorded_script', message: expect.stringContaining('set a field') }]);
  await rig.record(editor, drive('e.focus()'), options);
  await hit(editor, ['second'], { page: session, variables: { note: 'second' } });
  await session.detach();
});

describe('guards', () => {
  it('does not replay for another value of a variable that chose the row unseen', async () => {
    const page = table(['Ann', 'Bob']);
    await record(page, () => rig.page.click('tr:nth-child(2) button'), { variables: { position: 'first' } });
    await hit(table(['Ann', 'Cem']), ['remove Ann'], { variables: { position: 'first' } });
    await rig.expectRefusal(table(['Bob', 'Ann']), 'premise_changed', { variables: { position: 'first' } });
    await rig.expectRefusal(table(['Bob']), 'target_not_found', { variables: { position: 'first' } });
    const second = await capture(page, () => rig.page.click('tr:nth-child(3) button'), {
      variables: { position: 'second' },
    });
    expect([second.report.status, codes(second), rig.site.log]).toEqual(['miss', ['variable_pinned'], ['remove Bob']]);
  });

  const rows = ['Dana', 'Ann'].map((name, n) => `<li id="r${n}70">${name} <button onclick="done(1)">Pick</button>`);
  it.each<[string, string, string, () => Promise<unknown>]>([
    ["is in the row's id", 'Ticket', '170', () => rig.page.click('#r170 button')],
    ['was searched for', 'Search', 'smith', () => rig.page.click('li button')],
    [
      'is an option in another case',
      'Note',
      'large',
      () => rig.page.select('select', 'l').then(() => rig.page.click('#save')),
    ],
  ])('does not replay for another value of a typed variable that %s', async (_, label, value, choose) => {
    const page = `<input aria-label="${label}"><ul>${rows.join('')}</ul>
      <select aria-label="Size"><option>Small<option value="l">Large</select>${SAVE}`;
    await record(page, () => rig.page.type('input', value).then(choose), { variables: { value } });
    await rig.open(page);
    const result = await rig.run(undefined, { capture: 'page', variables: { value: '070' } });
    expect([codes(result), rig.site.log]).toEqual([expect.arrayContaining(['variable_pinned']), []]);
  });

  it('replays for another value of a variable that was only typed beside a fixed row', async () => {
    const page = `<input aria-label="Note" onchange="did(value)"><ul>${rows.join('')}</ul>`;
    await record(page, () => rig.page.type('input', '17').then(() => rig.page.click('#r170 button')), {
      variables: { note: '17' },
    });
    await hit(page, ['late', '1'], { variables: { note: 'late' } });
  });

  it("does not take another record's page for the one that was captured", async () => {
    const profile = (name: string) => `<h1>${name}</h1><button onclick="done('${name}')">Delete</button>`;
    await record(profile('Dana'), () => rig.page.click('button'), { variables: { member: 'Dana' } });
    await hit(profile('Ann'), ['Ann'], { variables: { member: 'Ann' } });
    await rig.expectRefusal(profile('Bob'), 'target_not_found', { variables: { member: 'Ann' } });
  });

  it('lists the steps of a run that fails, and leaves nothing in the page', async () => {
    await rig.open('<button>Save</button>');
    const before = await rig.page.evaluate('Object.getOwnPropertyNames(window).join() + document.body.outerHTML');
    const { report } = await rig.run(() => rig.page.mouse.click(15, 15), { capture: 'page', ...SOON });
    expect(report).toMatchObject({ status: 'failed', steps: [{ description: 'click button "Save"' }] });
    expect(await rig.page.evaluate('Object.getOwnPropertyNames(window).join() + document.body.outerHTML')).toBe(before);
  });
});
