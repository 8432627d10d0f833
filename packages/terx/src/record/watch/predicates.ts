import type { AnyNode, CallExpression, ForOfStatement, Function as FunctionNode, MemberExpression } from 'acorn';
import { type Check, FUNCTIONS, LIST_METHODS, MAX_CHECK_SIZE, METHODS, OPERATORS } from '../../workflow/checks.js';

/** A check in a script's literal words. */
export interface SeenCheck extends Check {
  of?: SeenCheck[];
  /** The script passed this literal in, or put it in a text of code, so it may differ from run to run. */
  given?: 'argument' | 'code';
}

interface Scope {
  /** Undefined for an argument of which only the fields can be used. */
  names: Map<string, SeenCheck | undefined>;
  /** How many list methods are open. */
  depth: number;
  given?: 'code';
}

class Unsupported extends Error {}

const WINDOW: SeenCheck = { op: 'window' };

export const get = (owner: SeenCheck, attribute: string): SeenCheck => ({ op: 'get', of: [owner], attribute });
export const global = (name: string): SeenCheck => get(WINDOW, name);

/**
 * A script's function or expression as a check. Undefined if it does more than a check can. `subject` stands for the
 * elements that the library passes before the arguments.
 */
export async function checkOfPredicate(
  predicate: unknown,
  args: unknown[],
  subject?: SeenCheck,
): Promise<SeenCheck | undefined> {
  const { parse } = await import('acorn');
  try {
    const [statement] = parse(`(${String(predicate).replace(/;\s*$/, '')}\n)`, { ecmaVersion: 'latest' }).body;
    const node = statement?.type === 'ExpressionStatement' ? statement.expression : unsupported();
    const scope: Scope = { names: new Map(), depth: 0, given: typeof predicate === 'string' ? 'code' : undefined };
    const isFunction = typeof predicate === 'function';
    const check = isFunction ? resultOf(node, scope, { subject, args }) : compile(node, scope);
    return sizeOf(check, MAX_CHECK_SIZE) <= MAX_CHECK_SIZE ? check : undefined;
  } catch (error) {
    if (error instanceof Unsupported || error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function unsupported(): never {
  throw new Unsupported();
}

/** It stops counting past the limit, since a constant that is used twice is written out twice. */
function sizeOf({ of = [] }: SeenCheck, limit: number): number {
  return of.reduce((size, each) => (size > limit ? size : size + sizeOf(each, limit - size)), 1);
}

export function literal(value: unknown, given?: SeenCheck['given']): SeenCheck {
  if (typeof value === 'string') return { op: 'text', text: value, given };
  if (typeof value === 'number') return { op: 'number', text: String(value), given };
  if (value instanceof RegExp) return { op: 'regexp', text: value.source, attribute: value.flags, given };
  // So that a boolean variable can take its place.
  if (typeof value === 'boolean' && given === 'argument')
    return { op: '===', of: [literal(String(value), given), literal('true')] };
  return typeof value === 'boolean' || value === null || value === undefined ? { op: `${value}` } : unsupported();
}

/** What a function returns. With no `args`, it is a list method's, and takes only the item. */
function resultOf(
  node: AnyNode,
  outer: Scope,
  { subject, args }: { subject?: SeenCheck; args?: unknown[] },
): SeenCheck {
  if (!/^(Arrow)?FunctionExpression$/.test(node.type)) return unsupported();
  const { params, body } = node as FunctionNode;
  const scope = { ...outer, names: new Map(outer.names), depth: outer.depth + (args ? 0 : 1) };
  const [first, ...more] = params;
  if (subject && first) scope.names.set(first.type === 'Identifier' ? first.name : unsupported(), subject);
  for (const [index, each] of (subject ? more : params).entries()) bind(each, (args ?? unsupported())[index], scope);
  return body.type === 'BlockStatement' ? returnedBy(body.body, scope) : compile(body, scope);
}

/** The fields of a plain object or array are also bound by their paths, as `order.id`. */
function bind(pattern: AnyNode | null | string, value: unknown, scope: Scope): void {
  const name = typeof pattern === 'string' ? pattern : pattern?.type === 'Identifier' ? pattern.name : undefined;
  const isPlain = Array.isArray(value) || value?.constructor === Object;
  const fields = value as Record<string, unknown>;
  if (name !== undefined && !isPlain) scope.names.set(name, literal(value, 'argument'));
  else if (name !== undefined) {
    scope.names.set(name, undefined);
    for (const [key, each] of Object.entries(fields)) bind(`${name}.${key}`, each, scope);
  } else if (typeof pattern === 'string' || !pattern || !isPlain) unsupported();
  else if (pattern.type === 'ArrayPattern')
    for (const [index, each] of pattern.elements.entries()) bind(each, fields[index], scope);
  else if (pattern.type === 'ObjectPattern')
    for (const each of pattern.properties) {
      if (each.type !== 'Property' || each.computed || each.key.type !== 'Identifier') unsupported();
      bind(each.value, fields[each.key.name], scope);
    }
  else unsupported();
}

function returnedBy([statement, ...rest]: AnyNode[], outer: Scope): SeenCheck {
  const scope = { ...outer, names: new Map(outer.names) };
  switch (statement?.type) {
    case undefined:
      return literal(undefined);
    case 'ReturnStatement':
      return statement.argument ? compile(statement.argument, scope) : literal(undefined);
    case 'BlockStatement':
      return returnedBy([...statement.body, ...rest], scope);
    case 'IfStatement': {
      const { test, consequent, alternate } = statement;
      const branches = [[consequent], alternate ? [alternate] : []].map((each) =>
        returnedBy([...each, ...rest], scope),
      );
      return { op: 'if', of: [compile(test, scope), ...branches] };
    }
    case 'ForOfStatement':
      return searchOf(statement, returnedBy(rest, scope), scope);
    case 'VariableDeclaration':
      for (const { id, init } of statement.declarations)
        scope.names.set(id.type === 'Identifier' ? id.name : unsupported(), compile(init ?? unsupported(), scope));
      return returnedBy(rest, scope);
    default:
      return unsupported();
  }
}

/** A loop that returns a fixed answer at the first item that passes a test. */
function searchOf({ left, right, body }: ForOfStatement, otherwise: SeenCheck, outer: Scope): SeenCheck {
  const only = (node: AnyNode): AnyNode | undefined =>
    node.type === 'BlockStatement' && node.body.length === 1 ? node.body[0] : node;
  const [id, inner] = [left.type === 'VariableDeclaration' ? left.declarations[0]?.id : undefined, only(body)];
  if (id?.type !== 'Identifier' || inner?.type !== 'IfStatement' || inner.alternate) return unsupported();
  const exit = only(inner.consequent);
  if (exit?.type !== 'ReturnStatement' || exit.argument?.type !== 'Literal') return unsupported();
  const attribute = String(outer.depth);
  const names = new Map(outer.names).set(id.name, { op: 'item', attribute });
  const test = compile(inner.test, { ...outer, names, depth: outer.depth + 1 });
  const found: SeenCheck = { op: 'some', of: [compile(right, outer), test], attribute };
  return { op: 'if', of: [found, literal(exit.argument.value), otherwise] };
}

function compile(node: AnyNode, scope: Scope): SeenCheck {
  const all = (...nodes: AnyNode[]): SeenCheck[] => nodes.map((each) => compile(each, scope));
  switch (node.type) {
    case 'Literal':
      return literal(node.value, scope.given);
    case 'TemplateLiteral':
      return node.quasis
        .flatMap(({ value }, index) => [
          literal(value.cooked, scope.given),
          ...all(...node.expressions.slice(index, index + 1)),
        ])
        .reduce((left, right) => ({ op: '+', of: [left, right] }));
    case 'Identifier':
      if (scope.names.has(node.name)) return scope.names.get(node.name) ?? unsupported();
      return /^(window|self|globalThis)$/.test(node.name) ? WINDOW : global(node.name);
    case 'ChainExpression':
      return compile(node.expression, scope);
    case 'MemberExpression': {
      const name = propertyOf(node);
      // A key that was put into a text of code may be a variable's value, and a property's name is no template.
      if (scope.given && node.computed && !/^\d$/.test(name)) return unsupported();
      const bound = node.object.type === 'Identifier' ? scope.names.get(`${node.object.name}.${name}`) : undefined;
      return bound ?? { ...get(compile(node.object, scope), name), optional: isOptional(node) || undefined };
    }
    case 'CallExpression':
      return callOf(node, scope);
    case 'ArrayExpression': {
      const [only, ...others] = node.elements;
      return only?.type === 'SpreadElement' && others.length === 0
        ? { op: 'list', of: all(only.argument) }
        : unsupported();
    }
    case 'UnaryExpression':
      if (node.operator === '!' || node.operator === 'typeof') return { op: node.operator, of: all(node.argument) };
      if (node.operator === 'void') return literal(undefined);
      if (node.operator === '+') return { op: 'Number', of: all(node.argument) };
      return node.operator === '-' ? { op: '-', of: [literal(0), ...all(node.argument)] } : unsupported();
    case 'BinaryExpression':
    case 'LogicalExpression':
      return { op: OPERATORS.find((each) => each === node.operator) ?? unsupported(), of: all(node.left, node.right) };
    case 'ConditionalExpression':
      return { op: 'if', of: all(node.test, node.consequent, node.alternate) };
    default:
      return unsupported();
  }
}

function callOf({ callee, arguments: args }: CallExpression, scope: Scope): SeenCheck {
  const operands = (): SeenCheck[] => args.map((each) => compile(each, scope));
  const { op, attribute: name, of: [owner] = [], optional } = compile(callee, scope);
  if (op !== 'get' || !owner) return unsupported();
  const among = <Name>(names: readonly Name[]): Name | undefined => names.find((each) => each === name);
  if (owner === WINDOW) return { op: among(FUNCTIONS) ?? unsupported(), of: operands() };
  if (owner.attribute === 'Array' && name === 'from' && args.length === 1) return { op: 'list', of: operands() };
  const overItems = among(LIST_METHODS);
  if (overItems) {
    const body = resultOf(args[0] ?? unsupported(), scope, { subject: { op: 'item', attribute: String(scope.depth) } });
    return { op: overItems, of: [owner, body], attribute: String(scope.depth), optional };
  }
  return { op: among(METHODS) ?? unsupported(), of: [owner, ...operands()], optional };
}

function propertyOf({ property, computed }: MemberExpression): string {
  if (!computed && property.type === 'Identifier') return property.name;
  return property.type === 'Literal' ? String(property.value) : unsupported();
}

/** A `?.` also covers the rest of its chain. */
function isOptional(node: AnyNode): boolean {
  if (node.type === 'MemberExpression') return node.optional || isOptional(node.object);
  return node.type === 'CallExpression' && isOptional(node.callee);
}
