import type { ColumnKnowledge, Note } from '../base/contents.js';
import type { ReportData, ReportTable } from './data.js';
import { drawDiagram } from './diagram.js';
import { html, linkTo } from './dom.js';

type Cell = Node | string;

const count = (value: number): string => value.toLocaleString('en-US');
const badge = (text: string, kind = ''): HTMLElement => html('span', { class: `badge ${kind}` }, text);
const note = ({ text, byUser }: Note): HTMLElement =>
  html('p', { class: 'words' }, text, byUser && badge('from a person'));
const section = (title: string, parts: Node[]): Node[] => (parts.length > 0 ? [html('h2', {}, title), ...parts] : []);
const list = (items: Cell[]): Node[] =>
  items.length > 0 ? [html('ul', {}, ...items.map((item) => html('li', {}, item)))] : [];

function grid(headings: string[], rows: Cell[][]): Node[] {
  const line = (tag: 'th' | 'td', cells: Cell[]): HTMLElement =>
    html('tr', {}, ...cells.map((cell) => html(tag, {}, cell)));
  const table = html(
    'table',
    {},
    html('thead', {}, line('th', headings)),
    html('tbody', {}, ...rows.map((row) => line('td', row))),
  );
  return rows.length > 0 ? [html('div', { class: 'scroll' }, table)] : [];
}

export function overview({
  name,
  brief,
  glossary,
  tables,
  relationships,
  examples,
  tasks,
  warnings,
}: ReportData): Node[] {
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
    ...section('Relationships', relationships.length > 0 ? [drawDiagram(relationships)] : []),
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

export function tableView(table: ReportTable, { relationships }: ReportData): Node[] {
  const joins = relationships.filter(({ from, to }) => from.table === table.table || to.table === table.table);
  const end = ({ table: name, columns }: { table: string; columns: string[] }): Node =>
    html('span', {}, linkTo(name), `.${columns.join(', ')}`);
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
    ...table.observed.map((line) => html('p', { class: 'muted' }, line)),
    ...[table.description ?? [], table.notes].flat().map(note),
    ...section('Traps', list(table.traps.map(note))),
    ...section('Columns', grid(['Column', 'Meaning', 'Null', 'Distinct', 'Values'], table.columns.map(columnRow))),
    ...section('Joins', [
      ...(joins.length > 0 ? [drawDiagram(joins, table.table)] : []),
      ...grid(
        ['From', 'To', 'Kind', 'Evidence'],
        joins.map((join) => [
          end(join.from),
          end(join.to),
          join.cardinality,
          `${join.source === 'inferred' ? `confidence ${join.confidence}: ` : ''}${join.evidence.join('; ')}`,
        ]),
      ),
    ]),
  ];
}

function values({ personal, profile }: ColumnKnowledge, rows: number): Node {
  if (personal) return badge(`personal: ${personal}`, 'skipped');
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
