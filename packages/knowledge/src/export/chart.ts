import { printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { TopLevelSpec } from 'vega-lite';
import type { Rows, Value } from '../engines/dialect.js';

export const CHART_TYPES = ['bar', 'stacked_bar', 'line', 'scatter', 'pie'] as const;

/** The first column gives the labels, or x. The rest are numbers, one series each; or a series' name, and its number. */
export interface Chart {
  type: (typeof CHART_TYPES)[number];
  title?: string;
}

interface Point {
  x: string | number;
  series: string;
  y: number | null;
}

export const MAX_CHART_ROWS = 5000;
const MAX_LABELS = 200;
const MAX_SERIES = 20;
const DAY_MS = 86_400_000;
const SIZE = { width: 720, height: 400 };
const NUMBER = /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i;
const DATE = /^\d{4}-\d\d(-\d\d([ T]\d\d:\d\d(:\d\d(\.\d+)?)?)?)?(Z|[+-]\d\d(:\d\d)?)?$/;

/** No message quotes a value, since the rows are real. */
const refuse = (problem: string): TernoError => new TernoError('invalid_input', `The chart can't be drawn: ${problem}`);
const labelOf = (value: Value | undefined): string => printable(String(value ?? 'NULL'));
const MIDNIGHT = /(?<=^\d{4}-\d\d-\d\d)[ T]00:00:00(Z|[+-]\d\d(:\d\d)?)?$/;

export async function svgOf(result: Rows, chart: Chart): Promise<string> {
  if (!CHART_TYPES.includes(chart.type)) throw refuse(`its type must be one of ${CHART_TYPES.join(', ')}.`);
  const spec = specOf(result, chart);
  const [{ compile }, { parse, View }] = await Promise.all([import('vega-lite'), import('vega')]);
  const view = new View(parse(compile(spec).spec), { renderer: 'none' });
  try {
    return await view.toSVG();
  } finally {
    view.finalize();
  }
}

function pointsOf({ columns, rows }: Rows): { points: Point[]; measure: string | null; legend: string | null } {
  if (rows.length === 0) throw refuse('the query gave no rows.');
  if (columns.length < 2) throw refuse('select a column of labels, and then one of numbers.');
  const isNumeric = (at: number): boolean => rows.every((row) => row[at] === null || NUMBER.test(String(row[at])));
  const isLong = columns.length === 3 && !isNumeric(1);
  const measures = columns.flatMap((name, at) => (at > (isLong ? 1 : 0) ? [{ name, at }] : []));
  const text = measures.find(({ at }) => !isNumeric(at));
  if (text) throw refuse(`${text.name} is not a column of numbers. Select the labels first, as one column.`);
  const hasTimes = !rows.every(([x]) => x === null || MIDNIGHT.test(String(x)));
  const points = rows.flatMap((row) =>
    measures.map(({ name, at }) => ({
      x: hasTimes ? labelOf(row[0]) : labelOf(row[0]).replace(MIDNIGHT, ''),
      series: labelOf(isLong ? row[1] : name),
      y: row[at] === null ? null : Number(row[at]),
    })),
  );
  return {
    points,
    measure: measures.length === 1 ? labelOf(measures[0]?.name) : null,
    legend: isLong ? labelOf(columns[1]) : null,
  };
}

function specOf(result: Rows, { type, title }: Chart): TopLevelSpec {
  const { points, measure, legend } = pointsOf(result);
  const labels = [...new Set(points.map(({ x }) => String(x)))];
  const series = [...new Set(points.map((point) => point.series))];
  const across = labelOf(result.columns[0]);
  const scale = type === 'line' || type === 'scatter' ? scaleOf(labels) : 'nominal';
  if (series.length > MAX_SERIES) throw refuse(`there are more than ${MAX_SERIES} series. Group the small ones.`);
  const most = type === 'pie' ? MAX_SERIES : MAX_LABELS;
  if (scale === 'nominal' && labels.length > most)
    throw refuse(`there are more than ${most} labels. Group them, or add a LIMIT.`);
  if (type !== 'scatter' && new Set(points.map(({ x, series }) => `${x}\0${series}`)).size < points.length)
    throw refuse(`several rows have the same ${across}. Group by it, or make the labels distinct.`);

  const values = (type === 'line' ? withGaps(points, labels, series) : points).map((point) => ({
    ...point,
    x: positionOf(String(point.x), scale),
  }));
  const config = { axis: { labelLimit: 260 }, legend: { labelLimit: 260 }, view: { stroke: null } };
  const base = { ...SIZE, title: title && labelOf(title), data: { values }, padding: 16, config };
  const colours = (count: number) => ({ scheme: count > 10 ? 'tableau20' : 'tableau10' }) as const;
  const amount = { field: 'y', type: 'quantitative', title: measure } as const;
  if (type === 'pie') {
    if (series.length > 1 || points.some(({ y }) => Number(y) < 0))
      throw refuse('a pie needs one column of numbers, none negative.');
    const color = { field: 'x', type: 'nominal', title: across, sort: null, scale: colours(labels.length) } as const;
    return {
      ...base,
      width: SIZE.height,
      mark: 'arc',
      encoding: { theta: amount, color, order: { ...amount, sort: 'descending' } },
    };
  }
  const several = series.length > 1;
  const color = several && {
    color: { field: 'series', type: 'nominal', title: legend, sort: null, scale: colours(series.length) } as const,
  };
  const label = { field: 'x', type: scale, title: across, sort: null } as const;
  if (type === 'line' || type === 'scatter') {
    const axis = axisOf(labels, scale);
    const x = {
      ...label,
      axis,
      scale: scale === 'temporal' ? { type: 'utc' as const } : scale === 'quantitative' ? { zero: false } : {},
    };
    const mark = type === 'line' ? ({ type: 'line', point: { size: labels.length > 60 ? 6 : 30 } } as const) : 'circle';
    return { ...base, mark, encoding: { x, y: amount, ...color } };
  }
  const offset = several && type === 'bar' && ({ field: 'series', sort: null } as const);
  // Names read better beside their bars, and periods from left to right.
  if (scaleOf(labels) !== 'nominal') {
    const x = { ...label, axis: { labelAngle: labels.join('  ').length > 110 ? -45 : 0, labelOverlap: true } };
    return { ...base, mark: 'bar', encoding: { x, y: amount, ...color, ...(offset && { xOffset: offset }) } };
  }
  const height = labels.length * (offset ? 14 * series.length + 10 : 26);
  return {
    ...base,
    height,
    mark: 'bar',
    encoding: { y: label, x: amount, ...color, ...(offset && { yOffset: offset }) },
  };
}

/** A line is broken where its series has no row, since joining the ends would show values that aren't there. */
function withGaps(points: readonly Point[], labels: readonly string[], series: readonly string[]): Point[] {
  const present = new Set(points.map((point) => `${point.x}\0${point.series}`));
  const gaps = series.flatMap((name) =>
    labels.flatMap((x) => (present.has(`${x}\0${name}`) ? [] : { x, series: name, y: null })),
  );
  return [...points, ...gaps];
}

/** Each tick of a date names its year, and a year has no separator. */
function axisOf(labels: readonly string[], scale: ReturnType<typeof scaleOf>): object {
  if (scale === 'nominal') return {};
  if (scale === 'quantitative')
    return labels.every((text) => /^\d{1,4}$/.test(text)) ? { format: 'd', tickMinStep: 1 } : {};
  const times = labels.map((label) => Number(positionOf(label, scale)));
  const days = (Math.max(...times) - Math.min(...times)) / DAY_MS;
  if (days < 8 && labels.some((label) => label.length > 10)) return { format: '%Y-%m-%d %H:%M', tickCount: 5 };
  const ticks = Math.max(1, Math.min(8, labels.length - 1));
  return { format: days > 240 ? '%Y-%m' : '%Y-%m-%d', tickCount: ticks };
}

function scaleOf(labels: readonly string[]): 'temporal' | 'quantitative' | 'nominal' {
  if (labels.every((label) => DATE.test(label) && !Number.isNaN(positionOf(label, 'temporal')))) return 'temporal';
  return labels.every((label) => NUMBER.test(label)) ? 'quantitative' : 'nominal';
}

/** A time stands where its own clock puts it, whatever the zone. */
function positionOf(label: string, scale: ReturnType<typeof scaleOf>): string | number {
  if (scale !== 'temporal') return scale === 'quantitative' ? Number(label) : label;
  const [day = '', time] = label.split(/[ T]/);
  return Date.parse(time ? `${day}T${time.replace(/[Z+-].*/, '')}Z` : day);
}
