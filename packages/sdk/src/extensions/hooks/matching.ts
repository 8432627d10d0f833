import { shortPath } from '@terno/internal/files/real-path';
import type { JsonObject } from '@terno/protocol';
import picomatch from 'picomatch';

/** Plain names with `|` or commas between match whole, in any case. Anything else is a regular expression, and throws if it is a bad one. */
export function matches(matcher: string, names: readonly string[]): boolean {
  const text = matcher
    .normalize('NFKC')
    .trim()
    .replace(/(?<=\w)\.$/, '');
  if (text === '' || text === '*') return true;
  const listed = text.split(/[|,]/).map((each) => each.trim().toLowerCase());
  if (/^[\w\s,|-]+$/.test(text)) return names.some((name) => listed.includes(name.toLowerCase()));
  const pattern = new RegExp(text);
  return names.some((name) => pattern.test(name));
}

/** Whether a call may fit a hook's `if`, such as `Bash(git push *)` or `Edit(*.ts)`. In doubt it does, so that a guard runs. */
export function mayFit(rule: string, names: readonly string[], input: JsonObject, folder: string): boolean {
  const [, tool, pattern] = /^([\w-]+)(?:\((.*)\))?$/s.exec(rule.trim()) ?? [];
  if (tool === undefined) return true;
  if (!names.includes(tool) && !(tool === 'Edit' && names.includes('Write'))) return false;
  const { command, file_path } = input;
  if (!pattern) return true;
  if (typeof file_path === 'string') {
    const glob = pattern.replace(/^\.?\/(?!\/)/, '');
    const isMatch = picomatch(glob, { dot: true, basename: !glob.includes('/') });
    return /^(~|\/\/)/.test(pattern) || isMatch(shortPath(folder, file_path));
  }
  if (typeof command !== 'string') return true;
  // The rule's words in their order, wherever in the line: other commands, variables and options may come between.
  const words = command.replace(/["'\\]/g, '').split(/[\s;&|()`]+/);
  let at = -1;
  return (pattern.replace(/:\*$/, ' ').match(/[^\s*"']+\*?/g) ?? []).every((wanted) => {
    const fits = (word: string): boolean =>
      pattern.includes(`*${wanted}`) || wanted.endsWith('*')
        ? word.includes(wanted.replace('*', ''))
        : word === wanted || word.endsWith(`/${wanted}`);
    at = words.findIndex((word, index) => index >= at && fits(word));
    return at >= 0;
  });
}
