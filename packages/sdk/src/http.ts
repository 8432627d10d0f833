export { type ChatHandlerOptions, chatHandler, type Identity } from './chat/handler.js';
