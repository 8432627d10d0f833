// Writes docs/api.txt: the declaration of everything that a package exports. `--check` only compares.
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
  { module: ts.ModuleKind.NodeNext, types: [], noLib: true },
);
const checker = program.getTypeChecker();
const printer = ts.createPrinter({ removeComments: true, newLine: ts.NewLineKind.LineFeed });

function describe(exported, folder) {
  const symbol = exported.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(exported) : exported;
  const lines = (symbol.declarations ?? []).map((node) => {
    const source = node.getSourceFile();
    if (!join(source.fileName).startsWith(join(folder, 'dist')))
      return `${exported.name}, from ${basename(source.fileName.split('/dist/')[0])}`;
    const text = printer
      .printNode(ts.EmitHint.Unspecified, node, source)
      .replace(/^(export )?(default )?(declare )?/, '');
    return exported.name === symbol.name ? text : `${exported.name} = ${text}`;
  });
  return [...new Set(lines)]
    .join('\n')
    .replace(/^ +(#private|private .*);\n/gm, '')
    .replaceAll('    ', '  ');
}

const sections = entries.map(({ name, folder, file }) => {
  const exports = checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(file)));
  return [
    `## ${name}\n`,
    ...exports.toSorted((a, b) => (a.name < b.name ? -1 : 1)).map((each) => describe(each, folder)),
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
