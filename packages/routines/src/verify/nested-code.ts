import { skeletonOf } from '../bounds/call-tokens.js';
import { isPlainlySql, sqlTokens } from '../bounds/code-tokens.js';
import { commandTokens } from '../bounds/command-tokens.js';
import { isValue, type Token } from '../bounds/token.js';

/**
 * Whether a changed call alters the structure of a script that it writes to a file, or pipes to a shell. The bounds take
 * such a script as one value, since its length may vary from run to run.
 */
export function breaksScript(example: readonly Token[], changed: readonly Token[]): boolean {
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
