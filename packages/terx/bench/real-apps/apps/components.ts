import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { installFolder } from '../install.mjs';
import { people } from '../records.js';
import type { App, Change } from '../task.js';
import { serve } from './servers.js';

const pages = fileURLToPath(new URL('../pages', import.meta.url));
const SEARCH_MS = 250;

/** A production build of `pages/NAME.jsx`, kept until a source or a version changes. */
async function bundle(name: string): Promise<Buffer> {
  const sources = readdirSync(pages).filter((file) => file.startsWith(name) || file === 'shell.jsx');
  const hash = createHash('sha256').update(readFileSync(join(installFolder, 'versions.json')));
  for (const file of [...sources, '../records.ts']) hash.update(readFileSync(join(pages, file)));
  const path = join(installFolder, 'bundles', `${name}-${hash.digest('hex').slice(0, 16)}.js`);
  if (!existsSync(path)) {
    const { outputFiles } = await createRequire(join(installFolder, 'package.json'))('esbuild').build({
      entryPoints: [join(pages, `${name}.jsx`)],
      nodePaths: [join(installFolder, 'node_modules')],
      loader: { '.css': 'text' },
      jsx: 'automatic',
      bundle: true,
      minify: true,
      write: false,
    });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(`${path}.${process.pid}`, outputFiles[0].contents);
    renameSync(`${path}.${process.pid}`, path);
  }
  return readFileSync(path);
}

/** A back office made of one library's stock components. Its state is what its pages have sent to the server. */
export async function startComponents(name: string): Promise<App> {
  const script = await bundle(name);
  let changes: Change[] = [];
  const { url, close } = await serve(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url as string, 'http://app');
    if (pathname === '/app.js') {
      response.writeHead(200, { 'content-type': 'text/javascript', 'cache-control': 'max-age=3600' }).end(script);
    } else if (request.method === 'POST') {
      changes.push((await json(request)) as Change);
      response.end('{}');
    } else if (pathname === '/api/people') {
      await setTimeout(SEARCH_MS);
      const query = searchParams.get('q')?.toLowerCase() ?? '';
      response.end(JSON.stringify(people.filter((person) => person.name.toLowerCase().includes(query))));
    } else {
      response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
      response.end('<!doctype html><title>Back office</title><div id="root"></div><script src="/app.js"></script>');
    }
  });
  return {
    ready: { selectorExists: 'main h1' },
    async reset(path) {
      changes = [];
      return url + path;
    },
    changes: async () => changes,
    close,
  };
}
