import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { outcomesOn, usePlaywright } from './support/libraries.js';
import { type Options, useRig } from './support/rig.js';

const rig = useRig();
const playwright = usePlaywright();
const outcomes = outcomesOn(rig);

const form = (controls: string, value = 'c.value') =>
  `<input id="n" aria-label="Note">${controls}<p><button id="save" onclick="done(${value})">Save</button></p>`;
const field = (attributes = '') => form(`<input id="c" aria-label="Due" ${attributes}>`);
const list = (labels: string[]) =>
  form(`<select id="c" aria-label="Slot"><option>-${labels.map((each) => `<option>${each}`).join('')}</select>`);
const drawn = (role: string) => (labels: string[]) =>
  form(
    `<div>${labels.map((each) => `<div class="slot" role="${role}" onclick="self.v = '${each}'">${each}</div>`).join('')}</div>`,
    'self.v',
  );

type Act = (page: Page) => Promise<unknown>;

/** The variable is also typed as it is, so that it counts as used. */
const outcomesOf = (pages: string[], act: Act, values = ['Soon', 'Later'], later?: Options) => {
  const { page } = playwright;
  const script = async () => {
    await page.fill('#n', values[0]);
    await act(page);
    await page.click('#save');
  };
  return outcomes(
    page,
    pages,
    script,
    values.map((note) => ({ note })),
    later,
  );
};

describe('a choice by place replays only while the same item is there', () => {
  const cases: Record<string, [(labels: string[]) => string, Act, string]> = {
    'an index': [list, (page) => page.selectOption('#c', { index: 1 }), 'Early'],
    'the End key': [list, (page) => page.press('#c', 'End'), 'Noon'],
    'the last tab': [drawn('tab'), (page) => page.getByRole('tab').last().click(), 'Noon'],
    'the first of several matches': [drawn('button'), (page) => page.click('.slot'), 'Early'],
  };

  it.each(Object.keys(cases))('%s', async (name) => {
    const [pageOf, act, chosen] = cases[name];
    const pages = [pageOf(['Early', 'Noon']), pageOf(['Dawn', 'Early', 'Noon', 'Late'])];
    expect(await outcomesOf(pages, act)).toEqual([
      ['hit', chosen],
      ['failed', 'premise_changed'],
    ]);
  });

  it('counting only the items that the selector takes', async () => {
    const rows = (...plans: string[]) =>
      form(
        `<table>${plans
          .map((each) => each.split(' '))
          .map(([name, plan]) => `<tr><td>${name}<td>${plan}<td><button onclick="self.v = '${name}'">Pick</button>`)
          .join('')}</table>`,
        'self.v',
      );
    const pages = [rows('Ann Basic', 'Bob Trial'), rows('Ann Trial', 'Bob Trial')];
    const act: Act = (page) => page.getByRole('row').filter({ hasText: 'Trial' }).first().getByRole('button').click();
    expect(await outcomesOf(pages, act)).toEqual([
      ['hit', 'Bob'],
      ['failed', 'premise_changed'],
    ]);
  });
});

it('chooses a constant option by its value if the script did', async () => {
  const quarters = (last: string, now: string) =>
    form(`<select id="c" aria-label="Period"><option value="last">${last}<option value="now">${now}</select>`);
  const pages = [quarters('Spring', 'Summer'), quarters('Summer', 'Autumn')];
  expect((await outcomesOf(pages, (page) => page.selectOption('#c', 'now'), undefined, {}))[1]).toEqual(['hit', 'now']);
});

describe('input whose result depends on what the control held stops when that differs', () => {
  const cases: Record<string, [string[], Act, string]> = {
    'an arrow in a number': [
      ['type="number" value="20"', 'type="number" value="70"'],
      (page) => page.press('#c', 'ArrowUp'),
      '21',
    ],
    'a character taken away': [['value="AB-1"', 'value="XY-7"'], (page) => page.press('#c', 'Delete'), 'B-1'],
  };

  it.each(Object.keys(cases))('%s', async (name) => {
    const [attributes, act, result] = cases[name];
    expect(await outcomesOf(attributes.map(field), act)).toEqual([
      ['hit', result],
      ['failed', 'premise_changed'],
    ]);
  });
});

it('empties a field that was empty already when the script did that', async () => {
  expect((await outcomesOf([field(), field('value="Old"')], (page) => page.fill('#c', ''), undefined, {}))[1]).toEqual([
    'hit',
    '',
  ]);
});

it('keeps a line break that was typed before added text', async () => {
  const act: Act = async (page) => {
    await page.press('#c', 'End');
    await page.keyboard.type('\nSoon');
  };
  expect(await outcomesOf([form('<textarea id="c" aria-label="Log">One</textarea>')], act)).toEqual([
    ['hit', 'One\nLater'],
  ]);
});

it('repeats a key by which the page moves its own slider', async () => {
  const slider = field('type="range" value="20" onkeydown="event.preventDefault(); valueAsNumber += 5"');
  expect(await outcomesOf([slider], (page) => page.press('#c', 'ArrowRight'))).toEqual([['hit', '25']]);
});

describe('a variable in another format', () => {
  it.each([
    ['3/5/2027', 'Pay by 03/05/2027.', '11/9/2028', 'Pay by 11/09/2028.'],
    ['2027-03-05', 'March 5, 2027', '2028-04-19', 'April 19, 2028'],
    ['12/25/2027', '2027-12-25', '4/9/2028', '2028-04-09'],
    ['1250.5', '1.250,50', '-2000000', '-2.000.000,00'],
  ])('is followed from %s to %s', async (value, typed, next, wanted) => {
    expect(await outcomesOf([field()], (page) => page.fill('#c', typed), [value, next])).toEqual([['hit', wanted]]);
  });

  it('is refused where it would have to be rounded', async () => {
    const outcome = await outcomesOf([field()], (page) => page.fill('#c', '80.00'), ['80', '7.125']);
    expect(outcome).toEqual([['refused', 'invalid_variable']]);
  });

  const PINNED = [['refused', 'not_recorded', 'variable_pinned']];

  it.each([
    ['2027-03-03', '3/3/2027'],
    ['14:30', '2:30 PM'],
    ['Oak Desk', 'oak-desk'],
    ['1041', 'INV001041'],
    ['$1,250.00', '1250'],
    ['19.987', '19.99'],
  ])('holds for the recorded value only, from %s to %s', async (value, typed) => {
    expect(await outcomesOf([field()], (page) => page.fill('#c', typed), [value, 'other'])).toEqual(PINNED);
  });

  it('holds for the recorded value only, where its day was clicked in a calendar', async () => {
    const act: Act = (page) => page.getByText('5').click();
    expect(await outcomesOf([drawn('button')(['5', '9'])], act, ['2027-03-05', '2027-03-09'])).toEqual(PINNED);
  });
});

it('holds a recording to a variable that was empty', async () => {
  const outcome = await outcomesOf([field()], async () => {}, ['', 'Gift']);
  expect(outcome).toEqual([['refused', 'not_recorded', 'variable_pinned']]);
});

it("replaces a field's text where Puppeteer's fill typed only what the old text lacked", async () => {
  const script = () =>
    rig.page
      .locator('#c')
      .fill('Standard')
      .then(() => rig.page.click('#save'));
  const pages = [field('value="Stan"'), field('value="Other"')];
  expect((await outcomes(rig.page as never, pages, script, [{}, {}], {}))[1]).toEqual(['hit', 'Standard']);
});

it("keeps the start of Puppeteer's fill where it typed only a variable", async () => {
  const script = () =>
    rig.page
      .locator('#c')
      .fill('Due: Soon')
      .then(() => rig.page.click('#save'));
  const pages = [field('value="Due: "'), field('value="Other"')];
  const [, outcome] = await outcomes(rig.page, pages, script, [{ note: 'Soon' }, { note: 'Later' }], {});
  expect(outcome).toEqual(['hit', 'Due: Later']);
});
