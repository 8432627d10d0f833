import type { Layout } from './layout.js';

/** A program to start in place of a command's shell, whose own arguments follow `args`. */
export interface Launch {
  program: string;
  args: string[];
  env: NodeJS.ProcessEnv;
  /** Opens what it takes as descriptors 3 and up. The caller closes them. */
  open?(): number[];
}

/** One operating system's way to hold one user's commands. */
export interface Platform {
  /** The private temporary folder, and the proxy's port on loopback, as commands see them. */
  readonly temp: string;
  readonly proxyPort: number;
  /** False once it has broken down, and must be replaced. */
  readonly alive: boolean;
  launch(layout: Layout, workdir: string, localPorts: readonly number[]): Promise<Launch>;
  /** Makes the servers that commands have started reachable by the user. Gives the ports, not yet told of, where it can't. */
  publish(): Promise<number[]>;
  close(): Promise<void>;
}
