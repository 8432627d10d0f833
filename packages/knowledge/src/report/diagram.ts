import { Graph, layout } from '@dagrejs/dagre';
import { describeJoin, type Relationship } from '../joins/relationship.js';
import { addressOf, html, svg } from './dom.js';

const MAX_TABLES = 30;
const HEIGHT = 28;

/** Draws the joins among at most 30 tables: the best connected one, or `focus`, and those nearest to it. */
export function drawDiagram(joins: readonly Relationship[], focus?: string): HTMLElement {
  const neighbours = new Map<string, string[]>();
  for (const { from, to } of joins) {
    for (const [one, other] of [
      [from.table, to.table],
      [to.table, from.table],
    ] as const)
      neighbours.get(one)?.push(other) ?? neighbours.set(one, [other]);
  }
  const degree = (table: string): number => neighbours.get(table)?.length ?? 0;
  const shown = new Set<string>();
  for (const seed of focus ? [focus] : [...neighbours.keys()].sort((a, b) => degree(b) - degree(a))) {
    const reached = new Set([seed]);
    for (const table of reached) {
      if (shown.size >= MAX_TABLES) break;
      shown.add(table);
      for (const other of neighbours.get(table) ?? []) reached.add(other);
    }
  }
  const drawn = joins.filter(({ from, to }) => shown.has(from.table) && shown.has(to.table));
  const ids = new Map([...shown].map((table, at) => [table, `n${at}`]));
  const idOf = (table: string): string => ids.get(table) ?? '';
  const label = (table: string): string => (table.length > 32 ? `…${table.slice(-31)}` : table);

  const graph = new Graph().setGraph({ rankdir: 'LR', nodesep: 12, ranksep: 72, marginx: 8, marginy: 8 });
  for (const table of shown) graph.setNode(idOf(table), { width: label(table).length * 7.3 + 20, height: HEIGHT });
  for (const { from, to } of drawn) if (from.table !== to.table) graph.setEdge(idOf(from.table), idOf(to.table), {});
  layout(graph);

  const edges = drawn.map((join) => {
    const node = graph.node(idOf(join.from.table));
    const points: { x: number; y: number }[] = graph.edge(idOf(join.from.table), idOf(join.to.table))?.points ?? [];
    const loop = `M${node.x - 12},${node.y - HEIGHT / 2} c0,-12 24,-12 24,0`;
    const d = join.from.table === join.to.table ? loop : smooth(points);
    return svg(
      'path',
      { d, class: `edge ${join.source}`, 'marker-end': 'url(#arrow)' },
      svg('title', {}, describeJoin(join)),
    );
  });
  const nodes = [...shown].map((table) => {
    const { x, y, width } = graph.node(idOf(table));
    const box = svg('rect', { x: x - width / 2, y: y - HEIGHT / 2, width, height: HEIGHT, rx: 6 });
    return svg(
      'a',
      { href: addressOf(table), class: table === focus ? 'node focus' : 'node' },
      svg('title', {}, table),
      box,
      svg('text', { x, y }, label(table)),
    );
  });
  const { width = 0, height = 0 } = graph.graph();
  const arrow = svg(
    'marker',
    { id: 'arrow', viewBox: '0 0 8 8', refX: 8, refY: 4, markerWidth: 6, markerHeight: 6, orient: 'auto' },
    svg('path', { d: 'M0,0 8,4 0,8z' }),
  );
  const picture = svg(
    'svg',
    { width, height, viewBox: `0 0 ${width} ${height}`, 'aria-label': 'Relationship diagram' },
    arrow,
    ...edges,
    ...nodes,
  );
  // It shrinks a little to fit, then scrolls.
  picture.style.minWidth = `${width * 0.7}px`;
  const rest =
    neighbours.size > shown.size
      ? ` ${shown.size} of ${neighbours.size} joined tables are shown: open a table to see its own joins.`
      : '';
  return html(
    'figure',
    {},
    html('figcaption', {}, `Arrows point to the key. Dashed joins are inferred.${rest}`),
    html('div', { class: 'scroll' }, picture),
  );
}

function smooth(points: readonly { x: number; y: number }[]): string {
  const steps = points.map((point, at) => {
    const next = points[at + 1];
    if (at === 0 || !next) return `${at === 0 ? 'M' : 'L'}${point.x},${point.y}`;
    return `Q${point.x},${point.y} ${(point.x + next.x) / 2},${(point.y + next.y) / 2}`;
  });
  return steps.join(' ');
}
