import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { freePort } from '../../../test/support/database-server.js';
import { type Cold, useRig } from './support/rig.js';

const rig = useRig();
const { resolve } = createRequire(import.meta.url);
const timeoutMs = 30_000;

it('writes tiddlers in TiddlyWiki', async () => {
  const info = { plugins: ['tiddlywiki/tiddlyweb'], themes: ['tiddlywiki/vanilla', 'tiddlywiki/snowwhite'] };
  writeFileSync(join(rig.folder, 'tiddlywiki.info'), JSON.stringify(info));
  const port = await freePort();
  const wiki = spawn(process.execPath, [resolve('tiddlywiki/tiddlywiki.js'), rig.folder, '--listen', `port=${port}`], {
    stdio: 'ignore',
  });
  onTestFinished(() => void wiki.kill());
  const url = `http://127.0.0.1:${port}`;
  await expect.poll(() => fetch(`${url}/status`).then(({ ok }) => ok), { timeout: 60_000, interval: 200 }).toBe(true);

  const cold: Cold = async (browser) => {
    await browser.click('button', 'new tiddler');
    await browser.typeInto('textbox', '', '{{title}}');
    await browser.typeInto('textbox', 'Type the text for this tiddler', '{{text}}');
    await browser.click('button', 'Confirm changes to this tiddler');
  };
  for (const [status, title, text] of [
    ['miss', 'Shopping', 'Milk and eggs'],
    ['hit', 'Reading "list"', 'Two books\nand a paper'],
  ] as const) {
    await rig.page.goto(url);
    const { report } = await rig.run(cold, {
      variables: { title, text },
      precondition: { titleContains: 'TiddlyWiki' },
      postcondition: { selectorExists: '.tc-tiddler-view-frame[data-tiddler-title="{{title}}"]' },
      timeoutMs,
    });
    expect(report).toMatchObject({ status, reasons: [] });
    const saved = () =>
      fetch(`${url}/recipes/default/tiddlers/${encodeURIComponent(title)}`).then((response) => response.json());
    await expect.poll(saved, { timeout: timeoutMs }).toMatchObject({ title, text });
    await rig.page.waitForFunction('!$tw.syncer.isDirty()');
  }
}, 180_000);

it('sends requests in Swagger UI, whose inputs React controls', async () => {
  const operation = (summary: string) => ({
    summary,
    parameters: [{ name: 'name', in: 'path', required: true, schema: { type: 'string' } }],
    responses: { 200: { description: 'Fine' } },
  });
  const spec = {
    openapi: '3.0.0',
    info: { title: 'Pets', version: '1' },
    paths: { '/pets/{name}': { get: operation('Find a pet'), delete: operation('Remove a pet') } },
  };
  const calls: string[] = [];
  const server = createServer(({ method, url = '' }, response) => {
    if (url.startsWith('/swagger-ui')) return void response.end(readFileSync(resolve(`swagger-ui-dist${url}`)));
    if (url.startsWith('/pets'))
      return void response.setHeader('content-type', 'text/plain').end(`Call ${calls.push(`${method} ${url}`)}`);
    response
      .setHeader('content-type', 'text/html')
      .end(`<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="/swagger-ui.css"><div id="ui"></div>
      <script src="/swagger-ui-bundle.js"></script><script>SwaggerUIBundle({ dom_id: '#ui', validatorUrl: null, spec: ${JSON.stringify(spec)} })</script>`);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const cold: Cold = async (browser) => {
    await browser.click('button', 'get /pets/{name}');
    await browser.click('button', 'Try it out');
    await browser.typeInto('textbox', 'name', '{{pet}}');
    await browser.click('button', 'Execute');
  };
  for (const [status, pet] of [
    ['miss', 'Rex'],
    ['hit', 'Tom Cat'],
  ]) {
    await rig.page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`);
    const conditions = {
      precondition: { textContains: 'Find a pet' },
      postcondition: { textContains: 'Server response' },
    };
    const { report } = await rig.run(cold, { variables: { pet }, sideEffect: 'read_only', timeoutMs, ...conditions });
    expect(report).toMatchObject({ status, reasons: [] });
  }
  expect(calls).toEqual(['GET /pets/Rex', 'GET /pets/Tom%20Cat']);
}, 180_000);
