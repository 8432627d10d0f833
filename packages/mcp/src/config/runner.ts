import { execFile } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { promisify } from 'node:util';
import { TernoError } from '@terno/protocol';
import type { Runner } from './entry.js';

export interface CommandLine {
  command: string;
  args: string[];
  env: Record<string, string>;
  /** Removes what outlives the process, such as its container. */
  cleanup?: [string, ...string[]];
}

export interface RunnerContext {
  /** What the server should get. */
  env: Record<string, string>;
  /** How the `docker` client finds its engine. The container doesn't get these. */
  dockerEnv: Record<string, string>;
  resolvePath(path: string): string;
  signal: AbortSignal;
}

/** Turns a `runner` block into one launch's command line. */
export async function commandLineOf(runner: Runner, context: RunnerContext): Promise<CommandLine> {
  const type = runner.type === 'auto' ? await chooseType(runner, context) : runner.type;
  const need = (key: 'package' | 'image' | 'command'): string => {
    const value = runner[key];
    if (value === undefined) throw new TernoError('configuration', `A ${type} runner needs "${key}". Add it.`);
    return value;
  };
  const { env } = context;
  switch (type) {
    case 'docker':
      return dockerRun(need('image'), runner, context);
    case 'command':
      return { command: need('command'), args: runner.args, env };
    case 'npx': {
      const program = runner.command ? ['--package', need('package'), runner.command] : [need('package')];
      return { command: 'npx', args: ['-y', ...program, ...runner.args], env };
    }
    case 'uvx': {
      const program = runner.command ? ['--from', need('package'), runner.command] : [need('package')];
      return { command: 'uvx', args: [...program, ...runner.args], env };
    }
  }
}

async function chooseType(runner: Runner, context: RunnerContext): Promise<Exclude<Runner['type'], 'auto'>> {
  const alternative = runner.package ?? runner.command;
  if (runner.image && (!alternative || (await dockerAnswers(context)))) return 'docker';
  if (!alternative) throw new TernoError('configuration', 'Its runner needs a "package", an "image" or a "command".');
  if (!runner.package) return 'command';
  if (runner.package_type) return runner.package_type === 'python' ? 'uvx' : 'npx';
  if (runner.package.startsWith('@')) return 'npx';
  if (/^mcp-server-|[_[=]/.test(runner.package)) return 'uvx';
  // The same name on the other registry is a stranger's code, so this is no place to guess.
  throw new TernoError(
    'configuration',
    `${runner.package} could be on npm or on PyPI. Set the runner's "package_type" to "npm" or "python".`,
  );
}

function dockerAnswers({ dockerEnv, signal }: RunnerContext): Promise<boolean> {
  return promisify(execFile)('docker', ['version'], { env: dockerEnv, signal, timeout: 10_000 }).then(
    () => true,
    () => false,
  );
}

function dockerRun(image: string, { docker, args }: Runner, context: RunnerContext): CommandLine {
  const container = `terno-mcp-${randomUUID()}`;
  const env = { ...context.env, ...context.dockerEnv };
  // Values travel in the client's environment, out of sight of `ps`, unless the client reads that name itself.
  const variables = Object.entries(context.env).flatMap(([name, value]) => {
    if (!Object.hasOwn(context.dockerEnv, name) && !name.startsWith('DOCKER_')) return ['--env', name];
    if (!Object.hasOwn(context.dockerEnv, name)) delete env[name];
    return ['--env', `${name}=${value}`];
  });
  const mounts = docker.mounts.flatMap(({ source, target, readonly }) => {
    const fields = ['type=bind', `source=${context.resolvePath(source)}`, `target=${target}`, `readonly=${readonly}`];
    return ['--mount', fields.map((field) => `"${field.replaceAll('"', '""')}"`).join(',')];
  });
  const network = docker.network ? ['--network', docker.network] : [];
  const options = ['--interactive', '--rm', '--name', container, ...variables, ...mounts, ...network, ...docker.args];
  return {
    command: 'docker',
    args: ['run', ...options, image, ...args],
    env,
    cleanup: ['docker', 'rm', '--force', container],
  };
}
