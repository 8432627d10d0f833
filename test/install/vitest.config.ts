import { defineConfig } from 'vitest/config';
import base from '../../vitest.config.js';

// These install from the registry and take minutes, so they stand apart from `pnpm test`.
export default defineConfig({
  ...base,
  test: {
    include: ['test/install/*.install.ts'],
    env: base.test.env,
    maxWorkers: 2,
    // In CI they run beside the other tests, at the lowest priority.
    testTimeout: 1_800_000,
    hookTimeout: 1_800_000,
  },
});
