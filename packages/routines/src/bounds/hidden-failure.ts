import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { isObject } from '@terno/internal/is-object';
import { headOf } from '@terno/internal/text';
import type { JsonValue } from '@terno/protocol';
import type { Call } from '../script/engine.js';
import { bashTokens } from './call-tokens.js';
import { isArgument } from './token.js';

/** After these, the exit code says nothing of the program before. */
const HIDES_EXIT_CODE = /^(\|&?|;|"?\$\()$/;
const COMPLAINT = /no such|not found|not a |denied|cannot|can't|could ?n|unable|fail|error|invalid|no space|\(\d+\)/i;
/** How the programs that don't give their own name begin an error. */
const OWN_ERRORS: [program: RegExp, line: RegExp][] = [
  [/^git$/, /^fatal: /],
  [/^python[\d.]*$/, /^Traceback \(most recent call last\)/],
  [/^sqlite3$/, /^(Error|Parse error|Runtime error)\b/],
  [/^(psql|mysql|mariadb)$/, /^ERROR[: ]/],
];
/** sqlite3's `.import` reports a row that it dropped, cut or padded, and exits with 0. */
const BAD_IMPORT = /^.{1,300}:\d+: (expected \d+ columns|INSERT failed|unescaped|unterminated).*/m;

/** The line in which a part of a pipeline, a list or an import reported an error, though the whole exited with 0. */
export function hiddenFailureIn(call: Call, result: JsonValue | undefined): string | undefined {
  if (!isObject(result) || typeof result.output !== 'string' || result.output === '') return undefined;
  const badRow = String(call.input.command).includes('.import') && BAD_IMPORT.exec(result.output)?.[0];
  if (badRow) return headOf(badRow, 300);
  const tokens = bashTokens(call);
  const marks = tokens.flatMap(({ kind, text }) => (kind === 'syntax' ? text : []));
  // With ||, the command has its own answer to a failure.
  if (marks.includes('||') || !marks.some((mark) => HIDES_EXIT_CODE.test(mark))) return undefined;
  const programs = tokens.flatMap(({ kind, text }) => (kind === 'program' ? basename(text) : []));
  const speakers = new Set([...programs, 'bash', 'sh']);
  const errors = OWN_ERRORS.filter(([program]) => programs.some((each) => program.test(each)));
  const line = result.output.split('\n').find((each) => {
    const speaker = /^(?:\S*\/)?([^\s:/]+): (?!warning)/i.exec(headOf(each, 200))?.[1];
    return (speaker && speakers.has(speaker) && COMPLAINT.test(each)) || errors.some(([, start]) => start.test(each));
  });
  return line && headOf(line, 300);
}

/** The folder of a leading `cd FOLDER;`. If there is none, the rest of the command runs in the wrong place. */
export function folderEnteredBy(call: Call, workdir: string): { name: string; exists: boolean } | undefined {
  const [program, folder, next] = bashTokens(call);
  if (program?.text !== 'cd' || !folder || !isArgument(folder) || next?.kind !== 'syntax' || next.text !== ';')
    return undefined;
  return { name: folder.text, exists: existsSync(`${resolve(workdir, folder.text)}/`) };
}
