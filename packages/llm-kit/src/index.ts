export { breakpointMarker, cacheControl, cacheKey, type PromptCache } from './cache.js';
export {
  type Endpoint,
  interruptedError,
  type ProviderFailure,
  providerError,
  requestError,
  wrongServerError,
} from './errors.js';
export { ACKNOWLEDGEMENT, mistralFeatures, portableHistory, separateMedia } from './history.js';
export type { BodyReader, HttpReply, HttpRequest } from './http-fetch.js';
export { toolsIn, withLoadedTools } from './loaded-tools.js';
export { type Feature, Negotiation, samplingFeature } from './negotiation.js';
export {
  checkProviderOptions,
  cleanKey,
  environmentVariable,
  headersWithKey,
  missingKeyError,
  type SamplingOptions,
  secretsAmong,
} from './options.js';
export {
  BLANK_CONTENT,
  cachedWriter,
  isBlank,
  isFrom,
  type ListWriter,
  portableCallName,
  requestBody,
  resultParts,
  visibleParts,
  wireJson,
  withPortableCallIds,
} from './request.js';
export { type SchemaLimits, strictSchema, withObjectRoot } from './schema.js';
export { type Attempt, finishReply, type ReplyWatcher, type StreamDecoder, streamReply } from './stream.js';
export { parseToolCall } from './tool-call.js';
export { Transport, transportOptions } from './transport.js';
export { usageOf } from './usage.js';
export { ContextWindow, type ContextWindowOptions } from './window.js';
export type { Server } from './window-lookup.js';
