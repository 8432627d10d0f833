export { type ServeOptions, serveRoutines } from './run/server.js';
