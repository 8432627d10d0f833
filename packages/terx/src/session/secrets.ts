import { TernoError } from '@terno/protocol';
import { z } from 'zod';
import { parseInput } from '../workflow/contract.js';
import { secretsFor, secretsIn, secretVariable } from '../workflow/inputs.js';
import { inputName, type SavedWorkflow } from '../workflow/saved.js';
import { variablesIn } from '../workflow/templates.js';

/** With `origins`, such as `https://example.com`, the value is typed on no other site. Without, on no other than the first. */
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

const A_URL = 'a URL';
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
  readonly #all: Record<string, { value: string; origins: string[] | undefined }>;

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
      this.#requireOrigins(name, [origin]);
      return this.values[name] as string;
    });
  }

  /** The secrets that a workflow declares. A file may have come from anyone, so it may use them only where the model could. */
  forWorkflow(workflow: SavedWorkflow): Record<string, string> {
    const given = secretsFor(workflow, this.values);
    for (const name of Object.keys(given)) {
      const steps = [{ action: 'navigate', url: workflow.url, origin: undefined }, ...workflow.steps];
      const senders = steps.filter(
        (step) => !/^(waitFor|read|expect)$/.test(step.action) && variablesIn(step).includes(name),
      );
      this.#requireOrigins(
        name,
        senders.map((step) => (step.action === 'navigate' ? A_URL : (step.origin ?? ''))),
      );
    }
    return given;
  }

  #requireOrigins(name: string, wanted: string[]): void {
    const secret = Object.entries(this.#all).find(([key]) => secretVariable(key) === secretVariable(name))?.[1];
    const origins = secret?.origins ?? wanted.filter((each) => each !== A_URL).slice(0, 1);
    const other = wanted.find((each) => !origins.includes(each));
    if (other !== undefined) {
      const list = `${ORIGINS_PREFIX}${name.toUpperCase().replaceAll('-', '_')}`;
      throw new TernoError(
        'secret_not_allowed',
        `The secret ${name} is for ${origins.join(', ') || 'a field'} only, and not for ${other}. The user can list its sites in ${list}.`,
      );
    }
    if (secret && origins.length > 0) secret.origins = origins;
  }
}
