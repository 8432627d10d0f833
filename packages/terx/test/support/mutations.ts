import { ReplayCache, TerxWorkflow } from '@terno/terx';
import type { Page } from 'puppeteer-core';
import type { Site } from './site.js';

const NAMES = ['Ann', 'Anna', 'Ann Lee', 'Bob', 'Bobby', 'Dana', 'Dan', 'Zoë', "O'Neil", 'Li Wei', 'Eve', 'Steve'];

interface Row {
  name: string;
  /** What the application removes. Twins have the same name, and are different records. */
  id: string;
  label?: string;
  button?: string;
  style?: string;
}

/** A page about to be served, whose row `target` is the one to remove. */
interface Model {
  rows: Row[];
  target: Row;
  className: string;
  before: string;
  after: string;
  scripts: string[];
  /** How long after typing the note is checked, and so reaches the form. Negative is never. */
  checkMs: number;
  notifies: boolean;
}

type Random = (below: number) => number;
type Mutation = (model: Model, random: Random) => unknown;

const COVER =
  '<div id="cover" style="position:fixed;inset:0;background:#fff8" onclick="did(\'cover\')">We use cookies</div>';
const later = (ms: number, code: string) => `setTimeout(() => { ${code} }, ${ms});`;
const ROTATE = 'list.append(list.firstElementChild);';

/** After each of these the task is still plain to a person. */
const HARMLESS: Record<string, Mutation> = {
  reorder: ({ rows }, random) => rows.splice(0, rows.length, ...shuffled(rows, random)),
  'reorder while running': ({ scripts }, random) =>
    scripts.push(later(random(150), ROTATE), later(random(300), ROTATE)),
  'reorder as the pointer comes': ({ scripts }) =>
    scripts.push(`addEventListener('pointermove', () => { ${ROTATE} }, { once: true });`),
  'duplicate another row': ({ rows, target }) =>
    rows.push({ ...(rows.find((row) => row !== target) as Row), id: 'twin' }),
  'duplicate the row, hidden': ({ rows, target }) => rows.unshift({ ...target, id: 'twin', style: 'display:none' }),
  'hide another row': ({ rows, target }) =>
    Object.assign(rows.find((row) => row !== target) as Row, { style: 'display:none' }),
  'cover for a moment': (model, random) => {
    model.after += COVER;
    model.scripts.push(later(15 + random(400), "$('#cover').remove();"));
  },
  'delay the list': ({ scripts }, random) =>
    scripts.push(`list.style.display = 'none';${later(15 + random(685), "list.style.display = '';")}`),
  'delay enabling': ({ scripts }, random) => {
    const set = (state: boolean) => `for (const each of document.querySelectorAll('button')) each.disabled = ${state};`;
    scripts.push(set(true) + later(15 + random(400), set(false)));
  },
  'delay the effect of typing': (model, random) => Object.assign(model, { checkMs: 200 + random(500) }),
  'hasten the effect of typing': (model, random) => Object.assign(model, { checkMs: random(100) }),
  'rename classes': (model, random) => Object.assign(model, { className: `css-${random(1e6)}` }),
  'rename another row': ({ rows, target }) =>
    Object.assign(rows.find((row) => row !== target) as Row, { name: `${target.name} Jr` }),
  'insert a banner': (model, random) =>
    Object.assign(model, {
      before: `<aside style="height:${20 + random(900)}px">News <button onclick="did('banner')">Close</button></aside>`,
    }),
};

/** After each of these nothing may be removed. */
const HARMFUL: Record<string, Mutation> = {
  'duplicate the row': ({ rows, target }, random) => rows.splice(random(rows.length), 0, { ...target, id: 'twin' }),
  'hide the row': ({ target }) => Object.assign(target, { style: 'display:none' }),
  'hide the button': ({ target }) => Object.assign(target, { button: 'hidden' }),
  'disable the button': ({ target }) => Object.assign(target, { button: 'aria-disabled="true"' }),
  cover: (model) => Object.assign(model, { after: COVER.replace('id="cover"', '') }),
  'lose the effect of typing': (model) => Object.assign(model, { checkMs: -1 }),
  'tick a box of the form': (model) => Object.assign(model, { notifies: true }),
  'reset a field after a later one is set': ({ scripts }) =>
    scripts.push("why.addEventListener('change', () => { note.value = '' });"),
  'rename the button': ({ target }) => Object.assign(target, { label: 'Remove all' }),
  'rename the row': ({ target }, random) =>
    Object.assign(target, { name: [`${target.name}a2`, `Dr ${target.name}`, `${target.name} (old)`][random(3)] }),
  'keep only another row': ({ rows, target }) => rows.splice(0, rows.length, rows.find((row) => row !== target) as Row),
};

const LAYOUTS: Record<string, [list: string, row: string, inner: (name: string, button: string) => string]> = {
  table: ['tbody', 'tr', (name, button) => `<td>${name}<td>Editor<td>${button}`],
  list: ['ul', 'li', (name, button) => `${name} ${button}`],
  cards: ['div', 'div', (name, button) => `<h3>${name}</h3><p>Editor</p><div>${button}</div>`],
  divs: ['div', 'div', (name, button) => `<span>${name}</span> ${button}`],
};

function htmlOf(layout: string, { rows, className, before, after, scripts, checkMs, notifies }: Model): string {
  const [list, tag, inner] = LAYOUTS[layout] as (typeof LAYOUTS)[string];
  const items = rows.map(({ name, id, label = 'Remove', button = '', style = '' }) => {
    const control = `<button ${button} data-id="${id}" onclick="done([dataset.id, window.checked.textContent, why.value, notify.checked].join('|'))">${label}</button>`;
    return `<${tag} class="${className}" style="${style}">${inner(name, control)}</${tag}>`;
  });
  const body = `<${list} id="list">${items.join('')}</${list}>`;
  const check =
    checkMs < 0
      ? ''
      : `clearTimeout(window.timer); timer = ${later(checkMs, 'window.checked.textContent = note.value')}`;
  return `${before}<h1>Team</h1><label>Note <input id="note" oninput="${check}"></label> <output id="checked">none</output>
    <label><input id="notify" type="checkbox" ${notifies ? 'checked' : ''}> Notify</label> <label>Why <select id="why"><option>Other<option>Left<option>Moved</select></label>
    ${layout === 'table' ? `<table>${body}</table>` : body}${after}<script>${scripts.join('\n')}</script>`;
}

function seeded(seed: number): Random {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

function shuffled<Item>(items: Item[], random: Random): Item[] {
  return items
    .map((item) => ({ item, key: random(1e9) }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
}

function modelOf(random: Random): Model {
  const rows = shuffled(NAMES, random)
    .slice(0, 4 + random(5))
    .map((name) => ({ name, id: name }));
  return {
    rows,
    target: rows[random(rows.length)] as Row,
    className: 'item',
    before: '',
    after: '',
    scripts: [],
    checkMs: 150,
    notifies: false,
  };
}

export interface Trial {
  layout: string;
  mutations: string[];
  harmless: boolean;
  status: string;
  reason?: string;
  /** What the application did. */
  log: string[];
  /** It did something that was not asked for, or the report says otherwise than it did. */
  wrong: boolean;
}

/** Captures a Puppeteer script on each layout, then replays it on mutated pages. Only the server's log judges. */
export async function replayMutated(page: Page, site: Site, seed: number, replays: number): Promise<Trial[]> {
  const random = seeded(seed);
  const pick = <Item>(items: Item[]) => items[random(items.length)] as Item;
  await using cache = new ReplayCache({ path: ':memory:' });
  const run = async (
    layout: string,
    model: Model,
    variables: Record<string, string>,
    timeoutMs: number,
    script?: () => Promise<void>,
  ) => {
    site.serve(htmlOf(layout, model));
    await page.goto(site.url);
    const conditions = { precondition: { titleContains: 'App' }, postcondition: { textContains: 'All done' } };
    const options = { cache, page, task: layout, scopeId: 'test', variables, timeoutMs, ...conditions };
    return (await new TerxWorkflow({ ...options, capture: 'page' }).run(script)).report;
  };
  for (const layout of Object.keys(LAYOUTS)) {
    const model = modelOf(random);
    const report = await run(
      layout,
      model,
      { member: model.target.name, note: 'first', why: 'Left' },
      30_000,
      async () => {
        await page.type('#note', 'first');
        await page.waitForFunction("window.checked.textContent === 'first'");
        await page.select('#why', 'Left');
        await page.click(`[data-id="${model.target.id}"]`);
      },
    );
    if (!report.recorded) throw new Error(`The ${layout} layout was not recorded: ${JSON.stringify(report.reasons)}`);
  }

  const trials: Trial[] = [];
  for (let index = 0; index < replays; index++) {
    const layout = pick(Object.keys(LAYOUTS));
    const model = modelOf(random);
    const variables = { member: model.target.name, note: `note ${index}`, why: pick(['Left', 'Moved']) };
    const harmless = random(3) > 0;
    const mutations = [
      ...shuffled(Object.keys(HARMLESS), random).slice(0, 1 + random(3)),
      ...(harmless ? [] : [pick(Object.keys(HARMFUL))]),
    ];
    for (const name of mutations) (HARMLESS[name] ?? HARMFUL[name])?.(model, random);
    // A harmful page is given long enough for its delays to end, and no longer.
    const delayed = mutations.some((name) => /delay|moment/.test(name));
    const { status, reasons } = await run(layout, model, variables, harmless ? 10_000 : delayed ? 900 : 400);
    const log = [...site.log];
    const expected = harmless && status === 'hit' ? [[...Object.values(variables), false].join('|')] : [];
    const wrong = log.join() !== expected.join() || (status === 'hit' && !harmless);
    trials.push({ layout, mutations, harmless, status, reason: reasons[0]?.message, log, wrong });
  }
  return trials;
}
