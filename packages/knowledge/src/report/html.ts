import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { Contents } from '../base/contents.js';
import { describeSize, observeTable } from '../base/observations.js';
import { REPORT_SCRIPT, REPORT_STYLE } from '../shipped-files.js';
import type { ReportData } from './data.js';

/** One page that loads nothing else. The database's text enters it only as JSON, and the script sets it only as text. */
export async function renderReport({
  contents,
  ...run
}: Pick<ReportData, 'name' | 'tasks' | 'warnings'> & { contents: Contents }): Promise<string> {
  const { brief, glossary, relationships, examples } = contents;
  const tables = [...contents.tables.values()].map((table) => ({
    ...table,
    joins: undefined,
    size: describeSize(table),
    observed: observeTable(table),
  }));
  const data: ReportData = { ...run, brief, glossary, relationships, examples, tables };
  const [script, style] = await Promise.all([readFile(REPORT_SCRIPT, 'utf8'), readFile(REPORT_STYLE, 'utf8')]);
  const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}">
<title>Knowledge base</title>
<style>${style}</style>
<body>
<noscript>This page needs JavaScript. The same knowledge is in the Markdown files beside it.</noscript>
<script type="application/json" id="data">${JSON.stringify(data).replaceAll('<', '\\u003c')}</script>
<script>${script}</script>
</html>
`;
}
