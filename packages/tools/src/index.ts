export { type CodingToolName, type CodingToolsOptions, codingTools } from './coding-tools.js';
export { type UndoOptions, type UndoResult, undoLastTurn } from './undo/undo.js';
