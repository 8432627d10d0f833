import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { writeAtomic } from '@terno/internal/files/atomic-write';
import { decodeText } from '@terno/internal/files/decode-text';
import { messageOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { parseInput } from '../workflow/contract.js';
import { formatWorkflow, parseWorkflow, type SavedWorkflow, workflowName } from '../workflow/saved.js';

export const DEFAULT_WORKFLOW_DIR = '.terx/workflows';
const MAX_FILE_BYTES = 5_000_000;

/** A folder of saved workflows, one JSON file each. It holds nothing open. */
export class WorkflowLibrary {
  readonly dir: string;

  /** `dir` defaults to `.terx/workflows`, and is made at the first save. */
  constructor({ dir = DEFAULT_WORKFLOW_DIR }: { dir?: string } = {}) {
    this.dir = resolve(dir);
  }

  pathOf(name: string): string {
    return join(this.dir, `${parseInput(workflowName, name, 'workflow name')}.json`);
  }

  /** By name. A file that can't be used hides no other: it goes to `onInvalid`. */
  async list(onInvalid: (error: TernoError) => void = () => {}): Promise<SavedWorkflow[]> {
    const workflows: SavedWorkflow[] = [];
    for (const name of await this.#names()) {
      try {
        workflows.push(await this.load(name));
      } catch (error) {
        if (!(error instanceof TernoError)) throw error;
        onInvalid(error);
      }
    }
    return workflows;
  }

  async load(name: string): Promise<SavedWorkflow> {
    const workflow = await this.find(name);
    if (workflow) return workflow;
    const names = await this.#names();
    const advice = names.length > 0 ? `Choose from: ${names.join(', ')}.` : 'Record one with "terx record".';
    throw new TernoError('not_found', `There is no workflow ${name} in ${this.dir}. ${advice}`);
  }

  /** Undefined if there is none of that name. */
  async find(name: string): Promise<SavedWorkflow | undefined> {
    const workflow = await readWorkflowFile(this.pathOf(name));
    if (!workflow || workflow.name === name) return workflow;
    throw new TernoError(
      'invalid_input',
      `${this.pathOf(name)} holds the workflow ${workflow.name}. Make its "name" and the file's name agree.`,
    );
  }

  /** Replaces any workflow of that name, as its next revision. A file that can't be read is left as it is. */
  async save(given: SavedWorkflow): Promise<SavedWorkflow> {
    const checked = parseWorkflow(given);
    const earlier = await this.find(checked.name);
    const workflow = { ...checked, revision: earlier ? earlier.revision + 1 : checked.revision };
    await writeAtomic(this.pathOf(workflow.name), formatWorkflow(workflow));
    return workflow;
  }

  /** Returns whether there was one of that name. */
  async remove(name: string): Promise<boolean> {
    const workflow = await this.find(name);
    if (workflow) await rm(this.pathOf(name));
    return workflow !== undefined;
  }

  async #names(): Promise<string[]> {
    const files = await readdir(this.dir).catch((cause: NodeJS.ErrnoException) => {
      if (cause.code === 'ENOENT') return [];
      throw new TernoError('storage', `Can't list ${this.dir} (${messageOf(cause)}). Check the folder.`, { cause });
    });
    return files.flatMap((file) => (/^[^.].*\.json$/.test(file) ? basename(file, '.json') : [])).sort();
  }
}

/** Undefined if there is no such file. */
export async function readWorkflowFile(path: string): Promise<SavedWorkflow | undefined> {
  let bytes: Buffer;
  try {
    const info = await stat(path);
    if (!info.isFile() || info.size > MAX_FILE_BYTES)
      throw new Error(`it is no file of at most ${MAX_FILE_BYTES} bytes`);
    bytes = await readFile(path);
  } catch (cause) {
    if ((cause as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
    throw new TernoError('invalid_input', `Can't read ${path} (${messageOf(cause)}). Check the file.`, { cause });
  }
  return parseWorkflow(decodeText(bytes), `workflow in ${path}`);
}
