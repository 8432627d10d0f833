import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { parseInput } from '../workflow/contract.js';
import { secretsFor, secretsIn, secretVariable } from '../workflow/inputs.js';
import { inputName, type SavedWorkflow } from '../workflow/saved.js';
import { variablesIn } from '../workflow/templates.js';

/** With `origins`, such as `https://example.com`, the value is typed on no other site. */
export type BrowserSecret = string | { value: string; origins: string[] };

/** A shorter value could not be told from ordinary page text, and so could not be hidden. */
const value = z.string().min(3).max(10_000);
const secretsSchema = z.record(
  inputName,
  z.union([
    value.transform((text) => ({ value: text, origins: undefined })),
    z.strictObject({ value, origins: z.array(z.url().transform((url) => new URL(url).origin)) }),
  ]),
);

const ORIGINS_PREFIX = 'TERX_AGENT_ORIGINS_';

/** An environment's `TERX_SECRET_NAME` variables, each held to the sites that `TERX_AGENT_ORIGINS_NAME` lists. */
export function browserSecretsIn(env: Record<string, string | undefined>): Record<string, BrowserSecret> {
  const values = new Map(Object.entries(secretsIn(env)));
  const secrets = new Map<string, BrowserSecret>(values);
  for (const [key, list] of Object.entries(env)) {
    if (!key.startsWith(ORIGINS_PREFIX) || list === undefined) continue;
    const name = key.slice(ORIGINS_PREFIX.length).toLowerCase();
    const value = values.get(name);
    // A misspelt name would leave the secret that was meant open to every site.
    if (!value)
      throw new TernoError('configuration', `${key} is set, but ${secretVariable(name)} is not. Set both or neither.`);
    const origins = list.trim().split(/\s*,\s*/);
    if (!origins.every((each) => /^https?:\/\//.test(each) && URL.canParse(each)))
      throw new TernoError('configuration', `${key} must list sites such as https://app.example.com, with commas.`);
    secrets.set(name, { value, origins });
  }
  return Object.fromEntries(secrets);
}

/** Values that a model uses by name, and never sees. */
export class Secrets {
  readonly values: Record<string, string>;
  readonly #all: z.output<typeof secretsSchema>;

  constructor(given: Record<string, BrowserSecret> = {}) {
    this.#all = parseInput(secretsSchema, given, 'browser secrets');
    this.values = Object.fromEntries(Object.entries(this.#all).map(([name, secret]) => [name, secret.value]));
  }

  /** The text with the secrets that it names put in. Other braces stay as they are. */
  reveal(text: string, origin: string): string {
    return text.replace(/\{\{\s*([\w-]+)\s*\}\}/g, (_, name: string) => {
      if (!Object.hasOwn(this.values, name)) {
        const known = Object.keys(this.values).join(', ') || 'none';
        throw new TernoError(
          'invalid_input',
          `There is no secret ${name} (known: ${known}). Type other values as they are; they become inputs when you save a workflow.`,
        );
      }
      this.#requireOrigin(name, origin);
      return this.values[name] as string;
    });
  }

  /** The secrets that a workflow declares. A file may have come from anyone, so it may use them only where the model could. */
  forWorkflow(workflow: SavedWorkflow): Record<string, string> {
    const given = secretsFor(workflow, this.values);
    for (const step of [{ action: 'navigate', url: workflow.url, origin: undefined }, ...workflow.steps]) {
      const sent = step.action === 'waitFor' || step.action === 'read' ? [] : variablesIn(step);
      for (const name of sent.filter((each) => Object.hasOwn(given, each)))
        this.#requireOrigin(name, step.action === 'navigate' ? 'a URL' : (step.origin ?? ''));
    }
    return given;
  }

  #requireOrigin(name: string, origin: string): void {
    const origins = Object.entries(this.#all).find(([key]) => secretVariable(key) === secretVariable(name))?.[1]
      .origins;
    if (origins && !origins.includes(origin))
      throw new TernoError(
        'secret_not_allowed',
        `The secret ${name} is for ${origins.join(', ')} only, and not for ${origin}.`,
      );
  }
}
