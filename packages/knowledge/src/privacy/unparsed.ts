import { namesInText } from '../sql/called-code.js';
import type { Token } from '../sql/tokens.js';
import { fold, isName } from '../sql/tree.js';
import { detectPersonal } from './detect.js';
import type { Shape, TracedColumn } from './shape.js';
import { CLEAN, type Taint, taintOfKind, worstOf } from './taint.js';

/** `*`, or a row turned into one value. */
const TAKES_ROWS = /(\bselect|\bdistinct|[,.])\s*\*|(json|hstore|_agg)\w*\s*\(\s*\w+\s*\)|_to_xml|\bquery\s+table\b/i;
const SELECTS = /\bselect\b([^;]{1,4000}?)\bfrom\s+(?:[^\s.;]+\.)?["`]?([\p{L}\p{N}_$]+)/giu;

/**
 * The personal data that code may give, going by its words, since a function's language is not parsed. `columns` are
 * those of the catalog's tables that it names.
 */
export function taintOfCode(
  code: string,
  columns: readonly TracedColumn[],
  isKnown: (table: string) => boolean,
): Taint {
  const words = new Set(namesInText(code).map(({ text }) => fold(text)));
  const takesAll = TAKES_ROWS.test(code) || !words.has('select');
  const outside = [...code.matchAll(SELECTS)].flatMap(([, list = '', table = '']) =>
    isKnown(table) ? [] : outsideTable(table, namesInText(list)).columns,
  );
  return worstOf([...outside, ...columns.filter(({ name = '' }) => takesAll || words.has(fold(name)))]);
}

/** A table that the catalog lacks, as one in another database. Any of the names may be a column, and is judged as one. */
export function outsideTable(table: string, tokens: readonly Token[]): Shape {
  const names = [...new Set(tokens.filter(isName).map(({ text }) => text))];
  const kinds = detectPersonal(
    { name: table, columns: names.map((name) => ({ name, type: 'text', nullable: true })) },
    [],
  );
  const columns = names.map((name, at) => ({ name, taint: taintOfKind(kinds[at]) }));
  return { columns: columns.filter(({ taint }) => taint !== CLEAN), ordered: false };
}
