export { askUserTool } from './ask-user.js';
export { type AttachmentsOptions, type AttachmentsPlugin, attachments } from './attachments/attachments.js';
export { attachmentIdsIn, attachmentOwners, deleteAttachments } from './attachments/removal.js';
export { type CodingToolName, type CodingToolsOptions, codingTools, type ProjectOptions } from './coding-tools.js';
export { type ConfinementOptions, type ConfinementRules, confinementProblem } from './confine/options.js';
export { type PythonOptions, python } from './python/python.js';
export {
  deleteUndoData,
  redoLastTurn,
  type TurnChanges,
  turnChanges,
  type Uncovered,
  type UndoOptions,
  type UndoResult,
  undoLastTurn,
  undoTurnsFrom,
} from './undo/undo.js';
export { type UserSandboxOptions, withUserSandboxes } from './user-sandboxes.js';
export { type WebSearchOptions, webSearch } from './web/web-search.js';
