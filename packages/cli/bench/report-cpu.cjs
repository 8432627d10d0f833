// Preloaded into each measured process. Writes the CPU milliseconds so far to descriptor 3, at each request and at exit.
const { writeSync } = require('node:fs');

function report() {
  const { user, system } = process.cpuUsage();
  writeSync(3, `${(user + system) / 1000}\n`);
}

const send = globalThis.fetch;
globalThis.fetch = (...request) => {
  report();
  return send(...request);
};
process.on('exit', report);
