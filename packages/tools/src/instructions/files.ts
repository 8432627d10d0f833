import { dirname, join, sep } from 'node:path';
import { shortPath } from '@terno/internal/files/real-path';
import { parseFrontMatter } from '@terno/internal/formats/front-matter';
import { admitFile, type ImportPolicy, importsOf, readStart, withoutComments } from '@terno/internal/formats/imports';
import { listField, markdownFilesIn } from '@terno/internal/formats/markdown-files';
import { headOf, messageOf } from '@terno/internal/text';

/** A later one wins over an earlier. */
const NAMES = ['.claude/CLAUDE.md', 'CLAUDE.md', 'AGENTS.md', 'CLAUDE.local.md'];
const MAX_IMPORT_DEPTH = 5;
const MAX_FILES = 100;

export interface InstructionFile {
  /** With links resolved. */
  path: string;
  text: string;
  own: boolean;
  /** For a rule that holds only for some files: their globs. */
  paths?: string[];
}

/** Reads instruction files with their imports, and words them for the model. */
export class InstructionReader {
  constructor(
    private readonly policy: ImportPolicy,
    private readonly workdir: string,
    /** The most characters that one `render` gives. */
    private readonly limit: number,
  ) {}

  /** The user's, for every project. */
  async personal(ternoHome: string): Promise<InstructionFile[]> {
    const claude = join(this.policy.homeDir, '.claude');
    return this.#read([join(claude, 'CLAUDE.md'), join(ternoHome, 'AGENTS.md')], join(claude, 'rules'), true);
  }

  async inFolder(folder: string): Promise<InstructionFile[]> {
    const paths = NAMES.map((name) => join(folder, name));
    return this.#read(paths, join(folder, '.claude', 'rules'), false);
  }

  /** Past the limit the longest are cut, so that a long file crowds out no other. */
  render(files: readonly InstructionFile[]): string[] {
    let left = this.limit;
    const lengths = new Map<InstructionFile, number>();
    for (const [index, file] of files.toSorted((a, b) => a.text.length - b.text.length).entries()) {
      const length = Math.min(file.text.length, Math.floor(left / (files.length - index)));
      lengths.set(file, length);
      left -= length;
    }
    return files.map((file) => {
      const name = shortPath(this.workdir, file.path);
      const scope = file.paths ? `, for ${file.paths.join(', ')}` : '';
      const heading = `The ${file.own ? "user's" : "project's"} instructions${scope}, from ${name}:`;
      const length = lengths.get(file) ?? 0;
      if (length === file.text.length) return `${heading}\n${file.text}`;
      this.policy.warn(`${name} is long: the model is given its first ${length} characters.`);
      return `${heading}\n${headOf(file.text, length)}\n[The rest is in ${name}.]`;
    });
  }

  async #read(named: string[], rulesFolder: string, own: boolean): Promise<InstructionFile[]> {
    const { policy } = this;
    const files: InstructionFile[] = [];
    const visit = async (path: string, depth: number, isRule: boolean, scope?: string[]): Promise<void> => {
      if (files.some((file) => file.path === path && (!file.paths || file.paths === scope))) return;
      const name = shortPath(policy.root, path);
      if (depth > MAX_IMPORT_DEPTH || files.length >= MAX_FILES)
        return policy.warn(
          `${name} was not read: the limits are ${MAX_IMPORT_DEPTH} imports deep, and ${MAX_FILES} files.`,
        );
      try {
        const start = await readStart(path, this.limit);
        const { fields, body } = isRule ? parseFrontMatter(start.text) : { fields: {}, body: start.text };
        const globs = 'paths' in fields ? listField(fields.paths) : [];
        const paths = globs.length > 0 ? globs : scope;
        const text = withoutComments(body).trim();
        if (text !== '') files.push({ path, own, paths, text: [...start.notes, text].join('\n') });
        if (depth > 0 && !/\.(md|markdown|txt)$/i.test(path)) return;
        for (const next of await importsOf(text, { path, own }, dirname(path), policy))
          await visit(next, depth + 1, false, paths);
      } catch (error) {
        policy.warn(`${name} was not read: ${messageOf(error)}`);
      }
    };
    const rules = (await markdownFilesIn(rulesFolder, policy.warn)).map((name) => join(rulesFolder, name));
    for (const path of [...rules, ...named]) {
      const real = await admitFile({ path, own }, policy);
      if (real) await visit(real, 0, path.startsWith(rulesFolder + sep));
    }
    return files;
  }
}

/** A file counts once, and so does a copy of it under another name. */
export function distinct(files: readonly InstructionFile[]): InstructionFile[] {
  return files.filter((file, index) => files.findIndex(({ text }) => text === file.text) === index);
}
