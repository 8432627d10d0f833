export type { KernelConnection } from './channel.js';
export { type KernelSettings, kernelArguments, relayArguments } from './kernel-arguments.js';
export { type KernelBackend, type KernelSandbox, kernelSandbox } from './kernel-sandbox.js';
export { describeSize, optionTypes, parseSandboxOptions } from './options.js';
export {
  isClosed,
  NOBODY,
  ProjectCovers,
  projectFolder,
  projectSentence,
  type SharedProject,
} from './shared-project.js';
export { spawnKernel } from './spawn-kernel.js';
