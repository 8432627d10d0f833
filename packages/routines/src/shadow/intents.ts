import type { AnyNode, AssignmentExpression, BinaryExpression } from 'acorn';

type Comparison = BinaryExpression | AssignmentExpression;

const LEAVES = /^(Continue|Return|Throw)Statement$/;

/** What the code around an expression shows that its writer meant. */
export interface Intents {
  /** Whether `||` follows it. */
  hasDefault(node: AnyNode): boolean;
  /** Whether the code has said what a missing value means here: with `?.`, with `!`, or by a default for the same table. */
  expectsMissing(node: Comparison): boolean;
  /** Whether an equality picks the items to work on, as opposed to finding out if something has changed. */
  selects(node: Comparison): boolean;
}

export function intentsIn(nodes: readonly AnyNode[], textOf: (node: AnyNode) => string): Intents {
  const defaulted = nodes.flatMap((node) =>
    node.type === 'LogicalExpression' && node.operator !== '&&' ? node.left : [],
  );
  const tableOf = (node: AnyNode): string | undefined =>
    node.type === 'MemberExpression' && node.computed ? textOf(node.object) : /^(\w+)\.get\(/.exec(textOf(node))?.[1];
  const valuesOf = (name: string): AnyNode[] =>
    nodes.flatMap((node) => (node.type === 'VariableDeclarator' && textOf(node.id) === name && node.init) || []);
  const mayBeAbsent = (node: AnyNode, depth = 0): boolean => {
    if (node.type === 'Identifier')
      return depth < 3 && valuesOf(node.name).some((each) => mayBeAbsent(each, depth + 1));
    const table = tableOf(node);
    if (table && defaulted.some((each) => tableOf(each) === table)) return true;
    const isConversion = node.type === 'CallExpression' || node.type === 'NewExpression';
    return node.type === 'ChainExpression' || (isConversion && node.arguments.some((each) => mayBeAbsent(each, depth)));
  };
  const termsOf = (node: AnyNode): AnyNode[] =>
    node.type === 'LogicalExpression' ? [node.left, node.right].flatMap(termsOf) : [node];
  const negated = nodes.flatMap((node) =>
    node.type === 'UnaryExpression' && node.operator === '!' ? termsOf(node.argument) : [],
  );
  const exits = nodes.flatMap((node) => {
    if (node.type !== 'IfStatement') return [];
    const last = node.consequent.type === 'BlockStatement' ? node.consequent.body.at(-1) : node.consequent;
    return LEAVES.test(last?.type ?? '') ? termsOf(node.test) : [];
  });
  return {
    hasDefault: (node) => defaulted.includes(node as never),
    expectsMissing: (node) => negated.includes(node) || [node.left, node.right].some((each) => mayBeAbsent(each)),
    selects: (node) =>
      [node.left, node.right].some(({ type }) => type === 'Literal') ||
      node.operator.startsWith('=') !== exits.includes(node),
  };
}
