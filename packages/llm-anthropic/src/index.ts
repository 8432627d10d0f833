export { anthropic } from './client.js';
export type { AnthropicOptions } from './options.js';
