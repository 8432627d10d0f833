import { TernoError } from '@terno/protocol';
import { Redactor } from './redaction.js';
import type { Outputs } from './report.js';
import type { SavedWorkflow } from './saved.js';

export type InputValues = Record<string, string | number | boolean | undefined>;

const SECRET_PREFIX = 'TERX_SECRET_';
const BOOLEANS: Record<string, string> = {
  true: 'true',
  yes: 'true',
  1: 'true',
  false: 'false',
  no: 'false',
  0: 'false',
};

/** The values as text, once each is there and of its type. No message shows a secret. */
export function checkInputs({ name: workflow, inputs }: SavedWorkflow, given: InputValues): Record<string, string> {
  const refuse = (code: string, problem: string): never => {
    throw new TernoError(code, problem);
  };
  const names = Object.keys(inputs);
  const unknown = Object.keys(given).filter((name) => given[name] !== undefined && !names.includes(name));
  if (unknown.length > 0)
    refuse(
      'invalid_variable',
      `${workflow} has no input ${unknown.join(' or ')}. It takes: ${names.join(', ') || 'none'}.`,
    );
  const checked = Object.entries(inputs).map(([name, { type, secret }]): [string, string] => {
    const value = Object.hasOwn(given, name) ? given[name] : undefined;
    if (value === undefined || value === null)
      refuse(
        'missing_variable',
        secret
          ? `${workflow} needs the secret ${name}. Set ${secretVariable(name)}, or pass it in code.`
          : `${workflow} needs a value for ${name}.`,
      );
    const text = String(value);
    const shown = secret ? 'its value' : JSON.stringify(text.slice(0, 60));
    if (typeof value === 'object') refuse('invalid_variable', `${name} must be a ${type}.`);
    if (type === 'number' && !/^-?\d+(\.\d+)?$/.test(text))
      refuse(
        'invalid_variable',
        `${name} must be a number such as 1234.5, with no separators or units, and ${shown} is not.`,
      );
    if (type !== 'boolean') return [name, text];
    const word = text.toLowerCase();
    return [
      name,
      Object.hasOwn(BOOLEANS, word)
        ? (BOOLEANS[word] as string)
        : refuse('invalid_variable', `${name} must be true or false, and ${shown} is not.`),
    ];
  });
  return Object.fromEntries(checked);
}

export function secretVariable(name: string): string {
  return SECRET_PREFIX + name.toUpperCase().replaceAll('-', '_');
}

/** The `TERX_SECRET_NAME` variables of an environment, each under its name in lower case. */
export function secretsIn(env: Record<string, string | undefined>): Record<string, string> {
  const found = Object.entries(env).filter(([key, value]) => key.startsWith(SECRET_PREFIX) && value);
  return Object.fromEntries(
    found.map(([key, value]) => [key.slice(SECRET_PREFIX.length).toLowerCase(), value as string]),
  );
}

/** Those of the host's secrets that a workflow declares. Names are compared as environment variables are written. */
export function secretsFor({ inputs }: SavedWorkflow, secrets: Record<string, string>): Record<string, string> {
  const known = new Map(Object.entries(secrets).map(([name, value]) => [secretVariable(name), value]));
  const wanted = Object.keys(inputs).filter((name) => inputs[name]?.secret && known.has(secretVariable(name)));
  return Object.fromEntries(wanted.map((name) => [name, known.get(secretVariable(name)) as string]));
}

/** A page may echo a secret into what a step reads. */
export function withoutSecrets({ inputs }: SavedWorkflow, variables: InputValues, outputs: Outputs): Outputs {
  const secrets = Object.keys(inputs).filter((name) => inputs[name]?.secret && variables[name] !== undefined);
  const redactor = new Redactor(new Map(secrets.map((name) => [name, String(variables[name])])));
  return redactor.redactOutputs(outputs);
}
