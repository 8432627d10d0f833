import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

/** For `describe.skipIf`. A missing service skips its suite and says how to get it; under CI it is a failure. */
export function lacks(service: string, found: unknown, howToGet: string): boolean {
  if (found) return false;
  if (process.env.CI === 'true') throw new Error(`CI needs ${service}. ${howToGet}`);
  console.warn(`Skipped: ${service} was not found. ${howToGet}`);
  return true;
}

/** A folder of the public data sets, which a clone doesn't have; undefined, with a line that says so, when absent. */
export function publicData(name: string): string | undefined {
  const base = process.env.TERNO_TEST_DATA ?? fileURLToPath(new URL('../../../shared/data', import.meta.url));
  if (existsSync(`${base}/${name}`)) return `${base}/${name}`;
  console.warn(`Skipped: no "${name}" data. Set TERNO_TEST_DATA to the folder that holds it.`);
  return undefined;
}
