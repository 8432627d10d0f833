export { openaiCompatible } from './chat/client.js';
export { openaiEmbedder } from './embedder.js';
export type { OpenAICompatibleOptions, OpenAIEmbedderOptions, OpenAIOptions } from './options.js';
export { openai } from './responses/client.js';
