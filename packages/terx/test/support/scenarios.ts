import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import type { Lesson, Move, Outcome, Values } from './routes.js';
import type { Pages } from './site.js';

/** A replay with other values, or on another page. With no `log`, the application must do nothing, for the reason `code`. */
export interface Replay {
  pages?: Pages;
  values?: Values;
  log?: string[];
  code?: string;
  outputs?(outputs: Outcome['outputs']): void;
}

export interface Scenario extends Lesson {
  replays: Replay[];
  /** Code names what it means, and a person approves what the agent saves, so some rules are for the other routes only. */
  routes?: string[];
}

const click = (name: string, more: Partial<Move> = {}): Move => ({ do: 'click', on: ['button', name], ...more });
const type = (name: string, text: string, more: Partial<Move> = {}): Move => ({
  do: 'type',
  on: ['textbox', name],
  with: text,
  ...more,
});
const save = (what: string) => `<button onclick="done(${what})">Save</button>`;
const later = (ms: number, code: string) =>
  ms < 0 ? '' : `clearTimeout(window.t); t = setTimeout(() => { ${code} }, ${ms})`;
const SHOWN = '[...l.children].filter((each) => !each.hidden)';
const FILTER = 'for (const each of l.children) each.hidden = !each.textContent.includes(q.value)';
const filtered = `${SHOWN}.length < l.children.length`;

const picker = (
  ms: number,
  names: string[],
) => `<input id="q" role="combobox" aria-label="Customer" oninput="${later(ms, FILTER)}"
  onkeydown="if (event.key === 'Enter') { value = ${SHOWN}[0].textContent; l.hidden = true }">
  <ul id="l" role="listbox">${names.map((name) => `<li role="option" onclick="q.value = textContent; l.hidden = true">${name}</li>`).join('')}</ul>${save('q.value')}`;
const pick: Move[] = [
  { do: 'type', on: ['combobox', 'Customer'], with: '{{who}}', until: filtered },
  { do: 'press', on: ['combobox', 'Customer'], with: 'Enter' },
  click('Save'),
];
const tagged = (
  ms: number,
) => `<input id="q" aria-label="Tag" oninput="${later(ms, FILTER)}"><ul id="l"><li>red 1<li>blue 2<li>green 3</ul>
  <button onclick="done(${SHOWN}.map((each) => each.textContent))">Delete shown</button>`;
const priced = (ms: number) => `<input id="q" aria-label="Quantity" oninput="${later(ms, 'total.value = q.value * 5')}">
  <input id="total" aria-label="Total" readonly value="0">${save('total.value')}`;
const MEMBERS = { 'm-101': ['Dana', 'Dana (old)'], 'm-202': ['Ann', 'Dana'], 'm-303': ['Eve'], 'm-404': ['Bob'] };
const search = `<input id="q" type="search" aria-label="Search" oninput="l.innerHTML = (found[value] ?? []).map(row).join('')"><ul id="l"></ul>
  <script>const found = ${JSON.stringify(MEMBERS)}; const row = (name) => '<li>' + name + ' <button onclick="done(\\'' + name + '\\')">Remove</button>'</script>`;
const find = (row: string): Move[] => [
  { do: 'type', on: ['searchbox', 'Search'], with: '{{id}}' },
  click('Remove', { css: 'li:first-child button', row }),
];
const order = (
  state = '',
) => `<form onsubmit="done([n.value, c.checked]); return false"><input id="n" aria-label="Name">
  <label><input id="c" type="checkbox" ${state}> Gift</label><button>Save</button></form>`;
const currency = `<input id="n" aria-label="Country"><select id="s" aria-label="Currency"><option>USD<option>EUR<option>JPY</select>${save('[n.value, s.value]')}`;
const pay: Move[] = [
  type('Country', '{{country}}'),
  { do: 'select', on: ['combobox', 'Currency'], with: 'EUR' },
  click('Save'),
];
const item = (name: string) => `<li>${name} <button onclick="done('${name}')">Remove</button>`;
const lists = (invited: string[], members: string[]) =>
  `<h1>Team</h1><h2>Invited</h2><ul>${invited.map(item).join('')}</ul><h2>Members</h2><ul>${members.map(item).join('')}</ul>`;
const leaving = (code = '') => `<input id="n" aria-label="Amount" onchange="${code}">${save('n.value')}`;
const drawn = (
  choose: string,
) => `<div><div id="c" role="combobox" aria-label="Colour" onclick="l.hidden = false">None</div></div>
  <ul id="l" role="listbox" hidden onclick="hidden = true; ${choose}"><li role="option">Red<li role="option">Blue</ul>${save('c.textContent')}`;
const PEOPLE = [
  ['7', 'Mia Chen', 'mia@example.com'],
  ['12', 'Omar Haddad', 'omar@example.com'],
  ['3', 'Eva Paz', 'eva@example.com'],
];
const people = `<table><tr><th><th>ID<th>Name <span hidden>sort</span><th>Email<th>${PEOPLE.map(
  ([id, name, email]) =>
    `<tr><td><input type="checkbox" aria-label="Select ${name}" onchange="did('${name}')"><td>${id}<td><a href="#" onclick="done('open ${name}')">${name}</a><td>${email}<td><button onclick="done(${id})">Remove</button>`,
).join('')}</table>`;
const BANNER = `<div id="b" role="dialog" style="position:fixed;inset:0;background:#fff">We use cookies <button onclick="b.remove()">Accept</button></div>`;
const home = (user: string) => `<header>Hello ${user}</header>${save("'saved'")}`;
const login = `<form id="f" onsubmit="did('in ' + u.value); f.outerHTML = t.innerHTML; return false"><input id="u" aria-label="User"><input type="password" aria-label="Password"><button>Sign in</button></form><template id="t">${save("'saved'")}</template>`;
const digits = `<div id="d">${[1, 2, 3, 4].map((n) => `<input maxlength="1" aria-label="Digit ${n}" oninput="nextElementSibling?.focus()">`).join('')}</div>${save("[...d.children].map((each) => each.value).join('')")}`;
const paged = `<table><tbody id="l"></table><nav><button id="n" onclick="show(++at)">Next</button></nav><script>let at = 0;
  function show(page) { l.innerHTML = [1, 2].map((n) => 'User ' + (page * 2 + n)).map((name) => '<tr><td>' + name + '<td><button onclick="done(\\'' + name + '\\')">Remove</button>').join(''); n.disabled = page === 3 } show(0)</script>`;
const virtual = `<div id="v" style="height:200px;overflow:auto" onscroll="draw()"><ul id="l" style="height:1800px;margin:0;position:relative"></ul></div><script>
  function draw() { const top = Math.floor(v.scrollTop / 30); l.innerHTML = Array.from({ length: 7 }, (_, n) => top + n).filter((n) => n < 60).map((n) =>
    '<li style="position:absolute;top:' + n * 30 + 'px">User ' + (100 + n) + ' <button onclick="done(' + (100 + n) + ')">Remove</button>').join('') } draw()</script>`;
const searched = `<div><input id="q" role="combobox" aria-label="Country" oninput="l.innerHTML = ['Chad', 'Chile', 'China'].filter((each) => each.startsWith(value)).map((each) => '<li role=option>' + each).join('')"></div>
  <ul id="l" role="listbox" onclick="q.value = window.chosen = event.target.textContent; innerHTML = ''"></ul>${save('chosen')}`;
const board = `${['Paint', 'Sand'].map((name) => `<p><button draggable="true" ondragstart="window.held = '${name}'">${name}</button></p>`).join('')}
  ${['Doing', 'Later'].map((name) => `<button style="padding:40px" ondragover="return false" ondrop="done(held + ' ${name}')">${name}</button>`).join('')}`;
const exporting = `<input id="n" aria-label="Year"><button onclick="say(); fetch('/x?wait=600').then(() => Object.assign(document.createElement('a'), { download: 'report.csv', href: window.URL.createObjectURL(new Blob([n.value])) }).click())">Export</button>`;

export const SCENARIOS: Record<string, Scenario> = {
  'waits for a list to filter before Enter, and takes the option that the variable names': {
    pages: picker(250, ['Zed', 'Mia Chen', 'Equatorial Guinea', 'Guinea', 'Omar']),
    values: { who: 'Mia Chen' },
    moves: pick,
    replays: [
      { values: { who: 'Omar' }, log: ['Omar'] },
      { values: { who: 'Guinea' }, log: ['Guinea'] },
    ],
  },
  'waits for a list to filter before "Delete shown", and stops if it never does': {
    pages: tagged(250),
    values: { tag: 'red' },
    moves: [type('Tag', '{{tag}}', { until: filtered }), click('Delete shown')],
    replays: [
      { pages: tagged(600), values: { tag: 'blue' }, log: ['blue 2'] },
      { pages: tagged(-1), code: 'effect_missing' },
    ],
  },
  'waits for a total before it is read and sent': {
    pages: priced(250),
    values: { quantity: '21' },
    moves: [
      type('Quantity', '{{quantity}}', { until: 'total.value > 0' }),
      click('Save'),
      { do: 'read', on: ['textbox', 'Total'], with: 'total' },
    ],
    replays: [
      { values: { quantity: '30' }, log: ['150'], outputs: (outputs) => expect(outputs).toEqual({ total: '150' }) },
    ],
  },
  'waits for a total on a page that is slow to take the input, and then too busy for its timers': {
    pages: `<script>function busy(ms) { for (const end = Date.now() + ms; Date.now() < end; ); }
      addEventListener('beforeinput', () => { busy(400); setTimeout(busy, 150, 300) })</script>${priced(250)}`,
    values: { quantity: '21' },
    moves: [type('Quantity', '{{quantity}}', { until: 'total.value > 0' }), click('Save')],
    replays: [{ pages: priced(600), values: { quantity: '30' }, log: ['150'] }],
  },
  'does not take the top result of one search for that of another': {
    pages: search,
    values: { id: 'm-101' },
    moves: find('Dana'),
    routes: ['capture', 'mcp', 'agent'],
    replays: [{ values: { id: 'm-202' }, code: 'variable_pinned' }],
  },
  'takes the only result of any search, and none of several': {
    pages: search,
    values: { id: 'm-303' },
    moves: find('Eve'),
    replays: [
      { values: { id: 'm-404' }, log: ['Bob'] },
      { values: { id: 'm-202' }, code: 'target_not_found' },
    ],
  },
  'does not send a form whose box was clear when recorded, and is ticked now': {
    pages: order(),
    values: { name: 'Ann' },
    moves: [type('Name', '{{name}}'), click('Save')],
    replays: [{ pages: order('checked'), code: 'form_changed' }],
  },
  'clears a box that was clear already when recorded': {
    pages: order(),
    values: { name: 'Ann' },
    constants: ['Gift'],
    moves: [type('Name', '{{name}}'), { do: 'setChecked', on: ['checkbox', 'Gift'], with: false }, click('Save')],
    replays: [{ pages: order('checked'), values: { name: 'Bob' }, log: ['Bob,false'] }],
  },
  'holds an option that no variable explains for the recorded values only': {
    pages: currency,
    values: { country: 'France' },
    moves: pay,
    routes: ['capture', 'mcp'],
    replays: [{ values: { country: 'Japan' }, code: 'variable_pinned' }, { log: ['France,EUR'] }],
  },
  'holds a box that was set without changing for the recorded values only': {
    pages: order(),
    values: { name: '450' },
    moves: [type('Name', '{{name}}'), { do: 'setChecked', on: ['checkbox', 'Gift'], with: false }, click('Save')],
    routes: ['capture', 'mcp'],
    replays: [{ values: { name: '2600' }, code: 'variable_pinned' }],
  },
  'keeps an option and a text that are constants': {
    pages: `<input id="t" aria-label="Note">${currency}`.replace('s.value', 's.value, t.value'),
    values: { country: 'France' },
    constants: ['Currency', 'From the fair'],
    moves: [type('Note', 'From the fair'), ...pay],
    replays: [{ values: { country: 'Spain' }, log: ['Spain,EUR,From the fair'] }],
  },
  'does not follow a name into another list': {
    pages: lists(['Dana', 'Bob'], ['Eve']),
    values: { who: 'Dana' },
    moves: [click('Remove', { within: '{{who}}' })],
    replays: [
      { pages: lists(['Bob'], ['Ann', 'Eve']), values: { who: 'Ann' }, code: 'target_not_found' },
      { values: { who: 'Bob' }, log: ['Bob'] },
    ],
  },
  'does not click once leaving a field has raised a dialog': {
    pages: leaving(),
    values: { amount: '500' },
    moves: [type('Amount', '{{amount}}'), click('Save')],
    replays: [{ pages: leaving("confirm('That is a lot')"), code: 'unexpected_dialog' }],
  },
  'reads a drawn list back': {
    pages: drawn('c.textContent = event.target.textContent'),
    values: { colour: 'Red' },
    moves: [{ do: 'select', on: ['combobox', 'Colour'], with: '{{colour}}', css: '#c' }, click('Save')],
    replays: [
      { values: { colour: 'Blue' }, log: ['Blue'] },
      { pages: drawn(''), code: 'value_mismatch' },
    ],
  },
  'answers a dialog as it was told to': {
    pages: `<button onclick="confirm('Sure?') && done('yes')">Save</button>`,
    values: {},
    moves: [click('Save', { dialog: 'accept' })],
    replays: [{ log: ['yes'] }],
  },
  "finds any record's link and checkbox by the variable in their row": {
    pages: people,
    values: { email: 'mia@example.com' },
    moves: [
      { do: 'setChecked', on: ['checkbox', 'Select Mia Chen'], with: true },
      { do: 'click', on: ['link', 'Mia Chen'] },
    ],
    routes: ['capture', 'mcp', 'agent'],
    replays: [{ values: { email: 'eva@example.com' }, log: ['Eva Paz', 'open Eva Paz'] }],
  },
  'finds a row by a short id': {
    pages: people,
    values: { id: 3 },
    moves: [click('Remove', { css: 'tr:last-child button', row: 'Eva Paz' })],
    routes: ['capture', 'mcp', 'agent'],
    replays: [{ values: { id: 7 }, log: ['7'] }],
  },
  'takes a button whose count has changed, and a box from a boolean': {
    pages: order().replace('Save', 'Export (4)'),
    values: { gift: true },
    moves: [{ do: 'setChecked', on: ['checkbox', 'Gift'], with: '{{gift}}' }, click('Export (4)')],
    replays: [{ pages: order('checked').replace('Save', 'Export (6)'), values: { gift: false }, log: [',false'] }],
  },
  'goes on without a cookie banner': {
    pages: save("'saved'") + BANNER,
    values: {},
    moves: [click('Accept'), click('Save')],
    replays: [{ pages: save("'saved'"), log: ['saved'] }, { log: ['saved'] }],
  },
  'signs in only when needed, and never goes on as someone else': {
    pages: login,
    values: { user: 'dana', password: 'hunter2!' },
    moves: [
      type('User', '{{user}}'),
      type('Password', '{{password}}', { css: '[type=password]' }),
      click('Sign in'),
      click('Save'),
    ],
    replays: [
      { values: { user: 'bob', password: 'other!' }, log: ['in bob', 'saved'] },
      { pages: home(''), values: { user: 'bob', password: 'other!' }, log: ['saved'] },
      { pages: home('bob'), code: 'other_account' },
    ],
  },
  'types into fields that group and upper-case, and stops at one that drops a character': {
    pages: `<input id="a" aria-label="Amount" oninput="value = Number(value.replace(/\\D/g, '')).toLocaleString('en')"><input id="c" aria-label="Code" oninput="value = value.toUpperCase()">${save('[a.value, c.value]')}`,
    values: { amount: '12000', code: 'ab-12' },
    moves: [type('Amount', '{{amount}}'), type('Code', '{{code}}'), click('Save')],
    replays: [
      { values: { amount: '3400', code: 'xy-9' }, log: ['3,400,XY-9'] },
      { values: { amount: '12.50', code: 'x' }, code: 'value_mismatch' },
    ],
  },
  'types a variable in lower case': {
    pages: leaving(),
    values: { name: 'DanaK' },
    moves: [type('Amount', 'danak'), click('Save')],
    replays: [{ values: { name: 'BobL' }, log: ['bobl'] }],
  },
  'types a code into a box for each digit': {
    pages: digits,
    values: { code: '4821' },
    moves: [...[...'4821'].map((digit, index) => type(`Digit ${index + 1}`, digit)), click('Save')],
    replays: [
      { values: { code: '9930' }, log: ['9930'] },
      { values: { code: '99301' }, code: 'invalid_variable' },
    ],
  },
  'types a date into its segments': {
    pages: `<div>${['Month', 'Day', 'Year'].map((name) => `<input id="${name}" maxlength="4" aria-label="${name}">`).join('')}</div>${save('[Month.value, Day.value, Year.value]')}`,
    values: { date: '2027-03-14' },
    moves: [type('Month', '03'), type('Day', '14'), type('Year', '2027'), click('Save')],
    replays: [{ values: { date: '2028-11-02' }, log: ['11,02,2028'] }],
  },
  'double-clicks': {
    pages: ['Ann', 'Bob'].map((name) => `<button ondblclick="done('${name}')">${name}</button>`).join(' '),
    values: { who: 'Ann' },
    moves: [{ do: 'doubleClick', on: ['button', '{{who}}'] }],
    replays: [{ values: { who: 'Bob' }, log: ['Bob'] }],
  },
  drags: {
    pages: board,
    values: { job: 'Paint', column: 'Doing' },
    moves: [{ do: 'drag', on: ['button', '{{job}}'], with: '{{column}}' }],
    replays: [{ values: { job: 'Sand', column: 'Later' }, log: ['Sand Later'] }],
  },
  'turns the pages of a list until the row is there': {
    pages: paged,
    values: { who: 'User 3' },
    moves: [click('Next'), click('Remove', { within: '{{who}}' })],
    replays: [
      { values: { who: 'User 8' }, log: ['User 8'] },
      { values: { who: 'User 1' }, log: ['User 1'] },
    ],
  },
  'scrolls a virtual list to the row': {
    pages: virtual,
    values: { who: 'User 102' },
    moves: [click('Remove', { within: '{{who}}' })],
    replays: [{ values: { who: 'User 151' }, log: ['151'] }],
  },
  'searches a list for its option': {
    pages: searched,
    values: { country: 'Chile' },
    moves: [{ do: 'select', on: ['combobox', 'Country'], with: '{{country}}', css: '#q' }, click('Save')],
    replays: [{ values: { country: 'China' }, log: ['China'] }],
  },
  "reads a table's rows": {
    pages: people + save("'saved'"),
    values: {},
    moves: [click('Save'), { do: 'read', on: ['table', ''], with: 'rows' }],
    replays: [
      {
        log: ['saved'],
        outputs: ({ rows }) => expect(JSON.parse(rows as string)[2]).toMatchObject({ ID: '3', Name: 'Eva Paz' }),
      },
    ],
  },
  'waits for a slow download, and gives it as an output': {
    pages: exporting,
    values: { year: '2026' },
    moves: [type('Year', '{{year}}'), click('Export')],
    replays: [
      {
        values: { year: '2027' },
        log: [],
        outputs({ download }) {
          const { name, path } = download as { name: string; path: string };
          expect([name, readFileSync(path, 'utf8')]).toEqual(['report.csv', '2027']);
        },
      },
    ],
  },
};
