import { TernoError } from '@terno/protocol';
import type { SyntaxRules } from '../engines/syntax-rules.js';
import { numberParameters } from './parameters.js';
import { refusal, type Token, type Tokenize, writeTokens } from './tokens.js';
import { buildTree, fold, isName, isParenthesised, keyword, type Node } from './tree.js';

export interface Statement {
  /** What to send to the engine. */
  sql: string;
  tokens: Token[];
  /** The query to follow personal data through. Absent for a statement that only lists structure. */
  query?: Node[];
  explains: boolean;
  /** The places in `params` of the values that the engine is to bind, in its order. */
  order: number[];
}

export const QUERY_STARTS: ReadonlySet<string> = new Set(['select', 'with', 'values', 'table', 'from']);
const WRITES = new Set(['insert', 'update', 'delete', 'merge', 'replace', 'create', 'drop', 'alter', 'truncate']);
const EXPLAIN_OPTIONS = new Set([
  'analyze',
  'analyse',
  'verbose',
  'query',
  'plan',
  'extended',
  'format',
  '=',
  'json',
  'tree',
  'traditional',
]);
const LISTS_STRUCTURE =
  /^(pragma (\w+ \. )?((table_x?info|index_(list|x?info)|foreign_key_list) (\( \S+ \)|= \S+)|table_list|database_list)|(describe|desc) \S+( \. \S+)?|show (full |all )?(tables|databases|schemas|columns|fields|index(es)?|keys|create (table|view))( (from|in|like))?( \S+( \. \S+)?)?)$/;

/** The first layer: refuses all but one statement that reads. `unsafeFunctions` adds the database's own, folded. */
export function checkReadOnly(
  sql: string,
  context: { tokenize: Tokenize; syntax: SyntaxRules; unsafeFunctions: ReadonlySet<string>; paramCount?: number },
): Statement {
  if (typeof sql !== 'string') throw new TernoError('invalid_input', 'Pass the SQL as a string.');
  const { tokens, order } = numberParameters(context.tokenize(sql), context.paramCount ?? 0, context.syntax);
  while (keyword(tokens.at(-1)) === ';') tokens.pop();
  if (tokens.length === 0) throw new TernoError('invalid_input', 'The statement is empty. Send a SELECT.');
  if (tokens.some((token) => keyword(token) === ';'))
    throw refusal('there are several statements. Send one at a time.');
  const statement = { sql: writeTokens(tokens), tokens, order, explains: keyword(tokens[0]) === 'explain' };
  if ([LISTS_STRUCTURE, context.syntax.listings].some((form) => form?.test(outline(tokens)))) return statement;

  const nodes = buildTree(tokens);
  let start = 0;
  if (statement.explains) {
    start = isParenthesised(nodes[1]) && !startsQuery(nodes[1].nodes) ? 2 : 1;
    while (EXPLAIN_OPTIONS.has(keyword(nodes[start]))) start++;
  }
  const query = nodes.slice(start);
  if (!startsQuery(query)) throw notAQuery(query[0]);
  const isUnsafe = (name: string): boolean =>
    context.syntax.unsafeFunctions.test(name) || context.unsafeFunctions.has(name);
  checkNodes(query, isUnsafe, context.syntax);
  return { ...statement, query };
}

function outline(tokens: readonly Token[]): string {
  if (tokens.length > 10) return '';
  const words = tokens.map((token) => (token.raw === token.text ? token.raw.toLowerCase() : 'quoted'));
  const holdsQuery = words.slice(1).some((word) => QUERY_STARTS.has(word) && words[0]?.startsWith('desc'));
  return holdsQuery || tokens.some((token) => token.startsQuery || token.kind === 'parameter') ? '' : words.join(' ');
}

export function startsQuery(nodes: readonly Node[]): boolean {
  const [first] = nodes;
  if (first?.kind === 'group') return first.bracket === '(' && startsQuery(first.nodes);
  return QUERY_STARTS.has(keyword(first)) || (first?.kind === 'word' && first.startsQuery === true);
}

function notAQuery(node: Node | undefined): TernoError {
  return refusal(
    `the database is read-only, and ${keyword(node).toUpperCase() || 'this'} is not a query. Send a SELECT.`,
  );
}

function checkNodes(nodes: readonly Node[], isUnsafe: (name: string) => boolean, syntax: SyntaxRules): void {
  if (keyword(nodes[0]) === 'with') checkWith(nodes);
  for (const [at, node] of nodes.entries()) {
    if (node.kind === 'group') {
      checkNodes(node.nodes, isUnsafe, syntax);
      continue;
    }
    const [word, next] = [keyword(node), keyword(nodes[at + 1])];
    const namesUnpivoted = (): boolean =>
      next === 'name' && nodes.some((each) => keyword(each) === 'unpivot' && startsQuery([each]));
    if (word === 'into' && !namesUnpivoted()) throw refusal('INTO writes, and the database is read-only. Remove it.');
    if ((word === 'for' && ['update', 'share', 'no', 'key'].includes(next)) || (word === 'lock' && next === 'in')) {
      throw refusal('the statement takes locks, and the database is read-only. Remove the locking clause.');
    }
    const phrase = syntax.unsafePhrases.find((words) => words.every((each, n) => keyword(nodes[at + n]) === each));
    if (phrase) {
      throw refusal(
        `${phrase.join(' ').toUpperCase()} changes the session or the database, which is read-only. Remove it.`,
      );
    }
    // A call may also be written as `(argument).name` or `alias.name`.
    const asField = syntax.callsAsFields && keyword(nodes[at - 1]) === '.';
    const isCall =
      isParenthesised(nodes[at + 1]) ||
      (asField && (nodes[at - 2]?.kind === 'group' || /^(pg|lo|ts)_|^dblink/i.test(node.text)));
    if (isName(node) && isCall && isUnsafe(fold(node.text))) {
      throw refusal(
        `${node.text}() may have effects or read beyond the query, and the database is read-only. Leave it out.`,
      );
    }
  }
}

/** Each part of a WITH, and what follows it, must be a query. */
function checkWith(nodes: readonly Node[]): void {
  for (const [at, node] of nodes.entries()) {
    if (node.kind !== 'group' && startsQuery([node]) && at > 0) return;
    if (WRITES.has(keyword(node)) && !['with', 'recursive', ','].includes(keyword(nodes[at - 1])))
      throw notAQuery(node);
    if (isParenthesised(node) && ['as', 'materialized'].includes(keyword(nodes[at - 1])) && !startsQuery(node.nodes)) {
      throw notAQuery(node.nodes[0]);
    }
  }
}
