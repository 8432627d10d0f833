import { describeJoin, type Relationship } from '../joins/relationship.js';
import { increment } from '../lists.js';
import { type Arrow, type Box, canvas } from './canvas.js';
import type { ReportData, ReportTable, TableGroup } from './data.js';
import { addressOf, groupAddressOf, svg } from './dom.js';

const LETTER = 7.3;
const HEADER = 26;
const ROW = 18;
const MAX_NEIGHBOURS = 40;
const MAX_LINKED_GROUPS = 8;
const READABLE = 0.6;
const LEGEND = 'Arrows point to the key, which is in bold. Dashed joins are inferred.';

const cut = (name: string, length = 44): string =>
  name.length > length ? `${name.slice(0, length / 2 - 1)}…${name.slice(-length / 2)}` : name;

/** A table with its key and the columns that these joins use. */
function tableBox(
  table: ReportTable,
  joins: readonly Relationship[],
  kind: string,
): Box & { rowOf(column?: string): number } {
  const used = joins
    .flatMap(({ from, to }) => [from, to])
    .flatMap((end) => (end.table === table.table ? end.columns : []));
  const columns = table.columns
    .map(({ name }) => name)
    .filter((name) => table.primaryKey.includes(name) || used.includes(name));
  const width = Math.max(...[table.table, ...columns].map((name) => cut(name).length)) * LETTER + 20;
  const height = HEADER + columns.length * ROW + 6;
  const rowOf = (column = ''): number => HEADER + 3 + (columns.indexOf(column) + 0.5) * ROW;
  const element = svg(
    'a',
    { href: addressOf(table.table), class: `node ${kind}` },
    svg('title', {}, `${table.table} (${table.size})`),
    svg('rect', { width, height, rx: 5 }),
    svg('path', { class: 'header', d: `M1,${HEADER} V5 q0,-4 4,-4 H${width - 5} q4,0 4,4 V${HEADER}z` }),
    svg('text', { class: 'name', x: 10, y: HEADER / 2 }, cut(table.table)),
    ...columns.map((name) =>
      svg('text', { class: table.primaryKey.includes(name) ? 'key' : 'column', x: 10, y: rowOf(name) }, cut(name)),
    ),
  );
  return { width, height, element, rowOf };
}

function drawJoins(
  data: ReportData,
  joins: readonly Relationship[],
  own: readonly string[],
  caption: string,
  focus?: string,
): HTMLElement {
  const shown = new Set([...own, ...joins.flatMap(({ from, to }) => [from.table, to.table])]);
  const kindOf = (name: string): string => (name === focus ? 'focus' : focus || own.includes(name) ? '' : 'outside');
  const boxes = new Map(
    data.tables
      .filter(({ table }) => shown.has(table))
      .map((table) => [table.table, tableBox(table, joins, kindOf(table.table))]),
  );
  const arrows = joins.flatMap((join): Arrow[] => {
    const [from, to] = [boxes.get(join.from.table), boxes.get(join.to.table)];
    if (!from || !to) return [];
    return [
      {
        from,
        to,
        fromY: from.rowOf(join.from.columns[0]),
        toY: to.rowOf(join.to.columns[0]),
        kind: join.source,
        title: describeJoin(join),
      },
    ];
  });
  return canvas({ boxes: [...boxes.values()], arrows, caption, minScale: READABLE, focus: boxes.get(focus ?? '') });
}

/** A group's tables, and those outside it that they refer to. */
export function drawGroup(data: ReportData, { tables }: TableGroup): HTMLElement {
  const joins = data.relationships.filter(({ from }) => tables.includes(from.table));
  const outside = joins.some(({ to }) => !tables.includes(to.table)) ? ' Faint tables are in other groups.' : '';
  return drawJoins(data, joins, tables, LEGEND + outside);
}

/** A table, with those that it refers to and those that refer to it. */
export function drawTable(data: ReportData, table: string, joins: readonly Relationship[]): HTMLElement {
  const incoming = joins.filter(({ from }) => from.table !== table);
  const rest =
    incoming.length > MAX_NEIGHBOURS
      ? ` ${MAX_NEIGHBOURS} of the ${incoming.length} joins to it are drawn; all are listed below.`
      : '';
  const drawn = [...joins.filter(({ from }) => from.table === table), ...incoming.slice(0, MAX_NEIGHBOURS)];
  return drawJoins(data, drawn, [table], LEGEND + rest, table);
}

function groupBox({ name, tables }: TableGroup, labels: string[], refersTo: string): Box {
  const title = cut(name, 26);
  const width =
    Math.max(title.length * LETTER * 1.5, ...[refersTo, ...labels].map((label) => label.length * LETTER)) + 20;
  const top = 1.5 * HEADER + (refersTo ? ROW : 0);
  const height = top + tables.length * (ROW - 3) + 8;
  const element = svg(
    'g',
    { class: 'group' },
    svg(
      'a',
      { href: groupAddressOf(name) },
      svg('title', {}, `${name}: ${tables.length} tables`),
      svg('rect', { width, height, rx: 8 }),
      svg('text', { class: 'name', x: 10, y: 0.75 * HEADER }, title),
      svg('text', { class: 'ties', x: 10, y: 1.6 * HEADER }, refersTo),
    ),
    ...tables.map((table, at) =>
      svg(
        'a',
        { href: addressOf(table) },
        svg('title', {}, table),
        svg('text', { x: 10, y: top + (at + 0.5) * (ROW - 3) }, labels[at]),
      ),
    ),
  );
  return { width, height, element };
}

/** Every joined table, in its group. Among many groups, arrows would be a tangle, so each names those it refers to most. */
export function drawGroups({ groups, relationships, tables }: ReportData): HTMLElement {
  const homes = new Map(groups.flatMap((group) => group.tables.map((table) => [table, group])));
  const ties = new Map(groups.map((group) => [group, new Map<TableGroup, number>()]));
  for (const { from, to } of relationships) {
    const [own, other] = [homes.get(from.table), homes.get(to.table)];
    if (own && other && own !== other) increment(ties.get(own) ?? new Map(), other);
  }
  const strongest = (group: TableGroup): [TableGroup, number][] =>
    [...(ties.get(group) ?? [])].sort((a, b) => b[1] - a[1]).slice(0, 2);
  const hasArrows = groups.length <= MAX_LINKED_GROUPS;
  const names = new Map(tables.map(({ table, name }) => [table, name]));
  const boxes = new Map(
    groups.map((group) => {
      const others = hasArrows ? [] : strongest(group).map(([{ name }]) => name);
      const labels = group.tables.map((table) => cut(names.get(table) ?? table, 30));
      return [group, groupBox(group, labels, others.length > 0 ? cut(`→ ${others.join(', ')}`, 30) : '')];
    }),
  );
  const arrows = (hasArrows ? groups : []).flatMap((group) =>
    strongest(group).map(([other, count]): Arrow => {
      const title = `${group.name} to ${other.name}: ${count} joins`;
      return { from: boxes.get(group) as Box, to: boxes.get(other) as Box, kind: 'tie', title };
    }),
  );
  const caption = `${homes.size} joined tables in ${groups.length} groups, each pointing to those it refers to most. Open a group for its keys and joins.`;
  return canvas({ boxes: [...boxes.values()], arrows, caption, minScale: READABLE });
}
