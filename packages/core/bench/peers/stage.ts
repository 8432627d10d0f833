import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

export const PEERS = {
  openai: '7.79.0',
  '@earendil-works/pi-agent-core': '1.10.0',
  '@earendil-works/pi-ai': '1.10.0',
  '@earendil-works/pi-schema': '1.10.0',
  ai: '7.1.5',
  '@ai-sdk/openai-compatible': '3.0.103',
  '@openai/agents': '0.20.0',
  zod: '4.6.7',
};
/** What Terno needs besides `openai` and `zod`, which it shares with the peers. */
const OWN_DEPENDENCIES = { 'eventsource-parser': '3.1.1', '@cfworker/json-schema': '4.1.1' };
const OWN_PACKAGES = ['protocol', 'core', 'llm-kit', 'llm-openai'];

const cache = join(homedir(), '.cache/terno');

/** A Node that is new enough for every peer. */
export function newerNode(): string | undefined {
  if (process.env.TERNO_TEST_NODE24) return process.env.TERNO_TEST_NODE24;
  if (Number.parseInt(process.versions.node, 10) >= 24) return process.execPath;
  return [join(cache, 'node24/bin/node')].find(existsSync);
}

/** Makes a folder, apart from the workspace, where the contenders find the peers and a copy of Terno as it is built. */
export function stage(node: string): string {
  const folder = mkdtempSync(join(installPeers(node), 'run-'));
  cpSync(import.meta.dirname, folder, { recursive: true });
  for (const name of OWN_PACKAGES) {
    for (const part of ['package.json', 'dist']) {
      const built = join(import.meta.dirname, '../../..', name, part);
      cpSync(built, join(folder, 'node_modules/@terno', name, part), { recursive: true });
    }
  }
  return folder;
}

function installPeers(node: string): string {
  const folder = join(cache, 'peers');
  const manifest = JSON.stringify({ private: true, dependencies: { ...PEERS, ...OWN_DEPENDENCIES } });
  const stamp = join(folder, 'installed');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === manifest) return folder;

  console.error(`Installing the peers in ${folder}`);
  mkdirSync(folder, { recursive: true });
  rmSync(stamp, { force: true });
  writeFileSync(join(folder, 'package.json'), manifest);
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'], {
    cwd: folder,
    env: { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` },
    stdio: ['ignore', process.stderr, process.stderr],
  });
  writeFileSync(stamp, manifest);
  return folder;
}
