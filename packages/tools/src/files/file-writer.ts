import { isSecretFile } from '@terno/internal/secrets/secret-files';
import { messageOf } from '@terno/internal/text';
import {
  type RunScope,
  type SecretDetector,
  TernoError,
  type ToolAccess,
  type ToolContext,
  type ToolDisplay,
  type ToolPreview,
  type ToolReply,
} from '@terno/protocol';
import type { ChangeLog } from './change-log.js';
import { commit, loadFile } from './commit.js';
import { diffOf } from './diff.js';
import { hashOf, type SeenFiles } from './seen-files.js';
import type { Location, Workspace } from './workspace.js';

export interface CurrentFile {
  path: string;
  name: string;
  /** Absent when there is no such file. */
  bytes?: Buffer;
  /** Whether it has changed since this conversation read it, or since the call's preview. */
  stale: boolean;
  /** Whether nobody has looked at what it holds: the conversation never read it, and no diff was approved. */
  unseen: boolean;
  /** The first line that nobody has looked at, if the conversation read only a part and no diff was approved. */
  unreadFrom?: number;
  /** Whether an error may quote it. */
  quotable: boolean;
  secrets?: SecretDetector;
}

/** Works out a file's next content, or throws the reason why not. `whole` says that the model wrote all of it. */
export type Change = (current: CurrentFile) => { bytes: Buffer; summary: string; whole?: boolean };

/** What a preview found: hashes of the file, if there was one, and of the lines that would change. */
type Shown = { path: string; hash?: string; change?: string };

export interface FileWriterParts {
  workspace: Workspace;
  seen: SeenFiles;
  journal?: ChangeLog;
  writeOutside: boolean;
}

/** How the file tools change files: confined to the folder, and held to what was seen or approved. */
export class FileWriter {
  constructor(private readonly parts: FileWriterParts) {}

  async preview(path: string, change: Change, scope: RunScope): Promise<ToolPreview> {
    const file = await this.#locate(path);
    const memo: Shown = { path: file.path };
    const access: ToolAccess[] = [{ type: 'write', path: file.path }];
    try {
      const before = await loadFile(file);
      if (before) memo.hash = hashOf(before);
      // Whether this diff will be approved is not known yet.
      const { bytes } = change({ ...this.#describe(file, before, scope), unseen: false, unreadFrom: undefined });
      const display = await diffOf(file.name, before, bytes);
      return { access, memo: { ...memo, change: changeIn(display) }, display };
    } catch (error) {
      // Failing now spares a needless prompt, but "no match" tells of a file's content, so for these the gate comes first.
      if (file.inside && !isSecretFile(file.name)) throw error;
      return { access, memo, note: `This is likely to fail: ${messageOf(error)}` };
    }
  }

  async apply(path: string, change: Change, context: ToolContext): Promise<ToolReply> {
    const { seen, journal } = this.parts;
    const { approved } = context;
    const shown = context.preview?.memo as Shown | undefined;
    const file = await this.#locate(path);
    if (shown && shown.path !== file.path)
      throw new TernoError('invalid_input', `${path} now leads somewhere else, so nothing was written. Try again.`);

    const { bytes, summary, display, stale, readTo } = await commit(file, journal, context, async (before) => {
      const current = this.#describe(file, before, context);
      if (shown && before && shown.hash !== hashOf(before)) current.stale = true;
      // The gates allowed a write, which says nothing of reading.
      if (shown && current.unseen) current.quotable = false;
      const isApproved = approved && (shown || context.scripted);
      const next = change(isApproved ? { ...current, unseen: false, unreadFrom: undefined } : current);
      const diff = await diffOf(file.name, before, next.bytes);
      if (approved && shown && current.stale && shown.change !== changeIn(diff)) {
        const problem = `${file.name} has changed on disk, and this is no longer the change that was approved.`;
        throw new TernoError('conflict', `${problem} Nothing was written. Read it again first.`);
      }
      // An edit moves lines, so a file that was read in part is to be read from its top.
      const readTo = current.unreadFrom && !next.whole ? 0 : undefined;
      return { ...next, display: diff, stale: current.stale || (current.unseen && !next.whole), readTo };
    });
    // An edit doesn't show the model the rest of the file, so one that is stale or unread stays so.
    return { content: summary, display, ...(!stale && { memo: seen.note(context, file.path, bytes, readTo) }) };
  }

  async #locate(path: string): Promise<Location> {
    const { workspace, writeOutside } = this.parts;
    const file = await workspace.locate(path);
    if (file.inside || writeOutside) return file;
    throw new TernoError(
      'invalid_input',
      `Refused: ${path} leads to ${file.path}, outside the working folder ${workspace.root}. Write inside it, or have the user set the \`writeOutside\` option.`,
    );
  }

  #describe({ path, name, inside }: Location, bytes: Buffer | undefined, scope: RunScope): CurrentFile {
    const known = bytes && this.parts.seen.lastSeen(scope, path);
    return {
      path,
      name,
      bytes,
      stale: Boolean(bytes && known && known.sha256 !== hashOf(bytes)),
      unreadFrom: known?.readTo === undefined ? undefined : known.readTo + 1,
      unseen: Boolean(bytes?.length) && !known,
      quotable: Boolean(known) || (inside && !isSecretFile(name)),
      secrets: scope.secrets,
    };
  }
}

/** A hash of the lines that a diff removes and adds, wherever in the file they are. */
function changeIn(display: ToolDisplay): string {
  return hashOf((display.type === 'diff' ? (display.diff.match(/^[+-].*/gm) ?? []) : []).join('\n'));
}
