export type { KernelConnection } from './channel.js';
export { type KernelSettings, kernelArguments, relayArguments } from './kernel-arguments.js';
export { type KernelBackend, type KernelSandbox, kernelSandbox } from './kernel-sandbox.js';
export { spawnKernel } from './spawn-kernel.js';
