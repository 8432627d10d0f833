import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { printable } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import type { Command } from 'commander';
import type { LaunchOptions } from '../browser/launch.js';
import { DEFAULT_CACHE_PATH, ReplayCache } from '../store/cache.js';
import { WorkflowLibrary } from '../store/library.js';

export interface BrowserFlags {
  cdpUrl?: string;
  browserPath?: string;
  headed?: boolean;
  profile?: string;
}

export function withBrowserFlags(command: Command): Command {
  return command
    .option('--cdp-url <url>', 'use a running browser, such as http://127.0.0.1:9222 (default: TERX_CDP_URL)')
    .option('--browser-path <file>', 'the browser to start (default: TERX_BROWSER, or the one on PATH)')
    .option('--headed', 'show the browser')
    .option('--profile <folder>', 'keep cookies and logins there');
}

export function launchOptionsOf(flags: BrowserFlags): LaunchOptions {
  const cdpUrl = flags.cdpUrl ?? (flags.browserPath ? undefined : process.env.TERX_CDP_URL || undefined);
  return { cdpUrl, executablePath: flags.browserPath, headless: !flags.headed, profileDir: flags.profile };
}

/** What the commands share: the cache, the output and the exit code. */
export class Context {
  exitCode = 0;
  #cache: ReplayCache | undefined;

  constructor(private readonly program: Command) {}

  get cachePath(): string {
    return resolve(this.#namedPath ?? DEFAULT_CACHE_PATH);
  }

  /** The cache, which is made if it isn't there. */
  cache(): ReplayCache {
    this.#cache ??= new ReplayCache({ path: this.cachePath, secret: process.env.TERX_SECRET || undefined });
    return this.#cache;
  }

  /** For commands that must not make one. The default cache may be absent, and is then empty; a mistyped name is an error. */
  existingCache(): ReplayCache {
    if (existsSync(this.cachePath)) return this.cache();
    if (this.program.opts().cache)
      throw new TernoError('invalid_input', `There is no cache at ${this.cachePath}. Check --cache.`);
    this.#cache ??= new ReplayCache({ path: ':memory:' });
    return this.#cache;
  }

  /** The saved workflows. By default they lie beside the cache. */
  library(): WorkflowLibrary {
    const dir =
      this.program.opts().workflows ?? (process.env.TERX_WORKFLOWS || join(dirname(this.cachePath), 'workflows'));
    return new WorkflowLibrary({ dir });
  }

  /** Prints the data under `--json`, and otherwise the lines. */
  print(data: unknown, lines: string[]): void {
    const text = this.program.opts().json ? JSON.stringify(data, undefined, 2) : printable(lines.join('\n'));
    process.stdout.write(`${text}\n`);
  }

  async close(): Promise<void> {
    await this.#cache?.close();
  }

  get #namedPath(): string | undefined {
    return this.program.opts().cache ?? (process.env.TERX_CACHE || undefined);
  }
}
