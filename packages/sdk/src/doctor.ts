import { messageOf } from '@terno/internal/text';
import type { Config } from './config/load-config.js';

export interface Finding {
  /** `provider`, `sandbox`, `browser`, `mcp`, `database`, ... */
  subject: string;
  /** `off` is a feature that is not in use; `warning` works, but not as well as it could. */
  status: 'ok' | 'off' | 'warning' | 'error';
  message: string;
  fix?: string;
}

export type Findings = Omit<Finding, 'subject'>[];

/** Looks at one part of the set-up and changes nothing. What it throws becomes an `error` finding. */
export type Check = (config: Config, signal?: AbortSignal) => Promise<Findings>;

/** Checks the set-up, with one small request of each model, and says how to mend what is wrong. */
export async function diagnose(config: Config, { signal }: { signal?: AbortSignal } = {}): Promise<Finding[]> {
  const { FEATURES } = await import('./features/all.js');
  const findings = FEATURES.map(async ({ name: subject, check }): Promise<Finding[]> => {
    try {
      return ((await check?.(config, signal)) ?? []).map((finding) => ({ subject, ...finding }));
    } catch (error) {
      return [{ subject, status: 'error', message: messageOf(error) }];
    }
  });
  return (await Promise.all(findings)).flat();
}
