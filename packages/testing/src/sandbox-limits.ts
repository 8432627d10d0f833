import assert from 'node:assert/strict';
import { once } from 'node:events';
import { chmod, readdir, writeFile } from 'node:fs/promises';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { type Check, printed } from './sandbox-behaviour.js';

export interface SandboxLimits {
  /** The code can't open a connection to the host. */
  noNetwork?: boolean;
  /** The code can't read or write the host's files. */
  noHostFiles?: boolean;
  memoryBytes?: number;
  processes?: number;
  /** The most that the working folder holds. */
  diskBytes?: number;
}

/** Python that prints whether a statement got through. */
const attempt = (statement: string): string =>
  `try:\n  ${statement}\n  print("allowed")\nexcept OSError:\n  print("refused")`;

/** Each check aims only at a server or a folder that it made, and asks for a bounded amount. */
export function limitChecks({
  noNetwork,
  noHostFiles,
  memoryBytes,
  processes,
  diskBytes,
}: SandboxLimits): Record<string, Check> {
  const checks: Record<string, Check> = {};
  if (noNetwork) checks['has no network'] = checkNetwork;
  if (noHostFiles) checks["can't read or write the host's files"] = checkHostFiles;
  if (memoryBytes) checks['holds its memory limit'] = checkMemory(memoryBytes);
  if (processes) checks['holds its process limit'] = checkProcesses(processes);
  if (diskBytes) checks['holds its disk limit'] = checkDisk(diskBytes);
  return checks;
}

const checkNetwork: Check = async (sandbox) => {
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  try {
    const { port } = server.address() as AddressInfo;
    const connect = attempt(`import socket; socket.create_connection(("127.0.0.1", ${port}), 5).close()`);
    assert.equal(await printed(sandbox, connect), 'refused', "The code reached the host's loopback.");
  } finally {
    server.close();
  }
};

const checkHostFiles: Check = async (sandbox, { workdir }) => {
  // Open to every user, so that nothing but isolation stands in the way.
  await chmod(workdir, 0o777);
  await writeFile(join(workdir, 'private.txt'), 'private', { mode: 0o644 });
  const path = (name: string): string => JSON.stringify(join(workdir, name));
  await printed(sandbox, attempt(`open(${path('planted.txt')}, "w").close()`));
  assert.deepEqual(await readdir(workdir), ['private.txt'], 'The code wrote to the host.');
  assert.equal(
    await printed(sandbox, attempt(`open(${path('private.txt')})`)),
    'refused',
    'The code read from the host.',
  );
};

function checkMemory(limit: number): Check {
  const fill = (bytes: number): string => `print(len(b"x" * ${Math.round(bytes)}) > 0)`;
  return async (sandbox) => {
    const greedy = await sandbox.runPython(fill(limit * 1.25), { timeoutMs: 60_000 });
    assert.ok(greedy.exitCode !== 0 && !greedy.timedOut, 'The code got more memory than the limit.');
    assert.equal(await printed(sandbox, fill(limit / 4)), 'True');
  };
}

function checkProcesses(limit: number): Check {
  const code = `
import subprocess
children = []
try:
  while len(children) <= ${limit}: children.append(subprocess.Popen(["sleep", "600"]))
except OSError:
  pass
for child in children: child.kill(); child.wait()
print(len(children))`;
  return async (sandbox) => {
    const started = Number(await printed(sandbox, code));
    assert.ok(started > 0 && started <= limit, `The code started ${started} processes, under a limit of ${limit}.`);
  };
}

function checkDisk(limit: number): Check {
  const fill = (bytes: number): string =>
    attempt(`with open("fill", "wb") as f: [f.write(bytes(65536)) for _ in range(${Math.ceil(bytes / 65536)})]`);
  return async (sandbox) => {
    assert.equal(await printed(sandbox, fill(limit * 1.25)), 'refused', 'The code wrote more than the limit.');
    assert.equal(await printed(sandbox, fill(limit / 2)), 'allowed');
  };
}
