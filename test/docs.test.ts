import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import ts from 'typescript';
import { expect, test } from 'vitest';
import { filesIn, publicPackages, root } from '../scripts/build/packages.mjs';

const pages = [
  join(root, 'README.md'),
  join(root, 'CHANGELOG.md'),
  ...filesIn(join(root, 'docs')),
  ...publicPackages().map(({ folder }) => join(folder, 'README.md')),
]
  .filter((path) => path.endsWith('.md'))
  .map((path) => ({ path, text: readFileSync(path, 'utf8') }));

test('every TypeScript block in the docs compiles', { timeout: 300_000 }, () => {
  // A block resolves its imports from its own package, or else from the examples.
  const blocks = new Map<string, string>();
  for (const { path, text } of pages) {
    const folder = relative(root, path).startsWith('packages') ? dirname(path) : join(root, 'examples');
    for (const { 1: code, index } of text.matchAll(/^```(?:ts|typescript)\n(.*?)^```$/gms)) {
      const line = text.slice(0, index).split('\n').length;
      blocks.set(join(folder, `${relative(root, path).replace(/\W/g, '-')}-line-${line}.mts`), `${code}\nexport {};`);
    }
  }
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const host = ts.createCompilerHost(options);
  host.readFile = (path) => blocks.get(path) ?? ts.sys.readFile(path);
  const program = ts.createProgram([...blocks.keys()], options, host);

  const problems = [...blocks.keys()].flatMap((path) => {
    const file = program.getSourceFile(path);
    return [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)];
  });
  expect(blocks.size).toBeGreaterThan(10);
  expect(ts.formatDiagnostics(problems, host)).toBe('');
});

/** The anchors that GitHub gives a page's headings. */
const anchorsOf = (path: string) =>
  [
    ...readFileSync(path, 'utf8')
      .replace(/^```.*?^```$/gms, '')
      .matchAll(/^#+ (.*)/gm),
  ].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('every relative link in the docs leads to a file, and to its heading', () => {
  const broken = pages.flatMap(({ path, text }) =>
    [...text.replace(/```.*?```|`[^`\n]*`/gs, '').matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)]
      .filter(([, file, anchor]) => {
        const target = file ? join(dirname(path), file) : path;
        return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
      })
      .map(([link]) => `${relative(root, path)}: ${link}`),
  );
  expect(broken).toEqual([]);
});
