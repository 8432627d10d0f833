export { localSandbox, localSandbox as default } from './local-sandbox.js';
