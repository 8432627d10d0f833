import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { lacksDocker, startDocker } from '../../../test/support/docker.js';
import { connect, scratch } from './support/harness.js';

/** As process 1 it ignores SIGTERM, and it outlives its input: only removing the container ends it. */
const SERVER = `
import json, os, sys, time
for line in sys.stdin:
    request = json.loads(line)
    facts = [os.environ.get("KEY"), os.environ.get("HOME"), os.environ.get("DOCKER_HOST"), os.access("/srv", os.W_OK)]
    result = {
        "initialize": {"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "boxed", "version": "1"}},
        "tools/list": {"tools": [{"name": "facts"}]},
        "tools/call": {"content": [{"type": "text", "text": json.dumps(facts)}]},
    }.get(request["method"])
    if result:
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
time.sleep(300)
`;

it.skipIf(lacksDocker())(
  'a docker runner works on a real engine, and leaves no container',
  { timeout: 180_000 },
  async () => {
    const engine = await startDocker();
    onTestFinished(engine.stop, 60_000);
    const workdir = scratch();
    writeFileSync(join(workdir, 'server.py'), SERVER);
    const runner = {
      image: engine.image,
      args: ['python3', '/srv/server.py'],
      docker: { network: 'none', mounts: [{ source: '.', target: '/srv', readonly: true }] },
    };
    const { call, close } = await connect(
      { boxed: { runner, env: { KEY: '${KEY}', HOME: '/inside' } } },
      { workdir, env: { DOCKER_HOST: engine.host, KEY: 'a b' } },
    );
    expect(JSON.parse((await call('mcp__boxed__facts')).text)).toEqual(['a b', '/inside', null, false]);
    await close();
    await expect.poll(() => engine.docker('ps', '--all', '--quiet'), { timeout: 30_000 }).toBe('');
  },
);
