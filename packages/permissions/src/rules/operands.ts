import { SED_IN_PLACE } from '@terno/internal/read-only/programs';
import { programOf, UNKNOWN } from '../shell/words.js';
import type { Tree } from './tree-search.js';
import { matchesWildcard } from './wildcard.js';

/** What a well-known program does to the files that it names, beyond reading them. */
export interface Operands {
  kind: 'read' | 'write';
  words: string[];
  tree?: Tree;
  /** Whether the program works on the current folder when none of the words is a path. */
  orHere?: boolean;
}

const SEARCHERS = /^([ef]?grep|rg|ag|ack)$/;
const VALUED =
  /^(-[MgtTefd]|-[a-zA-Z]*[ABCm]|--(include|exclude|exclude-dir|glob|type|regexp|file|(after-|before-)?context|max-\w+))$/;
const GIT_VALUED = /^(-[cC]|--git-dir|--work-tree)$/;

/** Only deny and ask rules use this, so a program that is missing here allows nothing more than before. */
export function operandsOf(invocation: readonly string[]): Operands[] {
  const [first = '', ...rest] = invocation;
  const program = programOf(first);
  const operands = rest.filter((word) => !word.startsWith('-'));
  const has = (option: RegExp): boolean => rest.some((word) => option.test(word));
  const recursive = has(/^(-[a-zA-Z]*[rR][a-zA-Z]*|--(dereference-)?recursive|(--directories=)?recurse)$/);
  const tree = { skips: () => false };

  if (program === 'git') return gitOperands(rest);
  if (program === 'rg' && rest.includes('--files')) return [];
  if (SEARCHERS.test(program)) return recursive || !program.endsWith('grep') ? [searched(program, rest)] : [];
  switch (program) {
    case 'find': {
      const end = rest.findIndex((word) => /^[-(!]./.test(word));
      const words = end === 0 ? ['.'] : rest.slice(0, end);
      return has(/^-(exec|ok)(dir)?$/) ? [{ kind: 'read', words, tree }] : [];
    }
    case 'tar':
      return /^(-?[a-z]*c[a-z]*|--create)$/i.test(rest[0] ?? '') ? [{ kind: 'read', words: operands, tree }] : [];
    case 'zip':
    case 'diff':
      return recursive ? [{ kind: 'read', words: operands, tree }] : [];
    case 'cp':
    case 'scp':
    case 'rsync':
      return [
        { kind: 'read', words: operands.slice(0, -1), tree },
        { kind: 'write', words: destinations(operands) },
      ];
    case 'mv':
      return [
        { kind: 'write', words: operands.slice(0, -1), tree },
        { kind: 'write', words: destinations(operands) },
      ];
    case 'rm':
      return [{ kind: 'write', words: operands, tree }];
    case 'tee':
    case 'touch':
    case 'truncate':
    case 'shred':
    case 'unlink':
      return [{ kind: 'write', words: operands }];
    case 'sed':
    case 'perl':
      return has(SED_IN_PLACE) ? [{ kind: 'write', words: operands.slice(has(/^--(expression|file)=/) ? 0 : 1) }] : [];
    default:
      return [];
  }
}

function gitOperands(words: readonly string[]): Operands[] {
  const at = words.findIndex((word, index) => !word.startsWith('-') && !GIT_VALUED.test(words[index - 1] ?? ''));
  const [command = '', ...rest] = at < 0 ? [] : words.slice(at);
  if (command === 'grep') return [searched('git', rest)];
  if (command === 'mv' || (command === 'rm' && !rest.includes('--cached'))) return operandsOf([command, ...rest]);
  // As in `HEAD:path`.
  const stored = /^(show|cat-file)$/.test(command)
    ? rest.flatMap((word) => /^(?!-)[^:]*:(.+)/.exec(word)?.[1] ?? [])
    : [];
  return [{ kind: 'read', words: stored }];
}

function searched(program: string, words: readonly string[]): Operands {
  const operands = words.filter((word, index) => !word.startsWith('-') && !VALUED.test(words[index - 1] ?? ''));
  const paths = words.some((word) => /^(-[ef]|--(regexp|file)\b)/.test(word)) ? operands : operands.slice(1);
  const valuesOf = (...options: string[]): string[] =>
    words.flatMap((word, index) => {
      if (options.includes(words[index - 1] ?? '')) return word;
      return options.flatMap((option) => (word.startsWith(`${option}=`) ? word.slice(option.length + 1) : []));
    });
  const fits = (name: string, patterns: readonly string[]): boolean =>
    patterns.some((pattern) =>
      matchesWildcard(
        pattern
          .replace(/\/(\*\*)?$/, '')
          .replaceAll(UNKNOWN, '*')
          .split('*'),
        name,
      ),
    );
  const known = (patterns: string[]): string[] => patterns.filter((pattern) => !pattern.includes(UNKNOWN));
  const negated = known(valuesOf('-g', '--glob')).flatMap((glob) => (glob.startsWith('!') ? glob.slice(1) : []));
  const [files, folders] = [known(valuesOf('--exclude')), known(valuesOf('--exclude-dir'))];
  const globs = valuesOf('-g', '--glob').filter((glob) => !glob.startsWith('!'));
  // A glob with a slash is matched against whole paths.
  const included = [...valuesOf('--include'), ...globs].map((pattern) =>
    pattern.includes('/') ? '*' : pattern.replace(/[?[{].*/, '*'),
  );
  const skipsHidden =
    program === 'rg' && !words.some((word) => /^(--(hidden|unrestricted|i?glob)|-[a-zA-Z]*[.ug])/.test(word));
  const skips = (name: string, isFolder: boolean): boolean =>
    (skipsHidden && name.startsWith('.')) ||
    fits(name, [...negated, ...(isFolder ? folders : files)]) ||
    (!isFolder && included.length > 0 && !fits(name, included));
  return { kind: 'read', words: paths, tree: { skips }, orHere: true };
}

/** The last operand, which may also be a folder that the others go into. */
function destinations(operands: readonly string[]): string[] {
  const target = operands.at(-1);
  return target === undefined
    ? []
    : [target, ...operands.slice(0, -1).map((source) => `${target}/${programOf(source)}`)];
}
