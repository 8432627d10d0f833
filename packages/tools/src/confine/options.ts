/** What a confined command may do besides the usual. Paths are real and absolute. */
export interface ConfinementRules {
  allowsHost(url: URL): boolean;
  /** The ports of this machine's own servers that it may reach as `localhost`. */
  localPorts: readonly number[];
  /** More files and folders in the project that it may not read, or not change. */
  hides(path: string): boolean;
  protects(path: string): boolean;
}

export interface ConfinementOptions {
  /** Asked at each command. Default: always. */
  when?(user: string | undefined): boolean;
  /** Asked at each command, with the hosts that its call names. Default: only those hosts, and no more paths. */
  rules?(command: {
    user?: string;
    hosts: readonly string[];
  }): ConfinementRules | Promise<ConfinementRules> | undefined;
  /** Folders outside the project to hide, and folders within those to leave readable. */
  hidden?: readonly string[];
  readable?: readonly string[];
}

/** Why commands can't be confined to this folder on this machine, or undefined if they can. */
export async function confinementProblem(project: string): Promise<string | undefined> {
  return (await import('./probe.js')).probe(project);
}
