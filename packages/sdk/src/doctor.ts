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

/** Looks at one part of the set-up and changes nothing. What it throws becomes an `error` finding. */
export type Check = (config: Config, signal?: AbortSignal) => Promise<Omit<Finding, 'subject'>[]>;

const CHECKS: Record<string, () => Promise<Check>> = {
  provider: async () => (await import('./provider-check.js')).checkProvider,
  sandbox: async () => (await import('./features/sandbox.js')).checkSandbox,
  browser: async () => (await import('./browser-check.js')).checkBrowser,
  memory: async () => (await import('./features/memory.js')).checkMemory,
  database: async () => (await import('./features/knowledge.js')).checkDatabase,
  mcp: async () => (await import('./features/mcp.js')).checkMcp,
};

/** Checks the set-up, with one small request of each model, and says how to mend what is wrong. */
export async function diagnose(config: Config, { signal }: { signal?: AbortSignal } = {}): Promise<Finding[]> {
  const findings = Object.entries(CHECKS).map(async ([subject, load]): Promise<Finding[]> => {
    try {
      return (await (await load())(config, signal)).map((finding) => ({ subject, ...finding }));
    } catch (error) {
      return [{ subject, status: 'error', message: messageOf(error) }];
    }
  });
  return (await Promise.all(findings)).flat();
}
