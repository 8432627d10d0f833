import { type AnyNode, parse } from 'acorn';

/** Stands for an empty text. `trim()` removes it, so code that tidies up after a gap is not stopped. */
export const GAP = '\u205f';

const NUMERIC = /^([-*/%]|\*\*)=?$|^[<>]=?$/;
const TAKES_NUMBERS = /^(Number|Date|Math\.\w+)$/;
/** What these give is as much a value that was read as what they are called on. */
const KEEPS_VALUE = /^(trim|at|get|pop|shift|to(Upper|Lower)Case)$/;
const MADE_HERE = /^(TemplateLiteral|Literal|BinaryExpression)$/;
const MAX_SITE_LENGTH = 60;

/** Each call also reports the expressions that have had no value so far. */
const HELPERS = `const $$missing = {}, $$tools = globalThis.tools;
const $$isEmpty = (value) => typeof value === 'string' && value.trim() === '';
const $$note = (site, value, put) => (($$missing[site] = $$isEmpty(value) ? 'empty' : String(value)), put);
const $$number = (value, site) => (value === null || $$isEmpty(value) ? $$note(site, value, NaN) : value);
const $$numbers = (convert, site) => (value) => convert($$number(value, site));
const $$own = (value, site) => (value === null || value === undefined ? $$note(site, value, NaN) : value);
const $$read = (value, site) => ($$isEmpty(value) ? $$note(site, value, value + '${GAP}') : $$own(value, site));
const $$cell = (value, site) => $$read(value ?? '', site);
const $$listing = (text) => (typeof text === 'string' ? text.replaceAll('${GAP}', '') : text);
const tools = new Proxy({}, { get: (_, name) => (input = {}) => $$tools[name]({ input, missing: $$missing }) });`;

/**
 * The code, rewritten so that a missing value spoils whatever is made from it: as a number it is NaN, and in a text it
 * leaves a mark. Tests and defaults see it as it is. The code ends by calling `$return` or `$throw`.
 * Undefined if no value can go missing in it. `allowed` has the expressions to leave alone.
 */
export function instrument(code: string, allowed: readonly string[], hasEmptyInput: boolean): string | undefined {
  const nodes = nodesIn(treeOf(code));
  const isRead = readTest(nodes, hasEmptyInput);
  const textOf = ({ start, end }: AnyNode): string => code.slice(start, end);
  const edits: { at: number; order: number; text: string }[] = [];
  const wrap = (node: AnyNode | null | undefined, helper: string, named = node): void => {
    if (!node || !named || /^(Literal|SpreadElement|BlockStatement)$/.test(node.type)) return;
    const site = textOf(named).replace(/\s+/g, ' ').slice(0, MAX_SITE_LENGTH);
    if (allowed.includes(site)) return;
    // Outer nodes come first, so they open first and close last.
    const order = edits.length + 1;
    edits.push({ at: node.start, order, text: ` $$${helper}((` });
    edits.push({ at: node.end, order: -order, text: `), ${JSON.stringify(site)})` });
  };
  const asText = (node: AnyNode): void => wrap(node, isRead(node) ? 'read' : 'own');
  const asArgument = (node: AnyNode | null | undefined): void => {
    if (node?.type === 'ArrayExpression') node.elements.forEach(asArgument);
    else if (node?.type === 'ObjectExpression')
      for (const each of node.properties) {
        if (each.type !== 'Property') continue;
        if (each.shorthand) edits.push({ at: each.start, order: 0, text: `${textOf(each.key)}: ` });
        asArgument(each.value);
      }
    else if (node && isRead(node)) wrap(node, 'read');
  };

  for (const node of nodes) {
    if (node.type === 'TemplateLiteral') node.expressions.forEach(asText);
    else if (node.type === 'UnaryExpression' && /^[+-]$/.test(node.operator)) wrap(node.argument, 'number');
    else if (node.type === 'BinaryExpression' || node.type === 'AssignmentExpression') {
      const operands = node.type === 'BinaryExpression' ? [node.left, node.right] : [node.right];
      if (node.operator === '+=') wrap(node.right, 'listing');
      if (node.operator.startsWith('+')) operands.forEach(asText);
      else if (NUMERIC.test(node.operator)) for (const each of operands) wrap(each, 'number');
    } else if (node.type === 'CallExpression' || node.type === 'NewExpression') {
      const { callee, arguments: given } = node;
      const [name, [first, second]] = [textOf(callee), given];
      if (TAKES_NUMBERS.test(name)) for (const each of given) wrap(each, 'number');
      else if (/^tools\b/.test(name)) asArgument(first);
      else if (callee.type !== 'MemberExpression') continue;
      else if (name.endsWith('.map') && first && textOf(first) === 'Number') wrap(first, 'numbers', node);
      else if (/\.replace(All)?$/.test(name) && second)
        asText(second.type === 'ArrowFunctionExpression' ? second.body : second);
      else if (name.endsWith('.join')) {
        const cells = callee.object.type === 'ArrayExpression' ? callee.object.elements : [null];
        // In a listing, an empty cell is shown as what it is.
        if (cells.some((cell) => !cell || cell.type === 'SpreadElement')) wrap(node, 'listing');
        else for (const cell of cells) if (cell && isRead(cell)) wrap(cell, 'cell');
      }
    }
  }
  if (edits.length === 0) return undefined;
  const body = edits
    .sort((a, b) => b.at - a.at || b.order - a.order)
    .reduce((each, { at, text }) => each.slice(0, at) + text + each.slice(at), code);
  return `${HELPERS} try { await tools.$return({ value: await (async () => { ${body}\n})() }); } catch { await tools.$throw(); }`;
}

/** Code that doesn't parse is left to the real run to report. */
function treeOf(code: string): AnyNode | undefined {
  try {
    return parse(code, { ecmaVersion: 'latest', allowAwaitOutsideFunction: true, allowReturnOutsideFunction: true });
  } catch {
    return undefined;
  }
}

/** Each before those inside it. */
function nodesIn(value: unknown): AnyNode[] {
  if (typeof value !== 'object' || value === null) return [];
  const inner = Object.values(value).flatMap(nodesIn);
  return 'type' in value && 'start' in value ? [value as AnyNode, ...inner] : inner;
}

/** Tells a value that was taken from a result from one that the code made or was given, which may be empty on purpose. */
function readTest(nodes: readonly AnyNode[], hasEmptyInput: boolean): (node: AnyNode) => boolean {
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

  const isRead = (node: AnyNode, isPart: boolean, seen: readonly string[]): boolean => {
    if (node.type === 'ChainExpression') return isRead(node.expression, isPart, seen);
    if (node.type === 'MemberExpression') return isRead(node.object, true, seen);
    if (node.type === 'CallExpression' && node.callee.type === 'MemberExpression') {
      const { object, property } = node.callee;
      return (
        (isPart || (property.type === 'Identifier' && KEEPS_VALUE.test(property.name))) && isRead(object, true, seen)
      );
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
