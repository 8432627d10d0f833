import { expect, it } from 'vitest';
import { useRig } from './support/rig.js';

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
