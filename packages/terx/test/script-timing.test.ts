import { EventEmitter } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from 'playwright-core';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { replayerOn, usePlaywright } from './support/libraries.js';
import { SOON, useRig } from './support/rig.js';

const rig = useRig();
const playwright = usePlaywright();
const replayed = replayerOn(rig);
const NOTE = { variables: { note: 'Soon' } };

/** Makes Terx's next session hear of everything late, though in order, while the script's own does not. */
function lagNextSession(page: Page, ms: number): void {
  const context = page.context();
  const open = context.newCDPSession.bind(context);
  const spy = vi.spyOn(context, 'newCDPSession').mockImplementationOnce(async () => {
    const session = await open(page);
    const events = new EventEmitter().setMaxListeners(0);
    let queue: Promise<unknown> = Promise.resolve();
    const late = () => {
      queue = Promise.all([queue, sleep(ms)]);
      return queue;
    };
    const emitter = session as unknown as EventEmitter;
    emitter.emit = (name, ...rest) => Boolean(late().then(() => events.emit(name, ...rest)));
    const send = (method: never, params: never) => session.send(method, params).finally(late);
    return Object.assign(events, { send, detach: () => session.detach() }) as never;
  });
  onTestFinished(() => spy.mockRestore());
}

describe('when news of the page comes late', () => {
  it('requires no late change that the script did not wait for', async () => {
    const { page } = playwright;
    const form = (news: string) => `<p id="sync">Saved</p><button id="b" disabled onclick="done('sent')">Send</button>
      <input aria-label="Note" oninput="setTimeout(() => { ${news}; b.disabled = false }, 200)">`;
    const script = async () => {
      await page.fill('input', 'Soon');
      await page.click('button');
    };
    lagNextSession(page, 60);
    expect(await replayed(page, [form("sync.textContent = 'Saving'"), form('')], script, NOTE)).toEqual([
      'hit',
      'sent',
    ]);
  });

  it('keeps typing before the navigation that follows it', async () => {
    const { page } = playwright;
    const pages = {
      '/': '<input aria-label="Note" oninput="sessionStorage.note = value">',
      '/send': '<button onclick="done(sessionStorage.note)">Send</button>',
    };
    const script = async () => {
      await page.fill('input', 'Soon');
      await page.goto(`${rig.site.url}/send`);
      await page.click('button');
    };
    lagNextSession(page, 60);
    expect(await replayed(page, [pages, pages], script, NOTE, { note: 'Later' })).toEqual(['hit', 'Later']);
  });
});

describe('what a page draws after a navigation is waited for', () => {
  const loads = "setTimeout(() => { owner.textContent = 'Ann'; console.log('drawn') }, 1000)";
  const form = '<p id="owner">Nobody</p><button onclick="done(owner.textContent)">Send</button>';
  const sendFrom = (path: string) => async () => {
    // A wait that Terx can't see, so that only the change itself is recorded.
    const drawn = new Promise((resolve) => rig.page.once('console', resolve));
    await rig.page.goto(rig.site.url + path);
    await drawn;
    await rig.page.click('button');
  };

  it('in a hash route', async () => {
    const html = `${form}<script>onhashchange = () => ${loads}</script>`;
    expect(await replayed(rig.page as never, [html, html], sendFrom('/#ann'))).toEqual(['hit', 'Ann']);
  });

  it("when the browser's clock is behind Node's", async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 600_000, shouldAdvanceTime: true });
    onTestFinished(() => void vi.useRealTimers());
    const pages = { '/': ' ', '/ann': `${form}<script>onload = () => setTimeout(() => ${loads})</script>` };
    expect(await replayed(rig.page as never, [pages, pages], sendFrom('/ann'))).toEqual(['hit', 'Ann']);
  });
});

describe.each(['Playwright', 'Puppeteer'])('a replay repeats the wait of a %s script', (library) => {
  const page = () => (library === 'Playwright' ? playwright.page : (rig.page as unknown as Page));
  const [shown, hidden] = library === 'Playwright' ? [{}, { state: 'hidden' }] : [{ visible: true }, { hidden: true }];
  /** The note counts only once a timer has taken it in. */
  const form = (
    ms: number,
    then = '',
    atOnce = '',
  ) => `<p id="busy" hidden>Checking</p><p id="twin" hidden>Duplicate</p>
    <input aria-label="Note" oninput="${atOnce}; setTimeout(() => { self.taken = value; ${then} }, ${ms})">
    <button onclick="done(self.taken)">Send</button>`;
  const outcomeOf = (pages: string[], wait: () => Promise<unknown>, options = {}) => {
    const script = async () => {
      await page().locator('input').fill('Soon');
      await wait();
      await page().click('button');
    };
    return replayed(page(), pages, script, { ...NOTE, ...options }, { note: 'Later' });
  };
  const [valid, untilValid] = ["className = 'valid'", () => page().waitForSelector('.valid', shown as never)];

  it('for an element to show', async () => {
    expect(await outcomeOf([form(0, valid), form(500, valid)], untilValid)).toEqual(['hit', 'Later']);
  });

  it('and stops if that never shows', async () => {
    expect((await outcomeOf([form(0, valid), form(0)], untilValid, SOON)).slice(1)).toEqual(['wait_timeout']);
  });

  it('for an element to go', async () => {
    const pages = [0, 500].map((ms) => form(ms, 'busy.hidden = true', 'busy.hidden = false'));
    expect(await outcomeOf(pages, () => page().waitForSelector('#busy', hidden as never))).toEqual(['hit', 'Later']);
  });

  it('for some time to pass', async () => {
    const wait = () => (library === 'Playwright' ? page().waitForTimeout(500) : sleep(500));
    expect(await outcomeOf([form(300), form(300)], wait)).toEqual(['hit', 'Later']);
  });

  it('for a function, by taking as long', async () => {
    const wait = () => page().waitForFunction(() => 'taken' in self);
    expect(await outcomeOf([form(600), form(300)], wait)).toEqual(['hit', 'Later']);
  });

  it('that ran out, and stops if the element comes this time', async () => {
    const wait = () =>
      page()
        .waitForSelector('#twin', { ...shown, timeout: 400 } as never)
        .catch(() => {});
    expect(await outcomeOf([form(0), form(200, 'twin.hidden = false')], wait)).toEqual(['failed', 'premise_changed']);
  });
});

it("repeats an assertion of Playwright's test runner", async () => {
  const { page } = playwright;
  const form = (state: string) => `<p id="state">${state}</p><button onclick="done('sent')">Send</button>`;
  const script = async () => {
    // What `expect(locator).toHaveText('Unpaid')` calls.
    const locator = page.locator('#state') as unknown as { _expect(kind: string, options: object): Promise<unknown> };
    await locator._expect('to.have.text', { expectedText: [{ string: 'Unpaid' }], isNot: false, timeout: 30_000 });
    await page.click('button');
  };
  expect(await replayed(page, [form('Unpaid'), form('Disputed')], script, SOON)).toEqual(['refused', 'wait_timeout']);
});

it('does not wait for what had gone again before the next action', async () => {
  const { page } = playwright;
  const form = (hint: string) =>
    `${hint}<button onpointerenter="$('p')?.remove()" onclick="done('sent')">Send</button>`;
  const script = async () => {
    await page.mouse.move(600, 600);
    await page.getByText('Connecting').waitFor();
    await page.click('button');
  };
  const hint = '<p style="position: fixed; bottom: 0">Connecting</p>';
  await page.mouse.move(600, 600);
  expect(await replayed(page, [form(hint), form('')], script)).toEqual(['hit', 'sent']);
});

it("does not take the time that a script's other work takes for a sleep", async () => {
  const script = async () => {
    await rig.page.type('input', 'Soon');
    await fetch(`${rig.site.url}/model?wait=300`);
    await rig.page.click('button');
  };
  await rig.record(`<input aria-label="Note"><button onclick="done(1)">Send</button>`, script, {
    capture: 'page',
    ...NOTE,
  });
  expect(await rig.cache.export()).not.toContain('pauseMs');
});
