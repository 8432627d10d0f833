import { type Sandbox, TernoError } from '@terno/protocol';

/** The sandbox for a call of this user. One that keeps anything between calls is never shared by users. */
export function sandboxFor(sandbox: Sandbox, user: string | undefined): Sandbox {
  if (user === undefined) return sandbox;
  if (sandbox.forUser) return sandbox.forUser(user);
  if (!sandbox.stateful && !sandbox.readFile && !sandbox.writeFile) return sandbox;
  throw new TernoError(
    'configuration',
    "This sandbox keeps variables or files, so users can't share it. Give `sandbox` a function that makes one, or a sandbox's name.",
  );
}
