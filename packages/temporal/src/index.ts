export { type ConnectOptions, connect, type DurableAgent, type StartOptions } from './client/durable-agent.js';
export type { DurableRun } from './client/durable-run.js';
export type { DurableEvent, DurableResult, Waiting } from './contract.js';
export { durablePrompter } from './worker/prompter.js';
export { type AgentWorker, type AgentWorkerOptions, startWorker } from './worker/start-worker.js';
