#!/usr/bin/env node
import { version } from './version.js';

const argv = process.argv.slice(2);
// Answered before anything else is loaded.
if (argv.length === 1 && argv[0] === '--version') process.stdout.write(`${version()}\n`);
// The process ends by itself, never by `exit`, so that a slow pipe gets all of the output.
else process.exitCode = await (await import('./main.js')).main(argv);
