import { UserPool } from '@terno/internal/users/user-pool';
import { type ExecutionResult, type Sandbox, TernoError } from '@terno/protocol';

export interface UserSandboxOptions {
  /** How long a user's sandbox lasts with no call. Default: 600,000. */
  idleMs?: number;
  /** Past this many, the one that has been idle longest is closed at once. Default: 64. */
  maxOpen?: number;
}

/** Adds `forUser` to a sandbox. Each user's is made at their first call, and must have the same abilities. Closing closes all. */
export function withUserSandboxes(
  first: Sandbox,
  make: (user: string) => Sandbox | undefined | Promise<Sandbox | undefined>,
  { idleMs = 600_000, maxOpen = 64 }: UserSandboxOptions = {},
): Sandbox {
  if (!(idleMs >= 0 && maxOpen >= 1))
    throw new TernoError('configuration', "The sandbox's `idleMs` must be 0 or more, and its `maxOpen` 1 or more.");
  const current = new Map<string, Sandbox>();
  const released = new Set<string>();
  const pool = new UserPool<Sandbox>({
    idleMs,
    maxOpen,
    async open(user) {
      const made = await make(user);
      if (made && made !== first) return made;
      throw new TernoError('configuration', 'The function for `sandbox` must make a new one each time, for each user.');
    },
    close: (sandbox) => sandbox.close?.(),
    onRelease(user) {
      current.delete(user);
      if (first.stateful) released.add(user);
    },
  });
  const { isolation, description, stateful } = first;

  const standIn = (user: string): Sandbox => {
    const use = <Result>(work: (sandbox: Required<Sandbox>) => Promise<Result>): Promise<Result> =>
      pool.use(user, (sandbox) => work(sandbox as Required<Sandbox>));
    const noted = (result: ExecutionResult): ExecutionResult =>
      released.delete(user) ? { ...result, restarted: true } : result;
    return {
      isolation,
      description,
      stateful,
      runPython: (code, options) => use((own) => own.runPython(code, options).then(noted)),
      exec: first.exec && ((command, options) => use((own) => own.exec(command, options))),
      readFile: first.readFile && ((path, options) => use((own) => own.readFile(path, options))),
      writeFile: first.writeFile && ((path, data, options) => use((own) => own.writeFile(path, data, options))),
    };
  };

  return {
    ...first,
    isolation,
    description,
    stateful,
    runPython: (code, options) => first.runPython(code, options),
    exec: first.exec?.bind(first),
    readFile: first.readFile?.bind(first),
    writeFile: first.writeFile?.bind(first),
    forUser(user) {
      const own = current.get(user) ?? standIn(user);
      current.set(user, own);
      return own;
    },
    close: async () => void (await Promise.all([pool.close(), first.close?.()])),
  };
}
