// Preloaded into each measured process. Writes its CPU milliseconds to descriptor 3 at exit.
const { writeSync } = require('node:fs');

process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  writeSync(3, `${(user + system) / 1000}\n`);
});
