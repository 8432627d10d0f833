import { once } from 'node:events';
import { join } from 'node:path';
import { textOf } from '@terno/protocol';
import { scriptedModel } from '@terno/testing';
import { expect, onTestFinished, test } from 'vitest';
import { serve } from '../examples/node_modules/@hono/node-server';
import { supportChat } from '../examples/support-chat/app.js';
import { launchChromium } from './support/chromium.js';
import { cleanEnv, scratch } from './support/cli.js';

/** A scripted model whose replies stop at each `…` until `goOn` is called. */
function haltingModel(steps) {
  const inner = scriptedModel(steps);
  let goOn = () => {};
  const llm = {
    ...inner,
    async *stream(request, options) {
      for await (const event of inner.stream(request, options)) {
        yield event;
        if (event.type !== 'text_delta' || !event.text.includes('…')) continue;
        await new Promise((resolve) => {
          goOn = resolve;
          options.signal.addEventListener('abort', resolve);
        });
      }
    },
  };
  return { llm, requests: inner.requests, goOn: () => goOn() };
}

test('the support chat streams, asks, and comes back after a refresh, with the real useChat', {
  timeout: 240_000,
}, async () => {
  const { llm, requests, goOn } = haltingModel([
    { calls: [{ name: 'list_orders', input: {} }] },
    { text: 'I found your wool scarf… It cost $35.', calls: [{ name: 'refund', input: { order: 7 } }] },
    'That is done… The money is on its way.',
    'Our shop opened in 1902… and much has happened since.',
  ]);
  const workdir = scratch();
  await using app = await supportChat({ llm, workdir, env: cleanEnv(workdir), memory: false });
  const server = serve({ fetch: app.fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  const { browser, close } = await launchChromium();
  onTestFinished(close);
  const page = await browser.newPage();
  page.setDefaultTimeout(120_000);
  await page.setViewport({ width: 660, height: 520 });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));

  const click = (name) => page.locator(`button::-p-text(${name})`).click();
  const lines = () => page.$$eval('p, small, strong', (all) => all.map((each) => each.textContent.trim()));
  const shows = async (name, expected) => {
    await expect.poll(() => lines().catch(() => []), { timeout: 120_000 }).toEqual(expected);
    const folder = process.env.TERNO_TEST_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`) });
  };
  const say = async (text) => {
    await page.locator('button::-p-text(Send)').wait();
    await page.type('input', `${text}\n`);
  };

  await page.goto(`http://127.0.0.1:${server.address().port}`);
  await click('Ada');
  await say('Refund my scarf');
  const asked = ['Refund my scarf', 'Look it up: done'];
  await shows('streaming', [...asked, 'I found your wool scarf…']);
  await page.reload();
  await shows('reconnected', [...asked, 'I found your wool scarf…']);

  goOn();
  const found = [...asked, 'I found your wool scarf… It cost $35.'];
  await shows('approval', [...found, 'Refund order 7?']);
  await page.reload();
  await shows('approval-again', [...found, 'Refund order 7?']);
  expect(app.orders.filter(({ refunded }) => refunded)).toEqual([]);

  await click('Confirm');
  await shows('resumed', [...found, 'Refund order 7: done', 'That is done…']);
  await page.reload();
  await shows('resumed-again', [...found, 'Refund order 7: done', 'That is done…']);
  goOn();
  const done = [...found, 'Refund order 7: done', 'That is done… The money is on its way.'];
  await shows('done', done);
  expect(app.orders.filter(({ refunded }) => refunded)).toMatchObject([{ id: 7 }]);
  expect(textOf(requests[1].messages.at(-1).content[0])).not.toContain('Rain coat');

  await say('Tell me a story');
  await shows('story', [...done, 'Tell me a story', 'Our shop opened in 1902…']);
  await click('Stop');
  await page.locator('button::-p-text(Send)').wait();
  await shows('stopped', [...done, 'Tell me a story', 'Our shop opened in 1902…']);

  await page.evaluate('document.cookie = "customer=bob"');
  await page.reload();
  await page.locator('input').wait();
  await shows('another-user', []);
  expect([requests.length, errors]).toEqual([4, []]);
});
