// The suites are in one file so that they share a server and a workflow bundle.
import { afterAll, beforeAll } from 'vitest';
import { stopSharedCluster } from './support/cluster.js';
import { quietRuntime } from './support/runtime.js';
import './suites/failover.js';
import './suites/runs.js';
import './suites/scripts.js';
import './suites/spending.js';
import './suites/payloads.js';
import './suites/example.js';
import './suites/replay.js';

beforeAll(() => quietRuntime());
afterAll(() => stopSharedCluster());
