import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { parseJsonFile, type TextFile } from './files.js';

const rules = z.array(z.string()).optional();
const permissions = z.strictObject({ allow: rules, ask: rules, deny: rules }).optional();
const shape = z.looseObject({ version: z.int().default(1), permissions });

/** What a settings file holds, but for its version. Only the rules are checked here. */
export async function parseSettings(
  file: TextFile,
): Promise<{ permissions?: z.infer<typeof permissions> } & Record<string, unknown>> {
  const json = await parseJsonFile(file);
  if (typeof json.version === 'number' && json.version > 1) {
    throw new TernoError(
      'unsupported_version',
      `${file.path} has format ${json.version}; this release reads 1. Upgrade Terno.`,
    );
  }
  const { data, error } = shape.safeParse(json);
  if (!data) throw new TernoError('configuration', `${file.path} is not valid. ${z.prettifyError(error)}`);
  const { version: _version, ...settings } = data;
  return settings;
}
