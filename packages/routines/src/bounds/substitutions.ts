import { resolve } from 'node:path';
import { SED_IN_PLACE } from '@terno/internal/read-only/programs';
import { forEachChild, parse, type SyntaxNode } from 'unbash';
import type { Call } from '../script/engine.js';
import { SUBSTITUTION } from './code-tokens.js';
import { plainValue } from './command-tokens.js';
import { contentOf } from './file-content.js';

/** An escaped mark, or what stands for other text: `&`, a group, or an escape such as `\n`. */
const SPECIAL = /\\(\W)|&|\\\w/g;

/** An `s` command of `sed -i`. sed exits with 0 whether or not it matched. */
export interface Substitution {
  command: string;
  files: string[];
  /** Whether the files now hold its new text. */
  applied: boolean;
}

/** Those of a call that has run. One whose files can't be read from here is left out. */
export function substitutionsIn({ name, input: { command } }: Call, workdir: string): Substitution[] {
  if (name !== 'bash' || typeof command !== 'string') return [];
  const commands = commandsIn(command);
  if (commands.some(([program]) => program === 'cd')) return [];
  return commands.flatMap(([program, ...words]) => {
    if (program !== 'sed' || !words.every((word) => word !== undefined)) return [];
    if (!words.some((word) => SED_IN_PLACE.test(word))) return [];
    const operands = words.filter((word, at) => /^[^-]/.test(word) && words[at - 1] !== '-e');
    const given = words.filter((_, at) => words[at - 1] === '-e');
    const [scripts, files] = given.length > 0 ? [given, operands] : [operands.slice(0, 1), operands.slice(1)];
    const contents = files.map((file) => contentOf(resolve(workdir, file)));
    if (files.length === 0 || contents.includes(undefined)) return [];
    return [...scripts.join('\n').matchAll(SUBSTITUTION)].map(([command, , , replacement = '']) => {
      const pieces = replacement.replace(SPECIAL, (_, mark?: string) => mark ?? '\n').split('\n');
      return { command, files, applied: contents.some((each) => pieces.every((piece) => each?.includes(piece))) };
    });
  });
}

/** Each command's words, with undefined for one that the shell would expand. */
function commandsIn(source: string): (string | undefined)[][] {
  const found: (string | undefined)[][] = [];
  const visit = (node: SyntaxNode): void => {
    if (node.type !== 'Command') forEachChild(node, visit);
    else found.push([node.name, ...node.args].map((word) => (word?.type === 'Word' ? plainValue(word) : undefined)));
  };
  // After || or in an if, sed may rightly not have run.
  if (/\bsed\b/.test(source) && !/\|\||\b(then|esac)\b/.test(source)) visit(parse(source));
  return found;
}
