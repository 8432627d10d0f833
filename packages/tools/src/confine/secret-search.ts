import { accessSync, constants, type Dirent, lstatSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { isInside, shortPath } from '@terno/internal/files/real-path';
import { isSecretFile, NOT_SEARCHED } from '@terno/internal/secrets/secret-files';
import { TernoError } from '@terno/protocol';

const MAX_FOLDERS = 200_000;
const MAX_NEIGHBOURS = 300;
/** A change within this long of a listing may leave the folder's time as it was. */
const CLOCK_GRAIN_MS = 2000;
/** Logins, sessions and histories, which no name marks as secret. */
const IN_HOME = [
  '.claude.json',
  '.codex/auth.json',
  '.cargo/credentials',
  '.gem/credentials',
  '.m2/settings.xml',
  '.vault-token',
  '.gradle/gradle.properties',
  '.config/git/credentials',
  '.cache/huggingface/token',
  '.password-store',
  '.terno',
  '.local/share/keyrings',
  '.mozilla',
  '.config/google-chrome',
  '.config/chromium',
  '.bash_history',
  '.zsh_history',
  'Library/Keychains',
  'Library/Cookies',
  'Library/Application Support/Google/Chrome',
  'Library/Application Support/Firefox',
];
const IN_SYSTEM = ['/etc/shadow', '/etc/gshadow', '/etc/ssl/private'];

interface Listing {
  changed: number;
  files: string[];
  folders: string[];
  /** Those of both, and of the links, whose names mark them as secret or as holding state. */
  marked: string[];
  /** Whether we may not look inside. A command could change that for itself. */
  closed: boolean;
}

export interface Findings {
  /** To be made unreadable, and to be made read-only. They may be links. */
  hidden: string[];
  guarded: string[];
  /** Each `.git`, and each folder of Terno's own. */
  repositories: string[];
  state: string[];
}

const STATE = /\/\.(terno|terx|claude)$/;

/** Finds what a confined command must not touch, as things are at each call. Only folders that changed are read again. */
export class SecretSearch {
  readonly #listings = new Map<string, Listing>();

  constructor(private readonly project: string) {}

  async find(rules: { hides(path: string): boolean; protects(path: string): boolean } | undefined): Promise<Findings> {
    const found: Findings = { hidden: this.#outside(), guarded: [], repositories: [], state: [] };
    const queue = [this.project];
    for (const [index, folder] of queue.entries()) {
      if (index > MAX_FOLDERS)
        throw new TernoError('invalid_input', `${this.project} has too many folders to confine a command in.`);
      // Calls that wait their turn would cost many times as much, so others get theirs now and then.
      if (index % 2000 === 1999) await setImmediate();
      const { files, folders, marked, closed } = this.#list(folder);
      if (closed) found.hidden.push(folder);
      const passed = new Set<string>();
      const hide = (path: string): void => {
        found.hidden.push(path);
        passed.add(path);
      };
      for (const path of marked) {
        if (STATE.test(path)) found.state.push(path);
        else if (path.endsWith('/.git')) found.repositories.push(path);
        else hide(path);
      }
      for (const path of rules ? [...folders, ...files] : []) {
        if (passed.has(path)) continue;
        if (rules?.hides(path)) hide(path);
        else if (rules?.protects(path) && !rules.protects(folder)) found.guarded.push(path);
      }
      for (const path of folders)
        if (!passed.has(path) && !NOT_SEARCHED.has(path.slice(folder.length + 1))) queue.push(path);
    }
    return found;
  }

  /** In the home folder and the folders in it, above the project, and in the projects beside it. */
  #outside(): string[] {
    const home = homedir();
    const above: string[] = [];
    for (let folder = this.project; dirname(folder) !== folder; folder = dirname(folder)) above.push(dirname(folder));
    const near = [home, dirname(this.project)].flatMap((parent) => {
      const { folders, marked } = this.#list(parent);
      return folders.filter((path) => !marked.includes(path) || STATE.test(path)).slice(0, MAX_NEIGHBOURS);
    });
    const marked = [...new Set([home, ...above, ...near])]
      // It is large and always changing, and on Linux a command has its own.
      .filter((folder) => folder !== '/tmp')
      .flatMap((folder) => this.#list(folder).marked);
    const secret = marked.filter((path) => !isInside(this.project, path) && !/\/\.(git|claude)$/.test(path));
    return [...secret, ...IN_HOME.map((name) => join(home, name)), ...IN_SYSTEM];
  }

  #list(folder: string): Listing {
    const known = this.#listings.get(folder);
    let changed = Number.NaN;
    let entries: Dirent[] = [];
    let closed = false;
    try {
      changed = lstatSync(folder).ctimeMs;
      if (known?.changed === changed) return known;
      accessSync(folder, constants.R_OK | constants.X_OK);
      entries = readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      closed = (error as NodeJS.ErrnoException).code === 'EACCES';
    }
    const listing: Listing = {
      changed: Date.now() - changed > CLOCK_GRAIN_MS ? changed : Number.NaN,
      files: [],
      folders: [],
      marked: [],
      closed,
    };
    const base = folder === '/' ? '' : folder;
    const name = shortPath(this.project, folder);
    for (const entry of entries) {
      const path = `${base}/${entry.name}`;
      (entry.isDirectory() ? listing.folders : listing.files).push(path);
      if (/^\.(git|users)$/.test(entry.name) || STATE.test(path) || isSecret(path, `${name}/${entry.name}`, entry))
        listing.marked.push(path);
    }
    this.#listings.set(folder, listing);
    return listing;
  }
}

/** A virtual environment is often called `.env`. */
function isSecret(path: string, name: string, entry: Dirent): boolean {
  return isSecretFile(name) && !(entry.isDirectory() && lstatSync(`${path}/pyvenv.cfg`, { throwIfNoEntry: false }));
}
