import { createReadStream } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { isAbsolute, resolve } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { decodeText, encodingNotes, encodingOf } from '../files/decode-text.js';
import { isInside, shortPath } from '../files/real-path.js';
import { isSecretFile } from '../secrets/secret-files.js';

const CODE = /^[ \t]*(`{3,}|~{3,})[^\n]*\n[\s\S]*?(?:^[ \t]*\1|(?![\s\S]))|(`{1,3})[^`\n]+\2/gm;
const COMMENT = /^[ \t]*<!--[\s\S]*?(?:-->[ \t]*\n?|(?![\s\S]))/gm;
const MENTION = /(?<![^\s(*_])@((?:\\ |[^\s()<>*])+)/g;
const PRIVATE = /(^|\/)(\.git|\.terx|\.users|\.terno\/(conversations|undo|attachments|exports|memory|trust))\//i;

/** Where a Markdown file may take text from. */
export interface ImportPolicy {
  /** The project's real path. */
  root: string;
  homeDir: string;
  /** Asked before a project's file brings in one from outside. It warns on a no. Default: no. */
  trusts?(request: { path: string; content: string; effects: string[] }): Promise<boolean>;
  warn(message: string): void;
}

export interface Source {
  /** With links resolved. */
  path: string;
  /** Whether the user wrote it, as opposed to its coming with the project. */
  own: boolean;
}

/** The real path of a file that was found by its name, unless it is missing or links to where it may not. */
export async function admitFile({ path, own }: Source, policy: ImportPolicy): Promise<string | undefined> {
  const real = await realFile(path, policy);
  if (real === undefined) return undefined;
  if (!isWithheld(real, policy)) {
    if (own || isInside(policy.root, real)) return real;
    const request = { path, content: real, effects: [`read ${real}, which it links to`] };
    if (policy.trusts) return (await policy.trusts(request)) ? real : undefined;
  }
  policy.warn(`${shortPath(policy.root, path)} was not read: it links to ${real}. Put a copy in the project.`);
  return undefined;
}

/** The real paths of the files that `text` names as `@path`, from `folder`. Secret ones are never given. */
export async function importsOf(text: string, from: Source, folder: string, policy: ImportPolicy): Promise<string[]> {
  const name = shortPath(policy.root, from.path);
  const found = new Set<string>();
  for (const typed of new Set([...text.replace(CODE, ' ').matchAll(MENTION)].map(([, path = '']) => path))) {
    const plain = typed
      .replaceAll('\\ ', ' ')
      .replaceAll('\\', '/')
      .replace(/[.,;:!?"'_\]]*(#.*)?$/, '');
    const path = plain.startsWith('~/') ? resolve(policy.homeDir, plain.slice(2)) : resolve(folder, plain);
    const real = await realFile(path, policy);
    // Most other words after an @ are people and packages.
    if (real === undefined && /\.md$/i.test(plain)) policy.warn(`${name} imports ${plain}, which does not exist.`);
    if (real === undefined) continue;
    if (isWithheld(real, policy)) policy.warn(`${name} imports ${plain}, which is left out: it may hold secrets.`);
    else found.add(real);
  }
  const outside = from.own ? [] : [...found].filter((path) => !isInside(policy.root, path));
  const effects = outside.map((path) => `import ${path}, from outside the project`);
  if (outside.length === 0 || (await policy.trusts?.({ path: from.path, content: outside.join('\n'), effects })))
    return [...found];
  if (!policy.trusts) policy.warn(`${name} may not ${effects.join('; ')}. Put a copy in the project.`);
  return [...found].filter((path) => !outside.includes(path));
}

/** More than `length` characters from a file's start, if it has them, with LF line ends. Throws if it is not text. */
export async function readStart(path: string, length: number): Promise<{ text: string; notes: string[] }> {
  const bytes = await buffer(createReadStream(path, { end: length * 4 + 3 }));
  const encoding = encodingOf(bytes);
  const text = decodeText(bytes, encoding).replace(/\r\n?/g, '\n');
  if (text.includes('\0')) throw new Error('it is not text in UTF-8, or in UTF-16 with a byte order mark');
  return { text, notes: encodingNotes(encoding) };
}

/** HTML comments that begin a line are notes for the file's maintainers. */
export function withoutComments(text: string): string {
  const either = new RegExp(`${CODE.source}|${COMMENT.source}`, 'gm');
  return text.replace(either, (match) => (/^\s*<!--[\s\S]*-->\s*$/.test(match) ? '' : match));
}

function isWithheld(path: string, { root }: ImportPolicy): boolean {
  const name = shortPath(root, path);
  return isSecretFile(name) || PRIVATE.test(name) || (isAbsolute(name) && name.startsWith('/proc/'));
}

async function realFile(path: string, { warn }: ImportPolicy): Promise<string | undefined> {
  try {
    return (await stat(path)).isFile() ? await realpath(path) : undefined;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EACCES' || code === 'ELOOP') warn(`${path} was not read (${code}). Check that it can be opened.`);
    return undefined;
  }
}
