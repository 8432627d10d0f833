export { bubblewrapSandbox, bubblewrapSandbox as default } from './bubblewrap-sandbox.js';
