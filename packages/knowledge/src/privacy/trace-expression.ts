import type { SyntaxRules } from '../engines/syntax-rules.js';
import { startsQuery } from '../sql/read-only.js';
import { refusal, type Token } from '../sql/tokens.js';
import {
  dottedName,
  fold,
  type Group,
  isName,
  isParenthesised,
  keyword,
  type Node,
  split,
  splitAtCommas,
} from '../sql/tree.js';
import { coarsen, isBand, isBlankTest } from './coarse.js';
import { columnsNamed, type Shape, type TracedColumn } from './shape.js';
import { AGE, CLEAN, COMPUTED, computed, DOMAIN, isOnly, MIXED, mixed, type Taint, worstOf } from './taint.js';

export interface Source {
  /** Folded. */
  alias?: string;
  shape: Shape;
  /** It belongs to an enclosing query. */
  outer?: boolean;
}

export interface TraceOptions {
  /** Of each bound value, by its place. */
  parameters: readonly Taint[];
  forbidPersonalLiterals?: boolean;
  /** What a function reads beside its arguments. Only a view may call one that does. */
  called?(name: Token, args: Group): Taint;
}

export interface Scope extends TraceOptions {
  syntax: SyntaxRules;
  /** Those of enclosing queries too. A name counts as the worst thing that it could mean. */
  sources: readonly Source[];
  traceSubquery(nodes: readonly Node[], sources: readonly Source[]): Shape;
}

/** The sources as something sees them that may or may not be able to refer to them, so that none hides another. */
export function asOuter(sources: readonly Source[]): Source[] {
  return sources.map((source) => ({ ...source, outer: true }));
}

const OPERATOR_WORDS = new Set(
  `and or not null is in like ilike glob regexp rlike similar to between escape collate case when then else end true false distinct
  from any all some exists interval as asc desc for binary`.split(/\s+/),
);

const CASE_WORDS = /^(case|when|then|else|end)$/;

/** The columns that an expression's value depends on. */
export function columnsRead(nodes: readonly Node[], scope: Scope): TracedColumn[] {
  const read: TracedColumn[] = [];
  for (let at = 0; at < nodes.length; at++) {
    const node = nodes[at];
    const before = keyword(nodes[at - 1]);
    const conditionEnd = keyword(node) === 'when' ? endOfCondition(nodes, at) : undefined;
    if (conditionEnd !== undefined) {
      read.push(...conditionRead(nodes.slice(at + 1, conditionEnd), scope));
      at = conditionEnd;
    } else if (node?.kind === 'group') {
      const inside = groupRead(node, nodes[at - 1], scope);
      const taint = coarsen(worstOf(inside), node, nodes, at);
      read.push(...(taint === worstOf(inside) ? inside : [{ taint }]));
    } else if (node?.kind === 'parameter') {
      const taint = scope.parameters[Number(node.text)];
      if (taint) read.push({ taint });
    } else if (isName(node) || (node?.kind === 'string' && keyword(nodes[at + 1]) === '.')) {
      // SQLite takes 'text'.column for a name.
      const { parts, end } = dottedName(
        [{ ...node, kind: node.kind === 'string' ? 'name' : node.kind }, ...nodes.slice(at + 1, at + 12)],
        0,
      );
      at += end - 1;
      const next = nodes[at + 1];
      if (keyword(node) === 'select' || keyword(node) === 'table') throw cannotFollow();
      if (scope.syntax.inTakesTable && before === 'in') throw refusal('write IN (SELECT ...) in place of IN table.');
      if (isParenthesised(next)) {
        // DuckDB's COLUMNS(...) picks columns by a pattern, and its `a.f()` is `f(a)`.
        if (fold(node.text) === 'columns') read.push(...scope.sources.flatMap(({ shape }) => shape.columns));
        read.push(...resolve(parts.slice(0, -1), scope));
        const taint = scope.called?.(parts.at(-1) ?? node, next);
        if (taint) read.push({ taint });
      } else if (before !== '::' && before !== 'as') {
        const found = resolve(parts, scope);
        const isNullTest = /^is (not )?null\b/.test(
          nodes
            .slice(at + 1, at + 4)
            .map(keyword)
            .join(' '),
        );
        const standsAlone = ['', ',', 'when', 'and', 'or', 'not'].includes(before);
        if (!(isNullTest && standsAlone && worstOf(found) !== CLEAN && !(worstOf(found) & COMPUTED)))
          read.push(...found);
      }
    } else if (node?.kind === 'string' && scope.syntax.inTakesTable && before === 'in') throw cannotFollow();
    else if (
      keyword(node) === '*' &&
      scope.syntax.starInExpressions &&
      ['', ',', 'distinct'].includes(at === 0 ? '' : before || 'operand')
    ) {
      read.push(...scope.sources.flatMap(({ shape }) => shape.columns));
    }
  }
  return read;
}

/** Where the `THEN` of a `WHEN` stands, unless another `CASE` comes first. */
function endOfCondition(nodes: readonly Node[], start: number): number | undefined {
  let at = start + 1;
  while (at < nodes.length && !CASE_WORDS.test(keyword(nodes[at]))) at++;
  return keyword(nodes[at]) === 'then' ? at : undefined;
}

function conditionRead(condition: readonly Node[], scope: Scope): TracedColumn[] {
  const read = columnsRead(condition, scope);
  const isBlank = !(worstOf(read) & COMPUTED) && isBlankTest(condition);
  if (isBlank || isBand(condition, worstOf(read))) return [{ taint: CLEAN }];
  checkLiterals(condition, worstOf(read), scope);
  return read;
}

function groupRead(group: Group, before: Node | undefined, scope: Scope): TracedColumn[] {
  const word = keyword(before);
  const takesFrom = word === 'trim' && keyword(group.nodes[0]) === 'from';
  if (!takesFrom && isQuery(group.nodes)) {
    const { columns } = scope.traceSubquery(group.nodes, scope.sources);
    return word === 'exists' ? [] : columns;
  }
  if (word === 'filter' && keyword(group.nodes[0]) === 'where') {
    checkFilter(group.nodes.slice(1), scope);
    return [];
  }
  if (/^(count|sum|avg)$/.test(word)) return [{ taint: taintOfTally(word, group.nodes, scope) }];
  if (word === 'if' || word === 'iif') {
    const [condition = [], ...values] = splitAtCommas(group.nodes);
    return [...conditionRead(condition, scope), ...values.flatMap((value) => columnsRead(value, scope))];
  }
  const read = columnsRead(group.nodes, scope);
  // Partitioning or sorting by a column shows none of its values.
  return word === 'over' && !(worstOf(read) & COMPUTED) ? [{ taint: CLEAN }] : read;
}

/** A count, or a sum over one choice of ordinary values, tells no more than a `WHERE` that is allowed would. */
function taintOfTally(aggregate: string, nodes: readonly Node[], scope: Scope): Taint {
  const argument = nodes.slice(keyword(nodes[0]) === 'distinct' ? 1 : 0);
  if (aggregate === 'count' && argument.length === 1 && keyword(argument[0]) === '*') return CLEAN;
  const keywords = argument.map(keyword).filter((word) => CASE_WORDS.test(word));
  const isOneChoice =
    /^case when then (else )?end$/.test(keywords.join(' ')) &&
    keyword(argument[1]) === 'when' &&
    keyword(argument.at(-1)) === 'end';
  const [condition = [], ...values] = isOneChoice
    ? split(argument.slice(2, -1), (word) => CASE_WORDS.test(word))
    : [[], argument];
  const worst = worstOf(values.map((value) => ({ taint: taintOf(value, scope) })));
  const mixing = mixtureIn(condition, scope);
  if (mixing) return mixing | worst;
  if (worst === CLEAN || (aggregate === 'count' && !(worst & MIXED))) return CLEAN;
  return isOneChoice ? mixed(worst) : worst;
}

/** `((SELECT 1) + 2)` is no query, and `((SELECT 1) UNION ...)` is one. */
export function isQuery(nodes: readonly Node[]): boolean {
  if (!isParenthesised(nodes[0])) return startsQuery(nodes);
  const continues = nodes.length === 1 || /^(union|intersect|except|order|limit|offset|fetch)$/.test(keyword(nodes[1]));
  return continues && isQuery(nodes[0].nodes);
}

function resolve(parts: readonly Token[], { sources, syntax }: Scope): TracedColumn[] {
  const [last, qualifier] = [parts.at(-1), parts.at(-2)];
  if (!last) return [];
  const owners = (name: Token | undefined): Source[] =>
    sources.filter(({ alias }) => name && alias === fold(name.text));
  const wholeRow = ({ shape }: Source): TracedColumn[] => [{ taint: computed(worstOf(shape.columns)) }];
  const anywhere = (name: Token): TracedColumn[] => sources.flatMap(({ shape }) => columnsNamed(shape, name.text));
  const spelling = last.kind === 'word' || last.raw === last.text ? last.text.toLowerCase() : last.text;

  let found: TracedColumn[];
  if (owners(qualifier).length > 0) {
    found = owners(qualifier).flatMap((source) => {
      const columns = last.raw === '*' ? [] : columnsNamed(source.shape, last.text);
      // In PostgreSQL, `row.to_json` is `to_json(row)` unless a column is spelt just so.
      const isColumn = syntax.callsAsFields ? columns.some(({ name }) => name === spelling) : last.raw !== '*';
      return isColumn ? columns : [...columns, ...wholeRow(source)];
    });
    if (syntax.structFields)
      found.push(
        ...parts
          .slice(0, -1)
          .flatMap(anywhere)
          .filter(({ taint }) => taint !== CLEAN),
      );
  } else {
    const isOwnColumn = ({ shape }: Source): boolean =>
      Boolean(shape.stored && shape.columns.some(({ name }) => name === spelling));
    const hides =
      !qualifier && syntax.innerNamesHideOuter && sources.some((source) => !source.outer && isOwnColumn(source));
    const visible = sources.filter(({ outer }) => !(hides && outer));
    found = [
      ...parts.flatMap((part) => visible.flatMap(({ shape }) => columnsNamed(shape, part.text))),
      ...owners(last)
        .filter((source) => !isOwnColumn(source))
        .flatMap(wholeRow),
    ];
  }
  const taint = worstOf(found);
  return taint !== CLEAN || (found.length > 0 && !OPERATOR_WORDS.has(keyword(last))) ? [{ taint }] : [];
}

export function taintOf(nodes: readonly Node[], scope: Scope): Taint {
  const read = columnsRead(nodes, scope);
  const worst = worstOf(read);
  if (worst === CLEAN || dottedName(nodes, 0).end === nodes.length) return worst;
  return read.some(({ taint }) => taint === CLEAN) ? mixed(worst) : computed(worst);
}

/** A condition may test a personal column against constants or other personal columns, and nothing else. */
export function checkFilter(nodes: readonly Node[], scope: Scope): void {
  if (mixtureIn(nodes, scope)) throw mixedFilter();
}

/** The taint of the conditions that mix personal and other columns. */
function mixtureIn(nodes: readonly Node[], scope: Scope): Taint {
  let inBetween = false;
  let openCases = 0;
  const conditions = split(nodes, (word) => {
    openCases += Number(word === 'case') - Number(word === 'end');
    const endsBetween = word === 'and' && inBetween;
    if (word === 'between' || endsBetween) inBetween = !endsBetween;
    return openCases <= 0 && (word === 'or' || (word === 'and' && !endsBetween));
  });
  const mixtures = conditions.map((condition) => {
    const [only, ...others] = condition.slice(keyword(condition[0]) === 'not' ? 1 : 0);
    if (isParenthesised(only) && others.length === 0 && !isQuery(only.nodes))
      return { taint: mixtureIn(only.nodes, scope) };
    const taint = taintOf(withoutSoughtValues(condition), scope);
    if (!isBand(condition, taint)) checkLiterals(condition, taint, scope);
    return { taint: taint & MIXED ? taint : CLEAN };
  });
  return worstOf(mixtures);
}

/** A bound value that is looked for, whole, is a constant to the condition, whatever column it is looked for in. */
function withoutSoughtValues(condition: readonly Node[]): Node[] {
  const isBound = (node: Node): boolean =>
    node.kind === 'parameter' ||
    (node.kind === 'group' &&
      node.nodes.every((each) => each.kind !== 'group' && /^(parameter|string|symbol)$/.test(each.kind)));
  const operator = condition.findIndex((node) => /^(=|<>|!=|in|i?like)$/.test(keyword(node)));
  const isSought = (at: number): boolean =>
    operator >= 0 && (at > operator || (at === 0 && keyword(condition[1]) === '='));
  return condition.filter((node, at) => !(isSought(at) && isBound(node)));
}

function checkLiterals(condition: readonly Node[], taint: Taint, { forbidPersonalLiterals }: Scope): void {
  const hasLiteral = (nodes: readonly Node[]): boolean =>
    nodes.some((node) =>
      node.kind === 'group'
        ? hasLiteral(node.nodes)
        : (node.kind === 'string' || node.kind === 'number') && /[\p{L}\d]{2}/u.test(node.text),
    );
  if (forbidPersonalLiterals && taint !== CLEAN && !isOnly(taint, AGE | DOMAIN) && hasLiteral(condition))
    throw refusal(
      'the query names a personal value, which must not be stored. Filter by a key, or leave the filter out.',
    );
}

export function mixedFilter(): Error {
  return refusal(
    'a condition mixes a personal column with other columns, which could reveal it. Compare it with a constant, or join on a key. For an age, take whole years first.',
  );
}

export function cannotFollow(): Error {
  return refusal(
    'personal data could not be followed through this statement. Write it as a plain SELECT with named columns.',
  );
}
