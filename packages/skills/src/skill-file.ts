import { readFile, stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { decodeText } from '@terno/internal/files/decode-text';
import { parseFrontMatter } from '@terno/internal/formats/front-matter';
import { headOf } from '@terno/internal/text';
import { TernoError } from '@terno/protocol';
import { z } from 'zod';

const MAX_FILE_BYTES = 256 * 1024;
const MAX_NAME_LENGTH = 64;
const MAX_DESCRIPTION_LENGTH = 1024;

export interface Skill {
  name: string;
  /** On one line. */
  description: string;
  /** Its `SKILL.md`. */
  path: string;
  /** Open. */
  scope: 'built-in' | 'user' | 'project' | 'extra';
  /** Set by `disable-model-invocation: true`: the model is not offered it. */
  hidden: boolean;
  /** Unless it has `user-invocable: false`, the user can call it as `/name`. */
  userInvocable: boolean;
}

const oneLine = z
  .string()
  .catch('')
  .transform((text) => text.replace(/\s+/g, ' ').trim());
const flag = z.union([z.boolean(), z.coerce.string().pipe(z.stringbool())]);
const fieldsSchema = z.object({
  name: oneLine,
  description: oneLine,
  'disable-model-invocation': flag.catch(false),
  'user-invocable': flag.catch(true),
  when_to_use: oneLine,
});

/** Throws when the skill can't be used. What is merely off the standard comes back as warnings. */
export async function readSkillFile(
  path: string,
): Promise<{ skill: Omit<Skill, 'scope'>; body: string; warnings: string[] }> {
  const status = await stat(path);
  if (!status.isFile() || status.size > MAX_FILE_BYTES) {
    throw new TernoError(
      'invalid_input',
      'It must be a file of at most 256 KB. Move long material into files beside it.',
    );
  }
  const { fields, body } = parseFrontMatter(decodeText(await readFile(path)));
  const parsed = fieldsSchema.parse(
    Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value])),
  );
  if (!parsed.description) {
    throw new TernoError(
      'invalid_input',
      'It has no description. Begin the file with `name:` and `description:` between two lines of ---.',
    );
  }
  const name = parsed.name || basename(dirname(path));
  const warnings: string[] = [];
  if (name.length > MAX_NAME_LENGTH || !/^[a-z0-9]+(-[a-z0-9]+)*$/.test(name)) {
    warnings.push('Its name should be 1 to 64 lowercase letters, digits and hyphens.');
  }
  if (parsed.description.length > MAX_DESCRIPTION_LENGTH) {
    warnings.push('Its description was cut to 1,024 characters. Shorten it.');
  }
  const description = headOf(`${parsed.description} ${parsed.when_to_use}`.trim(), MAX_DESCRIPTION_LENGTH);
  const hidden = parsed['disable-model-invocation'];
  const userInvocable = parsed['user-invocable'];
  return { skill: { name: headOf(name, MAX_NAME_LENGTH), description, path, hidden, userInvocable }, body, warnings };
}
