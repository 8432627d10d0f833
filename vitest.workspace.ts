import { existsSync, readdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('.', import.meta.url));
const packages = readdirSync(`${root}packages`).filter((name) => existsSync(`${root}packages/${name}/test`));

/** These race a real browser's or server's timers, so a stalled machine can fail one. The report marks each retry. */
const TIMED = ['terx', 'temporal'];

const project = (name: string, folder: string) => ({
  extends: true as const,
  test: { name, include: [`${folder}/**/*.test.ts`], retry: process.env.CI && TIMED.includes(name) ? 2 : 0 },
});

/** One project a package, and `repository` for the checks that span them. */
export default [...packages.map((name) => project(name, `packages/${name}/test`)), project('repository', 'test')];
