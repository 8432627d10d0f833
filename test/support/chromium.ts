import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import {
  findBrowser,
  HOW_TO_GET_A_BROWSER,
  type OpenBrowser,
  openBrowser,
} from '../../packages/terx/src/browser/launch.js';

const folder = fileURLToPath(new URL('../../.cache/browser', import.meta.url));
const note = join(folder, 'path');
const lock = join(folder, 'installing');
const INSTALL_MS = 600_000;

function installed(): string | undefined {
  const downloaded = existsSync(note) ? readFileSync(note, 'utf8') : '';
  return findBrowser() ?? (existsSync(downloaded) ? downloaded : undefined);
}

function run(command: string, ...args: string[]): string | undefined {
  const { status, stdout } = spawnSync(command, args, {
    encoding: 'utf8',
    timeout: INSTALL_MS,
    shell: process.platform === 'win32',
  });
  return status === 0 ? stdout : undefined;
}

/** As root on Debian, the system's package, which brings its libraries. Otherwise Chrome for Testing, inside the clone. */
function install(): void {
  console.warn('No browser was found. Installing one, which takes a minute or two.');
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-y', '-qq', '--no-install-recommends', 'chromium');
    if (installed()) return;
  }
  const path = run(
    'npx',
    '-y',
    '@puppeteer/browsers@2',
    'install',
    'chrome@stable',
    '--path',
    folder,
    '--format',
    '{{path}}',
  );
  if (path) writeFileSync(note, path.trim().split('\n').at(-1) as string);
}

/** The path of a browser, which is installed if there is none. Test files run side by side, so one installs and the rest wait. */
export async function ensureChromium(): Promise<string> {
  const isLocked = (): boolean => Date.now() - (statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? 0) < INSTALL_MS;
  if (!installed() && !isLocked()) {
    rmSync(lock, { recursive: true, force: true });
    mkdirSync(folder, { recursive: true });
    if (mkdirSync(lock, { recursive: true })) {
      try {
        install();
      } finally {
        rmSync(lock, { recursive: true, force: true });
      }
    }
  }
  while (isLocked()) await setTimeout(500);
  const path = installed();
  if (!path) throw new Error(`No browser was found, and installing one failed. ${HOW_TO_GET_A_BROWSER}`);
  return path;
}

/** A headless browser with a fresh profile, driven by Puppeteer. */
export async function launchChromium(): Promise<OpenBrowser> {
  return openBrowser({ executablePath: await ensureChromium() });
}
