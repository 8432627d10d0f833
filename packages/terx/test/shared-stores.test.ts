import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { ReplayCache, sqliteApprovals, TerxWorkflow } from '@terno/terx';
import { postgresApprovals, postgresReplayStore } from '@terno/terx/postgres';
import Database from 'better-sqlite3';
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { scratch } from '../../../test/support/cli.js';
import { lacksPostgres, startPostgres } from '../../../test/support/postgres.js';
import { useRig } from './support/rig.js';
import { describeStore } from './support/store-suite.js';

const fixture = (name) => new URL(`fixtures/${name}`, import.meta.url);
const subject = {
  phase: 'record',
  scopeHash: 'a',
  taskDescription: 'remove a member',
  workflowVersion: 1,
  policyFingerprint: 'b',
  variablesDigest: 'c',
};
/** The token that the fixtures hold, for `subject`. */
const OLD_TOKEN = 'terx_fixture';

function closed(resource) {
  onTestFinished(() => resource.close());
  return resource;
}

/** `create` makes an empty place, or one from the fixture after running some SQL on it, and gives its options. */
function describeApprovals(open, module, create) {
  const approves = async (approvals, token, change = {}) =>
    (await approvals.verifier({ ...subject, ...change, token })).approved;

  it('approves exactly one of 50 callers in five processes', async () => {
    const place = await create();
    const token = await closed(open(place)).issue(subject);
    const code = `
      const { ${open.name}: open } = await import(${JSON.stringify(new URL(`../dist/${module}.js`, import.meta.url))});
      const [place, request] = JSON.parse(process.argv[1]);
      const callers = Array.from({ length: 10 }, () => open(place));
      await Promise.all(callers.map((caller) => caller.revoke('warm up')));
      console.log('ready');
      await new Promise((resolve) => process.stdin.on('end', resolve).resume());
      console.error(JSON.stringify(await Promise.all(callers.map((caller) => caller.verifier(request)))));
      await Promise.all(callers.map((caller) => caller.close()));`;
    const args = ['--no-warnings', '--input-type=module', '-e', code, JSON.stringify([place, { ...subject, token }])];
    const processes = Array.from({ length: 5 }, () => promisify(execFile)(process.execPath, args));
    await Promise.all(
      processes.map((each) => Promise.race([each, new Promise((resolve) => each.child.stdout.once('data', resolve))])),
    );
    for (const { child } of processes) child.stdin.end();
    const decisions = (await Promise.all(processes)).flatMap(({ stderr }) => JSON.parse(stderr));
    expect(decisions).toHaveLength(50);
    expect(decisions.filter(({ approved }) => approved)).toEqual([{ approved: true, consumed: true }]);
  });

  it('holds a token to each part of its subject, and a wrong use does not spend it', async () => {
    const approvals = closed(open(await create()));
    const token = await approvals.issue(Object.fromEntries(Object.entries(subject).reverse()));
    const digests = [
      'scopeHash',
      'taskDescription',
      'policyFingerprint',
      'variablesDigest',
      'structuralHash',
      'commandDigest',
    ];
    for (const change of [{ phase: 'replay' }, { workflowVersion: 2 }, ...digests.map((name) => ({ [name]: 'other' }))])
      expect(await approves(approvals, token, change)).toBe(false);
    expect([
      await approves(approvals, "'; --\0"),
      await approves(approvals, token),
      await approves(approvals, token),
    ]).toEqual([false, true, false]);
  });

  it('refuses an expired or revoked token, and bad input', async () => {
    const approvals = open(await create());
    const [revoked, expired] = [await approvals.issue(subject), await approvals.issue(subject, { ttlMs: 1 })];
    await sleep(10);
    expect([
      await approvals.revoke(revoked),
      await approves(approvals, revoked),
      await approves(approvals, expired),
    ]).toEqual([true, false, false]);
    await expect(approvals.issue(undefined)).rejects.toMatchObject({ code: 'invalid_input' });
    await expect(approvals.issue(subject, { ttlMs: -1 })).rejects.toMatchObject({ code: 'invalid_input' });
    await Promise.all([approvals.close(), approvals.close()]);
    await expect(approvals.issue(subject)).rejects.toMatchObject({ code: 'closed' });
  });

  it('opens format 1, and refuses a newer one', async () => {
    expect(await approves(closed(open(await create('old'))), OLD_TOKEN)).toBe(true);
    await expect(approves(closed(open(await create('newer'))), OLD_TOKEN)).rejects.toMatchObject({
      code: 'unsupported_version',
    });
  });
}

describe('approvals in SQLite', () => {
  describeApprovals(sqliteApprovals, 'index', async (kind) => {
    const path = join(scratch(), 'approvals.db');
    if (kind) copyFileSync(fixture('approvals-1.db'), path);
    if (kind === 'newer') new Database(path).exec('PRAGMA user_version = 2').close();
    return { path };
  });
});

describe.skipIf(lacksPostgres())('PostgreSQL', () => {
  let server: Awaited<ReturnType<typeof startPostgres>>;
  let databases = 0;
  beforeAll(async () => {
    server = await startPostgres();
  });
  afterAll(() => server?.stop());

  async function create(kind, change = kind === 'newer' ? 'UPDATE public.terno_formats SET version = 2' : '') {
    return {
      url: await server.createDatabase(
        `terx${++databases}`,
        kind && readFileSync(fixture('postgres-1.sql'), 'utf8') + change,
      ),
    };
  }
  const cacheIn = (place) => closed(new ReplayCache({ store: postgresReplayStore(place) }));

  describeApprovals(postgresApprovals, 'postgres', create);
  describeStore('PostgreSQL', async () => {
    const place = await create();
    return async () => postgresReplayStore(place);
  });

  it('opens a cache of format 1, shows a changed audit record, and refuses a newer format', async () => {
    const cache = cacheIn(await create('old'));
    expect(await cache.list({ scopeId: 'acme:admin' })).toMatchObject([{ task: 'remove a member' }]);
    expect(await cache.verifyAudit()).toMatchObject({ ok: true, records: 1 });
    const damaged = cacheIn(
      await create('old', "UPDATE public.terx_audit SET body = '{}'; UPDATE public.terx_entries SET body = '{'"),
    );
    expect([await damaged.verifyAudit(), await damaged.list()]).toEqual([{ ok: false, brokenAt: 1 }, []]);
    await expect(cacheIn(await create('newer')).list()).rejects.toMatchObject({ code: 'unsupported_version' });
  });

  describe('with a browser', () => {
    const rig = useRig();

    it('replays on one machine what another recorded, once for each token', async () => {
      const place = await create();
      const approvals = closed(postgresApprovals(place));
      const pages = `<button onclick="done('wipe')">Wipe</button>`;
      const machine = () => ({
        cache: cacheIn(place),
        sideEffect: 'destructive',
        approvalVerifier: approvals.verifier,
      });
      const approved = async (options) => {
        await rig.open(pages);
        return {
          ...options,
          approvalToken: await approvals.issue((await new TerxWorkflow(rig.options(options)).dryRun()).approval),
        };
      };
      await rig.record(pages, (browser) => browser.click('button', 'Wipe'), await approved(machine()));
      const second = await approved(machine());
      await rig.expectHit(pages, ['wipe'], second);
      await rig.expectRefusal(pages, 'approval_denied', second);
    });
  });
});
