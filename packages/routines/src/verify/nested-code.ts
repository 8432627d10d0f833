import { skeletonOf } from '../bounds/call-tokens.js';
import { isPlainlySql, sqlTokens } from '../bounds/code-tokens.js';
import { commandTokens } from '../bounds/command-tokens.js';
import { isValue, type Token } from '../bounds/token.js';

/**
 * Whether a changed call alters the structure of a script that it writes to a file, or pipes to a shell. The bounds take
 * such a script as one value, since its length may vary from run to run.
 */
export function breaksScript(example: readonly Token[], changed: readonly Token[]): boolean {
  if (feedsXargs(example, changed)) return true;
  const writes = (name: RegExp): boolean => example.some(({ kind, text }) => kind === 'target' && name.test(text));
  const isPiped = example.some(
    ({ kind, text }, at) => kind === 'program' && /^(ba|z|da)?sh$/.test(text) && example[at - 1]?.text === '|',
  );
  const isShell = isPiped || writes(/\.(ba)?sh$/);
  const isSql = writes(/\.sql$/i);
  return example.some((token, at) => {
    // A command's single word is an argument, and no script.
    if (!isValue(token) || token.kind === 'target' || token.kind === 'string' || !/\S\s+\S/.test(token.text))
      return false;
    const split = isShell ? commandTokens : isSql || isPlainlySql(token.text) ? sqlTokens : undefined;
    return split && skeletonOf('', split(token.text)) !== skeletonOf('', split(changed[at]?.text ?? ''));
  });
}

/** Whether a changed value with a space or a quote is printed into `xargs`, which splits it there. */
function feedsXargs(example: readonly Token[], changed: readonly Token[]): boolean {
  const end = example.findIndex(({ text }, at) => text === 'xargs' && example[at - 1]?.text === '|');
  if (end < 0 || example.slice(end).some(({ text }) => /^(-0|-d|--null|--delimiter)/.test(text))) return false;
  const start = example.slice(0, end).findLastIndex(({ kind }) => kind === 'program');
  if (!/^(echo|printf)$/.test(example[start]?.text ?? '')) return false;
  return changed.slice(start, end).some(({ text }, at) => text !== example[start + at]?.text && /[\s'"]/.test(text));
}
