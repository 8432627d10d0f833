export { type CodingToolName, type CodingToolsOptions, codingTools } from './coding-tools.js';
export { type PythonOptions, python } from './python/python.js';
export { type UndoOptions, type UndoResult, undoLastTurn } from './undo/undo.js';
