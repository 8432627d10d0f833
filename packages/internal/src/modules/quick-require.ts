/**
 * Node loads a library faster by `require` than by `import`, which also waits its turn among other imports.
 * Undefined where that can't be done, as in a browser or a bundle: the caller then imports it, and sees any error there.
 */
export function quickRequire<Module>(specifier: string, from: string): Module | undefined {
  try {
    return process.getBuiltinModule('node:module').createRequire(from)(specifier);
  } catch {
    return undefined;
  }
}
