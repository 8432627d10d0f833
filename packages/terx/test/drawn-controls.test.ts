import { describe, expect, it } from 'vitest';
import { codes, useRig } from './support/rig.js';

const rig = useRig();
const captured = (variables: Record<string, string>) => ({ capture: 'page', variables }) as const;
const item = (list: string, name: string) =>
  `<li class="item"><span>${name}</span><button id="${name}" onclick="done('${list} ${name}')">Remove</button></li>`;

it.each([
  ['a line among its rows', (list: string, rows: string) => `<ul><li class="subheader">${list}</li>${rows}</ul>`],
  [
    'the first words of its box',
    (list: string, rows: string) => `<div class="lane"><div class="top">${list}</div><ul>${rows}</ul></div>`,
  ],
])('does not act in another list, whose title is %s', async (_, draw) => {
  const page = (lists: Record<string, string[]>) =>
    Object.entries(lists)
      .map(([list, names]) => draw(list, names.map((name) => item(list, name)).join('')))
      .join('');
  const before = page({ Members: ['Bob', 'Cyd'], Invited: ['Dana', 'Eve'] });
  await rig.record(before, () => rig.page.click('#Dana'), captured({ name: 'Dana' }));
  await rig.expectHit(before, ['Invited Eve'], captured({ name: 'Eve' }));
  const after = page({ Members: ['Bob', 'Cyd', 'Eve'], Invited: ['Dana'] });
  await rig.expectRefusal(after, 'target_not_found', captured({ name: 'Eve' }));
});

it('keeps the space that was typed before a variable', async () => {
  const page = `<textarea aria-label="Notes">First.</textarea><button onclick="done($('textarea').value)">Save</button>`;
  const script = async () => {
    await rig.page.click('textarea');
    await rig.page.keyboard.press('End');
    await rig.page.keyboard.type(' Second.');
    await rig.page.click('button');
  };
  await rig.record(page, script, captured({ line: 'Second.' }));
  await rig.expectHit(page, ['First. Third.'], captured({ line: 'Third.' }));
});

const EDITOR = `<div contenteditable aria-label="Body"></div>
  <button onmousedown="event.preventDefault()" onclick="done('bold ' + getSelection())">Bold</button>`;
const selectAndClick = (modifier: 'Control' | 'Shift', key: 'a' | 'ArrowLeft') => async () => {
  await rig.page.type('div', 'Hello');
  await rig.page.keyboard.down(modifier);
  await rig.page.keyboard.press(key);
  await rig.page.keyboard.up(modifier);
  await rig.page.click('button');
};

it("selects all of an editor's text again before a toolbar's button", async () => {
  await rig.record(EDITOR, selectAndClick('Control', 'a'), captured({ text: 'Hello' }));
  await rig.expectHit(EDITOR, ['bold Good day'], captured({ text: 'Good day' }));
});

it("does not store a run that used a toolbar's button on part of a text", async () => {
  await rig.open(EDITOR);
  const { report } = await rig.run(selectAndClick('Shift', 'ArrowLeft'), captured({ text: 'Hello' }));
  expect(report).toMatchObject({ status: 'miss', recorded: false, reasons: [{ code: 'unrecorded_input' }] });
});

it('turns numbered pages until the row is there', async () => {
  const pager = `<nav>${[1, 2, 3].map((number) => `<a href="/${number}">${number}</a> `).join('')}</nav>`;
  const page = (...names: string[]) => `<ul>${names.map((name) => item('removed', name)).join('')}</ul>${pager}`;
  const pages = { '/': page('Ann', 'Bob'), '/2': page('Cyd', 'Dana'), '/3': page('Eve', 'Flo') };
  const script = async () => {
    await Promise.all([rig.page.waitForNavigation(), rig.page.click('[href="/2"]')]);
    await rig.page.click('#Dana');
  };
  await rig.record(pages, script, captured({ name: 'Dana' }));
  await rig.expectHit(pages, ['removed Flo'], captured({ name: 'Flo' }));
});

it('clicks the link that a text belongs to, and not the cell around it', async () => {
  await rig.open(`<table width="600"><tr><td><a href="#" onclick="done('opened')">Dana</a></table>`);
  await rig.run((browser) => browser.click('generic', 'Dana'));
  expect(rig.site.log).toEqual(['opened']);
});

it('opens a list once, though the press that opens it shifts the page', async () => {
  const page = `<button aria-expanded="false" onpointerdown="this.ariaExpanded = 'true'; this.style.marginTop = '60px'; done('opened')">Role</button>`;
  await rig.open(page);
  const { report } = await rig.run((browser) => browser.click('button', 'Role'));
  expect([report.status, rig.site.log]).toEqual(['miss', ['opened']]);
});

it('double-clicks an option of a list box', async () => {
  const page = `<select multiple aria-label="Tags" ondblclick="done(event.target.label)"><option>Retail<option>Trial</select>`;
  await rig.record(page, () => rig.page.click('option', { count: 2 }), captured({ tag: 'Retail' }));
  await rig.expectHit(page, ['Trial'], captured({ tag: 'Trial' }));
});

it('takes two links to one place for one, but not those of two rows', async () => {
  const links = ['Ann', 'Bob'].map((name) => `<li><a href="#${name}" onclick="done('${name}')">${name}</a>`).join('');
  const page = `<ul>${links}</ul><ul>${links}</ul>`;
  await rig.record(page, () => rig.page.click('ul + ul a'), captured({ name: 'Ann' }));
  await rig.expectHit(page, ['Bob'], captured({ name: 'Bob' }));
  const rows = ['Oslo', 'Rome'].map((city) => `<li><a href="#Bob" onclick="done(nextSibling.data)">Bob</a> ${city}`);
  await rig.expectRefusal(`<ul>${rows.join('')}</ul>`, 'ambiguous_target', captured({ name: 'Bob' }));
});

it('tells twin buttons apart by the class of their boxes', async () => {
  const add = (what: string) => `<span class="add-${what}"><button onclick="done('${what}')">Add</button></span>`;
  await rig.record(add('tag') + add('field'), () => rig.page.click('.add-field button'), captured({}));
  await rig.expectHit(add('field') + add('tag'), ['field'], captured({}));
});

it('takes no hint that a style sheet draws for part of an option', async () => {
  const page = `<style>li:first-child::after { content: 'Press to select' }</style>
    <ul role="listbox" onclick="done(event.target.textContent)"><li role="option">Kenya<li role="option">Chile</ul>`;
  await rig.record(page, () => rig.page.click('li'), captured({ country: 'Kenya' }));
  await rig.expectHit(page, ['Chile'], captured({ country: 'Chile' }));
});

it('answers a confirm() that names the chosen row by another of its texts, and none that names another row', async () => {
  const page = (named = 'parentNode.previousSibling.textContent') =>
    `<table>${['Ann Lee', 'Bob Roy'].map((name, id) => `<tr><td>u${id}@example.com<td>${name}<td><button onclick="confirm('Archive ' + ${named} + '?') && done('${name}')">Archive</button>`).join('')}</table>`;
  const script = () => {
    rig.page.once('dialog', (dialog) => dialog.accept());
    return rig.page.click('button');
  };
  await rig.record(page(), script, captured({ email: 'u0@example.com' }));
  await rig.expectHit(page(), ['Bob Roy'], captured({ email: 'u1@example.com' }));
  const other = await rig.replay(page("'Ann Lee'"), captured({ email: 'u1@example.com' }));
  expect([codes(other), rig.site.log]).toEqual([['unexpected_dialog'], []]);
});

describe('a choice in a list with no option roles', () => {
  const page = (
    take: string,
  ) => `<input aria-label="Country"><div><div id="c" onclick="l.hidden = false">Choose</div></div>
    <ul id="l" hidden onclick="window.picked = event.target.textContent; ${take}"><li>USD<li>EUR</ul>
    <input id="h" type="hidden"><button onclick="done(picked)">Save</button>`;
  const script = async () => {
    await rig.page.type('input', 'France');
    for (const selector of ['#c', 'li + li', 'button']) await rig.page.click(selector);
  };
  const SHOWS = 'c.textContent = picked; hidden = true';

  it.each([
    ['shows in its opener', SHOWS],
    ['goes into a hidden field', 'h.value = picked'],
    ['is marked', "event.target.className = 'is-selected'"],
  ])('holds for the recorded values only, if it %s', async (_, take) => {
    await rig.record(page(take), script, captured({ country: 'France' }));
    const result = await rig.replay(page(take), { ...captured({ country: 'Japan' }), mode: 'replay' });
    expect([codes(result), rig.site.log]).toEqual([['not_recorded', 'variable_pinned'], []]);
  });

  it('holds for any, if it is a constant', async () => {
    await rig.record(page(SHOWS), script, { ...captured({ country: 'France' }), constants: ['EUR'] });
    await rig.expectHit(page(SHOWS), ['EUR'], { ...captured({ country: 'Spain' }), constants: ['EUR'] });
  });
});

it('follows the record that a variable chose into the label of a field', async () => {
  const edit = (name: string) => `f.innerHTML = '<label>New name for ${name} <input oninput=done(value)></label>'`;
  const page = `<ul>${['Ann', 'Bob'].map((name) => `<li>${name} <button onclick="${edit(name)}">Edit</button>`).join('')}</ul><p id="f"></p>`;
  const script = async () => {
    await rig.page.click('button');
    await rig.page.focus('input');
    await rig.page.keyboard.sendCharacter('Anne');
  };
  await rig.record(page, script, captured({ name: 'Ann', renamed: 'Anne' }));
  await rig.expectHit(page, ['Robert'], captured({ name: 'Bob', renamed: 'Robert' }));
});

it('opens a list by the box that is drawn for its shrunken field', async () => {
  const page = `<label for="t">Tags</label><div id="box" style="height:40px" onclick="done('opened')"><div>
    <input id="t" readonly aria-haspopup="listbox" style="all:unset;position:absolute;width:1px;height:1px"></div></div>`;
  await rig.record(page, () => rig.page.click('#box'), captured({}));
  await rig.expectHit(page, ['opened'], captured({}));
});
