export { startMockProvider } from './mock/provider.js';
export type { MockFault, MockProvider, MockProviderOptions, MockReply, MockRequest, MockStep } from './mock/types.js';
export type { Reply, ScriptedCall, Step } from './script.js';
export {
  type ScriptedModel,
  type ScriptedModelOptions,
  type ScriptedReply,
  type ScriptedStep,
  scriptedModel,
} from './scripted-model.js';
