import { refusal, type Token } from '../sql/tokens.js';
import { dottedName, fold, isName, isParenthesised, keyword, type Node, splitAtCommas } from '../sql/tree.js';
import { columnsNamed, eitherShape, renameColumns, type Shape, unknownColumns } from './shape.js';
import { CLEAN, COMPUTED, mixed, worstOf } from './taint.js';
import {
  asOuter,
  cannotFollow,
  columnsRead,
  isQuery,
  mixedFilter,
  type Scope,
  type Source,
} from './trace-expression.js';

export interface FromClause {
  sources: Source[];
  /** Whether `*` gives all the sources' columns, in order. */
  ordered: boolean;
  /** The ON conditions. */
  filters: Node[][];
}

const JOIN_MODIFIERS = ['natural', 'inner', 'left', 'right', 'full', 'outer', 'cross'];
const NOT_ALIASES = new Set(
  'on using tablesample use force ignore indexed not partition pivot unpivot with for'.split(' '),
);

export function traceFrom(nodes: readonly Node[], scope: Scope, relation: (name: Token[]) => Shape): FromClause {
  let from = traceInOrder(nodes, scope, relation);
  const functions = scope.syntax.functionsSeeLaterTables
    ? from.sources.filter(({ shape }) => !shape.ordered).length
    : 0;
  for (let pass = 0; pass < functions; pass++) {
    from = traceInOrder(nodes, { ...scope, sources: [...scope.sources, ...from.sources] }, relation);
  }
  return from;
}

function traceInOrder(nodes: readonly Node[], scope: Scope, relation: (name: Token[]) => Shape): FromClause {
  const from: FromClause = { sources: [], ordered: true, filters: [] };
  const items: Node[][] = [[]];
  const modifiers = [...JOIN_MODIFIERS, ...scope.syntax.joinModifiers];
  let natural = false;
  for (const node of nodes) {
    const word = keyword(node);
    const item = items.at(-1) ?? [];
    if (word !== ',' && word !== 'join' && !scope.syntax.joinWords.includes(word)) {
      item.push(node);
      continue;
    }
    while (word !== ',' && item.length > 1 && modifiers.includes(keyword(item.at(-1)))) {
      const modifier = keyword(item.at(-1));
      item.pop();
      natural ||= modifier === 'natural';
      if (/^(natural|semi|anti)$/.test(modifier)) from.ordered = false;
    }
    items.push([]);
  }
  for (const item of items) addItem(from, item, { ...scope, sources: [...scope.sources, ...from.sources] }, relation);
  if (natural && from.sources.some(({ shape }) => worstOf(shape.columns) & COMPUTED)) throw mixedFilter();
  return from;
}

function addItem(from: FromClause, item: Node[], scope: Scope, relation: (name: Token[]) => Shape): void {
  const prefixed = scope.syntax.sourcePrefixes.includes(keyword(item[0])) && item.length > 1;
  const nodes = item.slice(prefixed ? 1 : 0);
  const { parts, end } = dottedName(nodes, 0);
  const group = nodes[end];
  let sources: Source[];
  let at = end;
  if (isParenthesised(group)) {
    at++;
    if (parts.length > 0) sources = [tableFunction(parts, nodes.slice(0, at), scope)];
    else if (isQuery(group.nodes)) sources = [{ shape: scope.traceSubquery(group.nodes, scope.sources) }];
    else {
      const inner = traceFrom(group.nodes, scope, relation);
      from.ordered &&= inner.ordered;
      from.filters.push(...inner.filters);
      sources = inner.sources;
    }
  } else if (parts.length > 0) sources = [{ alias: fold(parts.at(-1)?.text ?? ''), shape: relation(parts) }];
  else throw refusal('FROM needs the name of a table, a subquery or a table function. Files can not be read.');

  if (keyword(nodes[at]) === 'with' && keyword(nodes[at + 1]) === 'ordinality') at += 2;
  if (keyword(nodes[at]) === 'partition' && isParenthesised(nodes[at + 1])) at += 2;
  if (keyword(nodes[at]) === 'as') at++;
  const alias = nodes[at];
  if (isName(alias) && !NOT_ALIASES.has(keyword(alias))) {
    const list = nodes[++at];
    const names = isParenthesised(list) ? namesIn(list.nodes) : undefined;
    if (names) at++;
    sources = [
      { alias: fold(alias.text), shape: renameColumns(eitherShape(sources.map(({ shape }) => shape)), names) },
    ];
  }
  from.sources.push(...sources);
  addSuffix(from, nodes.slice(at), scope);
}

function tableFunction(name: Token[], call: Node[], scope: Scope): Source {
  const alias = fold(name.at(-1)?.text ?? '');
  if (!scope.syntax.tableFunctions.test(alias)) {
    throw refusal(`the table function ${alias}() is not allowed. Select from a table.`);
  }
  const read = columnsRead(call, { ...scope, sources: asOuter(scope.sources) });
  return { alias, shape: unknownColumns(mixed(worstOf(read))) };
}

/** What follows a source: hints, sampling, and the join's condition. */
function addSuffix(from: FromClause, nodes: Node[], scope: Scope): void {
  const conditionAt = nodes.findIndex((node) => /^(on|using)$/.test(keyword(node)));
  const hints = conditionAt < 0 ? nodes : nodes.slice(0, conditionAt);
  if (hints.length > 0) {
    const own = { ...scope, sources: [...scope.sources, ...from.sources] };
    const isHint = /^(tablesample|use|force|ignore|indexed|not)$/.test(keyword(hints[0]));
    const reshapes = !isHint || hints.some((node) => /pivot$/.test(keyword(node)));
    const personal = [
      ...columnsRead(hints, own),
      ...(reshapes ? own.sources.flatMap(({ shape }) => shape.columns) : []),
    ];
    if (worstOf(personal) !== CLEAN) throw cannotFollow();
    from.ordered &&= !reshapes;
  }
  if (conditionAt < 0) return;
  const condition = nodes.slice(conditionAt + 1);
  const [list, ...rest] = condition;
  const reshapesJoin = scope.syntax.pivots && condition.some((node) => /^(un)?pivot$/.test(keyword(node)));
  if (reshapesJoin || (keyword(nodes[conditionAt]) === 'using' && keyword(rest[0]) === 'as')) throw cannotFollow();
  if (keyword(nodes[conditionAt]) === 'using' && isParenthesised(list)) {
    const compared = namesIn(list.nodes).flatMap((name) =>
      from.sources.flatMap(({ shape }) => columnsNamed(shape, name)),
    );
    if (worstOf(compared) & COMPUTED) throw mixedFilter();
    from.ordered = false;
    from.filters.push(rest);
  } else from.filters.push(condition);
  // A second condition closes a nested join, and may be a USING.
  if (condition.some((node) => keyword(node) === 'using')) from.ordered = false;
}

/** The first word of each entry of a list, as in `(a, b integer)`. */
export function namesIn(nodes: readonly Node[]): string[] {
  return splitAtCommas(nodes).map(([first]) => (first && first.kind !== 'group' ? first.text : ''));
}
