import { decodeText, encodingOf } from '@terno/internal/files/decode-text';
import { isSecretFile } from '@terno/internal/secrets/secret-files';
import type { ToolDisplay } from '@terno/protocol';
import { isBinary } from './encoding.js';

/** Beyond this many changed lines, the search for the smallest diff takes longer than it is worth. */
const MAX_EDIT_LENGTH = 2000;

/** A unified diff that holds the whole change. */
export async function diffOf(name: string, before: Buffer | undefined, after: Buffer): Promise<ToolDisplay> {
  const { createTwoFilesPatch, FILE_HEADERS_ONLY } = await import('diff');
  const oldName = before ? name : '/dev/null';
  const encoding = before && encodingOf(before);
  const oldText =
    before && isBinary(before) ? `(${before.length} bytes of binary data)\n` : before && decodeText(before, encoding);
  // Detected apart, the two sides could differ in lines that haven't changed.
  const own = encodingOf(after);
  const newText = decodeText(after, own.detected && encoding?.detected ? encoding : own);
  const diff = createTwoFilesPatch(oldName, name, oldText ?? '', newText, undefined, undefined, {
    // The lines around a change in such a file are other secrets.
    context: isSecretFile(name) ? 0 : 3,
    headerOptions: FILE_HEADERS_ONLY,
    maxEditLength: MAX_EDIT_LENGTH,
  });
  return { type: 'diff', path: name, diff: diff ?? `--- ${oldName}\n+++ ${name}\n${rewrite(oldText ?? '', newText)}` };
}

/** One hunk that removes every line and adds every line. */
function rewrite(oldText: string, newText: string): string {
  const side = (text: string, sign: string): { range: string; body: string } => {
    const lines = text.match(/[^\n]*\n|[^\n]+/g) ?? [];
    const body = lines.map((line) => sign + (line.endsWith('\n') ? line : `${line}\n\\ No newline at end of file\n`));
    return { range: `${sign}${Math.min(1, lines.length)},${lines.length}`, body: body.join('') };
  };
  const [removed, added] = [side(oldText, '-'), side(newText, '+')];
  return `@@ ${removed.range} ${added.range} @@\n${removed.body}${added.body}`;
}
