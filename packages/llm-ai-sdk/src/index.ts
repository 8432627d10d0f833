export { fromAiSdk } from './client.js';
export type { AiSdkModel, AiSdkOptions } from './options.js';
