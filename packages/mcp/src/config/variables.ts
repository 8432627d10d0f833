import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { TernoError } from '@terno/protocol';
import { isDisabled } from './entry.js';
import type { McpServerConfig } from './server-config.js';

export type Environment = Readonly<Record<string, string | undefined>>;

const MIN_SECRET_LENGTH = 6;
const REFERENCE = /\$(\$?)\{(?:(env|input):)?([A-Za-z_]\w*(?:-\w+)*|\/)(?::-([^{}]*))?\}/g;

/** The names that these entries' `${VAR}`s would look up, for a caller that must ask before it gives them. */
export function variablesIn(servers: Readonly<Record<string, McpServerConfig>>): string[] {
  const text = JSON.stringify(Object.values(servers).filter((entry) => !isDisabled(entry)));
  const references = [...text.matchAll(REFERENCE)].filter(([, escaped]) => !escaped);
  return [...new Set(references.flatMap(([, , , name]) => name ?? []))];
}

/** Expands one entry's `${VAR}`s, and remembers their values so that no message gives them away. */
export class Variables {
  readonly #env: Environment;
  readonly #builtIn: Map<string, string>;
  readonly #hidden = new Map<string, string>();

  constructor(env: Environment, workdir: string) {
    this.#env = env;
    this.#builtIn = new Map([
      ['workspaceFolder', workdir],
      ['workspaceFolderBasename', basename(workdir)],
      ['CLAUDE_PROJECT_DIR', workdir],
      ['userHome', homedir()],
      ['pathSeparator', sep],
      ['/', sep],
    ]);
  }

  /** One pass: what a variable holds is never expanded again. `$${X}` stands for the text `${X}`. */
  expand(text: string): string {
    return text.replace(REFERENCE, (whole, escaped: string, kind: string, name: string, fallback?: string) => {
      if (escaped) return whole.slice(1);
      if (kind === 'input') {
        throw new TernoError('configuration', `${whole} is a VS Code prompt. Name a variable there, as in \${TOKEN}.`);
      }
      const builtIn = kind ? undefined : this.#builtIn.get(name);
      if (builtIn !== undefined) return builtIn;
      const value = Object.hasOwn(this.#env, name) ? this.#env[name] : undefined;
      if (!value && fallback !== undefined) return fallback;
      if (value === undefined) {
        throw new TernoError(
          'configuration',
          `The variable ${name} is not set. Set it, or give a default, as in \${${name}:-value}.`,
        );
      }
      this.hide(value, `\${${name}}`);
      return value;
    });
  }

  hide(secret: string, replacement = '***'): void {
    if (secret.length >= MIN_SECRET_LENGTH && !this.#hidden.has(secret)) this.#hidden.set(secret, replacement);
  }

  redact(text: string): string {
    const longestFirst = [...this.#hidden].sort(([a], [b]) => b.length - a.length);
    return longestFirst.reduce((rest, [secret, replacement]) => rest.split(secret).join(replacement), text);
  }
}
