import { TernoError } from '@terno/protocol';
import { refusal, type Token } from './tokens.js';

/** What stands between two brackets. */
export interface Group {
  kind: 'group';
  bracket: string;
  nodes: Node[];
}

export type Node = Token | Group;

const MAX_DEPTH = 100;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

export function buildTree(tokens: readonly Token[]): Node[] {
  const root: Group = { kind: 'group', bracket: '', nodes: [] };
  const open = [root];
  const unbalanced = (): TernoError => new TernoError('invalid_sql', 'The brackets do not match. Check the statement.');
  for (const token of tokens) {
    const current = open.at(-1) ?? root;
    if (token.kind === 'symbol' && token.raw in CLOSERS) {
      const group: Group = { kind: 'group', bracket: token.raw, nodes: [] };
      current.nodes.push(group);
      if (open.push(group) > MAX_DEPTH) throw refusal(`brackets are nested more than ${MAX_DEPTH} deep.`);
    } else if (token.kind === 'symbol' && ')]}'.includes(token.raw)) {
      if (CLOSERS[current.bracket] !== token.raw) throw unbalanced();
      open.pop();
    } else {
      // After AS, PostgreSQL takes any keyword for a name.
      const isAlias =
        token.kind === 'word' && keyword(current.nodes.at(-1)) === 'as' && !/^(not|materialized)$/i.test(token.raw);
      current.nodes.push(isAlias ? { ...token, kind: 'name' } : token);
    }
  }
  if (open.length > 1) throw unbalanced();
  return root.nodes;
}

/** The tokens that `buildTree` made these of. */
export function tokensOf(nodes: readonly Node[]): Token[] {
  const symbol = (raw = ''): Token => ({ kind: 'symbol', raw, text: raw, spaced: false });
  return nodes.flatMap((node) =>
    node.kind === 'group' ? [symbol(node.bracket), ...tokensOf(node.nodes), symbol(CLOSERS[node.bracket])] : node,
  );
}

/** A bare word in lower case, or a symbol. Empty for all else. */
export function keyword(node: Node | undefined): string {
  return node?.kind === 'word' || node?.kind === 'symbol' ? node.raw.toLowerCase() : '';
}

export function isName(node: Node | undefined): node is Token & { kind: 'word' | 'name' } {
  return node?.kind === 'word' || node?.kind === 'name';
}

export function isParenthesised(node: Node | undefined): node is Group & { bracket: '(' } {
  return node?.kind === 'group' && node.bracket === '(';
}

/** Names that any engine might take for the same compare equal: case, accents and PostgreSQL's length limit aside. */
export function fold(name: string): string {
  const cut =
    Buffer.byteLength(name) > 63
      ? Buffer.from(name)
          .toString('utf8', 0, 63)
          .replace(/\ufffd+$/, '')
      : name;
  return cut.normalize('NFKD').replace(/\p{M}/gu, '').toUpperCase().toLowerCase();
}

/** The parts between the nodes that `isSeparator` picks. */
export function split(nodes: readonly Node[], isSeparator: (word: string, at: number) => boolean): Node[][] {
  const parts: Node[][] = [[]];
  for (const [at, node] of nodes.entries()) {
    if (isSeparator(keyword(node), at)) parts.push([]);
    else parts.at(-1)?.push(node);
  }
  return parts;
}

export function splitAtCommas(nodes: readonly Node[]): Node[][] {
  return split(nodes, (word) => word === ',');
}

/** The dotted name that starts at `start`, and the position after it. */
export function dottedName(nodes: readonly Node[], start: number): { parts: Token[]; end: number } {
  const parts: Token[] = [];
  let end = start;
  for (;;) {
    const node = nodes[end];
    if (!isName(node) && !(node?.kind === 'symbol' && node.raw === '*' && parts.length > 0)) break;
    parts.push(node);
    end++;
    if (keyword(nodes[end]) !== '.' || node.raw === '*') break;
    end++;
  }
  return { parts, end };
}
