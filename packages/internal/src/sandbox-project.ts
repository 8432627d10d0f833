import { readdir, realpath } from 'node:fs/promises';
import { TernoError } from '@terno/protocol';
import { isSecretFile } from './secret-files.js';

export interface SharedProject {
  /** With links resolved. */
  folder: string;
  /** Names at the top of the folder that are covered up inside, because they hold keys or Terno's own state. */
  hiddenFiles: string[];
  hiddenFolders: string[];
}

export const projectSentence = 'The project is at /project, read-only; shell commands start there.';

export async function sharedProject(workdir: string): Promise<SharedProject> {
  try {
    const folder = await realpath(workdir);
    const entries = await readdir(folder, { withFileTypes: true });
    const hidden = entries.filter(({ name }) => isSecretFile(name) || name === '.terno' || name === '.terx');
    return {
      folder,
      hiddenFiles: hidden.flatMap((entry) => (entry.isFile() ? [entry.name] : [])).sort(),
      hiddenFolders: hidden.flatMap((entry) => (entry.isDirectory() ? [entry.name] : [])).sort(),
    };
  } catch (cause) {
    throw new TernoError('configuration', `Can't share ${workdir} with the sandbox: it is not a readable folder.`, {
      cause,
    });
  }
}
