import { test } from 'node:test';
import { sandboxContract } from '@terno/testing/sandbox';
import pyodideSandbox from 'terno-sandbox-pyodide';

for (const { name, run } of sandboxContract(pyodideSandbox, { abilities: ['stateful', 'files'] })) test(name, run);
