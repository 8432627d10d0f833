import { type BrowserPage, type CdpSession, ReplayCache } from '@terno/terx';
import { describe, expect, it, onTestFinished } from 'vitest';
import { launchChromium } from '../../../test/support/chromium.js';
import { launchPlaywright } from './support/browsers.js';
import { type Cold, codes, table, useRig } from './support/rig.js';

// The whole browser, with the flags that Terx itself gives it.
const rig = useRig(launchChromium);

interface Host {
  page: BrowserPage;
  own: { goto(url: string): Promise<unknown>; evaluate(code: string): Promise<unknown> };
}

const HOSTS: Record<string, () => Promise<Host>> = {
  'a Puppeteer page': async () => ({ page: rig.page, own: rig.page }),
  async 'a Playwright page'() {
    const browser = await launchPlaywright();
    onTestFinished(() => browser.close());
    const page = await (await browser.newContext()).newPage();
    return { page, own: page };
  },
  async 'a bare CDP session'() {
    const session = await rig.page.createCDPSession();
    onTestFinished(() => session.detach());
    const page: CdpSession = {
      send: session.send.bind(session),
      on: session.on.bind(session),
      off: session.off.bind(session),
    };
    return { page, own: rig.page };
  },
};

describe.each(Object.entries(HOSTS))('through %s', (_, connect) => {
  it('handles a cross-site frame, a dialog and a new tab, sees outside scripts, and leaves nothing behind', async () => {
    const { page, own } = await connect();
    const pages = (question: string) => ({
      '/': `<iframe src="${rig.site.other}/inner"></iframe><button onclick="confirm('${question}') && window.open('/two')">Next</button>`,
      '/inner': '<input aria-label="Name" oninput="did(value)">',
      '/two': `<button onclick="done('save')">Save</button>`,
    });
    const cold: Cold = async (browser) => {
      await browser.typeInto('textbox', 'Name', '{{name}}');
      await browser.click('button', 'Next', { dialog: 'accept' });
      await browser.click('button', 'Save');
    };
    const traces = () =>
      own.evaluate(
        'Object.keys(window).filter((key) => /terx|deliver/i.test(key)) + document.documentElement.outerHTML',
      );
    const run = async (question: string, name: string, callback = cold, task = 'the task') => {
      rig.site.serve(pages(question));
      await own.goto(rig.site.url);
      const before = await traces();
      const result = await rig.run(callback, { page, task, variables: { name } });
      expect(await traces()).toBe(before);
      return [result.report.status, ...codes(result), ...rig.site.log];
    };

    expect(await run('Sure?', 'Ann')).toEqual(['miss', 'Ann', 'save']);
    expect(await run('Sure?', 'Bob')).toEqual(['hit', 'Bob', 'save']);
    expect(await run('Erase?', 'Cy')).toEqual(['failed', 'unexpected_dialog', 'Cy']);
    const scripted: Cold = (browser) => own.evaluate('localStorage.x = Math.random()').then(() => cold(browser));
    expect(await run('Sure?', 'Dee', scripted, 'scripted')).toEqual(['miss', 'unrecorded_script', 'Dee', 'save']);
  }, 120_000);
});

it('replays an entry that was exported from another cache, for its own scope only', async () => {
  await rig.page.bringToFront();
  await rig.record(table(['Ann', 'Bob']), (browser) => browser.click('button', 'Remove', { within: '{{who}}' }), {
    variables: { who: 'Ann' },
  });
  await using cache = new ReplayCache({ path: ':memory:' });
  await cache.import(await rig.cache.export());
  await rig.expectHit(table(['Ann', 'Bob']), ['remove Bob'], { cache, variables: { who: 'Bob' } });
  await rig.expectRefusal(table(['Bob']), 'not_recorded', { cache, scopeId: 'other', mode: 'replay' });
});
