export { dockerSandbox, dockerSandbox as default } from './docker-sandbox.js';
export { type DockerEngine, dockerEngines } from './engines.js';
