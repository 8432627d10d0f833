import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { type Cold, codes, SOON, table, useRig } from './support/rig.js';

const SAVE = `<button onclick="done('save')">Save</button>`;
const save: Cold = (browser) => browser.click('button', 'Save');
const later = (ms: number, code: string) => `<script>setTimeout(() => { ${code} }, ${ms})</script>`;

const rig = useRig();

describe('fields', () => {
  const form = (name: string, checked: string) => `
      <form onsubmit="done([n.value, s.value, c.checked, d.value, $('[contenteditable]').innerText].join()); return false">
        <label>Name <input id="n" value="${name}"></label>
        <label>Size <select id="s"><option value="s">Small<option value="l">Large<option value="x">Huge</select></label>
        <label><input id="c" type="checkbox" ${checked}> Gift</label>
        <label>Due <input id="d" type="date"></label>
        <div contenteditable aria-label="Notes">old <b>notes</b></div><button>Go</button></form>`;

  it('sets prefilled inputs, selects, checkboxes, dates and editors, then submits by Enter', async () => {
    const cold: Cold = async (browser) => {
      await browser.select('combobox', 'Size', '{{size}}');
      await browser.setChecked('checkbox', 'Gift', true);
      await browser.typeInto('textbox', 'Due', '{{due}}');
      await browser.typeInto('textbox', 'Notes', 'For {{name}}');
      await browser.typeInto('textbox', 'Name', '{{name}}');
      await browser.press('Enter');
    };
    await rig.record(form('', ''), cold, { variables: { name: 'Ann', size: 'Large', due: '2027-01-02' } });
    const variables = { name: 'Zoë 😀 {{size}}', size: 'Huge', due: '2027-03-04' };
    await rig.expectHit(form('prefilled', 'checked'), ['Zoë 😀 {{size}},x,true,2027-03-04,For Zoë 😀 {{size}}'], {
      variables,
    });
  });

  it('types into a field that is drawn anew on each input, and one that masks digits', async () => {
    const page = `<p id="p"><input aria-label="Code"></p>
        <input id="m" aria-label="Phone" oninput="value = value.replace(/^(\\d{3})(\\d+)$/, '($1) $2')">
        <button onclick="done(state + m.value)">Save</button>
        <script>let state; p.oninput = (e) => { if (!e.isTrusted) return; state = e.target.value; p.innerHTML = '<input aria-label="Code" value="' + state + '">' }</script>`;
    const cold: Cold = async (browser) => {
      await browser.typeInto('textbox', 'Code', '{{code}}');
      await browser.typeInto('textbox', 'Phone', '{{phone}}');
      await save(browser);
    };
    await rig.record(page, cold, { variables: { code: 'aaa', phone: 5550001 } });
    await rig.expectHit(page, ['bbb(555) 0002'], { variables: { code: 'bbb', phone: 5550002 } });
  });

  it.each(['opacity:0;position:absolute', 'display:none', 'position:absolute;width:1px;height:1px;clip:rect(0 0 0 0)'])(
    'checks a styled checkbox (%s) through its label, and not the link in it',
    async (style) => {
      const page = `<label style="position:relative"><input type="checkbox" style="${style}" onchange="done(checked)">
          <span style="position:relative">Accept the <a href="#" onclick="did('link')">terms and the conditions</a></span></label>`;
      await rig.record(page, (browser) => browser.setChecked('checkbox', 'Accept the terms and the conditions', true));
      await rig.expectHit(page, ['true']);
    },
  );

  it('opens a menu on pointerdown, without choosing the item that comes under the pointer', async () => {
    const page = `<button onpointerdown="if (event.isTrusted) m.hidden = false">Menu</button>
        <div id="m" role="menu" hidden style="position:absolute;top:0;background:#fff">
        <div role="menuitem" style="height:50px" onpointerup="did('erase')">Erase everything</div>
        <div role="menuitem" onpointerup="done('archive')">Archive</div></div>`;
    await rig.record(page, async (browser) => {
      await browser.click('button', 'Menu');
      await browser.click('menuitem', 'Archive');
    });
    await rig.expectHit(page, ['archive']);
  });

  it('selects in a list that the page draws itself', async () => {
    const page = `<div role="combobox" aria-label="Colour" onclick="l.hidden = false">None</div>
        <ul id="l" role="listbox" hidden onclick="done(event.target.innerText)"><li role="option">Red<li role="option">Blue</ul>`;
    await rig.record(page, (browser) => browser.select('combobox', 'Colour', '{{c}}'), { variables: { c: 'Red' } });
    await rig.expectHit(page, ['Blue'], { variables: { c: 'Blue' } });
  });

  it.each([
    ['its caption', 'Nickname', {}],
    ['no name', '', { within: 'Nickname' }],
    ['its test id', '', { testId: 'nick' }],
  ])('finds an input that has no name by %s', async (_, name, options) => {
    const nick = '<div><span>Nickname</span><input data-testid="nick" oninput="done(`nick ${value}`)"></div>';
    const city = '<div><span>City</span><input oninput="done(`city ${value}`)"></div>';
    await rig.record(nick + city, (browser) => browser.typeInto('textbox', name, '{{v}}', options), {
      variables: { v: 'one' },
    });
    await rig.expectHit(city + nick, ['nick two'], { variables: { v: 'two' } });
    await rig.expectRefusal(city, 'target_not_found', { variables: { v: 'two' } });
  });

  it('keeps a second signal for the only unnamed input', async () => {
    const field = (caption: string) => `<p>${caption}: <input oninput="done('${caption}')"></p>`;
    await rig.record(field('Nickname'), (browser) => browser.typeInto('textbox', '', '{{v}}'), {
      variables: { v: 'one' },
    });
    await rig.expectHit(field('City') + field('Nickname'), ['Nickname'], { variables: { v: 'two' } });
    await rig.expectRefusal(field('City'), 'target_not_found', { variables: { v: 'two' } });
  });

  it('gives each of two variables its own field, though they were equal when recorded', async () => {
    const page = `<input id="a" aria-label="From"><input id="b" aria-label="To"><button onclick="done(a.value + b.value)">Save</button>`;
    const cold =
      (from: string, to: string): Cold =>
      async (browser) => {
        await browser.typeInto('textbox', 'From', from);
        await browser.typeInto('textbox', 'To', to);
        await save(browser);
      };
    await rig.open(page);
    const variables = { from: 'same', to: 'same' };
    expect(codes(await rig.run(cold('same', 'same'), { variables }))).toContain('ambiguous_variable');
    await rig.record(page, cold('{{from}}', '{{to}}'), { variables });
    await rig.expectHit(page, ['xy'], { variables: { from: 'x', to: 'y' } });
  });

  it.each([
    ['a file input', '<label>Photo <input type="file" onchange="done(files[0].name)"></label>'],
    [
      'a button',
      '<input id="f" type="file" hidden onchange="done(files[0].name)"><button onclick="f.click()">Photo</button>',
    ],
  ])('uploads through %s', async (_, page) => {
    const [one, two] = ['one.txt', 'two.txt'].map((name) => join(rig.folder, name)) as [string, string];
    for (const file of [one, two]) writeFileSync(file, 'x');
    await rig.record(page, (browser) => browser.upload('button', 'Photo', '{{file}}'), { variables: { file: one } });
    await rig.expectHit(page, ['two.txt'], { variables: { file: two } });
    await rig.expectRefusal(page, 'file_not_found', { variables: { file: `${two}.gone` } });
  });
});

describe('shadow roots and frames', () => {
  const FORM = `<label>Name <input></label><button onclick="done(previousSibling.control.value)">Save</button>`;
  const cold: Cold = async (browser) => {
    await browser.typeInto('textbox', 'Name', '{{name}}');
    await save(browser);
  };
  const frame = (url: string) =>
    `<div style="height:900px"></div><iframe src="${url}" style="margin-left:140px;border:25px solid;padding:15px"></iframe>`;
  const shadow = (mode: string, light = '') =>
    `<div id="h">${light}</div><script>h.attachShadow({ mode: '${mode}' }).innerHTML = \`${FORM}<slot></slot>\`</script>`;

  it.each<[string, () => Record<string, string>]>([
    ['an open shadow root', () => ({ '/': shadow('open') })],
    ['a closed shadow root', () => ({ '/': shadow('closed') })],
    ['a closed shadow root whose host has children', () => ({ '/': shadow('closed', '<i>Hello</i>') })],
    ['a same-origin frame', () => ({ '/': frame('/inner'), '/inner': FORM })],
    ['a cross-site frame', () => ({ '/': frame(`${rig.site.other}/inner`), '/inner': FORM })],
    [
      'a frame in a cross-site frame',
      () => ({
        '/': frame(`${rig.site.other}/middle`),
        '/middle': `<iframe width="250" height="80" src="${rig.site.url}/inner"></iframe>`,
        '/inner': FORM,
      }),
    ],
  ])('works in %s', async (_, pages) => {
    await rig.record(pages(), cold, { variables: { name: 'Ann' } });
    await rig.expectHit(pages(), ['Bob'], { variables: { name: 'Bob' } });
  });

  it('clicks a component whose name is slotted text, and one whose role only Chrome knows', async () => {
    const page = `<x-a onclick="did('a')">Open</x-a> <x-b onclick="done('b')">Go</x-b><script>
        customElements.define('x-a', class extends HTMLElement { constructor() { super(); this.attachShadow({ mode: 'closed' }).innerHTML = '<button><slot></slot></button>' } });
        customElements.define('x-b', class extends HTMLElement { constructor() { super(); this.attachInternals().role = 'button' } })</script>`;
    await rig.record(page, async (browser) => {
      await browser.click('button', 'Open');
      await browser.click('button', 'Go');
    });
    await rig.expectHit(page, ['a', 'b']);
  });
});

describe('time and unrelated change', () => {
  const moving = `<button id="b" style="position:relative" onclick="done(window.still ? 'save' : 'moving')">Save</button>`;
  it.each([
    ['appears 15 ms late', later(15, `document.body.innerHTML = \`${SAVE}\``)],
    ['appears 700 ms late', later(700, `document.body.innerHTML = \`${SAVE}\``)],
    ['gives its result late', `<button onclick="setTimeout(done, 700, 'save')">Save</button>`],
    ['is enabled late', SAVE.replace('<button', '<button disabled') + later(300, `$('button').disabled = false`)],
    ['is uncovered late', `${SAVE}<div style="position:fixed;inset:0"></div>${later(300, `$('div').remove()`)}`],
    [
      'is moved by an animation',
      `${moving}<script>const a = b.animate({ left: ['0px', '300px'] }, 500); Object.defineProperty(window, 'still', { get: () => a.playState === 'finished' })</script>`,
    ],
    [
      'is moved by a script',
      `${moving}<script>let x = 0; (function step() { b.style.left = (x += 5) + 'px'; x < 100 ? requestAnimationFrame(step) : window.still = true })()</script>`,
    ],
    [
      'is under a banner, with other classes',
      `<div class="banner" style="height:2000px">News</div>${SAVE.replace('<button', '<button class="x1"')}`,
    ],
    [
      'adds 25 list items',
      `<button onclick="l.innerHTML = '<li>item'.repeat(25); done('save')">Save</button><ul id="l"></ul>`,
    ],
    ['has a no-break space and a soft hyphen', SAVE.replace('>Save', '>&nbsp;Sa&shy;ve')],
    [
      'has icon glyphs',
      `<style>button::before{content:"\\f0c7"}</style>${SAVE.replace('>Save', '>💾 <i class="material-icons">disk</i> Save')}`,
    ],
    [
      'has hidden twins',
      [
        'hidden',
        'style="visibility:hidden"',
        'style="opacity:0"',
        'aria-hidden="true"',
        'inert',
        'style="height:0;overflow:hidden"',
        'style="position:absolute;left:-9999px"',
      ]
        .map((how) => `<div ${how}><button onclick="done('twin')">Save</button></div>`)
        .join('') + SAVE,
    ],
  ])('clicks a button that %s', async (_, page) => {
    await rig.record(SAVE, save);
    await rig.expectHit(page, ['save']);
  });

  it.each([
    [
      'a form',
      {
        '/': `<form action="/two" onsubmit="did('one')"><input type="hidden" name="wait" value="500"><button>Next</button></form>`,
      },
    ],
    [
      'a timer',
      { '/': `<button onclick="did('one'); setTimeout(() => location = '/two?wait=300', 200)">Next</button>` },
    ],
    [
      'a spinner',
      {
        '/': `<button onclick="did('one'); title = 'busy'; setTimeout(() => { title = ''; this.onclick = () => done('two') }, 250)">Next</button>`,
      },
    ],
    [
      'a request',
      {
        '/': `<button onclick="did('one'); title = 'busy'; fetch('/x?wait=500').then(() => this.onclick = () => done('two'))">Next</button>`,
      },
    ],
  ])('clicks "Next" once on each of two pages, joined by %s', async (_, first) => {
    const pages = { ...first, '/two': `<button onclick="done('two')">Next</button>` };
    await rig.record(pages, async (browser) => {
      await browser.click('button', 'Next');
      await browser.click('button', 'Next');
    });
    expect(rig.site.log).toEqual(['one', 'two']);
    await rig.expectHit(pages, ['one', 'two']);
  });

  it('clicks again when a message shifts the button between press and release', async () => {
    const page = `<input aria-label="Name" onblur="e.style.height = '80px'"><div id="e"></div>${SAVE}`;
    await rig.record(
      page,
      async (browser) => {
        await browser.typeInto('textbox', 'Name', '{{name}}');
        await save(browser);
      },
      { variables: { name: 'Ann' } },
    );
    await rig.expectHit(page, ['save'], { variables: { name: 'Bob' } });
  });

  it.each(['opacity:0', 'visibility:hidden'])('hovers over a row whose button has %s until then', async (style) => {
    const page = `<style>tr:not(:hover) button{${style}}</style>${table(['Ann', 'Bob'])}`;
    await rig.record(page, (browser) => browser.click('button', 'Remove', { within: '{{who}}' }), {
      variables: { who: 'Ann' },
    });
    await rig.expectHit(page, ['remove Bob'], { variables: { who: 'Bob' } });
  });

  it('works in a background tab with 5,000 rows', async () => {
    await rig.record(table(['Ann', 'Bob']), (browser) => browser.click('button', 'Remove', { within: '{{who}}' }), {
      variables: { who: 'Ann' },
    });
    const front = await rig.browser.newPage();
    onTestFinished(() => front.close());
    const rows = table(Array.from({ length: 5000 }, (_, index) => `User ${index}`));
    await rig.expectHit(rows, ['remove User 432'], { variables: { who: 'User 432' } });
  });
});

describe('addresses, dialogs, tabs and reads', () => {
  it('encodes variables in a query and a hash route, and stores neither', async () => {
    const pages = {
      '/': ' ',
      '/find': `<script>done(new URLSearchParams(location.search).get('q') + decodeURIComponent(location.hash))</script>`,
    };
    const cold: Cold = (browser) => browser.navigate(`${rig.site.url}/find?q={{q}}#/users/{{id}}`);
    await rig.record(pages, cold, { variables: { q: 'first query', id: 'user-771' } });
    await rig.expectHit(pages, ['a&b=c #d#/users/x/y'], { variables: { q: 'a&b=c #d', id: 'x/y' } });
    expect(rig.disk()).not.toMatch(/first.{1,3}query|user-771/);
  });

  const asking = (message: string) => `<button onclick="confirm('${message}') ? done('yes') : did('no')">Save</button>`;

  it('gives a confirm() the recorded answer, for the same message only', async () => {
    await rig.record(asking('Remove Ann?'), (browser) => browser.click('button', 'Save', { dialog: 'accept' }), {
      variables: { who: 'Ann' },
    });
    await rig.expectHit(asking('Remove Bob?'), ['yes'], { variables: { who: 'Bob' } });
    const other = await rig.replay(asking('Remove everyone?'), { ...SOON, variables: { who: 'Bob' } });
    expect([other.report.status, codes(other), rig.site.log]).toEqual(['failed', ['unexpected_dialog'], ['no']]);
  });

  it("records the answer of the caller's own handler, and keeps that handler out of a replay", async () => {
    rig.page.on('dialog', (dialog) => dialog.accept());
    onTestFinished(() => void rig.page.removeAllListeners('dialog'));
    await rig.record(asking('Sure?'), save);
    await rig.expectHit(asking('Sure?'), ['yes']);
    expect([codes(await rig.replay(asking('Erase it all?'))), rig.site.log]).toEqual([['unexpected_dialog'], ['no']]);
  });

  it('dismisses a confirm() and answers a prompt() as asked', async () => {
    const page = `<button onclick="did(confirm('Keep?'))">Ask</button><button onclick="done(prompt('Name?'))">Save</button>`;
    await rig.record(
      page,
      async (browser) => {
        await browser.click('button', 'Ask', { dialog: 'dismiss' });
        await browser.click('button', 'Save', { dialog: { promptText: '{{name}}' } });
      },
      { variables: { name: 'Ann' } },
    );
    await rig.expectHit(page, ['false', 'Bob'], { variables: { name: 'Bob' } });
  });

  it('follows a link that opens a tab', async () => {
    onTestFinished(async () => {
      for (const page of await rig.browser.pages()) if (page.url().includes('/two')) await page.close();
    });
    const pages = {
      '/': `<a href="/two?wait=200" target="_blank">Open</a><button onclick="done('old tab')">Save</button>`,
      '/two': SAVE,
    };
    await rig.record(pages, async (browser) => {
      await browser.click('link', 'Open');
      await save(browser);
    });
    await rig.expectHit(pages, ['save']);
  });

  it('reads fresh values, after a late result, and stores none', async () => {
    const page = (
      total: string,
    ) => `<button onclick="setTimeout(() => { t.innerText = '${total}'; say() }, 200)">Save</button>
        <dl><dt>Total</dt><dd id="t">stale</dd></dl><table><tr><th>Name<th>Balance<tr><td>Ann<td>${total}1<tr><td>Bob<td>${total}2</table>`;
    const cold: Cold = async (browser) => {
      await save(browser);
      await browser.read('definition', 'Total', 'total');
      await browser.read('cell', 'Balance', 'balance', { within: '{{who}}' });
    };
    expect((await rig.record(page('$77.7'), cold, { variables: { who: 'Ann' } })).outputs).toEqual({
      total: '$77.7',
      balance: '$77.71',
    });
    expect((await rig.expectHit(page('$88.8'), [], { variables: { who: 'Bob' } })).outputs).toEqual({
      total: '$88.8',
      balance: '$88.82',
    });
    expect(rig.disk()).not.toMatch(/\$77|\$88/);
  });
});

describe('recording again', () => {
  it('says that an entry has expired, then records and hits', async () => {
    await rig.record(SAVE, save, { ttlSeconds: 0.001 });
    await rig.expectRefusal(SAVE, 'expired');
    await rig.record(SAVE, save);
    await rig.expectHit(SAVE, ['save']);
  });

  it('says that a button was renamed, then records and hits', async () => {
    const renamed = SAVE.replace('>Save', '>Store');
    await rig.record(SAVE, save);
    await rig.expectRefusal(renamed, 'target_not_found', SOON);
    await rig.record(renamed, (browser) => browser.click('button', 'Store'), { mode: 'record' });
    await rig.expectHit(renamed, ['save']);
  });
});
