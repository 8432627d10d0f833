// Writes docs/api.txt: the declaration of everything that a package exports, and of the types that those use.
// `--check` only compares.
import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import ts from 'typescript';
import { publicPackages, root } from './build/packages.mjs';

// Read from the built declarations, which hold no bodies and no private types.
const entries = publicPackages().flatMap(({ folder, manifest }) =>
  Object.entries(manifest.exports)
    .filter(([, target]) => target.types)
    .map(([subpath, target]) => ({ name: manifest.name + subpath.slice(1), folder, file: join(folder, target.types) })),
);
const program = ts.createProgram(
  entries.map(({ file }) => file),
  { module: ts.ModuleKind.NodeNext, types: [], lib: ['lib.esnext.d.ts'], strict: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

const resolve = (symbol) => (symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol);
const exportsOf = (file) => checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
const isBuiltIn = (folder, node) => join(node.getSourceFile().fileName).startsWith(join(folder, 'dist'));
const byName = (a, b) => (a.name < b.name ? -1 : 1);
/** A type that is derived from a value, such as a schema, says nothing as it is written. */
const isDerived = (node) => ts.isTypeAliasDeclaration(node) && /\btypeof /.test(node.type.getText());

const spellOut = (node) =>
  checker.typeToString(
    checker.getTypeAtLocation(node),
    undefined,
    ts.TypeFormatFlags.InTypeAlias | ts.TypeFormatFlags.NoTruncation,
  );
const derivedTypes = program
  .getSourceFiles()
  .filter((source) => entries.some(({ folder }) => isBuiltIn(folder, source)))
  .flatMap((source) => source.statements.filter(isDerived))
  .map((node) => ({ node, text: spellOut(node) }))
  .sort((a, b) => b.text.length - a.text.length);

/** A derived type as it would be written by hand, with the names of the derived types within it, and those types. */
function expand(node) {
  let text = spellOut(node);
  const parts = [];
  for (const part of derivedTypes) {
    if (part.node === node || !part.text.startsWith('{') || !text.includes(part.text)) continue;
    text = text.replaceAll(part.text, part.node.name.text);
    parts.push(checker.getSymbolAtLocation(part.node.name));
  }
  const source = ts.createSourceFile('type.ts', `type ${node.name.text} = ${text};`, ts.ScriptTarget.Latest);
  return { text: printer.printFile(source).trim(), parts };
}

function print(node) {
  if (isDerived(node)) return expand(node).text;
  return printer
    .printNode(ts.EmitHint.Unspecified, node, node.getSourceFile())
    .replace(/^(export )?(default )?(declare )?/, '');
}

function describe(exported, folder) {
  const symbol = resolve(exported);
  const lines = (symbol.declarations ?? []).map((node) => {
    if (!isBuiltIn(folder, node))
      return `${exported.name}, from ${basename(node.getSourceFile().fileName.split('/dist/')[0])}`;
    return exported.name === symbol.name ? print(node) : `${exported.name} = ${print(node)}`;
  });
  return [...new Set(lines)]
    .join('\n')
    .replace(/^ +(#private|private .*);\n/gm, '')
    .replaceAll('    ', '  ');
}

const described = new Set(entries.flatMap(({ file }) => exportsOf(file).map(resolve)));

/** The package's own declarations that these use, at any depth, and that the report does not hold yet. */
function usedBy(symbols, folder) {
  const used = [];
  const follow = (symbol) => {
    for (const node of symbol.declarations?.filter((each) => isBuiltIn(folder, each)) ?? []) {
      if (isDerived(node)) expand(node).parts.forEach(add);
      else visit(node);
    }
  };
  const add = (symbol) => {
    const [node] = symbol.declarations ?? [];
    if (!node || !isBuiltIn(folder, node) || ts.isTypeParameterDeclaration(node) || described.has(symbol)) return;
    described.add(symbol);
    used.push(symbol);
    follow(symbol);
  };
  const visit = (node) => {
    const name = ts.isExpressionWithTypeArguments(node)
      ? node.expression
      : (node.typeName ?? node.exprName ?? node.qualifier);
    const symbol = name && checker.getSymbolAtLocation(name);
    if (symbol) add(resolve(symbol));
    ts.forEachChild(node, visit);
  };
  for (const symbol of symbols) follow(resolve(symbol));
  return used;
}

const sections = entries.map(({ name, folder, file }) => {
  const list = (symbols) => symbols.toSorted(byName).map((each) => describe(each, folder));
  const exported = exportsOf(file);
  const used = list(usedBy(exported, folder));
  return [
    `## ${name}\n`,
    ...list(exported),
    ...(used.length > 0 ? ['\n### Used above, and not exported\n', ...used] : []),
  ].join('\n');
});
const report = `The public API, written by \`pnpm api\`. A release may add to it, and removes nothing.\n\n${sections.join('\n\n')}\n`;

const path = join(root, 'docs/api.txt');
if (!process.argv.includes('--check')) writeFileSync(path, report);
else if (readFileSync(path, 'utf8') !== report) {
  console.error(
    'The public API differs from docs/api.txt. Run `pnpm api`, and check that the difference breaks no user.',
  );
  process.exit(1);
}
