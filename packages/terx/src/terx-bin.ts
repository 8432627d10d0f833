#!/usr/bin/env node
import { runTerx } from './cli.js';

process.exitCode = await runTerx(process.argv.slice(2));
