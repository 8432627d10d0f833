import { readFileSync } from 'node:fs';
import { peek } from '@terno/internal/files/peek';
import { shortPath } from '@terno/internal/files/real-path';
import { isSecretFile } from '@terno/internal/secrets/secret-files';

/** Attachments and the undo copies of earlier formats are not masked. `.users` is kept for one of many users. */
const UNMASKED = /(^|\/)(\.users\/|\.terno\/(attachments\/[\da-f]{16}\/|undo\/[^/]+\/[\da-f]{64}$))/;
const TRANSCRIPT = /(^|\/)\.terno\/conversations\/[^/]+\.jsonl$/;
/** How the file store begins a conversation. */
const HEADING = /^\{"position":0,"writer":"\w+",(?:"title":"(?:[^"\\]|\\.)*",)?"(user|entry)":/;

/** Whether no command may show this file unasked. A transcript with no user holds only what the model may see. */
export function isPrivate(project: string, path: string): boolean {
  const name = shortPath(project, path);
  return isSecretFile(name) || UNMASKED.test(name) || (TRANSCRIPT.test(name) && belongsToUser(path));
}

function belongsToUser(transcript: string): boolean {
  const head = peek(transcript, 2048).toString();
  const field = HEADING.exec(head)?.[1];
  // A crash may have torn the first line.
  return field ? field === 'user' : head !== '' && readFileSync(transcript, 'utf8').includes(',"user":"');
}
