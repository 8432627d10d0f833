import { fileURLToPath } from 'node:url';

export function workflowsPath(): string {
  return fileURLToPath(new URL('../dist/workflow.js', import.meta.url));
}
