export { dockerSandbox, dockerSandbox as default } from './docker-sandbox.js';
