// The loop alone, for hosts such as a durable workflow that bring their own executor.
export { runLoop } from './run/loop.js';
export { jsonSchemaOf } from './schema.js';
export { userMessage } from './transcript/content.js';
export { errorResult, outcomeUnknown } from './transcript/results.js';
export { claim, createState } from './transcript/state.js';
