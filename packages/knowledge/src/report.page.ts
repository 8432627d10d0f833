/*! Bundles MiniSearch (Luca Ongaro) and pluralize (Blake Embrey), under the MIT licence, and parts of D3 (Mike Bostock), under the ISC licence. */
import type { ReportData } from './report/data.js';
import { addressOf, count, groupAddressOf, html } from './report/dom.js';
import { reviewCount, reviewView } from './report/review.js';
import { createSearch } from './report/search.js';
import { groupView, overview, tableView } from './report/views.js';

const data: ReportData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const input = html('input', { type: 'search', placeholder: 'Search tables, columns, values', 'aria-label': 'Search' });
const status = html('p', { class: 'muted', role: 'status' });
const list = html('div', { class: 'tables' });
const main = html('main');

const entries = new Map(
  data.tables.map((table) => {
    const hint = html('small');
    return [table.table, { table, hint, link: html('a', { href: addressOf(table.table) }, table.table, hint) }];
  }),
);
let search: ReturnType<typeof createSearch> | undefined;

function filter(): void {
  const query = input.value.trim().slice(0, 200);
  if (query) search ??= createSearch(data);
  const matches = search && query ? search(query) : data.tables.map(({ table }) => ({ table, hint: '' }));
  const links = matches.flatMap(({ table, hint }) => {
    const entry = entries.get(table);
    entry?.hint.replaceChildren(hint || entry.table.size);
    return entry?.link ?? [];
  });
  list.replaceChildren(...links);
  list.scrollTo(0, 0);
  status.textContent = `${count(matches.length)} of ${count(entries.size)} tables`;
}

function show(): void {
  const current = [...entries.values()].find(({ link }) => link.hash === location.hash);
  const group = data.groups.find(({ name }) => html('a', { href: groupAddressOf(name) }).hash === location.hash);
  for (const { link } of entries.values()) link.ariaCurrent = link === current?.link ? 'page' : null;
  if (current) main.replaceChildren(...tableView(current.table, data));
  else if (group) main.replaceChildren(...groupView(group, data));
  else main.replaceChildren(...(location.hash === '#review' ? reviewView(data) : overview(data)));
  main.scrollTo(0, 0);
  current?.link.scrollIntoView({ block: 'nearest' });
  document.title = `${current?.table.table ?? group?.name ?? 'Knowledge base'} · ${data.name}`;
}

const home = html('a', { href: '#', class: 'home' }, data.name);
const review = html('a', { href: '#review' }, `Needs review (${count(reviewCount(data))})`);
document.body.append(html('nav', {}, home, review, input, status, list), main);
input.addEventListener('input', filter);
input.addEventListener('keydown', ({ key }) => key === 'Enter' && list.querySelector('a')?.click());
addEventListener('hashchange', show);
filter();
show();
