import { mkdtempSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { App } from '../task.js';
import { differences, type Table } from './differences.js';
import { serveProgram } from './servers.js';

export const TIDDLERS: Record<string, string> = {
  Roadmap: 'Status: draft. Ship the importer in spring.',
  'Roadmap archive': 'Status: draft. Plans of earlier years.',
  Onboarding: 'Status: draft. Ask for a laptop and a badge.',
  'Travel policy': 'Status: draft. Take the train where there is one.',
  Suppliers: 'Status: draft. Paper comes from the mill.',
};

/** TiddlyWiki on its own Node server. Its state is the server's tiddlers, without drafts and settings. */
export async function startTiddlyWiki(): Promise<App> {
  const folder = mkdtempSync(join(tmpdir(), 'terx-wiki-'));
  const info = { plugins: ['tiddlywiki/tiddlyweb'], themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'] };
  writeFileSync(join(folder, 'tiddlywiki.info'), JSON.stringify(info));
  const program = createRequire(import.meta.url).resolve('tiddlywiki/tiddlywiki.js');
  const server = await serveProgram({
    program: process.execPath,
    args: (port) => [program, folder, '--listen', `port=${port}`],
    folder,
    path: '/status',
  });

  const send = (method: string, path: string, title: string, fields?: object) =>
    fetch(`${server.url}/${path}/default/tiddlers/${encodeURIComponent(title)}`, {
      method,
      headers: { 'x-requested-with': 'TiddlyWiki' },
      body: fields && JSON.stringify(fields),
    });
  const list = async (): Promise<Record<string, string>[]> =>
    (await fetch(`${server.url}/recipes/default/tiddlers.json?exclude=bag`)).json();
  const read = async (): Promise<Table> =>
    new Map(
      (await list())
        .filter((tiddler) => !tiddler['draft.of'])
        .map(({ title, text = '', tags = '', owner = '' }) => [title, { title, text, tags, owner }]),
    );
  let before: Table;
  return {
    ready: { selectorExists: '.tc-sidebar-search' },
    idle: '!$tw.syncer.isDirty()',
    async reset(path) {
      for (const { title } of await list()) await send('DELETE', 'bags', title);
      await send('DELETE', 'bags', '$:/StoryList');
      for (const [title, text] of Object.entries(TIDDLERS)) await send('PUT', 'recipes', title, { title, text });
      before = await read();
      return server.url + path;
    },
    changes: async () => differences('tiddler', before, await read()),
    close: server.close,
  };
}
