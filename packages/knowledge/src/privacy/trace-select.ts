import type { SyntaxRules } from '../engines/syntax-rules.js';
import type { Token } from '../sql/tokens.js';
import { dottedName, fold, isName, isParenthesised, keyword, type Node, splitAtCommas } from '../sql/tree.js';
import { columnsNamed, eitherShape, type Shape, type TracedColumn } from './shape.js';
import { CLEAN, mixed, worstOf } from './taint.js';
import { cannotFollow, columnsRead, isQuery, type Scope, type Source, taintOf } from './trace-expression.js';
import type { FromClause } from './trace-from.js';

/** Words that end an expression, and so are no alias. */
const ENDINGS =
  /^(end|isnull|notnull|(micro|milli)?seconds?|minutes?|hours?|days?|weeks?|months?|quarters?|years?|(day|hour|minute|second|year)_\w+)$/;

/** Some engines let a clause use the select list's aliases. */
export function aliasesOf(columns: readonly TracedColumn[], from: FromClause): Source {
  const isNew = ({ name, taint }: TracedColumn): boolean =>
    name !== undefined &&
    (taint !== CLEAN || from.sources.every(({ shape }) => columnsNamed(shape, name).length === 0));
  return { shape: { columns: columns.filter(isNew), ordered: false } };
}

export function selectList(list: Node[] | undefined, from: FromClause, outer: Scope): Shape {
  const everything = from.sources.flatMap(({ shape }) => shape.columns);
  const starIsOrdered = from.ordered && from.sources.every(({ shape }) => shape.ordered);
  if (!list) return { columns: everything, ordered: starIsOrdered };
  const { syntax } = outer;
  const seeing = (sources: readonly Source[]): Scope => ({ ...outer, sources: [...outer.sources, ...sources] });
  let start = 0;
  while (['all', 'distinct', ...syntax.selectModifiers].includes(keyword(list[start]))) start++;
  if (keyword(list[start]) === 'on') start += 2;
  columnsRead(list.slice(0, start), seeing(from.sources));

  const result: Shape = { columns: [], ordered: true };
  const named: TracedColumn[] = [];
  for (const item of splitAtCommas(list.slice(start)).filter((nodes) => nodes.length > 0)) {
    const scope = seeing([...from.sources, aliasesOf(named, from)]);
    const { parts, end } = keyword(item[0]) === '*' ? { parts: [], end: 1 } : dottedName(item, 0);
    const owners = scope.sources.filter(({ alias }) => parts.length > 1 && alias === fold(parts.at(-2)?.text ?? ''));
    if (keyword(item[0]) === '*' || (parts.at(-1)?.raw === '*' && owners.length > 0)) {
      const shape =
        parts.length > 0
          ? eitherShape(owners.map((owner) => owner.shape))
          : { columns: everything, ordered: starIsOrdered };
      const modifiers = item.slice(end);
      const onlyExcludes = modifiers.length === 0 || (keyword(modifiers[0]) === 'exclude' && modifiers.length === 2);
      if (!onlyExcludes && worstOf([...shape.columns, ...columnsRead(modifiers, scope)]) !== CLEAN)
        throw cannotFollow();
      result.columns.push(...shape.columns);
      result.ordered &&= shape.ordered && modifiers.length === 0;
    } else if (expands(item, syntax)) {
      const starred = keyword(item.at(-1)) === '*' && keyword(item.at(-2)) !== '.' ? everything : [];
      result.columns.push({ taint: mixed(worstOf([...columnsRead(item, scope), ...starred])) });
      result.ordered = false;
    } else {
      const column = selectItem(item, scope);
      result.columns.push(column);
      if (syntax.lateralAliases) named.push(column);
    }
  }
  return result;
}

/** Whether one item may become several columns. */
function expands(item: readonly Node[], syntax: SyntaxRules): boolean {
  if (item.some((node, at) => keyword(node) === '*' && (at === item.length - 1 || keyword(item[at - 1]) === '.')))
    return true;
  const mentions = (nodes: readonly Node[]): boolean =>
    nodes.some((node) =>
      node.kind === 'group' ? mentions(node.nodes) : syntax.expandingFunctions.includes(node.text.toLowerCase()),
    );
  return (
    mentions(item) ||
    (item.length === 1 && isParenthesised(item[0]) && !isQuery(item[0].nodes) && expands(item[0].nodes, syntax))
  );
}

function selectItem(item: readonly Node[], scope: Scope): TracedColumn {
  const [last, previous] = [item.at(-1), item.at(-2)];
  const { parts, end } = dottedName(item, 0);
  if (end === item.length) return { name: spelling(parts.at(-1), scope), taint: taintOf(item, scope) };
  const isColumn =
    parts.length > 1 ||
    scope.sources.some(
      ({ shape }) =>
        shape.stored &&
        columnsNamed(shape, parts[0]?.text ?? '').length > 0 &&
        !/^(not|binary)$/.test(keyword(item[0])),
    );
  const followsValue =
    previous?.kind === 'group' ||
    previous?.kind === 'number' ||
    previous?.kind === 'parameter' ||
    keyword(previous) === 'end' ||
    (end === item.length - 1 && isColumn);
  const explicit = keyword(previous) === 'as';
  if (last && last.kind !== 'group' && (explicit || (isName(last) && followsValue && !ENDINGS.test(keyword(last))))) {
    return { name: spelling(last, scope), taint: taintOf(item.slice(0, explicit ? -2 : -1), scope) };
  }
  return { taint: taintOf(item, scope) };
}

function spelling(token: Token | undefined, { syntax }: Scope): string | undefined {
  return syntax.lowersBareNames && token?.raw === token?.text ? token?.text.toLowerCase() : token?.text;
}
