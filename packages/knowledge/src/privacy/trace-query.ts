import type { SyntaxRules } from '../engines/syntax-rules.js';
import { QUERY_STARTS, startsQuery } from '../sql/read-only.js';
import { refusal, type Token } from '../sql/tokens.js';
import { fold, isName, isParenthesised, keyword, type Node, split, splitAtCommas } from '../sql/tree.js';
import { combineShapes, eitherShape, renameColumns, type Shape, unknownColumns } from './shape.js';
import {
  asOuter,
  cannotFollow,
  checkFilter,
  columnsRead,
  isQuery,
  type Scope,
  type Source,
  type TraceOptions,
  taintOf,
} from './trace-expression.js';
import { type FromClause, namesIn, traceFrom } from './trace-from.js';
import { summaryOf, tracePivot } from './trace-reshape.js';
import { aliasesOf, selectList } from './trace-select.js';

export interface Tracer {
  syntax: SyntaxRules;
  options: TraceOptions;
  /** A table or view of the database. Undefined when there is none. */
  lookUp(name: Token[]): Shape | undefined;
  missing(name: Token[]): Error;
  /** Counts down. */
  steps: number;
}

interface CommonTable {
  name: Token;
  /** Undefined until a recursive one has been traced once. */
  shape?: Shape;
  usedEarly?: boolean;
}

interface Context {
  tracer: Tracer;
  commonTables: readonly CommonTable[];
  outer: readonly Source[];
}

const FROM: Token = { kind: 'word', raw: 'from', text: 'from', spaced: true };
const MAX_COLUMNS = 5000;
const SET_OPERATORS = new Set(['union', 'intersect', 'except']);
const CLAUSES = new Set(['select', 'from', 'where', 'having', 'limit']);

/** Follows personal data to a query's result. Where a name could mean two things it means both, so errors mask more. */
export function traceQuery(nodes: readonly Node[], tracer: Tracer): Shape {
  return query(nodes, { tracer, commonTables: [], outer: [] });
}

function query(nodes: readonly Node[], context: Context): Shape {
  if (context.tracer.steps-- <= 0) throw refusal('the statement has too many nested queries. Simplify it.');
  if (keyword(nodes[0]) === 'with') return withQuery(nodes, context);
  if (keyword(nodes[0]) === 'summarize' && startsQuery(nodes)) {
    const subject = nodes.slice(1);
    return summaryOf(query(startsQuery(subject) ? subject : [FROM, ...subject], context));
  }

  const branches = split(nodes, (word) => SET_OPERATORS.has(word)).map((branch) => {
    let start = /^(all|distinct)$/.test(keyword(branch[0])) ? 1 : 0;
    const byName = keyword(branch[start]) === 'by';
    if (byName) start += 2;
    const shape = simpleQuery(branch.slice(start), context);
    return byName ? { ...shape, ordered: false } : shape;
  });
  const shape = branches.reduce(combineShapes);
  if (shape.columns.length > MAX_COLUMNS)
    throw refusal(`a query has more than ${MAX_COLUMNS} columns. Name those that you need.`);
  return shape;
}

function withQuery(nodes: readonly Node[], context: Context): Shape {
  const declared = keyword(nodes[1]) === 'recursive';
  const definitions: { table: CommonTable; columns?: string[]; body: Node[] }[] = [];
  let at = declared ? 1 : 0;
  do {
    const [name, list] = [nodes[++at], nodes[++at]];
    if (isParenthesised(list)) at++;
    if (!isName(name) || keyword(nodes[at]) !== 'as') throw cannotFollow();
    while (/^(as|not|materialized)$/.test(keyword(nodes[at]))) at++;
    const body = nodes[at++];
    if (!isParenthesised(body)) throw cannotFollow();
    definitions.push({
      table: { name },
      columns: isParenthesised(list) ? namesIn(list.nodes) : undefined,
      body: body.nodes,
    });
  } while (keyword(nodes[at]) === ',');

  const tables = definitions.map(({ table }) => table);
  const recursive = declared || context.tracer.syntax.alwaysRecursive;
  const seeing = (visible: CommonTable[]): Context => ({
    ...context,
    commonTables: [...context.commonTables, ...visible],
  });
  // Recursion can carry a value from column to column, so trace again until nothing changes.
  for (let changed = true; changed; ) {
    changed = false;
    for (const [index, { table, columns, body }] of definitions.entries()) {
      const inner = seeing(recursive ? tables : tables.slice(0, index));
      const anchor = split(body, (word) => SET_OPERATORS.has(word))[0] ?? [];
      if (recursive && !table.shape && anchor.length < body.length)
        table.shape = renameColumns(query(anchor, inner), columns);
      const before = JSON.stringify(table.shape);
      table.shape = renameColumns(query(body, inner), columns);
      if (before !== JSON.stringify(table.shape) && (table.usedEarly || before !== undefined)) changed = true;
    }
  }
  return query(nodes.slice(at), seeing(tables));
}

function relation(name: Token[], { tracer, commonTables }: Context): Shape {
  const [first] = name;
  const shapes: Shape[] = [];
  for (const table of name.length === 1 && first ? commonTables.toReversed() : []) {
    if (fold(table.name.text) !== fold(first?.text ?? '')) continue;
    table.usedEarly ||= !table.shape;
    shapes.push(table.shape ?? { columns: [], ordered: false });
    // Spelt another way, the name may mean something further out.
    if (table.name.raw === first?.raw && table.shape) return eitherShape(shapes);
  }
  const stored = tracer.lookUp(name);
  if (stored) shapes.push(stored);
  if (shapes.length === 0) throw tracer.missing(name);
  return eitherShape(shapes);
}

function scopeOf(context: Context, sources: readonly Source[]): Scope {
  return {
    ...context.tracer.options,
    syntax: context.tracer.syntax,
    sources: [...context.outer, ...sources],
    traceSubquery: (nodes, around) => query(nodes, { ...context, outer: asOuter(around) }),
  };
}

function simpleQuery(nodes: readonly Node[], context: Context): Shape {
  const [first] = nodes;
  if (isParenthesised(first)) {
    const shape = query(first.nodes, context);
    columnsRead(nodes.slice(1), scopeOf(context, [{ shape }]));
    return shape;
  }
  const traceSources = (sources: Node[]): FromClause =>
    traceFrom(sources, scopeOf(context, []), (name) => relation(name, context));
  if (/^(un)?pivot$/.test(keyword(first)) && startsQuery(nodes))
    return tracePivot(nodes, scopeOf(context, []), traceSources);
  if (!QUERY_STARTS.has(keyword(first)) || keyword(first) === 'with') throw cannotFollow();
  if (keyword(first) === 'values') return values(nodes.slice(1), scopeOf(context, []));

  const clauses = clausesOf(nodes, context.tracer.syntax);
  const sources = clauses.get('from');
  const from: FromClause = sources ? traceSources(sources) : { sources: [], ordered: true, filters: [] };
  const shape = selectList(clauses.get('select'), from, scopeOf(context, []));
  const scope = scopeOf(context, [...from.sources, aliasesOf(shape.columns, from)]);
  for (const filter of [
    ...from.filters,
    ...['where', 'having', ...scope.syntax.filterClauses].map((name) => clauses.get(name) ?? []),
  ]) {
    checkFilter(filter, scope);
  }
  columnsRead(clauses.get('other') ?? [], scope);
  return shape;
}

function clausesOf(nodes: readonly Node[], syntax: SyntaxRules): Map<string, Node[]> {
  const clauses = new Map<string, Node[]>();
  let current: Node[] = [];
  for (const [at, node] of nodes.entries()) {
    const word = at === 0 && keyword(node) === 'table' ? 'from' : keyword(node);
    const [next, previous] = [keyword(nodes[at + 1]), keyword(nodes[at - 1])];
    const isOther =
      ((word === 'group' || word === 'order') && next === 'by') ||
      (word === 'window' && keyword(nodes[at + 2]) === 'as') ||
      (word === 'fetch' && /^(first|next)$/.test(next)) ||
      (word === 'offset' && syntax.offsetStandsAlone && clauses.has('from')) ||
      word === 'limit';
    const isDistinctFrom = word === 'from' && previous === 'distinct' && /^(is|not)$/.test(keyword(nodes[at - 2]));
    if (!isOther && (isDistinctFrom || !(CLAUSES.has(word) || syntax.filterClauses.includes(word)))) {
      current.push(node);
      continue;
    }
    const name = isOther ? 'other' : word;
    // A select list ends at FROM, so a word such as LIMIT before that was an alias.
    if (!isOther && (clauses.has(name) || (name === 'from' && clauses.size > 1))) throw cannotFollow();
    current = clauses.get(name) ?? [];
    clauses.set(name, current);
  }
  return clauses;
}

function values(nodes: readonly Node[], scope: Scope): Shape {
  const rows = splitAtCommas(nodes).map((row): Shape => {
    const cells = row.find(isParenthesised)?.nodes ?? row;
    const items = isQuery(cells) ? [cells] : splitAtCommas(cells);
    const expands = items.some((item) => keyword(item.at(-1)) === '*') || row.length > 2;
    if (expands) return unknownColumns(taintOf(row, scope));
    return { columns: items.map((item) => ({ taint: taintOf(item, scope) })), ordered: true };
  });
  return rows.reduce(combineShapes);
}
