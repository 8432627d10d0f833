import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import projects from './vitest.workspace.js';

const root = fileURLToPath(new URL('.', import.meta.url));

export default defineConfig({
  // Node 20 can't parse `await using`.
  esbuild: { target: 'node20' },
  resolve: {
    alias: [
      { find: /^terno$/, replacement: `${root}packages/sdk/src/index.ts` },
      { find: /^terno\/http$/, replacement: `${root}packages/sdk/src/http.ts` },
      { find: /^@?terno\/([^/]+)$/, replacement: `${root}packages/$1/src/index.ts` },
      { find: /^@terno\/([^/]+)\/(.+)$/, replacement: `${root}packages/$1/src/$2.ts` },
    ],
  },
  test: {
    projects,
    maxWorkers: 3,
    testTimeout: 60_000,
    hookTimeout: 120_000,
    // Tests never use the developer's own Docker engine.
    env: { DOCKER_HOST: 'unix:///nonexistent/docker.sock' },
  },
});
