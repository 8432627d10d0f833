#!/usr/bin/env node
import { runTerx } from './cli.js';

process.exitCode = await runTerx(['serve', ...process.argv.slice(2)]);
