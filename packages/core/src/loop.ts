// The loop alone, for hosts such as a durable workflow that bring their own executor.
export { runLoop } from './run/loop.js';
export { createState } from './transcript/state.js';
