export {
  type Endpoint,
  interruptedError,
  type ProviderFailure,
  providerError,
  requestError,
  wrongServerError,
} from './errors.js';
export { type Feature, Negotiation } from './negotiation.js';
export { checkProviderOptions, cleanKey, environmentVariable, missingKeyError, secretsAmong } from './options.js';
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
export { type Attempt, type StreamDecoder, streamReply } from './stream.js';
export { parseToolCall } from './tool-call.js';
export { transportOptions } from './transport.js';
export { usageOf } from './usage.js';
