// For front ends. It is apart from the plugin, which an agent loads at every start.
export { checkInput, inputFromText, signatureOf } from './inputs.js';
export { tableOf } from './run/answer.js';
export { type RoutineBatchOptions, type RoutineBatchResult, type RoutineRowResult, runBatch } from './run/batch.js';
export { testRoutine } from './run/test-routine.js';
export { listSteps } from './script/journal.js';
export { outlineOf } from './store/outline.js';
