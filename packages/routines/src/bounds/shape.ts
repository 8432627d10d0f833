import { createHash } from 'node:crypto';
import { isObject } from '@terno/internal/is-object';
import { headOf, isJson } from '@terno/internal/text';
import type { JsonObject, JsonValue } from '@terno/protocol';
import { NUMBER } from './blank.js';

/**
 * The form of a result, without its values: a type's name, a list of one item's shape, or an object's fields. Text is
 * `number as text`, `{ json }`, `{ lines }` of JSON, a CSV header's hash, or just `string`.
 */
export type Shape = string | Shape[] | { [field: string]: Shape };

const HEADER = /^"?[\p{L}_#][^,;\t@:="]*"?([,;\t]"?[\p{L}_#][^,;\t@:="]*"?)+$/u;

/** What the code does with a result. */
export interface Usage {
  /** Only such fields count, since a result's keys may be data. */
  names(field: string): boolean;
  /** Whether it passes over a first line, which is then a header even where the rows look like it. */
  skipsFirst: boolean;
}

export function shapeOf(value: JsonValue | undefined, usage: Usage): Shape {
  if (value === null || value === undefined) return 'any';
  if (typeof value === 'string') return shapeOfText(value, usage);
  if (Array.isArray(value)) {
    const isUniform = value.every((each) => typeof each === typeof value[0]);
    return [isUniform ? plain(shapeOf(value[0], usage)) : 'any'];
  }
  if (typeof value !== 'object') return typeof value;
  if (Array.isArray(value.columns) && Array.isArray(value.rows)) return { $columns: value.columns.join(', ') };
  const fields = Object.entries(value).filter(([field]) => usage.names(field));
  return Object.fromEntries(
    fields.map(([field, each]) => [field, field === 'output' ? shapeOf(each, usage) : plain(shapeOf(each, usage))]),
  );
}

/** A field's text that looks like a number is often a name that happens to. */
function plain(shape: Shape): Shape {
  return shape === 'number as text' ? 'string' : shape;
}

function shapeOfText(text: string, usage: Usage): Shape {
  const trimmed = text.trim();
  if (NUMBER.test(trimmed)) return 'number as text';
  if (/^[[{]/.test(trimmed) && isJson(trimmed)) return { $json: shapeOf(JSON.parse(trimmed), usage) };
  const records = trimmed.startsWith('{') ? recordsIn(trimmed) : [];
  if (records.length > 1) {
    const names = (field: string): boolean => usage.names(field) && records.every((each) => field in each);
    return { $lines: shapeOf(records, { ...usage, names }) };
  }
  const [first = '', second = ''] = trimmed.split(/\r?\n/, 2);
  const isAboveNumbers = !/\d/.test(first) && /(^|[,;\t])"?\d/.test(second);
  const widthOf = (line: string): number => line.split(/[,;\t]/).length;
  const isTable = HEADER.test(first) && widthOf(second) >= widthOf(first);
  return isTable && (isAboveNumbers || usage.skipsFirst) ? { $header: headerOf(text) } : 'string';
}

/** The lines that are JSON objects. */
function recordsIn(text: string): JsonObject[] {
  return text
    .split('\n')
    .flatMap((line) => (/^\s*\{/.test(line) && isJson(line.trim()) ? JSON.parse(line.trim()) : []));
}

function firstLineOf(text: string): string {
  return text.trim().split(/\r?\n/, 1)[0] ?? '';
}

/** A hash, since the first line may be no header but a record. */
function headerOf(text: string): string {
  return createHash('sha256').update(firstLineOf(text).replaceAll('"', '')).digest('hex').slice(0, 8);
}

/** What two shapes have in common, where `any` says nothing. It may not fit both values, as when a list was mixed. */
export function commonShape(a: Shape, b: Shape): Shape {
  if (a === 'any' || b === 'any') return a === 'any' ? b : a;
  if (typeof a === 'string' || typeof b === 'string') return a === b ? a : 'any';
  if (Array.isArray(a) || Array.isArray(b))
    return Array.isArray(a) && Array.isArray(b) ? [commonShape(a[0] ?? 'any', b[0] ?? 'any')] : 'any';
  const shared = Object.entries(a).filter(([field]) => Object.hasOwn(b, field));
  return Object.fromEntries(shared.map(([field, each]) => [field, commonShape(each, b[field] as Shape)]));
}

/** How a result differs from the shape that was recorded, if it does. More fields, and null for a value, are no change. */
export function shapeChange(shape: Shape, value: JsonValue | undefined, where = 'it'): string | undefined {
  if (shape === 'any' || value === null) return undefined;
  if (value === undefined) return `${where} is missing`;
  if (shape === 'number as text')
    return NUMBER.test(String(value).trim()) ? undefined : `${where} is no longer a number`;
  if (typeof shape === 'string') return typeof value === shape ? undefined : `${where} is no longer a ${shape}`;
  if (Array.isArray(shape)) {
    if (!Array.isArray(value)) return `${where} is no longer a list`;
    // One item may lack an optional field. The shape has changed if none fits.
    const changeIn = (item: JsonValue): string | undefined =>
      shapeChange(shape[0] ?? 'any', item, `an item of ${where}`);
    return value.every(changeIn) ? changeIn(value[0] ?? null) : undefined;
  }
  if (shape.$json !== undefined)
    return isJson(String(value))
      ? shapeChange(shape.$json, JSON.parse(String(value)), where)
      : `${where} is no longer JSON`;
  if (shape.$lines !== undefined) return shapeChange(shape.$lines, recordsIn(String(value)), where);
  if (shape.$header !== undefined)
    return headerOf(String(value)) === shape.$header
      ? undefined
      : `${where} has other column names, or another order, in its first line: ${JSON.stringify(headOf(firstLineOf(String(value)), 200))}`;
  if (!isObject(value)) return `${where} is no longer an object`;
  if (shape.$columns !== undefined) {
    const columns = [value.columns].flat().join(', ');
    return columns === shape.$columns ? undefined : `its columns were ${shape.$columns}, and are ${columns}`;
  }
  for (const [field, each] of Object.entries(shape)) {
    const change = shapeChange(each, value[field] as JsonValue | undefined, `its ${field}`);
    if (change) return change;
  }
  return undefined;
}
