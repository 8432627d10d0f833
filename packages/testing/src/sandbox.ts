export { type SandboxContractCase, type SandboxContractOptions, sandboxContract } from './sandbox-contract.js';
