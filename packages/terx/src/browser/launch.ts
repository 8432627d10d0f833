import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Browser } from 'puppeteer-core';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const QUIET = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
];
export const HOW_TO_GET_A_BROWSER =
  'Install Chrome or Chromium (apt install chromium, brew install --cask google-chrome), or set TERX_BROWSER to its path.';

export interface LaunchOptions {
  /** Connects to a running browser, such as `http://127.0.0.1:9222`, instead of starting one. */
  cdpUrl?: string;
  /** Default: `TERX_BROWSER`, then the usual places. */
  executablePath?: string;
  /** Default: true. */
  headless?: boolean;
  /** Keeps cookies and logins between starts. Default: a temporary profile. */
  profileDir?: string;
}

export interface OpenBrowser {
  browser: Browser;
  /** Ends a browser that we started, and only lets go of one that we connected to. */
  close(): Promise<void>;
}

export function findBrowser(env: NodeJS.ProcessEnv = process.env): string | undefined {
  const folders = (env.PATH ?? '').split(delimiter).filter(Boolean);
  const windowsFolders = [env.PROGRAMFILES, env['PROGRAMFILES(X86)'], env.LOCALAPPDATA].flatMap((each) => each ?? []);
  const candidates = [
    ...COMMANDS.flatMap((command) => folders.map((folder) => join(folder, command))),
    ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (name) => `/Applications/${name}.app/Contents/MacOS/${name}`,
    ),
    ...windowsFolders.flatMap((folder) => [
      join(folder, 'Google/Chrome/Application/chrome.exe'),
      join(folder, 'Microsoft/Edge/Application/msedge.exe'),
    ]),
  ];
  return env.TERX_BROWSER || candidates.find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

export async function openBrowser({
  cdpUrl,
  executablePath = findBrowser(),
  headless = true,
  profileDir,
}: LaunchOptions = {}): Promise<OpenBrowser> {
  if (!cdpUrl && !executablePath)
    throw new TernoError('missing_dependency', `No browser was found. ${HOW_TO_GET_A_BROWSER}`);
  const { connect, launch } = await import('puppeteer-core');
  try {
    if (cdpUrl) {
      const browser = await connect({
        [cdpUrl.startsWith('ws') ? 'browserWSEndpoint' : 'browserURL']: cdpUrl,
        defaultViewport: null,
      });
      return { browser, close: () => browser.disconnect() };
    }
    const browser = await launch({
      executablePath,
      headless,
      userDataDir: profileDir,
      defaultViewport: headless ? { width: 1280, height: 800 } : null,
      // Signals are the host's to handle. Chromium won't start as root with its sandbox on.
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
      timeout: 120_000,
      // Over a pipe, no port is open to other users, and the browser ends if we are killed.
      pipe: true,
      args: [...QUIET, ...(headless ? ['--disable-gpu'] : []), ...(process.getuid?.() === 0 ? ['--no-sandbox'] : [])],
    });
    return { browser, close: () => browser.close() };
  } catch (cause) {
    const problem = messageOf(cause).split('\n')[0];
    throw cdpUrl
      ? new TernoError(
          'connection',
          `Can't connect to the browser (${problem}). Start it with --remote-debugging-port.`,
          { cause },
        )
      : new TernoError('configuration', `Can't start ${executablePath} (${problem}). ${HOW_TO_GET_A_BROWSER}`, {
          cause,
        });
  }
}
