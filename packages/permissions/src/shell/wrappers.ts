import { isAssignment, programOf, UNKNOWN } from './words.js';

/** What a command runs in its turn. */
export interface Wrapped {
  commands: string[][];
  /** Shell source. */
  scripts: string[];
  /** False when these are guesses: enough for a deny rule, but not for an allow rule. */
  exact: boolean;
}

interface Syntax {
  /** Options that stand alone, or have their value attached. */
  flags?: RegExp;
  /** Options whose value is the next word. */
  valued?: RegExp;
  /** How many operands come before the command. */
  operands?: number;
}

const WRAPPERS = new Map<string, Syntax>(
  Object.entries({
    builtin: {},
    busybox: {},
    chroot: { operands: 1 },
    command: { flags: /^-p$/ },
    doas: { valued: /^-u$/ },
    env: { flags: /^(-i?|--unset=.*)$/, valued: /^-u$/ },
    exec: { flags: /^-[cl]$/, valued: /^-a$/ },
    flock: { flags: /^-[nsx]$/, valued: /^-w$/, operands: 1 },
    ionice: { flags: /^-[cn]\d$/, valued: /^-[cn]$/ },
    nice: { flags: /^-n?\d+$/, valued: /^-n$/ },
    nohup: {},
    setsid: { flags: /^-[fw]$/ },
    stdbuf: { flags: /^-[ioe]\w+$/, valued: /^-[ioe]$/ },
    strace: { flags: /^-f$/ },
    sudo: { flags: /^-[EHn]+$/, valued: /^-[ug]$/ },
    taskset: { flags: /^-c$/, operands: 1 },
    time: { flags: /^-[pv]$/ },
    timeout: { flags: /^--(foreground|preserve-status|signal=.*|kill-after=.*)$/, valued: /^-[ks]$/, operands: 1 },
    unshare: {},
    xargs: { flags: /^(-[0rt]+|-[nLP]\d+|-I.+)$/, valued: /^-[dnILP]$/ },
  }),
);
/** These change how a command runs and not what it can do, so they need no rule of their own. */
const HARMLESS = new Set(['command', 'nice', 'stdbuf', 'time', 'timeout']);
const SHELLS = new Set(['sh', 'bash', 'dash', 'ash', 'ksh', 'zsh', 'fish']);
/** Any argument of these may be shell source. */
const SCRIPT_TAKERS = new Set(['parallel', 'script', 'su', 'trap', 'watch']);
const ANYTHING: Wrapped = { commands: [[UNKNOWN]], scripts: [], exact: false };

export function isHarmlessWrapper(word: string): boolean {
  return HARMLESS.has(word);
}

export function unwrap(words: readonly string[]): Wrapped | undefined {
  const [first = '', ...rest] = words;
  if (isAssignment(first)) {
    const start = words.findIndex((word) => !isAssignment(word));
    return start < 0 ? undefined : { commands: [words.slice(start)], scripts: [], exact: true };
  }
  const program = programOf(first);
  if (SHELLS.has(program)) return unwrapShell(rest);
  if (program === 'eval') return { commands: [], scripts: [rest.join(' ').replace(/^-- /, '')], exact: true };
  if (program === 'source' || program === '.') return isHiddenScript(rest[0]) ? ANYTHING : undefined;
  if (program === 'alias' || (program === 'hash' && rest.includes('-p'))) return ANYTHING;
  if (program === 'find') return unwrapFind(rest);
  if (program === 'command' && /^-[vV]$/.test(rest[0] ?? '')) return undefined;
  if (SCRIPT_TAKERS.has(program)) return guess(rest);
  const syntax = WRAPPERS.get(program);
  return syntax && unwrapBy(syntax, program === 'xargs' ? withInput(rest) : rest);
}

function unwrapBy({ flags, valued, operands = 0 }: Syntax, words: string[]): Wrapped | undefined {
  let start = 0;
  for (let word = words[0]; word?.startsWith('-'); word = words[start]) {
    start += valued?.test(word) ? 2 : 1;
    if (word === '--') break;
    if (!valued?.test(word) && !flags?.test(word)) return guess(words);
  }
  const command = words.slice(start + operands);
  const shifting = words.slice(0, start + operands).some((word) => word.includes(UNKNOWN));
  if (shifting || command[0]?.startsWith('-')) return guess(words);
  return command.length === 0 ? undefined : { commands: [command], scripts: [], exact: true };
}

/** With options that we don't know, the command may start at any word, or be inside one. */
function guess(words: string[]): Wrapped {
  if (words.length > 50) return ANYTHING;
  const scripts = words.filter((word) => /[\s;&|]/.test(word)).map((word) => word.replace(/^(--[\w-]+=|-\w)/, ''));
  return { commands: words.map((_, start) => words.slice(start)), scripts, exact: false };
}

/** xargs puts its input at the end of the command, or wherever the text given to -I stands. */
function withInput(words: string[]): string[] {
  const at = words.findIndex((word) => word.startsWith('-I'));
  if (at < 0) return [...words, UNKNOWN];
  const end = words[at] === '-I' ? at + 1 : at;
  const marker = words[end]?.replace(/^-I/, '') ?? '';
  return words.map((word, index) => (index > end ? word.replaceAll(marker, UNKNOWN) : word));
}

function unwrapShell(words: string[]): Wrapped | undefined {
  const takesValue = (word = ''): boolean => /^([-+]\w*[oO]|--rcfile|--init-file)$/.test(word);
  const at = words.findIndex((word, index) => !/^[-+]/.test(word) && !takesValue(words[index - 1]));
  const options = at < 0 ? words : words.slice(0, at);
  const has = (letter: string): boolean => options.some((word) => /^-\w+$/.test(word) && word.includes(letter));
  if (has('c')) return { commands: [], scripts: [words[at] ?? ''], exact: options.length === 1 };
  if (options.includes('--version')) return undefined;
  return has('s') || isHiddenScript(words[at]) ? ANYTHING : undefined;
}

/** Whether a script comes from a pipe or a computed name, rather than from a file that is named. */
function isHiddenScript(word: string | undefined): boolean {
  return word === undefined || word.includes(UNKNOWN) || /^\/(dev|proc)\//.test(word);
}

function unwrapFind(words: string[]): Wrapped | undefined {
  const commands = words.flatMap((word, at) => {
    if (word === '-delete') return [['rm', `./${UNKNOWN}`]];
    if (!/^-(exec|ok)(dir)?$/.test(word)) return [];
    const rest = words.slice(at + 1).map((part) => part.replaceAll('{}', UNKNOWN));
    const end = rest.findIndex((part, index) => part === ';' || (part === '+' && rest[index - 1] === UNKNOWN));
    return [end < 0 ? rest : rest.slice(0, end)];
  });
  return commands.length === 0 ? undefined : { commands, scripts: [], exact: true };
}
