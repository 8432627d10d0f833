import { existsSync } from 'node:fs';
import { ensureChromium } from '../../../../test/support/chromium.js';

/** Chromium without its windows, as Playwright runs it by default. A page load costs it a third of the CPU. */
const SHELL = '/usr/bin/chromium-headless-shell';
const hasShell = !process.env.TERX_BROWSER && existsSync(SHELL);
const ARGS = ['--disable-gpu', '--disable-quic', '--no-sandbox'];
/** Each of these starts a process, or a frame's worth of state, at every navigation. */
const COSTLY = 'RenderDocument,BackForwardCache,ProactivelySwapBrowsingInstance,SpareRendererForSitePerProcess';

const executable = async () => (hasShell ? SHELL : ensureChromium());

export async function launchPuppeteer() {
  const { launch } = await import('puppeteer-core');
  const browser = await launch({
    executablePath: await executable(),
    headless: hasShell ? 'shell' : true,
    defaultViewport: { width: 1280, height: 800 },
    timeout: 120_000,
    pipe: true,
    // Unlike Chromium, the shell would keep a cross-site frame in its parent's process.
    args: [...ARGS, '--site-per-process', `--disable-features=${COSTLY}`],
  });
  return { browser, close: () => browser.close() };
}

export async function launchPlaywright() {
  const { chromium } = await import('playwright-core');
  const args = [...ARGS, '--site-per-process', `--disable-features=${COSTLY},PaintHolding`];
  return chromium.launch({ executablePath: await executable(), args });
}
