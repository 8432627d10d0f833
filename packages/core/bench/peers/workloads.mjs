// What the mock sends and what a contender must make of it. The task's text is the workload's name.

/** A run makes `calls` tool calls, one a step, and then answers in `deltas` pieces. */
export const WORKLOADS = {
  start: { agents: 1, calls: 0, deltas: 5 },
  steps: { agents: 1, calls: 199, deltas: 5, argumentLength: 8, resultLength: 2048 },
  deltas: { agents: 1, calls: 0, deltas: 20_000 },
  argument: { agents: 1, calls: 1, deltas: 5, argumentLength: 200_000, resultLength: 16 },
  agents: { agents: 500, calls: 4, deltas: 5, argumentLength: 8, resultLength: 2048 },
  warmUp: { agents: 1, calls: 2, deltas: 5, argumentLength: 8, resultLength: 16 },
};

export const INSTRUCTIONS = 'Use the tool when it helps, then answer.';
export const TOOL = { name: 'lookup', description: 'Looks a text up.' };
export const TOOL_SCHEMA = { type: 'object', properties: { text: { type: 'string' } }, required: ['text'] };

const filled = (start, length) => start.padEnd(length, 'lorem ipsum dolor sit amet ');

export const argumentOf = (workload, call) => filled(`${call} `, workload.argumentLength);
export const resultOf = (workload, call) => filled(`result ${call} `, workload.resultLength);
export const deltasOf = (workload) => Array.from({ length: workload.deltas }, (_, index) => ` w${index}`);
