import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import Database from 'better-sqlite3';

export const { values: flags } = parseArgs({ strict: false, options: { data: { type: 'string' } } });

export const scratch = mkdtempSync(join(tmpdir(), 'terno-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

export function dataFolder(name: string): string | undefined {
  const folder = join(String(flags.data), name);
  if (flags.data && existsSync(folder)) return folder;
  console.log(`Skipped ${name}: pass --data FOLDER, with ${name}/ in it.`);
  return undefined;
}

export const quote = (name: string): string => `"${name.replaceAll('"', '""')}"`;

export function createDatabase(name: string, fill: (database: Database.Database) => void): string {
  const path = join(scratch, name);
  const database = new Database(path);
  database.pragma('synchronous = OFF');
  database.pragma('foreign_keys = OFF');
  fill(database);
  database.close();
  return path;
}
