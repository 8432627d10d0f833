import { type Arguments, hasOption, type Options, parseArguments } from './options.js';

const DIFF_OPTIONS = `patch no-patch stat numstat shortstat dirstat summary compact-summary name-only name-status raw unified color
  no-color color-words word-diff color-moved check exit-code quiet diff-filter= no-renames find-renames ignore-all-space minimal
  ignore-space-change ignore-blank-lines ignore-space-at-eol patience histogram function-context no-ext-diff no-textconv no-prefix`;
const HISTORY_OPTIONS = `oneline pretty format date= abbrev-commit abbrev decorate no-decorate graph all branches tags remotes
  max-count= skip= since= after= until= before= author= committer= grep= regexp-ignore-case invert-grep merges no-merges reverse
  first-parent follow left-right topo-order date-order ancestry-path parents full-history count`;
const HISTORY: Options = {
  flags: 'EWbipsuw',
  valued: 'GSn',
  attached: 'MU',
  count: true,
  long: `${DIFF_OPTIONS} ${HISTORY_OPTIONS}`,
};
const LISTING = 'list contains no-contains merged no-merged points-at= sort= format= color no-color';

interface Subcommand extends Options {
  /** Default: any operands only read. */
  accepts?(args: Arguments): boolean;
}

/** With a name and no request for a list, these would create something. */
const onlyLists = (args: Arguments): boolean =>
  args.operands.length === 0 || hasOption(args, '-l', '--list', '--contains', '--merged', '--no-merged');

const SUBCOMMANDS = new Map<string, Subcommand>(
  Object.entries<Subcommand>({
    blame: { flags: 'elstw', valued: 'L', long: 'date= porcelain line-porcelain' },
    branch: { flags: 'alrv', long: `${LISTING} all remotes verbose show-current`, accepts: onlyLists },
    'check-ignore': { flags: 'qv' },
    describe: { long: 'tags always long all abbrev match= exact-match' },
    diff: { flags: 'RWbpsuw', valued: 'GS', attached: 'MU', long: `${DIFF_OPTIONS} cached staged merge-base` },
    grep: {
      flags: 'EFHILPWchilnoqvw',
      valued: 'ABCe',
      long: 'cached line-number ignore-case count files-with-matches name-only heading break color no-color',
    },
    log: HISTORY,
    'ls-files': {
      flags: 'cdimostuvz',
      long: 'cached deleted modified others ignored stage exclude-standard error-unmatch eol',
    },
    'ls-tree': { flags: 'dlrtz', long: 'name-only long full-tree' },
    'merge-base': { long: 'is-ancestor fork-point all' },
    remote: { flags: 'v', accepts: ({ operands: [action] }) => action === undefined || action === 'get-url' },
    'rev-list': { valued: 'n', count: true, long: HISTORY_OPTIONS },
    'rev-parse': {
      flags: 'q',
      long: 'abbrev-ref short verify quiet show-toplevel show-prefix git-dir is-inside-work-tree symbolic-full-name',
    },
    shortlog: { flags: 'ens', count: true, long: `${HISTORY_OPTIONS} summary numbered email` },
    show: HISTORY,
    stash: { accepts: ({ operands }) => operands.join(' ') === 'list' },
    status: {
      flags: 'bsz',
      attached: 'u',
      long: 'short branch porcelain untracked-files ignored long no-renames show-stash',
    },
    tag: { flags: 'l', attached: 'n', long: LISTING, accepts: onlyLists },
  }),
);

/** Whether a subcommand only reads, whatever its operands. */
export function alwaysReads(name: string): boolean {
  return SUBCOMMANDS.has(name) && !SUBCOMMANDS.get(name)?.accepts;
}

export interface GitCommand {
  /** The values of `-C`, in order. */
  folders: string[];
  name: string;
  words: string[];
  /** Present when the command is known only to read. */
  args?: Arguments;
}

/** `words` follow the program's name. */
export function parseGitCommand(words: readonly string[]): GitCommand {
  const rest = [...words];
  const folders: string[] = [];
  let known = true;
  while (rest[0]?.startsWith('-')) {
    const option = rest.shift() ?? '';
    const value = /^(-[cC]|--git-dir|--work-tree)$/.test(option) ? rest.shift() : undefined;
    if (option === '-C') folders.push(value ?? '');
    else known &&= /^(-P|--no-pager|--no-optional-locks)$/.test(option);
  }
  const name = rest.shift() ?? '';
  const subcommand = SUBCOMMANDS.get(name);
  const args = known && subcommand ? parseArguments(rest, subcommand) : undefined;
  // A format that holds `%G` checks signatures, by another program.
  const accepted = args && (subcommand?.accepts?.(args) ?? true) && !rest.some((word) => word.includes('%G'));
  return { folders, name, words: rest, args: accepted ? args : undefined };
}

const PATCH =
  /^(-[a-zA-Z]*[puUWL].*|--(patch.*|unified.*|color-words.*|word-diff.*|function-context|check|cc|binary))$/;
const NO_PATCH =
  /^(-s|--(no-patch|stat.*|numstat|shortstat|dirstat.*|name-only|name-status|raw|quiet|summary|compact-summary))$/;

/** Whether it prints what is in files that it may not name. */
export function showsContent({ name, words, args }: GitCommand): boolean {
  const options = args ? args.given.map(([option]) => option) : words;
  const has = (pattern: RegExp): boolean => options.some((word) => pattern.test(word));
  if (/^(diff|show)$/.test(name)) return has(PATCH) || !has(NO_PATCH);
  if (/^(log|whatchanged|reflog|diff-(tree|index|files))$/.test(name)) return has(PATCH) || has(/^-c$/);
  if (name === 'stash') return /^(show|list)$/.test(words[0] ?? '') && has(PATCH);
  if (name === 'status') return has(/^(-[a-z]*v[a-z]*|--verbose)$/);
  return /^(grep|format-patch|archive|range-diff|fast-export)$/.test(name);
}
