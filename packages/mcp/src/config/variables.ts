import { homedir } from 'node:os';
import { basename, sep } from 'node:path';
import { knownSecrets } from '@terno/internal/secrets/known';
import { maskText } from '@terno/internal/secrets/mask';
import { secretsIn } from '@terno/internal/secrets/variables';
import { type SecretDetector, type Span, TernoError } from '@terno/protocol';
import { isDisabled } from './entry.js';
import type { McpServerConfig } from './server-config.js';

export type Environment = Readonly<Record<string, string | undefined>>;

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
  /** By value, the name of its variable. */
  readonly #names = new Map<string, string>();
  readonly #secrets = new Set<string>();
  #detector?: SecretDetector;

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
      this.#names.set(value, name);
      this.hideAmong({ [name]: value });
      return value;
    });
  }

  /** Those of these variables, headers or parameters that are secret, by their names or their shapes. */
  hideAmong(values: Record<string, string>): void {
    for (const secret of secretsIn(values)) this.hide(secret.replace(/^(Bearer|Basic) /i, ''));
  }

  hide(secret: string): void {
    if (this.#secrets.has(secret)) return;
    this.#secrets.add(secret);
    this.#detector = undefined;
  }

  scan(text: string): readonly Span[] {
    this.#detector ??= knownSecrets(this.#secrets);
    return this.#detector.scan(text);
  }

  /** For our own messages, which show no variable's value, secret or not. */
  redact(text: string): string {
    const longestFirst = [...this.#names].sort(([a], [b]) => b.length - a.length);
    const named = longestFirst.reduce(
      (rest, [value, name]) => maskText(rest, knownSecrets([value]), `\${${name}}`),
      text,
    );
    return maskText(named, this, '***');
  }
}
