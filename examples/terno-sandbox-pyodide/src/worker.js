import { readFile } from 'node:fs/promises';
import { posix } from 'node:path';
import { parentPort, workerData } from 'node:worker_threads';
import { loadPyodide } from 'pyodide';

const keptBytes = 65_536;

/** Collects a stream, up to a bound. */
function capture() {
  const kept = Buffer.alloc(keptBytes);
  let size = 0;
  return {
    write(bytes) {
      if (size < keptBytes) kept.set(bytes.subarray(0, keptBytes - size), size);
      size += bytes.length;
      return bytes.length;
    },
    take() {
      const gap = size > keptBytes ? `\n[... ${size - keptBytes} bytes left out ...]\n` : '';
      const text = kept.toString('utf8', 0, Math.min(size, keptBytes)) + gap;
      size = 0;
      return text;
    },
  };
}

const pyodide = await loadPyodide();
const [stdout, stderr] = [capture(), capture()];
pyodide.setStdin({ stdin: () => null });
pyodide.setStdout(stdout);
pyodide.setStderr(stderr);
const runCell = pyodide.runPython(await readFile(new URL('./cell.py', import.meta.url), 'utf8'));
pyodide.setInterruptBuffer(workerData);

const handlers = {
  hello() {},
  run({ code, env }) {
    const exitCode = runCell(code, JSON.stringify(env));
    return { stdout: stdout.take(), stderr: stderr.take(), exitCode };
  },
  read: ({ path }) => pyodide.FS.readFile(path),
  write({ path, data }) {
    pyodide.FS.mkdirTree(posix.dirname(posix.resolve(pyodide.FS.cwd(), path)));
    pyodide.FS.writeFile(path, data);
  },
};

parentPort.on('message', (request) => {
  try {
    parentPort.postMessage({ value: handlers[request.type](request) });
  } catch (error) {
    parentPort.postMessage({ error: error.message ?? `file system error ${error.errno}` });
  }
});
