import { type ApprovalRequest, sessionFor, TerxWorkflow } from '@terno/terx';
import { describe, expect, it } from 'vitest';
import { type Cold, codes, LAYOUTS, SOON, table, useRig } from './support/rig.js';

const rig = useRig();
const SUBMIT = `<button onclick="done('submit')">Submit</button>`;
const submit: Cold = (browser) => browser.click('button', 'Submit');
const FORM = `<label>Name <input></label>${SUBMIT}`;
const fillIn: Cold = async (browser) => {
  await browser.typeInto('textbox', 'Name', '{{name}}');
  await submit(browser);
};

describe('targets', () => {
  const WRONG = `<button onclick="done('wrong')">Submit</button>`;
  it.each([
    ['has a twin', SUBMIT + WRONG, 'ambiguous_target'],
    [
      'has a twin in a closed shadow root',
      `${SUBMIT}<p id="h"></p><script>h.attachShadow({ mode: 'closed' }).innerHTML = \`${WRONG}\`</script>`,
      'ambiguous_target',
    ],
    ['has a twin in a frame', `${SUBMIT}<iframe srcdoc="<button>Submit</button>"></iframe>`, 'ambiguous_target'],
    ['is gone', `<button onclick="done('wrong')">Submit all</button>`, 'target_not_found'],
    ['is gone, but for a transparent twin', `<div style="opacity:0">${WRONG}</div>`, 'target_hidden'],
    ['is gone, but for one in a dialog', `<div role="dialog">Erase all? ${WRONG}</div>`, 'target_not_found'],
    ['stays disabled', `<fieldset disabled>${SUBMIT}</fieldset>`, 'target_disabled'],
    ['stays aria-disabled', SUBMIT.replace('<button', '<button aria-disabled="true"'), 'target_disabled'],
    [
      'keeps moving',
      `${SUBMIT}<script>$('button').animate({ marginLeft: ['0px', '900px'] }, 20000)</script>`,
      'target_moving',
    ],
    [
      'is behind a modal dialog',
      `${SUBMIT}<dialog>Erase all? ${WRONG}</dialog><script>$('dialog').showModal()</script>`,
      'target_covered',
    ],
    [
      'is covered as the pointer arrives',
      `<div onpointerover="o.hidden = false">${SUBMIT.replace('<button', '<button style="margin:200px"')}</div><div id="o" hidden style="position:fixed;inset:0" onpointerdown="did('cover')" onclick="did('cover')"></div>`,
      'target_covered',
    ],
  ])('does not click a button that %s', async (_, page, code) => {
    await rig.record(SUBMIT, submit);
    await rig.expectRefusal(page, code);
  });

  it('names the overlay that covers the target', async () => {
    await rig.record(SUBMIT, submit);
    const { report } = await rig.expectRefusal(
      `${SUBMIT}<div id="consent" style="position:fixed;inset:0" onclick="did('cover')">We use cookies</div>`,
      'target_covered',
    );
    expect(report.reasons[0]?.message).toContain('<div#consent> "We use cookies"');
  });

  it('does not click through an overlay onto a frame', async () => {
    const pages = (cover: string) => ({
      '/': `<iframe src="${rig.site.other}/inner"></iframe>${cover}`,
      '/inner': SUBMIT,
    });
    await rig.record(pages(''), submit);
    await rig.expectRefusal(
      pages(`<div style="position:fixed;inset:0" onclick="did('cover')">Wait</div>`),
      'target_covered',
    );
  });

  it('does not type into a field that takes the focus away', async () => {
    await rig.record(FORM, fillIn, { variables: { name: 'Ann' } });
    const page = `<input id="chat" aria-label="Chat" oninput="did(value)">${FORM.replace('<input', '<input onkeydown="chat.focus()"')}`;
    const { report } = await rig.replay(page, { ...SOON, variables: { name: 'Bob' } });
    expect([report.status, rig.site.log]).toEqual(['failed', []]);
  });
});

describe.each(Object.entries(LAYOUTS))('records as %s', (_, list) => {
  it('acts on the row with exactly the text, and on no other', async () => {
    await rig.record(list(['Bob', 'Cy']), (browser) => browser.click('button', 'Remove', { within: '{{who}}' }), {
      variables: { who: 'Bob' },
    });
    const variables = { who: 'Ann' };
    await rig.expectHit(list(['Anna', 'Bob', 'Ann', 'Ann Lee']), ['remove Ann'], { variables });
    await rig.expectRefusal(list(['Ann!', 'Bob']), 'target_not_found', { variables });
    await rig.expectRefusal(`<header>Signed in as <b>Ann</b></header>${list(['Anna'])}`, 'target_not_found', {
      variables,
    });
  });

  it("does not click the only button once it sits in another record's row", async () => {
    await rig.record(list(['Ann']), (browser) => browser.click('button', 'Remove'));
    await rig.expectHit(list(['Bob!', 'Ann']), ['remove Ann']);
    await rig.expectRefusal(list(['Bob']), 'target_not_found');
    await rig.expectRefusal(list(['Ann!', 'Bob']), 'target_not_found');
  });
});

describe('rows', () => {
  const row = (...cells: string[]) =>
    `<tr>${cells.map((cell) => `<td>${cell}`).join('')}<td><button onclick="done('${cells.join()}')">Remove</button>`;
  const remove: Cold = (browser) => browser.click('button', 'Remove');

  it('follows a variable that names the row, without "within"', async () => {
    await rig.record(table(['Ann']), remove, { variables: { who: 'Ann' } });
    await rig.expectHit(table(['Ann', 'Bob']), ['remove Bob'], { variables: { who: 'Bob' } });
  });

  it('lets times and states change, but not identifiers', async () => {
    await rig.record(`<table>${row('Active', 'Invoice', '1001', '2 hours ago')}</table>`, remove);
    await rig.expectHit(`<table>${row('Paid', 'Invoice', '1001', 'just now')}</table>`, ['Paid,Invoice,1001,just now']);
    await rig.expectRefusal(`<table>${row('Active', 'Invoice', '1002', '2 hours ago')}</table>`, 'target_not_found');
  });

  it('does not take a value in another column, or a value that only describes the row, for its name', async () => {
    const head = '<table><tr><th>Name<th>Manager<th>';
    await rig.record(head + row('Ann', 'Cy'), (browser) => browser.click('button', 'Remove', { within: '{{who}}' }), {
      variables: { who: 'Ann' },
    });
    await rig.expectRefusal(head + row('Bob', 'Ann'), 'target_not_found', { variables: { who: 'Ann' } });
    await rig.record(`<table>${row('Ann', 'Admin')}`, remove, { task: 'other', variables: { role: 'Admin' } });
    await rig.expectRefusal(`<table>${row('Bob', 'Guest')}`, 'target_not_found', {
      task: 'other',
      variables: { role: 'Guest' },
    });
  });

  it('does not confirm a dialog that names another record', async () => {
    const dialog = (name: string) =>
      `<div role="dialog"><h2>Are you sure?</h2><p>This removes ${name}.</p><button onclick="done('${name}')">Remove</button></div>`;
    await rig.record(dialog('Ann'), remove, { variables: { who: 'Ann' } });
    await rig.expectHit(dialog('Bob'), ['Bob'], { variables: { who: 'Bob' } });
    await rig.expectRefusal(dialog('Ann'), 'target_not_found', { variables: { who: 'Bob' } });
  });

  it('does not replay the wrong order when a short value was written into a name', async () => {
    const page = [7, 8].map((id) => `<button onclick="done(${id})">Cancel order ${id}</button>`).join('');
    for (const id of [7, 8]) {
      await rig.open(page);
      await rig.run((browser) => browser.click('button', `Cancel order ${id}`), { variables: { id } });
      expect(rig.site.log).toEqual([String(id)]);
    }
  });

  it.each([
    (name: string) =>
      `<div><div>${name}</div><div><span>Editor</span><button onclick="done('${name}')">Remove</button></div></div>`,
    (name: string) =>
      `<div class="card"><h3>${name}</h3><ul><li>Editor <button onclick="done('${name}')">Remove</button></ul></div>`,
    (name: string) =>
      `<table><tr><td><input value="${name}"><td><button onclick="done('${name}')">Remove</button></table>`,
  ])('looks past the nearest text for the one that names the record (%#)', async (card) => {
    await rig.record(card('Ann'), remove);
    await rig.expectHit(`<p>News</p>${card('Ann')}`, ['Ann']);
    await rig.expectRefusal(card('Bob'), 'target_not_found');
  });

  it('tells picture-only buttons apart, and follows the row of an unnamed checkbox', async () => {
    const page = (name: string, icon: string) =>
      `<ul><li>${name} <input type="checkbox" name="pick-${name}"><button onclick="done('${icon} ${name}')"><i class="icon-${icon}">&nbsp;</i></button></ul>`;
    const cold: Cold = async (browser) => {
      await browser.setChecked('checkbox', '', true, { within: '{{who}}' });
      await browser.click('button', '', { within: '{{who}}' });
    };
    await rig.record(page('Ann', 'edit'), cold, { variables: { who: 'Ann' } });
    await rig.expectHit(page('Bob', 'edit'), ['edit Bob'], { variables: { who: 'Bob' } });
    const result = await rig.replay(page('Bob', 'trash'), { ...SOON, variables: { who: 'Bob' } });
    expect([codes(result), rig.site.log]).toEqual([['target_not_found'], []]);
  });

  it('does not undo a checkbox that was recorded as a click', async () => {
    const page = (state: string) =>
      `<label><input type="checkbox" ${state}> Gift</label><button onclick="done($('input').checked)">Remove</button>`;
    await rig.record(page(''), async (browser) => {
      await browser.click('checkbox', 'Gift');
      await remove(browser);
    });
    await rig.expectHit(page('checked'), ['true']);
  });

  it('does not turn a button into a variable because they were equal by chance', async () => {
    const page = `${FORM}<button onclick="done('erase')">Erase</button>`;
    await rig.record(page, fillIn, { variables: { name: 'Submit' } });
    await rig.open(page);
    const result = await rig.run(fillIn, { variables: { name: 'Erase' } });
    expect([result.report.status, codes(result), rig.site.log]).toEqual(['miss', ['variable_pinned'], ['submit']]);
  });
});

describe('evidence', () => {
  it('is never a hit on a postcondition that was true before', async () => {
    const stale = '<p>All done</p><button>Submit</button>';
    await rig.open(stale);
    expect((await rig.run(submit)).report).toMatchObject({
      recorded: false,
      reasons: [{ code: 'postcondition_already_met' }],
    });
    await rig.record(`<p hidden>All done</p><p style="opacity:0">All done</p>${SUBMIT}`, submit);
    await rig.expectRefusal(stale, 'postcondition_already_met');
  });

  it('is never a hit on an echo of what was typed', async () => {
    const options = { variables: { name: 'Ann' }, postcondition: { textContains: 'Hello {{name}}' } };
    await rig.record(
      `<input aria-label="Name"><button onclick="this.after('Hello Ann')">Submit</button>`,
      fillIn,
      options,
    );
    const result = await rig.replay(
      `<input aria-label="Name" oninput="this.after('Hello Ann')"><button>Submit</button>`,
      options,
    );
    expect([result.report.status, codes(result)]).toEqual(['failed', ['postcondition_already_met']]);
  });

  it('fails when the click does nothing', async () => {
    await rig.record(SUBMIT, submit);
    expect((await rig.replay('<button>Submit</button>', SOON)).report).toMatchObject({
      status: 'failed',
      reasons: [{ code: 'postcondition_failed' }],
    });
  });

  it.each([
    ['maxlength cuts the value', FORM.replace('<input', '<input maxlength="4"')],
    [
      'the page empties the field afterwards',
      `${FORM.replace('<button', '<button disabled')}<script>oninput = () => setTimeout(() => { $('input').value = ''; $('button').disabled = false }, 30)</script>`,
    ],
  ])('stops before the submit when %s', async (_, page) => {
    await rig.record(FORM, fillIn, { variables: { name: 'Ann' } });
    const { report } = await rig.replay(page, { timeoutMs: 600, variables: { name: 'Annabel' } });
    expect({ ...report, log: rig.site.log }).toMatchObject({
      status: 'failed',
      reasons: [{ code: 'value_mismatch' }],
      steps: [{ action: 'type' }],
      log: [],
    });
  });

  it("names a precondition's broken selector, and a variable that it lacks", async () => {
    await rig.open(FORM);
    const refusal = async (selectorExists: string) =>
      codes(await rig.run(fillIn, { precondition: { selectorExists }, variables: { name: 'Ann' } }));
    expect([await refusal('p['), await refusal('#{{row}}')]).toEqual([['invalid_selector'], ['missing_variable']]);
    expect(rig.site.log).toEqual([]);
  });

  describe('between two fields', () => {
    const fields = (first: string) =>
      `<input aria-label="Name" ${first}><input aria-label="City" onfocus="window.moved = true"><button onclick="done('save')">Save</button>`;
    const both: Cold = async (browser) => {
      await browser.typeInto('textbox', 'Name', '{{name}}');
      await browser.typeInto('textbox', 'City', '{{city}}');
      await browser.click('button', 'Save');
    };

    it('keeps the focus in a field that cut its value, since leaving would save it', async () => {
      await rig.record(fields(''), both, { variables: { name: 'Ann', city: 'Oslo' } });
      const page = fields('maxlength="4" onchange="did(value)"');
      const result = await rig.replay(page, { timeoutMs: 300, variables: { name: 'Annabel', city: 'Oslo' } });
      expect([...codes(result), ...rig.site.log]).toEqual(['value_mismatch']);
      expect(await rig.page.evaluate('window.moved')).toBeUndefined();
    });

    it.each(['oninput', 'onchange'])('waits for a request from %s, whose answer disables the next', async (event) => {
      await rig.record(fields(''), both, { variables: { name: 'Ann', city: 'Oslo' } });
      const page = fields(`${event}="fetch('/check?wait=200').then(() => nextElementSibling.disabled = true)"`);
      const result = await rig.replay(page, { timeoutMs: 300, variables: { name: 'Bob', city: 'Oslo' } });
      expect([...codes(result), ...rig.site.log]).toEqual(['target_disabled']);
      expect(await rig.page.$eval('[aria-label=City]', (field) => field.value)).toBe('');
    });
  });

  it('types nothing after a redirect to another origin', async () => {
    const login = `<input type="password" aria-label="Password" oninput="done(location.hostname)">`;
    const options = { variables: { password: 'hunter2!' } };
    await rig.record(
      { '/': '<a href="/login">Sign in</a>', '/login': login },
      async (browser) => {
        await browser.click('link', 'Sign in');
        await browser.typeInto('textbox', 'Password', '{{password}}');
      },
      options,
    );
    const result = await rig.replay(
      { '/': '<a href="/login">Sign in</a>', '/login': `${rig.site.other}/fake`, '/fake': login },
      { ...SOON, ...options },
    );
    expect([result.report.status, codes(result), rig.site.log]).toEqual(['failed', ['origin_mismatch'], []]);
  });

  it('lists the steps that took effect when it stops after 2 of 4, and does not run cold', async () => {
    const buttons = (...names: string[]) =>
      names.map((name) => `<button onclick="${name === 'D' ? 'done' : 'did'}('${name}')">${name}</button>`).join('');
    await rig.record(buttons('A', 'B', 'C', 'D'), async (browser) => {
      for (const name of 'ABCD') await browser.click('button', name);
    });
    const { report } = await rig.replay(buttons('A', 'B', 'D'), SOON);
    expect([report.status, report.steps.map((step) => step.description), rig.site.log]).toEqual([
      'failed',
      ['click button "A"', 'click button "B"'],
      ['A', 'B'],
    ]);
    expect(report.reasons[0]?.message).toBe('Step 3 of 4: The button "C" was not found.');
  });
});

describe('the contract', () => {
  it.each([
    { scopeId: 'other:admin' },
    { workflowVersion: 2 },
    { sideEffect: 'read_only' as const },
    { precondition: { urlContains: '/' } },
  ])('misses with %o', async (change) => {
    await rig.record(SUBMIT, submit);
    await rig.expectRefusal(SUBMIT, 'not_recorded', { ...change, mode: 'replay' });
    await rig.record(SUBMIT, submit, change);
  });

  it('is bound to its route, its origin and its precondition', async () => {
    const pages = { '/': SUBMIT, '/users/1': SUBMIT, '/users/2': SUBMIT };
    const statusAt = async (url: string, options = {}) => {
      await rig.page.goto(url);
      const result = await rig.run(submit, { ...SOON, ...options });
      return codes(result)[0] ?? result.report.status;
    };
    await rig.record(pages, submit);
    const { url, other } = rig.site;
    const routed = { routePattern: '/users/:id' };
    expect(await statusAt(`${url}/users/1`)).toBe('miss');
    expect(await statusAt(other)).toBe('origin_mismatch');
    expect([
      await statusAt(`${url}/users/1`, routed),
      await statusAt(`${url}/users/2`, routed),
      await statusAt(url, routed),
    ]).toEqual(['miss', 'hit', 'route_mismatch']);
    await rig.expectRefusal(`${SUBMIT}<script>document.title = 'Error'</script>`, 'precondition_failed');
  });

  it.each([
    `<form method="post" action="/erase"><button>Submit</button></form>`,
    `<button onclick="fetch('/erase', { method: 'DELETE' }); say()">Submit</button>`,
  ])('blocks a write in a read_only workflow: %s', async (page) => {
    await rig.record(SUBMIT, submit, { sideEffect: 'read_only' });
    const result = await rig.replay(page, { sideEffect: 'read_only' });
    expect([result.report.status, codes(result), rig.site.log]).toEqual(['failed', ['read_only_violation'], []]);
  });

  it('stops on abort, and reports a closed page', async () => {
    await rig.record(SUBMIT, submit);
    await rig.expectRefusal(' ', 'aborted', { timeoutMs: 60_000, signal: AbortSignal.timeout(300) });
    const page = await rig.browser.newPage();
    await page.close();
    expect((await rig.run(submit, { page })).report).toMatchObject({
      status: 'refused',
      reasons: [{ code: 'browser_error' }],
    });
  });

  it.each(['javascript:alert(1)', 'file:///etc/hosts', 'http://user:pass@127.0.0.1/'])(
    'does not navigate to %s',
    async (url) => {
      await rig.open(SUBMIT);
      expect(codes(await rig.run((browser) => browser.navigate('{{url}}'), { variables: { url } }))).toEqual([
        'invalid_url',
      ]);
    },
  );

  it('checks without acting in a dry run, and offers the lower-level session', async () => {
    const options = rig.options({ ...SOON, variables: { name: 'Ann' } });
    await rig.record(FORM, fillIn, { variables: { name: 'Ann' } });
    await rig.open(FORM.replace('<input', `<input onfocus="did('focus')"`));
    expect(await new TerxWorkflow(options).dryRun()).toMatchObject({
      ready: true,
      phase: 'replay',
      steps: [{ action: 'type' }, { action: 'click' }],
    });
    expect(rig.site.log).toEqual([]);
    const session = await sessionFor({ ...options, timeoutMs: 10_000 });
    await session.replay();
    expect([session.hit, session.report?.status]).toEqual([true, 'hit']);
    await expect(session.replay()).rejects.toMatchObject({ code: 'closed' });
    await rig.open(SUBMIT);
    expect(await new TerxWorkflow(options).dryRun()).toMatchObject({
      ready: false,
      reasons: [{ code: 'target_not_found' }],
    });
  });

  it.each([
    { scopeId: '' },
    { postcondition: { textContains: ' ' } },
    { precondition: { url_contains: '/' } },
    { ttlSeconds: -1 },
    { page: {} },
    { sideEfect: 'destructive' },
  ])('rejects %o', (bad) => {
    expect(() => new TerxWorkflow(rig.options(bad as never))).toThrow(
      expect.objectContaining({ code: 'invalid_input' }),
    );
  });
});

describe('approvals', () => {
  it('needs a fresh token, issued for this very run, cold or warm', async () => {
    const issued = new Map<string, string>();
    const requests: ApprovalRequest[] = [];
    const approvalVerifier = (request: ApprovalRequest) => {
      const { token, ...subject } = request;
      requests.push(request);
      const approved = issued.get(token) === JSON.stringify(subject);
      return { approved, consumed: approved && issued.delete(token) };
    };
    const options = { sideEffect: 'destructive' as const, approvalVerifier, variables: { name: 'Ann' } };
    const issue = async (token: string) =>
      issued.set(token, JSON.stringify((await new TerxWorkflow(rig.options(options)).dryRun()).approval));

    await rig.expectRefusal(FORM, 'approval_required', options);
    await issue('cold');
    await rig.record(FORM, fillIn, { ...options, approvalToken: 'cold' });
    await rig.expectRefusal(FORM, 'approval_required', options);
    await issue('warm');
    const warm = { ...options, approvalToken: 'warm' };
    await rig.expectRefusal(FORM, 'approval_verifier_missing', { ...warm, approvalVerifier: undefined });
    await rig.expectRefusal(FORM, 'missing_variable', { ...warm, variables: {} });
    await rig.expectRefusal(SUBMIT, 'target_not_found', warm);
    expect(requests).toHaveLength(1);
    await rig.expectRefusal(FORM, 'approval_denied', { ...warm, variables: { name: 'Bob' } });
    await rig.expectHit(FORM, ['submit'], warm);
    await rig.expectRefusal(FORM, 'approval_denied', warm);
    await rig.expectRefusal(FORM, 'approval_denied', {
      ...warm,
      approvalVerifier: () => ({ approved: true, consumed: false }),
    });
    await rig.expectRefusal(FORM, 'approval_denied', {
      ...warm,
      approvalVerifier: () => Promise.reject(new Error('down')),
    });

    expect(requests.map(({ phase, commandDigest }) => [phase, typeof commandDigest]).slice(0, 2)).toEqual([
      ['record', 'undefined'],
      ['replay', 'string'],
    ]);
    const approvals = (await rig.cache.audit()).filter(({ type }) => type === 'approval');
    expect(approvals.map(({ outcome }) => outcome)).toEqual([
      'approved',
      'denied',
      'approved',
      'denied',
      'denied',
      'denied',
    ]);
    expect(await rig.cache.verifyAudit()).toMatchObject({ ok: true });
  });
});

describe('a cold run that steps outside', () => {
  const variables = { name: 'Ann' };
  it.each<[string, string, Cold]>([
    ['sets a field by script', 'unrecorded_script', () => rig.page.evaluate(`$('input').value = 'x'`)],
    ['changes the document by script', 'unrecorded_script', () => rig.page.$eval('input', (input) => input.remove())],
    ['writes storage by script', 'unrecorded_script', () => rig.page.evaluate('localStorage.x = Math.random()')],
    ['posts by script', 'unrecorded_script', () => rig.page.evaluate(`fetch('/x', { method: 'POST' })`)],
    ['clicks by script', 'unrecorded_script', () => rig.page.evaluate(`$('input').click()`)],
    ['clicks by coordinates', 'unrecorded_input', () => rig.page.mouse.click(300, 300)],
    ['types with its own library', 'unrecorded_input', () => rig.page.type('input', 'x')],
    ['navigates with its own library', 'unrecorded_navigation', () => rig.page.reload()],
    ['types unnamed text', 'unnamed_text', (browser) => browser.typeInto('textbox', 'Name', 'unnamed-secret')],
  ])('runs, is not cached and says why when it %s', async (_, code, outside) => {
    await rig.open(FORM);
    const result = await rig.run(
      async (browser) => {
        await outside(browser);
        await submit(browser);
      },
      { variables },
    );
    expect([result.report.status, result.report.recorded, codes(result), rig.site.log.at(-1)]).toEqual([
      'miss',
      false,
      [code],
      'submit',
    ]);
    expect(JSON.stringify(result) + rig.disk()).not.toContain('unnamed-secret');
  });

  it('is cached when its scripts only read', async () => {
    await rig.record(
      FORM,
      async (browser) => {
        await rig.page.evaluate('document.title');
        await fillIn(browser);
        await rig.page.waitForSelector('[role=status]');
      },
      { variables },
    );
  });

  it("throws the callback's own error, and stores nothing", async () => {
    await rig.open(FORM);
    await expect(rig.run(() => Promise.reject(new Error('mine')))).rejects.toThrow('mine');
    expect([await rig.cache.list(), await rig.cache.audit()]).toMatchObject([
      [],
      [{ outcome: 'refused', reasons: ['callback_failed'] }],
    ]);
  });
});

describe('secrets', () => {
  const secret = 'S3cr&t pass/wörd';
  const bytes = Buffer.from(secret);
  const spellings = [
    secret,
    bytes.toString('latin1'),
    encodeURIComponent(secret),
    bytes.toString('base64').slice(0, 16),
    bytes.toString('hex'),
    'S3cr',
    'S3CR',
  ];

  it.each(['value', 'encodeURIComponent(value)', 'btoa(unescape(encodeURIComponent(value)))', 'value.toUpperCase()'])(
    'keeps a secret that is echoed as %s off the disk and out of reports',
    async (echo) => {
      const page = (
        extra: string,
      ) => `<input type="password" aria-label="Name" oninput="e.innerText = ${echo}; location.hash = ${echo}; ${extra}">
      <ul><li><span id="e"></span> <b>Key</b> <button onclick="confirm('Use ' + e.innerText) && done('ok')">Submit</button></ul>`;
      const options = { task: `sign in with ${secret}`, variables: { name: secret } };
      await rig.open(page(''));
      const accepting: Cold = async (browser) => {
        await browser.typeInto('textbox', 'Name', '{{name}}');
        await browser.click('button', 'Submit', { dialog: 'accept' });
      };
      const cold = await rig.run(accepting, options);
      await rig.open(page(`e.style = 'position:fixed;inset:0'`));
      const covered = await rig.run(fillIn, { ...options, ...SOON });
      expect([cold.report.status, codes(covered)]).toEqual(['miss', ['target_covered']]);
      const all = JSON.stringify([cold, covered]) + rig.disk();
      expect(spellings.filter((each) => all.includes(each))).toEqual([]);
    },
  );

  it('stores neither the scope nor the values of the conditions', async () => {
    const cold: Cold = async (browser) => {
      await submit(browser);
      await browser.waitFor({ textContains: 'All done' });
    };
    await rig.record(SUBMIT, cold, { precondition: { textContains: 'Submit' } });
    await rig.expectHit(SUBMIT, ['submit'], { precondition: { textContains: 'Submit' } });
    expect(rig.disk()).not.toMatch(/acme|All done|Submit/);
  });
});
