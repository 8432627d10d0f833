import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Contents, TableKnowledge } from '../base/contents.js';
import type { Folder } from '../base/folder.js';
import { describeSize, observeTable } from '../base/observations.js';
import type { KnowledgeStore } from '../base/store.js';
import { groupBy } from '../lists.js';
import { wordsOf } from '../names.js';
import { FROM_VIEW } from '../privacy/detect.js';
import { REPORT_SCRIPT, REPORT_STYLE } from '../shipped-files.js';
import { WordSplitter } from '../word-splitter.js';
import type { ReportData, ReportTable } from './data.js';
import { groupsOf } from './groups.js';

const MAX_VALUES = 200_000;
const LAYOUT_NOTICE =
  '/*! elkjs (https://github.com/kieler/elkjs), unchanged, under the Eclipse Public License 2.0. */';

interface Sources extends Pick<ReportData, 'name' | 'tasks' | 'warnings'> {
  contents: Contents;
  store: KnowledgeStore;
  folder: Folder;
}

function storedValues({ table, columns }: TableKnowledge, store: KnowledgeStore): ReportTable['values'] {
  const stored = groupBy(store.valuesOf(table), ({ column }) => column);
  return columns
    .filter(({ name, personal, profile }) => stored.has(name) && profile && !profile.withheld && !personal)
    .map(({ name }) => [name, (stored.get(name) ?? []).map(({ value }) => value)]);
}

/** How many values a column may have, so that short lists stay whole and all of them fit the page. */
function shareOf(lengths: number[]): number {
  let left = MAX_VALUES;
  for (const [at, length] of lengths.sort((a, b) => a - b).entries()) {
    const share = Math.floor(left / (lengths.length - at));
    if (length > share) return share;
    left -= length;
  }
  return Infinity;
}

function dataOf({ contents, store, folder, ...run }: Sources): ReportData {
  const { brief, glossary, relationships, guesses, examples } = contents;
  const values = new Map([...contents.tables.values()].map((table) => [table, storedValues(table, store)]));
  const most = shareOf([...values.values()].flat().map(([, list]) => list.length));
  const tables = [...contents.tables.values()].map((table): ReportTable => {
    const { joins: _joins, guesses: _guesses, measuredTraps: _traps, ...rest } = table;
    const file = `tables/${basename(folder.table(table.table).path)}`;
    const undecided = table.columns
      .filter(
        ({ name, personal }) => personal && personal !== FROM_VIEW && !contents.decisions.get(table.table)?.has(name),
      )
      .map(({ name }) => name);
    const kept = (values.get(table) ?? []).map(([column, list]): [string, string[]] => [column, list.slice(0, most)]);
    return { ...rest, size: describeSize(table), observed: observeTable(table), file, undecided, values: kept };
  });
  const splitter = new WordSplitter(tables);
  const words = new Set(
    tables.flatMap((table) => [table.table, ...table.columns.map(({ name }) => name)]).flatMap(wordsOf),
  );
  const glued = [...words]
    .map((word): [string, string[]] => [word, splitter.words(word)])
    .filter(([, parts]) => parts.length > 1);
  const groups = groupsOf(contents.tables.values(), splitter);
  return { ...run, brief, glossary, relationships, guesses, examples, tables, groups, glued };
}

/** One page that loads nothing else. The database's text enters it only as JSON, and the script sets it only as text. */
export async function renderReport(sources: Sources): Promise<string> {
  const data = dataOf(sources);
  const [script, style] = await Promise.all([readFile(REPORT_SCRIPT, 'utf8'), readFile(REPORT_STYLE, 'utf8')]);
  const scripts = [script];
  if (data.relationships.length > 0) {
    const layout = await readFile(createRequire(import.meta.url).resolve('elkjs/lib/elk.bundled.js'), 'utf8');
    // A browser hashes a script with its line ends made plain.
    scripts.unshift(`${LAYOUT_NOTICE}\n${layout.replaceAll('\r\n', '\n')}`);
  }
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${scripts.map(hash).join(' ')}; style-src ${hash(style)}">
<title>Knowledge base</title>
<style>${style}</style>
<body>
<noscript>This page needs JavaScript. The same knowledge is in the Markdown files beside it.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
${scripts.map((text) => `<script>${text}</script>`).join('\n')}
</html>
`;
}
