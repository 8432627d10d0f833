import type { AnyNode, AssignmentExpression, BinaryExpression } from 'acorn';
import { COMPARISON, HELPERS } from './helpers.js';
import { intentsIn } from './intents.js';
import { readTest } from './read-values.js';
import { nodesIn, treeOf } from './syntax-tree.js';

const ARITHMETIC = /^([-*/%]|\*\*)=?$/;
const TAKES_NUMBERS = /^(Number|Math\.\w+)$/;
/** Of cells or of lines, as a string or as a pattern such as `/\r?\n/`. */
const SEPARATOR = /^[,;\t\n]$|^\/(\\r\??|\\n|[|[\]+])+\/g?$/;
/** These take a text beside a number with no error and no NaN. */
const MIXES = /^[+<>]=?$/;
const EQUALS = /^[=!]==?$/;
const UP_TO_OPERATOR = /^([\s)]|\/\/.*|\/\*[\s\S]*?\*\/)*/;
const ORDERS = /^[<>]=?$/;
/** These helpers' sites have names of their own, so that an example that trips one check doesn't turn off the others. */
const SITE_PREFIXES: Record<string, string> = {
  parsed: 'the text of ',
  parsedInt: 'the text of ',
  table: 'the text of ',
  whole: 'the value of ',
  wholes: 'a value of ',
  leading: 'the value of ',
  amount: 'the value of ',
  leadingAmount: 'the value of ',
  anyDate: 'the value of ',
  key: 'the look-up in ',
};
const MAX_SITE_LENGTH = 60;

/**
 * The code, rewritten so that a missing value spoils whatever is made from it: as a number it is NaN, and in a text it
 * leaves a mark. Tests and defaults see it as it is. A table is split as a spreadsheet would split it.
 * The code ends by calling `$return` or `$throw`.
 * Undefined if there is nothing to rewrite. `tolerated` has the expressions to leave alone.
 */
export function instrument(code: string, tolerated: readonly string[], hasEmptyInput: boolean): string | undefined {
  const nodes = nodesIn(treeOf(code));
  const isRead = readTest(nodes, hasEmptyInput);
  const textOf = ({ start, end }: AnyNode): string => code.slice(start, end);
  const edits: { at: number; order: number; text: string; replaces?: number }[] = [];
  const siteOf = (node: AnyNode): string => textOf(node).replace(/\s+/g, ' ').slice(0, MAX_SITE_LENGTH);
  const wrap = (node: AnyNode | null | undefined, helper: string, named = node): void => {
    if (!node || !named || /^(Literal|SpreadElement|BlockStatement)$/.test(node.type)) return;
    const site = (SITE_PREFIXES[helper.replace(/\(.*/, '')] ?? '') + siteOf(named);
    if (tolerated.includes(site)) return;
    // Outer nodes come first, so they open first and close last.
    const order = edits.length + 1;
    edits.push({ at: node.start, order, text: ` $$${helper}((` });
    edits.push({ at: node.end, order: -order, text: `), ${JSON.stringify(site)})` });
  };
  const asNumber = (node: AnyNode): void => {
    // What these give is a number already, and heavy loops are made of them.
    if (node.type === 'BinaryExpression' ? ARITHMETIC.test(node.operator) : /^Math\.\w+\([^()]*\)$/.test(textOf(node)))
      return;
    wrap(node, 'number');
    wrap(node, 'whole');
  };
  const { hasDefault, expectsMissing, selects } = intentsIn(nodes, textOf);
  /** Where a value may be absent, a text that can't be read is still a fault. */
  const needsValues = (node: BinaryExpression | AssignmentExpression): boolean | string =>
    ORDERS.test(node.operator) &&
    !expectsMissing(node) &&
    (!tolerated.includes(COMPARISON + siteOf(node)) || "'unless absent'");
  /** Hands both operands to `$$mix`, with the operator as a function, and flags for what to check. */
  const asMix = (node: BinaryExpression | AssignmentExpression): void => {
    const { left, operator, right } = node;
    const adds = operator === '+=';
    const equals = EQUALS.test(operator);
    const read = [!adds && !equals && isRead(left), !equals && isRead(right)];
    // Two cells are matched in a join, which would be too slow to watch.
    const mayBeDates =
      !operator.startsWith('+') &&
      left.type !== 'Literal' &&
      right.type !== 'Literal' &&
      !(isRead(left) && isRead(right));
    const mayBeText = (each: AnyNode): boolean => each.type !== 'Literal' || /^['"].{3}/.test(textOf(each));
    const looksUp = equals && isRead(left) !== isRead(right) && [left, right].every(mayBeText) && selects(node);
    const flags = [...read, needsValues(node), looksUp];
    if (!(flags.some(Boolean) || mayBeDates) || tolerated.includes(siteOf(node))) return;
    // The target of += is written out twice.
    if (adds && nodesIn(left).some(({ type }) => type === 'UpdateExpression')) return;
    const between = `), (a, b) => a ${adds ? '+' : operator} b, ${flags}, (`;
    if (adds) edits.push({ at: node.end, order: -edits.length - 1, text: `), ${JSON.stringify(siteOf(node))})` });
    else wrap(node, 'mix');
    edits.push({
      at: left.end + (UP_TO_OPERATOR.exec(code.slice(left.end))?.[0].length ?? 0),
      order: Infinity,
      text: adds ? `= $$mix((${textOf(left)}${between}` : between,
      replaces: operator.length,
    });
  };
  const asKey = (table: AnyNode, key: AnyNode | undefined): void => {
    if (table.type === 'Identifier' && key && isRead(key)) wrap(key, `key(${table.name})`, table);
  };
  const asText = (node: AnyNode): void => wrap(node, isRead(node) ? 'read' : 'own');
  const asFields = (node: AnyNode | null | undefined): void => {
    if (node?.type === 'ArrayExpression') node.elements.forEach(asFields);
    else if (node?.type === 'ObjectExpression')
      for (const each of node.properties) {
        if (each.type !== 'Property') continue;
        if (each.shorthand) edits.push({ at: each.start, order: 0, text: `${textOf(each.key)}: ` });
        asFields(each.value);
      }
    else if (node && isRead(node)) wrap(node, 'cell');
  };
  const isInMap = ({ start, end }: AnyNode): boolean =>
    nodes.some(
      (node) =>
        node.type === 'CallExpression' &&
        textOf(node.callee).endsWith('.map') &&
        node.callee.end < start &&
        node.end > end,
    );

  for (const node of nodes) {
    if (node.type === 'TemplateLiteral') node.expressions.forEach(asText);
    else if (node.type === 'MemberExpression' && node.computed) asKey(node.object, node.property);
    else if (node.type === 'UnaryExpression' && /^[+-]$/.test(node.operator)) {
      asNumber(node.argument);
      if (hasDefault(node)) wrap(node.argument, 'amount');
    } else if (node.type === 'BinaryExpression' || node.type === 'AssignmentExpression') {
      const operands = node.type === 'BinaryExpression' ? [node.left, node.right] : [node.right];
      if (MIXES.test(node.operator) || EQUALS.test(node.operator)) asMix(node);
      if (node.operator === '+=') wrap(node.right, 'listing');
      if (node.operator.startsWith('+')) operands.forEach(asText);
      else if (ARITHMETIC.test(node.operator)) operands.forEach(asNumber);
      else if (ORDERS.test(node.operator)) for (const each of operands) wrap(each, 'number');
    } else if (node.type === 'CallExpression' || node.type === 'NewExpression') {
      const { callee, arguments: given } = node;
      const [name, [first, second]] = [textOf(callee), given];
      if (name === 'JSON.stringify') wrap(callee, 'stringify', node);
      if (/^Date(\.parse)?$/.test(name)) {
        if (!second) wrap(first, 'anyDate');
        wrap(first, 'date', node);
        for (const each of given) wrap(each, 'number');
      } else if (TAKES_NUMBERS.test(name)) {
        given.forEach(asNumber);
        if (name === 'Number' && hasDefault(node)) wrap(first, 'amount');
      } else if (/^(Number\.)?parse(Float|Int)$/.test(name)) {
        // Another base has other digits.
        if (!second || textOf(second) === '10') wrap(first, hasDefault(node) ? 'leadingAmount' : 'leading');
        wrap(first, name.endsWith('Int') ? 'parsedInt' : 'parsed');
      } else if (name === 'JSON.parse') wrap(first, 'json');
      else if (/^tools\b/.test(name)) asFields(first);
      else if (name === 'JSON.stringify' && first?.type === 'ObjectExpression' && !isInMap(node)) asFields(first);
      else if (callee.type !== 'MemberExpression') continue;
      else if (/\.(get|has|set|add)$/.test(name)) asKey(callee.object, first);
      else if (name.endsWith('.map') && first && textOf(first) === 'Number') {
        wrap(first, 'numbers', node);
        wrap(first, 'wholes', node);
      } else if (/\.replace(All)?$/.test(name) && second)
        asText(second.type === 'ArrowFunctionExpression' ? second.body : second);
      else if (/^[^?]*\.split$/.test(name) && first?.type === 'Literal' && SEPARATOR.test(String(first.value)))
        wrap(callee.object, 'table');
      else if (/^[^?]*\.startsWith$/.test(name)) wrap(callee.object, 'start', node);
      else if (/^[^?]*\.endsWith$/.test(name) && given.length === 1 && /^['"]\.\w+['"]$/.test(textOf(first as AnyNode)))
        wrap(callee.object, 'end', node);
      // Brackets in the middle of an optional chain would end it.
      else if (name.endsWith('.join') && !(name.includes('?.') && /^[.[]/.test(code.slice(node.end)))) {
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
    .reduce((each, { at, text, replaces = 0 }) => each.slice(0, at) + text + each.slice(at + replaces), code);
  // With no memory left for an error, QuickJS throws null.
  const onError = `if (error === null || error?.message === 'out of memory') throw error; await tools.$throw();`;
  return `${HELPERS} try { await tools.$return({ value: await (async () => { ${body}\n})() }); } catch (error) { ${onError} }`;
}
