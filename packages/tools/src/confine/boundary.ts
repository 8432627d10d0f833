import { mkdirSync, readlinkSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { shortPath } from '@terno/internal/files/real-path';
import pLimit from 'p-limit';
import { statsOf } from '../files/stats.js';
import { makePrivateTemp, removeFolder } from '../private-temp.js';
import { Layouts } from './layout.js';
import { Namespaces } from './namespaces.js';
import type { ConfinementOptions, ConfinementRules } from './options.js';
import type { Launch, Platform } from './platform.js';
import { hostProxy } from './proxy.js';
import { openSeatbelt } from './seatbelt.js';

const WATCH_MS = 300;
const MAX_NAMED = 20;
/** Caches that tools can't do without, and would otherwise keep in the home folder. */
const CACHES = [
  'npm_config_cache',
  'YARN_CACHE_FOLDER',
  'PIP_CACHE_DIR',
  'UV_CACHE_DIR',
  'GOCACHE',
  'CCACHE_DIR',
  'MPLCONFIGDIR',
];
const PROXIES = [
  'http_proxy',
  'https_proxy',
  'all_proxy',
  'HTTP_PROXY',
  'HTTPS_PROXY',
  'ALL_PROXY',
  'npm_config_proxy',
  'npm_config_https_proxy',
];

export interface Confined extends Launch {
  /** Call when the command has returned. Gives sentences for the model on what the boundary has stopped. */
  report(): Promise<string[]>;
  /** Call when the command has failed. Gives the hidden paths in the project that the model hasn't been told of. */
  newlyHidden(): string[];
  /** Call when nothing of the command runs any more. */
  release(): void;
}

/** Holds one user's commands to the project. They share a network, their processes and a temporary folder. */
export class Boundary {
  readonly #layouts: Layouts;
  readonly #queue = pLimit(1);
  /** Of the commands that still run. A connection can't be traced to one of them, so their hosts add up. */
  readonly #running = new Set<{ rules: ConfinementRules }>();
  readonly #refused = new Set<string>();
  readonly #told = new Set<string>();
  readonly #notes: string[] = [];
  readonly #proxy = hostProxy((url) => {
    if ([...this.#running].some(({ rules }) => rules.allowsHost(url))) return true;
    if (this.#refused.size < MAX_NAMED) this.#refused.add(url.host);
    return false;
  });
  /** Each with the link that it was, if it was there. */
  #reserved = new Map<string, string | undefined>();
  #folder: string | undefined;
  #platform: Platform | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly project: string,
    private readonly options: ConfinementOptions,
    private readonly user: string | undefined,
  ) {
    this.#layouts = new Layouts(project, options);
  }

  confine(workdir: string, hosts: readonly string[]): Promise<Confined> {
    return this.#queue(async () => {
      this.#putBack();
      const given = await this.options.rules?.({ user: this.user, hosts });
      const [platform, layout] = await Promise.all([this.#open(), this.#layouts.next(given)]);
      const command = { rules: given ?? rulesFor(hosts) };
      const localPorts = [...this.#running, command].flatMap(({ rules }) => rules.localPorts);
      const launch = await platform.launch(layout, workdir, localPorts);
      this.#reserved = new Map(
        layout.reserved.flatMap((path) => (statsOf(path) && !linkAt(path) ? [] : [[path, linkAt(path)]])),
      );
      this.#running.add(command);
      this.#watch();
      return {
        ...launch,
        env: { ...launch.env, ...environmentOf(platform) },
        report: () => this.#report(),
        newlyHidden: () => {
          const names = layout.hidden.map(({ path }) => shortPath(this.project, path));
          const untold = names.filter((name) => !/^\/|(^|\/)\.ter(no|x)\//.test(name) && !this.#told.has(name));
          for (const name of untold) this.#told.add(name);
          return untold.slice(0, MAX_NAMED);
        },
        release: () => void this.#running.delete(command),
      };
    });
  }

  close(): Promise<void> {
    this.#running.clear();
    return this.#queue(async () => {
      clearTimeout(this.#timer);
      this.#proxy.close();
      await this.#platform?.close();
      this.#layouts.close();
      this.#putBack();
      if (this.#folder) await removeFolder(this.#folder);
      this.#platform = this.#folder = this.#timer = undefined;
    });
  }

  async #open(): Promise<Platform> {
    if (this.#platform?.alive) return this.#platform;
    this.#folder ??= await makePrivateTemp('shell');
    mkdirSync(join(this.#folder, 'tmp'), { recursive: true });
    this.#platform = await (process.platform === 'darwin'
      ? openSeatbelt(this.#folder, this.#proxy.accept)
      : Namespaces.open(this.project, this.#folder, this.#proxy.accept));
    return this.#platform;
  }

  /** A process that has left its command's group may start a server at any time, so this goes on until `close`. */
  #watch(): void {
    if (this.#timer || !this.#platform) return;
    this.#timer = setTimeout(async () => {
      await this.#check().catch(() => undefined);
      this.#timer = undefined;
      this.#watch();
    }, WATCH_MS).unref();
  }

  #check(): Promise<void> {
    return this.#queue(async () => {
      if (this.#running.size > 0) this.#putBack();
      for (const port of (await this.#platform?.publish()) ?? [])
        this.#notes.push(`Port ${port} is taken outside, so the user can't reach the server on it. Use another port.`);
    });
  }

  async #report(): Promise<string[]> {
    await this.#check();
    const refused = JSON.stringify([...this.#refused]);
    if (this.#refused.size > 0)
      this.#notes.push(`The network is closed. To ask for it, run this again with hosts: ${refused}`);
    this.#refused.clear();
    return this.#notes.splice(0);
  }

  /** A mount can't guard a link, or what isn't there. What takes such a place is moved aside, as the user may have made it. */
  #putBack(): void {
    for (const [path, link] of this.#reserved) {
      if (link === undefined ? !statsOf(path) : linkAt(path) === link) continue;
      const aside = `${path}.refused-${Date.now()}`;
      try {
        if (statsOf(path)) renameSync(path, aside);
        if (link !== undefined) symlinkSync(link, path);
        this.#notes.push(
          `${shortPath(this.project, path)} is protected, so what was put there is now ${shortPath(this.project, aside)}.`,
        );
      } catch {
        this.#notes.push(
          `${shortPath(this.project, path)} is protected, but was changed and could not be put back. Tell the user.`,
        );
      }
    }
    if (this.#running.size === 0) this.#reserved.clear();
  }
}

function linkAt(path: string): string | undefined {
  return statsOf(path)?.isSymbolicLink() ? readlinkSync(path) : undefined;
}

function rulesFor(hosts: readonly string[]): ConfinementRules {
  const portOf = (url: URL): string => url.port || (url.protocol === 'https:' ? '443' : '80');
  return {
    allowsHost: (url) => hosts.includes(url.hostname) || hosts.includes(`${url.hostname}:${portOf(url)}`),
    localPorts: hosts.flatMap((host) => /^(?:localhost|127\.0\.0\.1):(\d+)$/.exec(host)?.slice(1).map(Number) ?? []),
    hides: () => false,
    protects: () => false,
  };
}

function environmentOf({ temp, proxyPort }: Platform): NodeJS.ProcessEnv {
  const direct = 'localhost,127.0.0.1,::1,0.0.0.0';
  return {
    ...Object.fromEntries(CACHES.map((name) => [name, join(temp, '.cache', name.toLowerCase())])),
    ...Object.fromEntries(PROXIES.map((name) => [name, `http://127.0.0.1:${proxyPort}`])),
    no_proxy: direct,
    NO_PROXY: direct,
    npm_config_noproxy: direct,
    npm_config_update_notifier: 'false',
    NODE_USE_ENV_PROXY: '1',
    TMPDIR: temp,
  };
}
