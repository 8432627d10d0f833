import { basename } from 'node:path';
import { type Command, forEachChild, parse, type SyntaxNode, type WordPart } from 'unbash';

/** They print their arguments, or a part of them. */
const PRINTERS = /^(echo|printf|basename|dirname|realpath)$/;
const OWN_DELIMITER = /^(-[a-z]*[0d]|--null|--delimiter)/;

/** The words of a command line that are split again at spaces: by `xargs`, or by an expansion with no quotes. */
export function textToBeSplit(source: string): string[] {
  const split: string[] = [];
  const variables = new Map<string, string[]>();

  const printedBy = (node: SyntaxNode): string[] => {
    const found: string[] = [];
    if (node.type === 'Command' && PRINTERS.test(programOf(node))) found.push(...node.args.map(({ text }) => text));
    if (node.type === 'HereString') found.push(node.target?.text ?? '');
    if (node.type === 'SimpleExpansion' || node.type === 'ParameterExpansion')
      found.push(...(variables.get(/\w+/.exec(node.text)?.[0] ?? '') ?? []));
    forEachChild(node, (child) => void found.push(...printedBy(child)));
    return found;
  };

  const visit = (node: SyntaxNode): void => {
    if (node.type === 'Assignment') {
      const parts = node.value.type === 'Word' ? (node.value.parts ?? []) : [];
      const isCaptured = parts
        .flatMap((part): readonly WordPart[] => (part.type === 'DoubleQuoted' ? part.parts : [part]))
        .some(({ type }) => type === 'CommandExpansion');
      variables.set(node.name, [...(isCaptured ? [] : [node.text]), ...printedBy(node)]);
    }
    if (node.type === 'For') variables.set(node.name.value, node.wordlist?.map(({ text }) => text) ?? []);
    if (node.type === 'Pipeline')
      split.push(...node.commands.slice(0, Math.max(0, node.commands.findLastIndex(isXargs))).flatMap(printedBy));
    if (node.type === 'Command') {
      if (isXargs(node)) split.push(...node.redirects.flatMap(printedBy));
      const parts = node.args.flatMap((word) => (word.type === 'Word' ? (word.parts ?? []) : []));
      split.push(...parts.filter(({ type }) => type !== 'DoubleQuoted').flatMap(printedBy));
    }
    forEachChild(node, visit);
  };
  visit(parse(source));
  return split;
}

function programOf({ name }: Command): string {
  return basename(name?.value ?? '');
}

function isXargs(node: SyntaxNode): boolean {
  return (
    node.type === 'Command' && programOf(node) === 'xargs' && !node.args.some(({ text }) => OWN_DELIMITER.test(text))
  );
}
