import { describe, expect, it } from 'vitest';
import { type Cold, codes, type Options, SOON, useRig } from './support/rig.js';

const rig = useRig();
const button = (name: string, what: string) => `<button onclick="done('${what}')">${name}</button>`;
const outcome = async (...given: Parameters<typeof rig.replay>) => [codes(await rig.replay(...given)), rig.site.log];

describe('a page reached during the run', () => {
  const via = (path: string, what: string, start = '') => ({
    '/': `${start}<a href="/go">Open</a>`,
    '/go': rig.site.url + path,
    [path]: button('Continue', what),
  });
  const follow: Cold = async (browser) => {
    await browser.click('link', 'Open');
    await browser.click('button', 'Continue');
  };

  it('must be the recorded one, but for identifiers', async () => {
    await rig.record(via('/orders/17/confirm', 'order 17'), follow);
    await rig.expectHit(via('/orders/18/confirm/', 'order 18'), ['order 18']);
    expect(await outcome(via('/orders/18/cancel', 'wrong'), SOON)).toEqual([['route_mismatch'], []]);
    expect(await outcome(via('/terms', 'wrong'), SOON)).toEqual([['route_mismatch'], []]);
  });

  it('may have a name that follows from what was typed, which is not stored', async () => {
    const field = '<input aria-label="Title">';
    const cold: Cold = async (browser) => {
      await browser.typeInto('textbox', 'Title', '{{title}}');
      await follow(browser);
    };
    await rig.record(via('/blog/quiet-plans', 'first', field), cold, { variables: { title: 'Quiet plans!' } });
    const variables = { title: 'Other news' };
    await rig.expectHit(via('/blog/other-news', 'second', field), ['second'], { variables });
    expect(await outcome(via('/admin/reset', 'wrong', field), { ...SOON, variables })).toEqual([
      ['route_mismatch'],
      [],
    ]);
    expect(rig.disk()).not.toContain('quiet');
  });
});

describe("a record's own page", () => {
  const remove: Cold = (browser) => browser.click('button', 'Delete');

  it.each([
    (name: string) => `<h1>${name}</h1><p>Joined in May</p>${button('Delete', name)}`,
    (name: string) => `<header><h1>CRM</h1></header><main><h2>Edit ${name}</h2>${button('Delete', name)}</main>`,
    (name: string) => `<div>${button('Delete', name)}</div><main><h1>${name}</h1></main>`,
  ])('is told by its heading (%#)', async (page) => {
    await rig.record(page('Ann'), remove);
    await rig.expectHit(`<aside><h2>News</h2></aside>${page('Ann')}`, ['Ann']);
    await rig.expectRefusal(page('Bob'), 'target_not_found');

    await rig.record(page('Bob'), remove, { task: 'by name', variables: { who: 'Bob' } });
    const options = { task: 'by name', variables: { who: 'Ann' } };
    await rig.expectHit(page('Ann'), ['Ann'], options);
    await rig.expectRefusal(page('Ann Lee'), 'target_not_found', options);
  });

  it('may be any that the route pattern or a variable leads to', async () => {
    const person = (name: string) => `<h1>${name}</h1>${button('Delete', name)}`;
    const list = '<a href="/people/alee">1001</a> <a href="/people/bstone">1002</a>';
    const pages = { '/': list, '/people/alee': person('Ann'), '/people/bstone': person('Bob') };
    const cold: Cold = async (browser) => {
      await browser.click('link', '{{id}}');
      await remove(browser);
    };
    await rig.record(pages, cold, { variables: { id: 1001 } });
    await rig.expectHit(pages, ['Bob'], { variables: { id: 1002 } });
    for (const [path, status] of Object.entries({ alee: 'miss', bstone: 'hit' })) {
      await rig.open(pages, `/people/${path}`);
      expect((await rig.run(remove, { routePattern: '/people/:name' })).report.status).toBe(status);
    }
  });

  it('is not held to a heading that an earlier search left, nor a harmless step to a plain one', async () => {
    const page = (title: string) =>
      `<h1>${title}</h1><button>Clear</button><input aria-label="Name"><button onclick="done($('input').value)">Find</button>`;
    const cold: Cold = async (browser) => {
      await browser.click('button', 'Clear');
      await browser.typeInto('textbox', 'Name', '{{who}}');
      await browser.click('button', 'Find');
    };
    await rig.record(page('Results for Ann'), cold, { variables: { who: 'Ann' } });
    await rig.expectHit(page('People'), ['Bob'], { variables: { who: 'Bob' } });
  });
});

it.each<[string, (name: string) => string]>([
  ['bare text', (name) => `<main><h1>Team</h1><p>${name}</p>${button('Delete', name)}</main>`],
  ['the table row above', (name) => `<table><tr><td>${name}<td>Editor<tr><td>${button('Delete', name)}</table>`],
  ['a picture', (name) => `<ul><li><img alt="${name}" src="data:,"> ${button('Delete', name)}</ul>`],
  ['a summary', (name) => `<details open><summary>${name}</summary>${button('Delete', name)}</details>`],
  ['a small number', (name) => `<table><tr><td>Order<td>${name.length}<td>${button('Delete', name)}</table>`],
  ['a date', (name) => `<table><tr><td>2026-01-0${name.length}<td>Nightly<td>${button('Delete', name)}</table>`],
])('tells apart records that only %s names', async (_, page) => {
  await rig.record(page('Ann'), (browser) => browser.click('button', 'Delete'));
  await rig.expectHit(`<div>New this week</div>${page('Ann')}`, ['Ann']);
  await rig.expectRefusal(page('Robert'), 'target_not_found');
});

it('does not take the plain half of a name for the name', async () => {
  const page = (name: string) => `<table><tr><td>${name}<td>${button('Delete', 'row')}</table>`;
  const variables = { who: 'Ann' };
  await rig.record(
    page('Ann <small>admin</small>'),
    (browser) => browser.click('button', 'Delete', { within: '{{who}}' }),
    { variables },
  );
  await rig.expectRefusal(page('Ann <b>Lee</b>'), 'target_not_found', { variables });
});

describe.each<[string, string, (name: string, other: string) => string]>([
  ['cards', 'div', (name, other) => `<div class="card"><h3>${name}</h3><p>Manager: <a href="#">${other}</a></p>`],
  ['a list', 'ul', (name, other) => `<li>${name} <small>invited by <b>${other}</b></small>`],
  ['a table with no headings', 'table', (name, other) => `<tr><td>${name}<td>${other}<td>`],
])('a record that mentions the name, in %s', (_, tag, row) => {
  const page = (...rows: [string, string][]) =>
    `<${tag}>${rows.map(([name, other]) => row(name, other) + button('Delete', name) + (tag === 'div' ? '</div>' : '')).join('')}</${tag}>`;

  it.each<[string, Cold, Options]>([
    ['within', (browser) => browser.click('button', 'Delete', { within: '{{who}}' }), {}],
    ['a capture', () => rig.page.click('button'), { capture: 'page' }],
  ])('is not the record of that name: %s', async (_, cold, options) => {
    await rig.record(page(['Cyril', 'Zed'], ['Bob', 'Zed']), cold, { ...options, variables: { who: 'Cyril' } });
    const forAnn = { ...options, variables: { who: 'Ann' } };
    await rig.expectRefusal(page(['Cyril', 'Zed'], ['Bob', 'Ann']), 'target_not_found', forAnn);
    await rig.expectHit(page(['Bob', 'Ann'], ['Ann', 'Zed']), ['Ann'], forAnn);
  });
});

it('takes an option from the list that it opened, not from one that was there', async () => {
  const list = (name: string, more: string) =>
    `<ul role="listbox" ${more}><li role="option" onclick="done('${name}')">Large</ul>`;
  const page = `<b role="combobox" aria-label="Size" onclick="setTimeout(() => sizes.hidden = false, 50)">Choose</b>${list('size', 'id="sizes" hidden')}`;
  await rig.record(page, (browser) => browser.select('combobox', 'Size', 'Large'));
  await rig.expectHit(page + list('font', 'aria-label="Font"'), ['size']);
});

it('takes no badge or icon before a name for the name', async () => {
  const page = (ornaments: string) => `<ul><li>${ornaments}<span>Ann</span>${button('Delete', 'Ann')}</ul>`;
  await rig.record(page(''), (browser) => browser.click('button', 'Delete', { within: 'Ann' }));
  await rig.expectHit(page('<span aria-hidden="true">person</span><span class="badge">Owner</span>'), ['Ann']);
});

it('selects in an open list that takes several, without undoing an option that is chosen', async () => {
  const page = (chosen: boolean) => `<div role="listbox" aria-label="Size" aria-multiselectable="true">
    <div id="large" role="option" aria-selected="${chosen}" onclick="ariaSelected = ariaSelected !== 'true'">Large</div>
    <div role="option" aria-selected="false">Small</div></div><button onclick="done(large.ariaSelected)">Send</button>`;
  await rig.record(page(false), async (browser) => {
    await browser.select('listbox', 'Size', 'Large');
    await browser.click('button', 'Send');
  });
  await rig.expectHit(page(false), ['true']);
  await rig.expectHit(page(true), ['true']);
});

it('clears a box that is half checked', async () => {
  const page = (script: string) =>
    `<input type="checkbox" id="box" aria-label="All"><script>${script}</script><button onclick="done([box.checked, box.indeterminate])">Send</button>`;
  await rig.record(page('box.checked = true'), async (browser) => {
    await browser.setChecked('checkbox', 'All', false);
    await browser.click('button', 'Send');
  });
  await rig.expectHit(page('box.indeterminate = true'), ['false,false']);
});

it("takes neither folded text for success, nor a component's disabled button for a live one", async () => {
  const save = button('Save', 'save');
  const folded = (text: string) => `<div style="max-height:0;overflow:hidden"><p id="note">${text}</p></div>`;
  await rig.record(save, (browser) => browser.click('button', 'Save'));
  await rig.expectHit(folded('All done') + save, ['save']);
  const idle = `${folded('')}<button onclick="note.append('All done')">Save</button>`;
  expect(await outcome(idle, SOON)).toEqual([['postcondition_failed'], []]);
  await rig.expectRefusal('<x-button role="button" disabled>Save</x-button>', 'target_disabled');
});

describe('a form', () => {
  const form = (more = '') => `<form onsubmit="done(n.value); return false">
    <input id="n" aria-label="Name"><select id="s" aria-label="Size"><option>S<option>L</select>
    <input id="c" type="checkbox" aria-label="Gift">${more}<button id="b">Save</button></form>`;
  const options = { variables: { name: 'Bob' } };
  const type: Cold = (browser) => browser.typeInto('textbox', 'Name', '{{name}}');
  const thenSave =
    (first: Cold): Cold =>
    async (browser) => {
      await first(browser);
      await browser.click('button', 'Save');
    };
  const late = (change: string) =>
    `<script>oninput = () => { b.disabled = true; setTimeout(() => { ${change}; b.disabled = false }, 200) }</script>`;

  it.each<[string, Cold]>([
    ["n.value = 'Bobby'", type],
    ["s.value = 'S'", (browser) => browser.select('combobox', 'Size', 'L')],
    ["s.outerHTML += ''", (browser) => browser.select('combobox', 'Size', 'L')],
    ['c.checked = false', (browser) => browser.setChecked('checkbox', 'Gift', true)],
  ])('is not sent after the page has set %s', async (change, first) => {
    await rig.record(form(), thenSave(first), options);
    const { report } = await rig.replay(form(late(change)), { ...options, timeoutMs: 500 });
    expect([report.status, rig.site.log]).toEqual(['failed', []]);
  });

  it('is not sent by Enter through a new first button', async () => {
    const cold: Cold = async (browser) => {
      await type(browser);
      await browser.press('Enter');
    };
    await rig.record(form(), cold, options);
    expect(await outcome(form('<button>Delete all</button>'), { ...options, ...SOON })).toEqual([
      ['target_changed'],
      [],
    ]);
  });

  it('is no hit when its page showed success before the last click', async () => {
    const pages = (second: string) => ({ '/': `<button onclick="location = '/two'">Next</button>`, '/two': second });
    await rig.record(
      pages(form()),
      thenSave((browser) => browser.click('button', 'Next')),
    );
    expect(await outcome(pages('<p>All done</p><button>Save</button>'))).toEqual([['postcondition_already_met'], []]);
  });
});
