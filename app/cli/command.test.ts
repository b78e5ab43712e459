import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { dirname, join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { decodeLink, intake, runScenario } from '../../core/index.ts';
import { input } from '../../core/release/inputs.fixture.ts';
import { plan } from '../../core/release/plan.ts';
import { buildCommand, fetchHandoff, runIn, scratchFolder, serve } from './command.fixture.ts';

const folder = scratchFolder();
const command = await buildCommand(folder);
const run = (args: string, stdin?: string | Buffer, env?: NodeJS.ProcessEnv) =>
  runIn(command, args.split(' '), stdin, env);
const PAIR = 'live-deployment.yaml applied-deployment.yaml';
const pair = intake(PAIR.split(' ').map(input)).objects.map(({ scenario }) => scenario);

describe('run', () => {
  test('prints the verdict, conflicts, findings and remedies, and exits 1', () => {
    const { status, stdout, stderr } = run(`run ${PAIR}`);
    expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
    for (const part of [
      'Deployment shop/storefront',
      '3 conflicts',
      '.spec.replicas',
      'DEBUG_TOOLBAR',
      '--force-conflicts',
    ])
      expect(stdout).toContain(part);
    expect(stdout).not.toContain('\x1b');
  });

  test('--commands adds commands that can be pasted, but none that would write a placeholder', () => {
    expect(run(`run --commands ${PAIR}`).stdout).toMatch(/^kubectl apply .*<<'EOF'\napiVersion:[\s\S]*^EOF$/m);
    const manifest = 'apiVersion: v1\nkind: Secret\nmetadata: {name: tokens}\ndata: {api-key: bmV4dA==}';
    const { stdout } = run('run --commands --field-manager other live-secret.yaml -', manifest);
    expect(stdout.slice(stdout.indexOf('\n# '))).not.toMatch(new RegExp(`bmV4dA|${btoa('masked-value')}`));
    expect(stdout).toContain('\n# Force');
  });

  test('exits 0 when the last step applies', () => {
    expect(run(`run --force-conflicts ${PAIR}`).status).toBe(0);
    expect(run('run live-deployment.yaml').status).toBe(0);
    expect(run('run -', input('applied-deployment.yaml').text).status).toBe(0);
  });

  test("--json prints the library's result, one line an object", () => {
    expect(JSON.parse(run(`run --json ${PAIR}`).stdout)).toEqual(runScenario(pair[0] as never));
    const { stdout, status } = run('run --json live-list.yaml helm-template.yaml');
    expect(
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).steps[0]?.outcome),
    ).toEqual(['conflict', 'ok', 'ok', undefined]);
    expect(status).toBe(1);
  });

  test('keeps every digit of a 64-bit integer', () => {
    expect(
      run('run --json -', 'apiVersion: example.com/v1\nkind: A\nmetadata: {name: a}\nspec: 9007199254740993').stdout,
    ).toContain('9007199254740993');
  });

  test('lists a release worst first', () => {
    const release = input('helm-template.yaml').text;
    expect(run('run live-list.yaml -', release).stdout.match(/^\S.*/gm)?.[0]).toContain('Deployment shop/storefront');
  });

  test('masks secrets', () => {
    const manifest = `apiVersion: v1\nkind: Secret\nmetadata: {name: tokens}\ndata: {api-key: ${btoa('the-next-token')}}`;
    const { stdout, status } = run('run --field-manager other live-secret.yaml -', manifest);
    expect(status).toBe(1);
    expect(stdout).toContain('.data.api-key');
    expect(stdout).not.toMatch(new RegExp(`made-up-token|bWFkZS11cC10|the-next-token|${btoa('the-next-tok')}`));
  });

  test('passes on no escape sequence from a file', () => {
    expect(run('run -', 'version: 1\ntitle: "\\e[2Jcleared"\nsteps: []').stdout).toContain('\ufffd[2Jcleared');
  });

  test('uses colour on a terminal, unless NO_COLOR is set', () => {
    const terminal = {
      NODE_OPTIONS: '--import=data:text/javascript,process.stdout.isTTY=true',
      TERM: 'xterm',
      FORCE_COLOR: undefined,
    };
    expect(run('run live-secret.yaml', '', { ...terminal, NO_COLOR: undefined }).stdout).toContain('\x1b[1mSecret');
    expect(run('run live-secret.yaml', '', { ...terminal, NO_COLOR: '1' }).stdout).toMatch(/^Secret/);
  });

  test('reads a directory as kubectl does', () => {
    mkdirSync(join(folder, 'manifests'));
    writeFileSync(join(folder, 'manifests/web.yml'), input('applied-deployment.yaml').text);
    writeFileSync(join(folder, 'manifests/README.md'), 'not: a: manifest');
    expect(run(`run --live live-deployment.json -f ${join(folder, 'manifests')}`).stdout).toContain('3 conflicts');
  });

  test.each<[string, string | Buffer, string]>([
    [
      'run live-without-managed-fields.yaml applied-deployment.yaml',
      '',
      'live-without-managed-fields.yaml:3: The live object has no `managedFields`',
    ],
    ['run --json live-without-managed-fields.yaml applied-deployment.yaml', '', '--show-managed-fields'],
    ['run --live applied-deployment.yaml -f live-deployment.yaml', '', 'swapped'],
    ['run -', 'kind: A\n---\nspec:\n\ta: 1', '(standard input):4: A tab'],
    [
      'run -',
      'version: 1\nsteps:\n- op: apply\n  manager: a\n  body: |\n    kind: A\n    a: b: c',
      '(standard input):7: ',
    ],
    ['run -', 'version: 1\nsteps:\n- op: aply', '(standard input):3: Step 1'],
    ['run -', Buffer.from('\ufeffkind: A', 'utf16le'), '(standard input): The text is not in UTF-8'],
    ['run -', Buffer.alloc(33 * 2 ** 20, ' '), '32 MiB'],
    ['run -', '# nothing', 'no object'],
    ['run - applied-deployment.yaml', '', 'may have failed'],
    ['run absent.yaml', '', 'absent.yaml: no such file or directory'],
    ['run', '', 'Name a file'],
    ['run --forse a.yaml', '', "Unknown option '--forse'. See"],
    ['link -', 'kind: A\na: b: c', 'cannot be masked'],
  ])('unusable input %# exits 2 with its cause and no stack trace', (args, stdin, message) => {
    const { status, stderr } = run(args, stdin);
    expect(stderr).toContain(message);
    expect(stderr).not.toMatch(/^\s+at /m);
    expect(status).toBe(2);
  });

  test('--from-cluster says when kubectl is missing', () => {
    expect(run('run --from-cluster applied-deployment.yaml', '', { PATH: folder })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('needs kubectl'),
    });
  });
});

test('link prints a masked link, and says what it masked', () => {
  expect(decodeLink(run(`link ${PAIR}`).stdout)).toEqual({ kind: 'scenario', scenario: pair[0] });
  const { stdout, stderr } = run('link --base https://example.com/ssa/ live-secret.yaml');
  expect(stdout).toMatch(/^https:\/\/example.com\/ssa\/#v1\.[\w-]+\n$/);
  expect(JSON.stringify(decodeLink(stdout))).not.toContain('made-up-token');
  expect(stderr).toContain('.data.api-key');
});

describe('the page', () => {
  const statusOf = async ({ hostname, port }: URL, path: string, headers = {}) =>
    (await once(get({ hostname, port, path, headers }), 'response'))[0].resume().statusCode;

  test('gets the objects with the key, and nobody else does', async () => {
    const { address } = await serve(command, ['--no-open', ...PAIR.split(' ')]);
    expect(address.hostname).toBe('127.0.0.1');
    const response = await fetchHandoff(address);
    expect(response.headers.has('access-control-allow-origin')).toBe(false);
    expect(plan(await response.json()).objects.map(({ scenario }) => scenario)).toEqual(pair);
    expect(await statusOf(address, '/handoff')).toBe(403);
    expect(await statusOf(address, '/handoff', { authorization: `Bearer ${'a'.repeat(43)}` })).toBe(403);
  });

  test('is served only under its own name, and only from its folder', async () => {
    const { address } = await serve(command, ['--no-open']);
    expect(await (await fetch(address)).text()).toBe('the page');
    expect(await statusOf(address, '/', { host: 'example.com' })).toBe(403);
    for (const path of [
      '/../package.json',
      '/%2e%2e/package.json',
      '/..%2fcli/main.js',
      '/%',
      '//',
      '/__proto__',
      '/constructor',
    ])
      expect(await statusOf(address, path), path).toBe(404);
  });

  test('finds a free port', async () => {
    const [first, second] = [await serve(command, ['--no-open']), await serve(command, ['--no-open'])];
    expect(first.address.port).not.toBe(second.address.port);
  });

  test.skipIf(process.platform === 'win32')("keeps the key out of the browser's arguments", async () => {
    const [browser, record] = [join(folder, 'browser'), join(folder, 'arguments')];
    writeFileSync(browser, `#!/bin/sh\necho "$@" > ${record}.part && mv ${record}.part ${record}`, { mode: 0o755 });
    const { address, child } = await serve(command, ['live-secret.yaml'], {
      env: { ...process.env, BROWSER: browser },
    });
    const file = await vi.waitFor(() => readFileSync(record, 'utf8').trim(), 10_000);
    expect(file).not.toContain(address.hash);
    expect(readFileSync(file, 'utf8')).toContain(address.href);
    expect(statSync(dirname(file)).mode & 0o077).toBe(0);
    child.kill();
    await once(child, 'exit');
    expect(existsSync(file)).toBe(false);
  });
});
