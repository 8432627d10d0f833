import { readFileSync } from 'node:fs';
import { dirname, relative, resolve, sep } from 'node:path';
import ts from 'typescript';
import { filesIn } from '../../scripts/build/packages.mjs';

/**
 * The imports below `source` that lead from a folder to its sibling and, by any way, back. Types and `import()` count.
 * Files that lie beside the folders, such as entry points, belong to none of them.
 */
export function folderCycles(source: string): string[] {
  const imports = (filesIn(source) as string[])
    .filter((file) => file.endsWith('.ts'))
    .flatMap((file) =>
      ts
        .preProcessFile(readFileSync(file, 'utf8'))
        .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
        .flatMap(({ fileName }) => {
          const [from, to] = [file, resolve(dirname(file), fileName)].map((path) => dirname(path).split(sep));
          const fork = from.findIndex((name, at) => name !== to[at]);
          if (fork < 0 || fork >= to.length) return [];
          const text = `${relative(source, file)} imports ${fileName}`;
          return [{ from: from.slice(0, fork + 1).join(sep), to: to.slice(0, fork + 1).join(sep), text }];
        }),
    );
  const reachedFrom = (start: string): Set<string> => {
    const reached = new Set([start]);
    for (const folder of reached) for (const { from, to } of imports) if (from === folder) reached.add(to);
    return reached;
  };
  return imports.filter(({ from, to }) => reachedFrom(to).has(from)).map(({ text }) => text);
}
