/*! Bundles dagre and graphlib, Copyright (c) 2012-2014 Chris Pettitt, under the MIT licence. */
import type { ReportData } from './report/data.js';
import { addressOf, html } from './report/dom.js';
import { overview, tableView } from './report/views.js';

const data: ReportData = JSON.parse(document.getElementById('data')?.textContent ?? '');
const search = html('input', { type: 'search', placeholder: 'Search tables, columns, values', 'aria-label': 'Search' });
const status = html('p', { class: 'muted', role: 'status' });
const main = html('main');

const entries = data.tables.map((table) => {
  const columns = table.columns.map(({ name, description, comment, profile }) => ({
    name,
    text: [name, description?.text, comment, ...(profile?.top ?? []).map(({ value }) => value)].join(' ').toLowerCase(),
  }));
  const hint = html('small');
  const link = html('a', { href: addressOf(table.table) }, table.table, hint);
  const words = [table.table, table.description?.text, table.comment, ...table.notes.map(({ text }) => text)]
    .join(' ')
    .toLowerCase();
  return { table, columns, hint, link, text: `${words} ${columns.map(({ text }) => text).join(' ')}` };
});

function filter(): void {
  const terms = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  for (const { table, columns, hint, link, text } of entries) {
    link.hidden = !terms.every((term) => text.includes(term));
    const matching = link.hidden ? [] : columns.filter((column) => terms.some((term) => column.text.includes(term)));
    hint.textContent = matching.map(({ name }) => name).join(', ') || table.size;
  }
  status.textContent = `${entries.filter(({ link }) => !link.hidden).length} of ${entries.length} tables`;
}

function show(): void {
  const current = entries.find(({ link }) => link.hash === location.hash);
  for (const { link } of entries) link.ariaCurrent = link === current?.link ? 'page' : null;
  main.replaceChildren(...(current ? tableView(current.table, data) : overview(data)));
  main.scrollTo(0, 0);
  current?.link.scrollIntoView({ block: 'nearest' });
  document.title = `${current?.table.table ?? 'Knowledge base'} · ${data.name}`;
}

const links = html('div', { class: 'tables' }, ...entries.map(({ link }) => link));
document.body.append(html('nav', {}, html('a', { href: '#', class: 'home' }, data.name), search, status, links), main);
search.addEventListener('input', filter);
addEventListener('hashchange', show);
filter();
show();
