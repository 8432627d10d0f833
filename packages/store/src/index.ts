export { fileStore } from './file-log.js';
export type { ConversationLog, ConversationSummary, SaveOptions } from './log.js';
export { type SaveConversationsOptions, saveConversations } from './plugin.js';
export { type AsUser, ConversationStore } from './store.js';
