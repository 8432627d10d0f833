import { resolve } from 'node:path';
import { absolutePath, isInside, realTarget, shortPath } from '@terno/internal/files/real-path';

import type { PathPattern } from './rule.js';

export const WILDCARDS = /[*?{]/;

export interface PathMatcher {
  matches(path: string): boolean;
  /** A real folder that holds every match. */
  within: string;
}

/** A matcher for each thing that a restricting pattern may mean. */
export function wideMatchers(pattern: PathPattern, workdir: string): Promise<PathMatcher[]> {
  return Promise.all(meaningsOf(pattern.glob).map((glob) => pathMatcher({ ...pattern, glob }, workdir, true)));
}

/** In an ignore file, a leading slash is the project's top. An accented letter has two spellings. */
function meaningsOf(glob: string): string[] {
  const other = glob.replace(/^\$(HOME|\{HOME\})(?=\/)/, '~').replace(/^\/(?=[^/])/, './');
  return [...new Set([glob, other].flatMap((each) => [each, each.normalize('NFC'), each.normalize('NFD')]))];
}

/**
 * Tests real paths. As in an ignore file, a folder covers what is in it, and a pattern with no slash matches at any depth.
 * A `wide` test, for rules that restrict, also follows links in the pattern and finds a bare name outside the working folder.
 */
export async function pathMatcher(
  { glob: pattern, folder }: PathPattern,
  workdir: string,
  wide: boolean,
): Promise<PathMatcher> {
  const root = folder === undefined ? workdir : await realTarget(folder);
  const { default: picomatch } = await import('picomatch');
  const nocase = wide && process.platform !== 'linux';
  const under = (base: string, glob: string): ((path: string) => boolean) => {
    if (glob === '')
      return (path) => (nocase ? isInside(base.toLowerCase(), path.toLowerCase()) : isInside(base, path));
    // Brackets are common in the names of route folders, so they stand for themselves.
    const escaped = glob.replace(/[()[\]!+@|]/g, '\\$&');
    const matches = picomatch([escaped, `${escaped}/**`], { dot: true, nocase });
    return (path) => isInside(base, path) && (path === base ? glob === '**' : matches(shortPath(base, path)));
  };

  const trimmed = pattern.replace(/(?<=.)\/+$/, '');
  const wildcard = trimmed.search(WILDCARDS);
  const split = wildcard < 0 ? trimmed.length : trimmed.lastIndexOf('/', wildcard) + 1;
  const [start, rest] = [trimmed.slice(0, split), trimmed.slice(split)];
  const base = resolve(absolutePath(root, start));
  // A link inside the project must not widen what is allowed; one that the user spelled out from the top may.
  const follow = wide || !isInside(root, base);
  const target = follow ? await realTarget(base).catch(() => base) : base;
  const tests = [under(base, rest), under(target, rest)];

  const bareName = !trimmed.includes('/') && !/^(\.\.?|~)$/.test(trimmed);
  const anyDepth = bareName ? `**/${trimmed}` : trimmed;
  if (bareName) tests.push(under(root, anyDepth));
  if (wide && anyDepth.startsWith('**/')) {
    const anywhere = under(resolve('/'), anyDepth);
    tests.push((path) => !isInside(root, path) && anywhere(path));
  }
  return {
    matches: (path) => tests.some((test) => test(path)),
    within: anyDepth.startsWith('**/') ? resolve('/') : target,
  };
}
