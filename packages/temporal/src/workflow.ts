// For Temporal's workflow bundler. Re-export it beside your own workflows to run both on one task queue.
export { ternoRun } from './workflow/run.js';
