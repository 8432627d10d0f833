export { type TracingOptions, tracing } from './plugin.js';
