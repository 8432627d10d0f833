import { type Arguments, hasOption, type Options, parseArguments } from './options.js';

/** The option with which sed writes its files. */
export const SED_IN_PLACE = /^(-[a-zA-Z]*i|--in-place)/;

/** What a command that changes nothing looks at. */
export interface Reading {
  /** Words that may be paths whose content it shows. */
  shown?: string[];
  /** Words that may be paths of which it shows only names and sizes. */
  listed?: string[];
}

interface Program extends Options {
  /** Undefined when these arguments do more than read. Default: it shows its operands. */
  reads?(args: Arguments): Reading | undefined;
}

const lists = ({ operands }: Arguments): Reading => ({ listed: operands });
const noFiles = (): Reading => ({});
const searches = (args: Arguments): Reading => ({
  shown: args.operands.slice(hasOption(args, '-e', '--regexp') ? 0 : 1),
});

const SEARCH_OPTIONS = `regexp= ignore-case invert-match word-regexp line-regexp fixed-strings count line-number only-matching
  files-with-matches files-without-match with-filename no-filename max-count= after-context= before-context= context=
  quiet text null line-buffered`;
const GREP: Program = {
  flags: 'EFGPHILUZabchilnoqrsvwxz',
  valued: 'ABCem',
  count: true,
  long: `${SEARCH_OPTIONS} color colour recursive extended-regexp perl-regexp include= exclude= exclude-dir= binary-files=
    no-messages`,
  reads: searches,
};
const CHECKSUM: Program = { flags: 'bt' };

const ADDRESS = String.raw`(?:\d+|\$|/(?:[^/\\[\n]|\\[^\n]|\[[^\]/\\[\n]+\])*/)`;
const SUBSTITUTION = String.raw`s/(?:[^/\\[\n]|\\[^\n]|\[[^\]/\\[\n]+\])*/(?:[^/\\\n]|\\[^\n])*/[gpI\d]*`;
const SED_COMMAND = String.raw`(?:${ADDRESS}(?:,(?:${ADDRESS}|\+\d+))?!?)?(?:[pdq=]|${SUBSTITUTION})`;
/** Printing, deleting and substituting. Sed's other commands can read and write files, and run programs. */
const SED_SCRIPT = new RegExp(`^${SED_COMMAND}(?:; ?${SED_COMMAND})*;?$`);

const PROGRAMS = new Map<string, Program>(
  Object.entries<Program>({
    basename: { flags: 'a', valued: 's', reads: noFiles },
    cat: { flags: 'AETbenstuv' },
    cmp: { flags: 'bls' },
    column: { flags: 't', valued: 's' },
    comm: { flags: '123' },
    cut: { flags: 's', valued: 'bcdf', long: 'delimiter= fields= characters= complement' },
    date: {
      flags: 'Ru',
      attached: 'I',
      reads: ({ operands }) => (operands.every((word) => word[0] === '+') ? {} : undefined),
    },
    // Given a folder, it would follow the links in it.
    diff: { flags: 'BNabciqsuwy', valued: 'U', long: 'brief unified color side-by-side ignore-all-space' },
    dirname: { reads: noFiles },
    du: { flags: 'abchkmsx', valued: 'd', long: 'max-depth= exclude= apparent-size', reads: lists },
    egrep: GREP,
    fgrep: GREP,
    file: { flags: 'bi', long: 'mime mime-type mime-encoding', reads: lists },
    grep: GREP,
    head: { flags: 'qv', valued: 'cn', count: true, long: 'lines= bytes=' },
    id: { flags: 'Ggnu', reads: noFiles },
    jq: {
      flags: 'CMRScejnrs',
      long: 'raw-output compact-output slurp sort-keys',
      reads: ({ operands: [filter = '', ...shown] }) =>
        /\b(env|ENV|import|include|modulemeta)\b/.test(filter) ? undefined : { shown },
    },
    ls: {
      flags: '1ACFGRSUXacdghiklmnopqrstuvx',
      valued: 'I',
      long: 'all almost-all color group-directories-first human-readable sort= time-style=',
      reads: lists,
    },
    md5sum: CHECKSUM,
    nl: { valued: 'bnsvw' },
    od: { flags: 'bcdx', valued: 'ANjt' },
    pwd: { flags: 'LP', reads: noFiles },
    readlink: { flags: 'efmn', reads: lists },
    realpath: { flags: 'ems', reads: lists },
    rg: {
      flags: '.0FHINPSUabchilnopqsuvwx',
      valued: 'ABCMTdegjmrt',
      long: `${SEARCH_OPTIONS} color= glob= iglob= type= type-not= files hidden no-ignore no-heading heading smart-case sort=
        case-sensitive multiline multiline-dotall max-depth= max-columns= count-matches column json vimgrep stats trim pcre2
        replace= no-messages no-line-number`,
      reads: (args) => (hasOption(args, '--files') ? lists(args) : searches(args)),
    },
    sed: {
      flags: 'Enr',
      valued: 'e',
      reads(args) {
        const { operands, given } = args;
        const scripts = hasOption(args, '-e') ? given.flatMap(([, script]) => script ?? []) : operands.splice(0, 1);
        return scripts.every((script) => SED_SCRIPT.test(script)) ? { shown: operands } : undefined;
      },
    },
    sha1sum: CHECKSUM,
    sha256sum: CHECKSUM,
    sleep: { reads: noFiles },
    sort: { flags: 'MVbdfghnrsuz', valued: 'kt', long: 'reverse unique numeric-sort' },
    stat: { valued: 'cf', long: 'format=', reads: lists },
    tac: {},
    tail: { flags: 'qv', valued: 'cn', count: true, long: 'lines= bytes=' },
    tr: { flags: 'Ccds', reads: noFiles },
    tree: { flags: 'CFadfhips', valued: 'ILP', long: 'dirsfirst gitignore noreport prune', reads: lists },
    uname: { flags: 'amnoprsv', reads: noFiles },
    // A second operand is its output.
    uniq: { flags: 'cdiu', reads: ({ operands }) => (operands.length > 1 ? undefined : { shown: operands }) },
    wc: { flags: 'Lclmw', long: 'lines words bytes chars' },
    which: { flags: 'a', reads: ({ operands }) => ({ listed: operands.filter((word) => word.includes('/')) }) },
    whoami: { reads: noFiles },
  }),
);

const FIND_ALONE = /^([!()]|-(a|and|o|or|not|empty|print0?|prune|quit|ls|depth|xdev|readable|executable|true|false))$/;
const FIND_VALUED =
  /^-(i?name|i?path|i?regex|regextype|i?wholename|type|(max|min)depth|size|[acm](time|min)|perm|user|printf)$/;

/** Whether a program only reads, given its usual options. */
export function isReadingProgram(name: string): boolean {
  return PROGRAMS.has(name);
}

/** What a command reads, if it is known to do nothing else. The words hold nothing unknown. */
export function readingOf([name = '', ...words]: readonly string[]): Reading | undefined {
  if (['echo', 'true', 'false'].includes(name)) return {};
  // `-v` and `%n` set variables.
  if (name === 'printf') return /^-|%[^%a-zA-Z]*[hjlLtz]*n/.test(words[0] ?? '') ? undefined : {};
  if (name === 'command') return words[0] === '-v' ? {} : undefined;
  if (name === 'test' || name === '[') {
    const [test = '', path = '', ...more] = name === '[' ? words.slice(0, -1) : words;
    return /^-[defrsx]$/.test(test) && more.length === 0 ? { listed: [path] } : undefined;
  }
  if (name === 'find') return findReading(words);
  const program = PROGRAMS.get(name);
  const args = program && parseArguments(words, program);
  return args && (program.reads ? program.reads(args) : { shown: args.operands });
}

function findReading(words: readonly string[]): Reading | undefined {
  const start = words.findIndex((word) => /^(-|[!(]$)/.test(word));
  if (start < 0) return { listed: [...words] };
  for (let at = start; at < words.length; at++) {
    if (FIND_VALUED.test(words[at] ?? '')) at++;
    else if (!FIND_ALONE.test(words[at] ?? '')) return undefined;
  }
  return { listed: words.slice(0, start) };
}
