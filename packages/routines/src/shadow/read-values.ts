import type { AnyNode } from 'acorn';
import { nodesIn } from './syntax-tree.js';

const PICKS = /^(trim|at|get|pop|shift)$/;
const TIDIES = /^(replace(All)?|to(Upper|Lower)Case)$/;
const MADE_HERE = /^(TemplateLiteral|Literal|BinaryExpression)$/;
const DECIDES = /^(ConditionalExpression|LogicalExpression|IfStatement|AwaitExpression)$/;

/** Tells a value that was taken from a result from one that the code made or was given, which may be empty on purpose. */
export function readTest(nodes: readonly AnyNode[], hasEmptyInput: boolean): (node: AnyNode) => boolean {
  /** What each name is given. With `isPart`, it gets an item or a field of that. */
  const sources = new Map<string, { from: AnyNode; isPart: boolean }[]>();
  const bind = (target: AnyNode, from: AnyNode, isPart: boolean): void => {
    for (const each of nodesIn(target))
      if (each.type === 'Identifier') sources.set(each.name, [...(sources.get(each.name) ?? []), { from, isPart }]);
  };
  for (const node of nodes) {
    if (node.type === 'VariableDeclarator' && node.init) bind(node.id, node.init, node.id.type !== 'Identifier');
    else if (node.type === 'ForOfStatement') bind(node.left, node.right, true);
    else if (node.type === 'AssignmentExpression' && node.left.type === 'Identifier')
      bind(node.left, node.right, false);
  }
  /** A function that makes no decision, such as one that escapes, leaves an empty value empty. */
  const passesOn = (name: string): boolean =>
    /^(String|encodeURIComponent)$/.test(name) ||
    nodes.some((node) => {
      const isIt =
        (node.type === 'FunctionDeclaration' || node.type === 'VariableDeclarator') &&
        node.id?.type === 'Identifier' &&
        node.id.name === name;
      return isIt && !nodesIn(node).some(({ type }) => DECIDES.test(type));
    });

  const isRead = (node: AnyNode, isPart: boolean, seen: readonly string[]): boolean => {
    if (node.type === 'ChainExpression') return isRead(node.expression, isPart, seen);
    if (node.type === 'MemberExpression') return isRead(node.object, true, seen);
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const { object, property } = node.callee;
      const method = property.type === 'Identifier' ? property.name : '';
      if (isPart || PICKS.test(method)) return isRead(object, true, seen);
      return TIDIES.test(method) && isRead(object, false, seen);
    }
    if (node.type === 'CallExpression' && node.callee.type === 'Identifier' && !isPart) {
      const [first] = node.arguments;
      return first !== undefined && passesOn(node.callee.name) && isRead(first, false, seen);
    }
    if (node.type !== 'Identifier') return isPart && !MADE_HERE.test(node.type);
    if (node.name === 'input') return false;
    if (seen.includes(node.name)) return true;
    // A function's parameter may be either.
    const all = sources.get(node.name);
    return all ? all.every((each) => isRead(each.from, isPart || each.isPart, [...seen, node.name])) : !hasEmptyInput;
  };
  return (node) => isRead(node, false, []);
}
