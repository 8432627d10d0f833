export { type SandboxContractCase, type SandboxContractOptions, sandboxContract } from './sandbox-contract.js';
export type { SandboxLimits } from './sandbox-limits.js';
