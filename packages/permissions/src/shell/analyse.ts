import {
  type Command,
  type CommandArgument,
  forEachChild,
  parse,
  type Redirect,
  type SyntaxNode,
  type WordPart,
} from 'unbash';
import { escapeGlob, UNKNOWN } from './words.js';
import { unwrap } from './wrappers.js';

const MAX_SOURCE_LENGTH = 200_000;
const MAX_INVOCATIONS = 1000;
const MAX_WRAPPER_DEPTH = 12;

/** Syntax that does nothing but run the commands in it. The rest can set variables or define names, and so change them. */
const PLAIN = new Set<SyntaxNode['type']>([
  ...(['Script', 'Statement', 'CompoundList', 'AndOr', 'Pipeline', 'Time', 'Negation', 'Command'] as const),
  ...(['Subshell', 'BraceGroup', 'If', 'Elif', 'While', 'Assignment', 'Word', 'Literal', 'Glob'] as const),
  ...(['SingleQuoted', 'DoubleQuoted', 'AnsiCQuoted', 'BraceExpansion', 'SimpleExpansion'] as const),
  ...(['CommandExpansion', 'ProcessSubstitution', 'Redirected', 'Redirect', 'FileDescriptor'] as const),
  ...(['HereString', 'HereDoc', 'HereDocDelimiter', 'HereDocBody'] as const),
]);

/** One simple command. */
export interface Invocation {
  /** After quote removal, with any leading assignments. */
  words: string[];
  /** What it runs in its turn, as `sudo` or `sh -c` do. */
  inner?: { invocations: Invocation[]; exact: boolean };
}

export interface ShellAnalysis {
  /** Those in lists, pipes, groups and substitutions alike. */
  invocations: Invocation[];
  /** The same, with all that they run in their turn. */
  everyInvocation: Invocation[];
  redirections: { type: 'read' | 'write'; target: string }[];
  /** Each word with wildcards and nothing else unknown, as a glob. */
  globs: Set<string>;
  /** Whether the invocations tell the whole story, so that allow rules can vouch for it. */
  plain: boolean;
  loops: boolean;
  /** Whether the line gives a command text as its input, and whether such text holds a variable. */
  hasInput: boolean;
  inputExpands: boolean;
}

/**
 * Finds what a command line would run. What can't be read counts as a command of unknown name. An argument with
 * wildcards is unknown too, unless `expansions` has the words that it stands for.
 */
export function analyse(source: string, expansions?: ReadonlyMap<string, string[]>): ShellAnalysis {
  const analysis: ShellAnalysis = {
    invocations: [],
    everyInvocation: [],
    redirections: [],
    globs: new Set(),
    plain: true,
    loops: false,
    hasInput: false,
    inputExpands: false,
  };

  const unreadable = (): Invocation => {
    const invocation = { words: [UNKNOWN] };
    analysis.everyInvocation.push(invocation);
    return invocation;
  };

  const invoke = (words: string[], depth: number): Invocation => {
    if (depth > MAX_WRAPPER_DEPTH || analysis.everyInvocation.length > MAX_INVOCATIONS)
      throw new RangeError('Too complex');
    const invocation: Invocation = { words };
    analysis.everyInvocation.push(invocation);
    const wrapped = unwrap(words);
    if (wrapped) {
      const commands = wrapped.commands.map((command) => invoke(command, depth + 1));
      const scripts = wrapped.scripts.flatMap((script) => read(script, depth + 1));
      invocation.inner = { invocations: [...commands, ...scripts], exact: wrapped.exact };
    }
    return invocation;
  };

  const read = (script: string, depth: number): Invocation[] => {
    if (script.length > MAX_SOURCE_LENGTH || script.includes(UNKNOWN) || script.includes('\0')) return [unreadable()];
    const found: Invocation[] = [];
    const visit = (node: SyntaxNode, inInput = false): void => {
      const isInput = node.type === 'HereDoc' || node.type === 'HereString';
      analysis.loops ||= node.type === 'While';
      analysis.hasInput ||= isInput;
      analysis.inputExpands ||= inInput && (node.type === 'SimpleExpansion' || node.type === 'ParameterExpansion');
      if (!PLAIN.has(node.type) && !(node.type === 'ParameterExpansion' && /^\$\{\w+\}$/.test(node.text)))
        analysis.plain = false;
      if (node.type === 'Script' && node.errors?.length) found.push(unreadable());
      if ((node.type === 'CommandExpansion' || node.type === 'ProcessSubstitution') && !node.script)
        found.push(unreadable());
      if (node.type === 'Redirect') analysis.redirections.push(...filesOf(node));
      const glob = node.type === 'Word' && globOf(node);
      if (glob) analysis.globs.add(glob);
      const words = node.type === 'Command' ? wordsOf(node, expansions) : [];
      if (words.length > 0) found.push(invoke(words, depth));
      forEachChild(node, (child) => visit(child, inInput || isInput));
    };
    visit(parse(script));
    return found;
  };

  try {
    analysis.invocations = read(source, 0);
  } catch {
    // Past our limits or the stack's.
    analysis.invocations = [unreadable()];
  }
  return analysis;
}

function wordsOf({ prefix, name, args }: Command, expansions: ReadonlyMap<string, string[]> | undefined): string[] {
  const assignments = prefix.filter((item) => item.type === 'Assignment');
  const expanded = args.flatMap((word) => expansions?.get(globOf(word) ?? '') ?? valueOfWord(word));
  return [...[...assignments, ...(name ? [name] : [])].map(valueOfWord), ...expanded];
}

function globOf(word: CommandArgument): string | undefined {
  if (word.type === 'Assignment' || !word.parts?.some(({ type }) => type === 'Glob') || /^~[^/]/.test(word.text))
    return undefined;
  const glob = word.parts.map((part) => (part.type === 'Glob' ? part.text : escapeGlob(valueOfPart(part)))).join('');
  return glob.includes(UNKNOWN) ? undefined : glob;
}

function valueOfWord(word: CommandArgument): string {
  if (word.type === 'Assignment') {
    const simple = word.value.type === 'Word' && !word.index;
    return `${word.name}${word.append ? '+=' : '='}${simple && word.value.type === 'Word' ? valueOfWord(word.value) : UNKNOWN}`;
  }
  const value = word.parts ? word.parts.map(valueOfPart).join('') : word.value;
  // `~` alone is the home folder; `~name` and `~+` depend on the machine.
  if (/^~[^/]/.test(word.text)) return value.replace(/^[^/]*/, UNKNOWN);
  // Bash ends a string at a NUL.
  return (value.startsWith('~') && !word.text.startsWith('~') ? `./${value}` : value).replace(/\0.*/s, UNKNOWN);
}

function valueOfPart(part: WordPart): string {
  // An exit code is a small number, and which one makes no difference here.
  if (part.type === 'SimpleExpansion' && part.text === '$?') return '0';
  if (part.type === 'DoubleQuoted') return part.parts.map(valueOfPart).join('');
  return part.type === 'Literal' || part.type === 'SingleQuoted' || part.type === 'AnsiCQuoted' ? part.value : UNKNOWN;
}

function filesOf({ operator, target: word }: Redirect): ShellAnalysis['redirections'] {
  const target = word ? valueOfWord(word) : UNKNOWN;
  const descriptor = (operator === '>&' || operator === '<&') && /^(\d+-?|-)$/.test(target);
  const pipe = word?.parts?.length === 1 && word.parts[0]?.type === 'ProcessSubstitution';
  if (descriptor || pipe || /^\/dev\/(null|stdout|stderr)$/.test(target)) return [];
  const types = [
    ...(operator.includes('<') ? (['read'] as const) : []),
    ...(operator.includes('>') ? (['write'] as const) : []),
  ];
  return types.map((type) => ({ type, target }));
}
