import { execFile } from 'node:child_process';
import { type AutocompleteSuggestions, CombinedAutocompleteProvider, fuzzyFilter } from '@mariozechner/pi-tui';
import { ripgrepProgram } from '@terno/internal/process/ripgrep';
import { printable } from '@terno/internal/text';
import type { Command } from '@terno/sdk';
import { oneLine } from '../../output/rows.js';

const MAX_SUGGESTIONS = 50;
const MAX_LISTING_BYTES = 8 * 2 ** 20;
const LISTING_TIMEOUT_MS = 2000;
const LISTING_LIFE_MS = 10_000;

/** Completes `/commands` and paths as the library does, and `@files` from all that git would not ignore. */
export class Completion extends CombinedAutocompleteProvider {
  #listing: { at: number; files: Promise<string[]> } | undefined;

  constructor(
    private readonly currentCommands: () => readonly Command[],
    private readonly workdir: string,
  ) {
    super([], workdir);
  }

  override async getSuggestions(
    lines: string[],
    line: number,
    column: number,
    options: { signal: AbortSignal; force?: boolean },
  ): Promise<AutocompleteSuggestions | null> {
    const [prefix] = /(?<=^|\s)@(?:"[^"]*|[^\s"]*)$/.exec(lines[line]?.slice(0, column) ?? '') ?? [];
    if (!prefix) {
      const commands = (lines[0]?.startsWith('/') ? this.currentCommands() : []).map((command) => ({
        name: command.name,
        argumentHint: command.argumentHint && oneLine(command.argumentHint, 40),
        description: oneLine(command.description),
      }));
      const provider = new CombinedAutocompleteProvider(commands, this.workdir);
      const found = await provider.getSuggestions(lines, line, column, options);
      return found && { ...found, items: found.items.filter(({ value }) => isPlain(value)) };
    }
    if (!this.#listing || Date.now() - this.#listing.at > LISTING_LIFE_MS)
      this.#listing = { at: Date.now(), files: listFiles(this.workdir) };
    const [files, typed] = [await this.#listing.files, prefix.replace(/^@"?/, '')];
    // With a whole name typed, Enter should send.
    if (files.includes(prefix.slice(1))) return null;
    const items = fuzzyFilter(files, typed, String)
      .slice(0, MAX_SUGGESTIONS)
      .map((path) => ({ label: path, value: /\s/.test(path) ? `@"${path}"` : `@${path}` }));
    return items.length > 0 ? { items, prefix } : null;
  }

  /** Suggestions arrive late, so Enter may pick one that was made for fewer letters than stand there now. */
  override applyCompletion(
    ...[lines, line, column, item, prefix]: Parameters<CombinedAutocompleteProvider['applyCompletion']>
  ): ReturnType<CombinedAutocompleteProvider['applyCompletion']> {
    return lines[line]?.slice(0, column).endsWith(prefix)
      ? super.applyCompletion(lines, line, column, item, prefix)
      : { lines, cursorLine: line, cursorCol: column };
  }
}

function isPlain(path: string): boolean {
  return printable(path) === path && !/[\n\t]/.test(path);
}

/** In a huge folder, gives what was found in time. */
async function listFiles(cwd: string): Promise<string[]> {
  const program = await ripgrepProgram();
  const args = [
    '--no-config',
    '--files',
    '--hidden',
    '--no-require-git',
    '--glob=!.git',
    '--null',
    '--path-separator=/',
  ];
  const listed = await new Promise<string>((resolve) => {
    const limits = { timeout: LISTING_TIMEOUT_MS, maxBuffer: MAX_LISTING_BYTES };
    execFile(program, args, { cwd, ...limits }, (_error, stdout) => resolve(stdout));
  });
  return listed
    .split('\0')
    .slice(0, -1)
    .filter(isPlain)
    .sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
}
