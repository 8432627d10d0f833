export { type RoutinesOptions, routines } from './agent/plugin.js';
export { type RoutineResult, routineResultOf, type StopCode } from './run/result.js';
export type { StepReport } from './script/journal.js';
export type { ScriptLimits } from './script/limits.js';
export type { JobCost, Routine } from './store/format.js';
export type { RoutineRecord } from './store/ledger.js';
export { RoutineLibrary, type RoutineLibraryOptions } from './store/library.js';
