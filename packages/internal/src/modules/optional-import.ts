import { TernoError } from '@terno/protocol';

/** Loads an optional peer. When it is missing, the error gives the install command. */
export async function importOptional<Module>(
  load: () => Promise<Module>,
  need: { install: string; purpose: string },
): Promise<Module> {
  try {
    return await load();
  } catch (cause) {
    const code = (cause as { code?: string }).code;
    if (code !== 'ERR_MODULE_NOT_FOUND' && code !== 'MODULE_NOT_FOUND') throw cause;
    throw new TernoError(
      'missing_dependency',
      `${need.purpose} needs a package that is not installed. Run: npm install ${need.install}`,
      { cause },
    );
  }
}
