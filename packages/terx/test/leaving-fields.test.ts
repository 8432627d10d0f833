import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { isFormatted, showsAll } from '../src/page/formatting.js';
import { type Cold, codes, useRig } from './support/rig.js';

const rig = useRig();

const form = (first = '', rest = '') =>
  `<form onsubmit="done(a.value); return false"><input id="a" aria-label="Amount" ${first}> ${rest} <button id="save">Save</button></form>`;
const city = (more = '') => `<input id="b" aria-label="City" ${more}>`;
const variables = { amount: '500', city: 'Rome' };

const typeThen =
  (...rest: Cold[]): Cold =>
  async (browser) => {
    await browser.typeInto('textbox', 'Amount', '{{amount}}');
    for (const step of rest) await step(browser);
  };
const save: Cold = (browser) => browser.click('button', 'Save');
const typeCity: Cold = (browser) => browser.typeInto('textbox', 'City', '{{city}}');

async function outcome(recorded: string, replayed: string, cold: Cold) {
  await rig.record(recorded, cold, { variables });
  const result = await rig.replay(replayed, { variables, timeoutMs: 300 });
  return [result.report.status, result.report.steps.length, ...codes(result), ...rig.site.log];
}

describe('a field that changes its value when it is left', () => {
  it.each<[string, Cold, number]>([
    ['the click', typeThen(save), 1],
    ['Enter', typeThen((browser) => browser.press('Enter')), 1],
    ['Tab', typeThen((browser) => browser.press('Tab'), save), 2],
    ['a checkbox', typeThen((browser) => browser.setChecked('checkbox', 'Gift', true), save), 1],
  ])('is not sent, when left by %s', async (_, cold, steps) => {
    const gift = '<input type="checkbox" aria-label="Gift">';
    const capped = form('onchange="value = Math.min(value, 99)"', gift);
    expect(await outcome(form('', gift), capped, cold)).toEqual(['failed', steps, 'value_mismatch']);
  });

  it.each([
    ['formats it', "value = '$' + value + '.00'", '$500.00'],
    ['makes a tag of it', "tags.append(value); value = ''", ''],
  ])('is sent if it only %s', async (_, change, sent) => {
    await rig.record(form(), typeThen(save), { variables });
    await rig.expectHit(`${form(`onchange="${change}"`)}<p id="tags"></p>`, [sent], { variables });
  });

  it.each([
    ['1234.5', '$1,234.50', true],
    ['1234,5', '1.234,50 €', true],
    ['1200', '1 200 kr.', true],
    ['7', '007', true],
    ['-7', '(7.00)', true],
    ['9', '09:00', true],
    ['5551234567', '1 555 123 4567', true],
    ['1', '10', false],
    ['0', '1', false],
    ['-7', '7', false],
    ['250.50', '100', false],
    ['1234', '12.34', false],
  ])('takes %s and %s for the same: %s', (given, now, same) => {
    expect(isFormatted(given, now)).toBe(same);
  });
});

describe('the read-back of typing', () => {
  it.each([
    ['12000', '12,000', true],
    ['ab-12', 'AB-12', true],
    ['4111111111111111', '4111 1111 1111 1111', true],
    ['555-0001', '(555) 0001', true],
    ['1234.5', '$1,234.50', true],
    ['12.50', '1,250', false],
    ['1.250', '1,250', false],
    ['1.250', '1.25 kg', true],
    ['1234', '12.34', false],
    ['7', '-7', false],
    ['-7', '7', false],
    ['007', '7', false],
    ['a@b.c', 'abc', false],
    ['Mary Jo', 'MaryJo', false],
    ['Ann', 'Anna', false],
  ])('takes %s as whole in %s: %s', (typed, shown, whole) => {
    expect(showsAll(typed, shown)).toBe(whole);
  });

  it('never passes a text that has lost a letter or a digit', () => {
    const property = fc.property(fc.stringMatching(/^[a-c1-9][a-c1-9 .-]{0,12}$/), fc.nat(), (typed, at) => {
      const index = at % typed.length;
      fc.pre(/\w/.test(typed[index]));
      expect(showsAll(typed, typed.slice(0, index) + typed.slice(index + 1))).toBe(false);
    });
    fc.assert(property, { seed: 15, numRuns: 2000 });
  });
});

describe('a field that changes the page when it is left', () => {
  it('does not get the click for another row', async () => {
    const row = (name: string) =>
      `<tr><td id="${name}">${name}<td><button onclick="done(${name}.textContent)">Remove</button>`;
    const page = (change = '') => `<input aria-label="Amount" onchange="${change}"><table>${row('Ann')}${row('Bob')}`;
    const remove: Cold = (browser) => browser.click('button', 'Remove', { within: 'Bob' });
    await rig.record(page(), typeThen(remove), { variables });
    await rig.expectHit(page("Ann.textContent = 'Bob'; Bob.textContent = 'Ann'"), ['Bob'], { variables });
  });

  it('has its redrawn button clicked, and its disabled one reported', async () => {
    const disabling = form('onchange="save.disabled = true"');
    expect(await outcome(form(), disabling, typeThen(save))).toEqual(['failed', 1, 'target_disabled']);
    await rig.expectHit(form('onchange="save.outerHTML += \'\'"'), ['500'], { variables });
  });

  it('gets no typing behind the overlay that it shows', async () => {
    const cover = '<div id="cover" hidden style="position:fixed;inset:0">Locked</div>';
    const locking = form('onchange="cover.hidden = false"', city('oninput="did(value)"')) + cover;
    expect(await outcome(form('', city()), locking, typeThen(typeCity, save))).toEqual(['failed', 1, 'target_covered']);
  });

  it('gets no typing into a frame that takes the focus', async () => {
    const frame = `<iframe id="chat" hidden srcdoc="<input oninput='top.did(value)'>"></iframe>`;
    const steal = `chat.hidden = false; chat.contentDocument.querySelector('input').focus()`;
    const page = form(
      `onchange="queueMicrotask(async () => { for (let n = 0; n < 50; n++) await n; ${steal} })"`,
      city(),
    );
    await rig.record(form('', city()), typeThen(typeCity, save), { variables });
    await rig.expectHit(page + frame, ['500'], { variables });
  });

  it('still lets a suggestion be taken on the press', async () => {
    const suggestion = `<a href="#" id="hint" onmousedown="a.value = '5000'; done('taken')">Five thousand</a>`;
    const page = form('onblur="hint.hidden = true"', suggestion);
    await rig.record(
      page,
      typeThen((browser) => browser.click('link', 'Five thousand')),
      { variables },
    );
    await rig.expectHit(page, ['taken'], { variables });
  });
});

it('does not send a form that was drawn anew without what was typed', async () => {
  const forgetful = form('', city(`oninput="a.outerHTML += ''"`));
  expect(await outcome(form('', city()), forgetful, typeThen(typeCity, save))).toEqual(['failed', 2, 'value_mismatch']);
});

it('does not send a form that cleared a box which needed no click', async () => {
  const page = (more = '') => form(more, '<input type="checkbox" id="gift" aria-label="Gift" checked>');
  const cold: Cold = async (browser) => {
    await browser.setChecked('checkbox', 'Gift', true);
    await typeThen(save)(browser);
  };
  expect(await outcome(page(), page('oninput="gift.checked = false"'), cold)).toEqual(['failed', 2, 'value_mismatch']);
});

it('leaves no guard up when it stops with the next field aimed at', async () => {
  const asking = form('onchange="confirm(\'Sure?\')"', city());
  expect(await outcome(form('', city()), asking, typeThen(typeCity, save))).toEqual(['failed', 1, 'unexpected_dialog']);
  await rig.page.type('#a', '1');
  expect(await rig.page.evaluate('a.value.length')).toBe(4);
});

it.each([
  ['raises a dialog', "confirm('That is a lot')", 'unexpected_dialog'],
  [
    'sends a request whose answer disables it',
    "fetch('/check?wait=200').then(() => save.disabled = true)",
    'target_disabled',
  ],
])("does not click a form's button once leaving the field %s", async (_, change, code) => {
  expect(await outcome(form(), form(`onchange="${change}"`), typeThen(save))).toEqual(['failed', 1, code]);
});
