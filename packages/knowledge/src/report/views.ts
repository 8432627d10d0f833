import type { ColumnKnowledge, Note } from '../base/contents.js';
import type { Relationship } from '../joins/relationship.js';
import type { ReportData, ReportTable, TableGroup } from './data.js';
import { drawGroup, drawGroups, drawTable } from './diagram.js';
import { badge, type Cell, count, grid, groupAddressOf, html, linkTo, section } from './dom.js';
import { evidenceOf, joinEnd, reviewSummary } from './review.js';

const MAX_POPULAR = 10;

const note = ({ text, byUser }: Note): HTMLElement =>
  html('p', { class: 'words' }, text, byUser && badge('from a person'));
const list = (items: Cell[]): Node[] =>
  items.length > 0 ? [html('ul', {}, ...items.map((item) => html('li', {}, item)))] : [];

const groupLink = ({ name }: TableGroup): Node => html('a', { href: groupAddressOf(name) }, name);
const joinGrid = (joins: Relationship[]): Node[] =>
  grid(
    ['From', 'To', 'Kind', 'Evidence'],
    joins.map((join) => [joinEnd(join.from), joinEnd(join.to), join.cardinality, evidenceOf(join)]),
  );

function diagramOf(data: ReportData): Node[] {
  const [first, second] = data.groups;
  if (!second) return first ? [drawGroup(data, first)] : [];
  return [drawGroups(data), html('p', { class: 'links' }, ...data.groups.map(groupLink))];
}

export function overview(data: ReportData): Node[] {
  const { name, brief, glossary, tables, relationships, examples, tasks, warnings } = data;
  const popular = tables
    .filter(({ usage }) => (usage?.queries ?? 0) > 1)
    .sort((a, b) => (b.usage?.queries ?? 0) - (a.usage?.queries ?? 0));
  const columns = tables.flatMap((table) => table.columns);
  const figures: [number, string][] = [
    [tables.length, 'tables and views'],
    [columns.length, 'columns'],
    [relationships.length, `joins, ${relationships.filter(({ source }) => source === 'inferred').length} inferred`],
    [columns.filter(({ personal }) => personal).length, 'personal columns'],
  ];
  return [
    html('h1', {}, name),
    html('p', { class: 'words' }, brief.replaceAll('**', '')),
    html(
      'div',
      { class: 'figures' },
      ...figures.map(([value, label]) => html('div', {}, html('strong', {}, count(value)), label)),
    ),
    ...reviewSummary(data),
    ...section('Relationships', diagramOf(data)),
    ...section(
      'Most used',
      grid(
        ['Table', 'Logged queries and views', 'Common filters'],
        popular
          .slice(0, MAX_POPULAR)
          .map(({ table, usage }) => [
            linkTo(table),
            count(usage?.queries ?? 0),
            usage?.filters.map(({ condition }) => condition).join(' · ') ?? '',
          ]),
      ),
    ),
    ...section('Glossary', list(glossary)),
    ...section(
      'Verified examples',
      examples.flatMap(({ question, sql, status }) => [html('p', {}, question, badge(status)), html('pre', {}, sql)]),
    ),
    ...section('Warnings', list(warnings)),
    ...section(
      'Last research',
      grid(
        ['Phase', 'Task', 'Status', 'Detail'],
        tasks.map(({ phase, task, status, detail }) => [phase, task, badge(status, status), detail]),
      ),
    ),
  ];
}

export function groupView(group: TableGroup, data: ReportData): Node[] {
  const tables = data.tables.filter(({ table }) => group.tables.includes(table));
  const rows = tables.map(({ table, size, description, comment }) => [
    linkTo(table),
    size,
    description?.text ?? comment ?? '',
  ]);
  return [
    html('h1', {}, group.name),
    drawGroup(data, group),
    ...section('Tables', grid(['Table', 'Size', 'Meaning'], rows)),
  ];
}

export function tableView(table: ReportTable, data: ReportData): Node[] {
  const touches = ({ from, to }: Relationship): boolean => from.table === table.table || to.table === table.table;
  const joins = data.relationships.filter(touches);
  const group = data.groups.length > 1 ? data.groups.find(({ tables }) => tables.includes(table.table)) : undefined;
  const rows = table.sample?.rows ?? 0;
  const columnRow = (column: ColumnKnowledge): Cell[] => [
    html(
      'div',
      {},
      html('strong', {}, column.name),
      table.primaryKey.includes(column.name) && badge('key'),
      html('div', { class: 'muted' }, column.type),
    ),
    html('div', {}, column.description && note(column.description), column.comment),
    column.profile && rows > 0 ? `${Math.round((100 * column.profile.nulls) / rows)}%` : '',
    column.profile ? count(column.profile.distinct) : '',
    values(column, rows),
  ];
  return [
    html('h1', {}, table.table),
    ...(group ? [html('p', { class: 'muted' }, 'In the group ', groupLink(group))] : []),
    ...table.observed.map((line) => html('p', { class: 'muted' }, line)),
    ...[table.description ?? [], table.notes].flat().map(note),
    ...section('Traps', list(table.traps.map(note))),
    ...section('Columns', grid(['Column', 'Meaning', 'Null', 'Distinct', 'Values'], table.columns.map(columnRow))),
    ...section('Joins', joins.length > 0 ? [drawTable(data, table.table, joins), ...joinGrid(joins)] : []),
    ...section('Guessed joins', joinGrid(data.guesses.filter(touches))),
  ];
}

function values({ personal, profile }: ColumnKnowledge, rows: number): Node {
  if (personal) return badge(`personal: ${personal}`, 'skipped');
  if (profile?.withheld) return html('span', { class: 'muted' }, 'not stored');
  const { min, max, top = [], isEnum, shapes = [] } = profile ?? {};
  if (min !== undefined && !isEnum) return html('span', {}, min === max ? `${min}` : `${min} to ${max}`);
  if (top.every((entry) => entry.count === 1))
    return html('span', { title: shapes.join(', ') }, top.map(({ value }) => value).join(' · '));
  const bars = top.map(({ value, count: times }) =>
    html(
      'div',
      { class: 'bar' },
      html('meter', { value: String(times), max: String(rows) }),
      html('span', {}, value || '(empty)'),
      html('span', { class: 'muted' }, count(times)),
    ),
  );
  return html(
    'div',
    {},
    ...bars.slice(0, 6),
    bars.length > 6 && html('details', {}, html('summary', {}, `${bars.length - 6} more`), ...bars.slice(6)),
  );
}
