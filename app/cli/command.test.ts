import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, openSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { decodeLink, intake, runScenario } from '../../core/index.ts';
import { input } from '../../core/release/inputs.fixture.ts';
import { plan } from '../../core/release/plan.ts';
import { buildCommand, fetchHandoff, jsonLines, runIn, scratchFolder, serve } from './command.fixture.ts';

const folder = scratchFolder();
const command = await buildCommand(folder);
const run = (args: string, stdin?: string | Buffer, env?: NodeJS.ProcessEnv) =>
  runIn(command, args.split(' '), stdin, env);
const PAIR = 'live-deployment.yaml applied-deployment.yaml';
const pair = intake(PAIR.split(' ').map(input)).objects.map(({ scenario }) => scenario);

function write(name: string, text: string) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const configMaps = (length: number) =>
  Array.from(
    { length },
    (_, index) =>
      `apiVersion: v1\nkind: ConfigMap\nmetadata: {name: app-${index}, namespace: shop}\ndata: {level: info}\n`,
  );

/** Those ConfigMaps as Helm installed them. */
function liveFile(length: number) {
  const live = configMaps(length).map((body) => {
    const step = {
      op: 'helm-upgrade-server-side',
      manager: 'helm',
      partOf: { name: 'storefront', namespace: 'shop' },
      body,
    };
    const [{ object, managedFields }] = runScenario({ version: 1, steps: [step] }).steps;
    return JSON.stringify({ ...object, metadata: { ...object.metadata, managedFields } });
  });
  return write(`live-${length}.json`, live.join('\n'));
}

describe('run', () => {
  test('prints the verdict, conflicts, findings and remedies, and exits 1', () => {
    const { status, stdout, stderr } = run(`run ${PAIR}`);
    expect({ status, stderr }).toEqual({ status: 1, stderr: '' });
    for (const part of [
      'Deployment shop/storefront',
      'Refused',
      '.spec.replicas',
      'DEBUG_TOOLBAR',
      '--force-conflicts',
    ])
      expect(stdout).toContain(part);
    expect(stdout).not.toContain('\x1b');
  });

  test('--commands adds every fix as a command that can be pasted, unless it holds a secret', () => {
    const { stdout } = run(`run --commands --send-as apply ${PAIR}`);
    expect(stdout).toMatch(/^kubectl apply .*<<'EOF'\napiVersion:[\s\S]*^EOF$/m);
    expect(stdout.match(/^kubectl /gm)?.length).toBeGreaterThan(1);
    const manifest = 'apiVersion: v1\nkind: Secret\nmetadata: {name: tokens}\ndata: {api-key: bmV4dA==}';
    const args = 'run --commands --send-as apply --field-manager other live-secret.yaml -';
    const commands = run(args, manifest).stdout.replace(/^[\s\S]*?\n# /, '');
    expect(commands).not.toMatch(new RegExp(`bmV4dA|${btoa('masked-value')}`));
    expect(commands).toContain('--show-secrets');
    expect(run(`${args} --show-secrets`, manifest).stdout).toMatch(/^kubectl apply [\s\S]*bmV4dA==/m);
  });

  test("--commands ends a here-document before the tool's own command, which comes last", () => {
    const { stdout } = run(`run --commands --force-conflicts ${PAIR}`);
    const [script] = /^kubectl .*<<'EOF'[\s\S]*?^helm .*/m.exec(stdout) ?? [];
    const input = `kubectl() { tail -n 1 | grep -c 'helm\\|EOF'; true; }; helm() { echo "$1"; }\n${script}`;
    expect(spawnSync('sh', { input, encoding: 'utf8' }).stdout).toMatch(/^(?:0\n)+upgrade\n$/);
    expect(run('run --commands live-list.yaml helm-template.yaml').stdout).toMatch(/^Then: helm .*\n\n4 objects/m);
  });

  test('exits 0 when the last step applies', () => {
    expect(run(`run --force-conflicts ${PAIR}`).status).toBe(0);
    expect(run('run live-deployment.yaml').status).toBe(0);
    expect(run('run -', input('applied-deployment.yaml').text).status).toBe(0);
  });

  test("-o json names each object, with its verdict, its findings and the library's result", () => {
    expect(JSON.parse(run(`run --json --show-secrets ${PAIR}`).stdout)).toMatchObject({
      kind: 'Deployment',
      namespace: 'shop',
      name: 'storefront',
      verdict: { kind: 'conflict' },
      findings: expect.arrayContaining([expect.objectContaining({ code: 'kept', severity: 'warning' })]),
      ...runScenario(pair[0] as never),
    });
    const { stdout, status } = run('run -o json live-list.yaml helm-template.yaml');
    expect(
      jsonLines(stdout)
        .map(({ steps }) => steps[0]?.outcome)
        .sort(),
    ).toEqual(['conflict', 'ok', 'ok', undefined]);
    expect(status).toBe(1);
  });

  test('keeps every digit of a 64-bit integer', () => {
    expect(
      run(
        'run --json --show-secrets -',
        'apiVersion: example.com/v1\nkind: A\nmetadata: {name: a}\nspec: 9007199254740993',
      ).stdout,
    ).toContain('9007199254740993');
  });

  test('an unchanged release is one line', () => {
    const { status, stdout } = run(`run ${liveFile(76)} -`, configMaps(76).join('---\n'));
    expect({ status, stdout }).toEqual({
      status: 0,
      stdout: expect.stringMatching(/^76 objects: 76 unchanged\..*\n$/),
    });
  });

  test('objects come in order of harm, like changes together, and the summary last', () => {
    const manifests = configMaps(5).map((text, index) => (index < 3 ? text.replace('info', 'debug') : text));
    const { stdout } = run(`run ${liveFile(5)} - ${PAIR}`, manifests.join('---\n'));
    expect(stdout.match(/^\S.*/gm)).toEqual([
      'Deployment shop/storefront',
      'ConfigMap shop/app-0, shop/app-1 and shop/app-2',
      'What to do',
      expect.stringMatching(/^--commands/),
      expect.stringMatching(/^6 objects: 1 refused, 3 changed, 2 unchanged/),
    ]);
  });

  test('--diff prints the rows that matter, with their owners', () => {
    const { stdout } = run(`run --diff ${PAIR}`);
    expect(stdout).toMatch(/^ +- +replicas: 4 +# kube-controller-manager\/scale.*\n +\+ +replicas: 2 +# helm/m);
    expect(stdout).toMatch(/DEBUG_TOOLBAR +# mesh-injector/);
    expect(stdout).not.toContain('readinessProbe');
  });

  test('-o markdown and -o svg give the same answer and status', () => {
    expect(run(`run -o markdown ${PAIR}`)).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('| `.spec.replicas` |'),
    });
    expect(run(`run -o svg ${PAIR}`)).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^<svg [\s\S]*replicas[\s\S]*<\/svg>\s*$/),
    });
  });

  test('--fail-on warning stops what harms, unless it is ignored for that object or for all', () => {
    const args = `run --fail-on warning --previous ${write('previous.yaml', configMaps(3).join('---\n'))} ${liveFile(3)} -`;
    const status = (more: string) => run(args + more, configMaps(1).join()).status;
    expect(run(args.replace('--fail-on warning ', ''), configMaps(1).join())).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('[object-deleted]'),
    });
    expect(status('')).toBe(1);
    expect(status(' --ignore object-deleted:ConfigMap/app-1')).toBe(1);
    expect(status(' --ignore object-deleted:ConfigMap/app-1 --ignore object-deleted:configmap/other/app-2')).toBe(1);
    expect(status(' --ignore object-deleted:ConfigMap/app-1,object-deleted:configmap/shop/app-2')).toBe(0);
    expect(status(' --ignore object-deleted')).toBe(0);
    expect(run(`run --ignore kept ${PAIR}`)).toMatchObject({
      status: 1,
      stdout: expect.not.stringContaining('[kept]'),
    });
  });

  test('a slip in the input, or a namesake in another namespace, is a warning too', () => {
    const [manifest = ''] = configMaps(1);
    for (const [text, told] of [
      [`${manifest}data: {level: info}\n`, '(standard input):5'],
      [manifest.replace('shop', 'lab'), 'live in `shop`'],
    ]) {
      expect(run(`run ${liveFile(2)} -`, text)).toMatchObject({ status: 0, stderr: expect.stringContaining(told) });
      expect(run(`run --fail-on warning ${liveFile(2)} -`, text).status).toBe(1);
    }
  });

  test('a step that expects a conflict passes, and a miss shows the difference', () => {
    const [body] = configMaps(1);
    const scenario = (expect: object) =>
      JSON.stringify({
        version: 1,
        steps: [
          { op: 'apply', manager: 'a', body },
          { op: 'apply', manager: 'b', body: body?.replace('info', 'debug'), expect },
        ],
      });
    expect(run('run -', scenario({ outcome: 'conflict', owners: { '.data.level': ['a'] } })).status).toBe(0);
    expect(run('run -', scenario({ outcome: 'conflict', values: { '.data.level': 'debug' } }))).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('value of .data.level: expected `debug`, but it is `info`'),
    });
  });

  test('the flags choose the tool, the subresource and the version', () => {
    const [step] = JSON.parse(run(`run --json --send-as kubectl-apply --field-manager ci ${PAIR}`).stdout).steps;
    expect(step.managedFields).toContainEqual(expect.objectContaining({ manager: 'ci', operation: 'Update' }));
    const status = 'apiVersion: apps/v1\nkind: Deployment\nmetadata: {name: storefront}\nstatus: {replicas: 9}';
    const args = 'run --send-as apply --field-manager watcher live-deployment.yaml -';
    expect([args, `${args} --subresource status`].map((line) => run(line, status).status)).toEqual([0, 1]);
    const created = (version: string) =>
      run(`run --json --kubernetes-version ${version} applied-deployment.yaml`).stdout;
    expect(['v1.31.4', '1.34'].map((version) => created(version).includes('"creationTimestamp":null'))).toEqual([
      true,
      false,
    ]);
  });

  test.each(['', ' --diff', ' --commands', ' -o json', ' -o markdown --diff', ' -o svg'])(
    'masks secrets with "%s", and keeps the status',
    (flags) => {
      const manifest = `apiVersion: v1\nkind: Secret\nmetadata: {name: tokens}\ndata: {api-key: ${btoa('the-next-token')}}`;
      for (const [force, status] of [
        ['', 1],
        [' --force-conflicts', 0],
      ] as const) {
        const masked = run(`run --send-as apply --field-manager other live-secret.yaml -${flags}${force}`, manifest);
        expect(masked).toMatchObject({ status, stdout: expect.stringContaining('api-key') });
        expect(masked.stdout + masked.stderr).not.toMatch(
          new RegExp(`made-up-token|bWFkZS11cC10|the-next-token|${btoa('the-next-tok')}`),
        );
      }
    },
  );

  test('shows progress on a terminal only, and wipes it', () => {
    const slow = (more: string) => ({
      NODE_OPTIONS: `--import=data:text/javascript,process.uptime=()=>9;${more}`,
      TERM: 'xterm',
    });
    expect(run(`run ${PAIR}`, '', slow('process.stderr.isTTY=true')).stderr).toBe(
      '\r\x1b[KChecking object 1 of 1\r\x1b[K',
    );
    expect(run(`run ${PAIR}`, '', slow('')).stderr).toBe('');
  });

  test.skipIf(!existsSync('/dev/full'))('output that cannot be written is no pass', () => {
    const { status, stderr } = spawnSync(process.execPath, [command, 'run', '-'], {
      input: configMaps(1).join(),
      stdio: ['pipe', openSync('/dev/full', 'w'), 'pipe'],
    });
    expect({ status, stderr: `${stderr}` }).toEqual({
      status: 2,
      stderr: expect.stringContaining('could not be written'),
    });
  });

  test.each([
    ['sub/web.yaml', 'subfolders'],
    ['kustomization.yaml', 'kubectl kustomize'],
    ['Chart.yaml', 'helm template'],
  ])('a folder with only %s exits 2, and says why', (file, cause) => {
    write(`${cause.slice(0, 4)}/${file}`, configMaps(1).join());
    expect(run(`run ${join(folder, cause.slice(0, 4))}`)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(cause),
    });
  });

  test.each([
    ['--live - -f applied-deployment.yaml', ''],
    ['--live live-deployment.yaml -f -', ''],
    ['--live - -f applied-deployment.yaml', 'kind: Deployment\nmetadata:\n  uid: a: b'],
    ['live-without-managed-fields.yaml applied-deployment.yaml', ''],
  ])('JSON and Markdown have the cause and no pass for %s', (args, stdin) => {
    const { status, stdout } = run(`run --json ${args}`, stdin);
    expect(status).toBe(2);
    for (const { verdict } of jsonLines(stdout))
      expect(verdict).toMatchObject({ kind: 'unknown', sentence: expect.stringMatching(/^No prediction\. \S/) });
    expect(stdout).not.toMatch(/"ok"|would create/);
    expect(run(`run -o markdown ${args}`, stdin).stdout).toContain('No prediction');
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
    expect(run(`run --live live-deployment.json -f ${join(folder, 'manifests')}`).stdout).toContain('Refused');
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
    ['run -', Buffer.from('kind: \u00e9', 'latin1'), '(standard input): The text is not in UTF-8'],
    ['run -', Buffer.alloc(33 * 2 ** 20, ' '), '32 MiB'],
    ['run -', '# nothing', 'no object'],
    ['run - applied-deployment.yaml', '', 'may have failed'],
    ['run absent.yaml', '', 'absent.yaml: no such file or directory'],
    ['run', '', 'Name a file'],
    ['run --send-as helm a.yaml', '', 'helm-upgrade'],
    ['run --kubernetes-version 1.9 a.yaml', '', '1.29'],
    ['run --ignore keep a.yaml', '', 'kept'],
    ['link --diff a.yaml', '', 'not for "link"'],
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

describe.skipIf(process.platform === 'win32')("kubectl's standard error", () => {
  const [TOKEN, LIVE_VALUE] = ['k3J9xQ2mZ7pLw8Rt5VbN', btoa('pw')];
  const manifest = 'apiVersion: v1\nkind: Secret\nmetadata: {name: db}\nstringData: {a: sunshine}';

  /** A kubectl that asks for a login, and then fails to get any object. */
  function failingWith(message: string, login = '') {
    const script = `#!/bin/sh
      case "$*" in
        *=/version) ${login} printf 'Enter the code QX7K-PL2M9: ' >&2; echo '{"gitVersion": "v1.34.0"}' ;;
        api-resources*) echo 'secrets v1 true Secret' ;;
        get*) cat "$0.says" >&2; exit 1 ;;
      esac`;
    const bin = dirname(write('bin/kubectl.says', `${message}\n`));
    writeFileSync(join(bin, 'kubectl'), script, { mode: 0o755 });
    return { PATH: bin + delimiter + process.env.PATH };
  }

  test.each([
    [`error: Object 'Kind' is missing in '{"apiVersion":"v1","data":{"a":"${LIVE_VALUE}"}}'`, LIVE_VALUE],
    [`Error from server (InternalError): an error on the server ("no route for Bearer ${TOKEN}")`, TOKEN],
    [`Warning: the policy saw "${TOKEN}"`, TOKEN],
  ])('is masked: %s', (message, value) => {
    for (const args of ['run --from-cluster -', 'run --from-cluster -o markdown -', 'owners --from-cluster']) {
      const { stdout, stderr } = run(args, manifest, failingWith(message));
      expect(stderr).toContain('Enter the code QX7K-PL2M9: ');
      expect(stderr).toContain(message.slice(0, 20));
      expect(stdout + stderr).not.toContain(value);
    }
    expect(run('run --from-cluster --show-secrets -', manifest, failingWith(message)).stderr).toContain(message);
  });

  const FORBIDDEN =
    'Error from server (Forbidden): secrets "db" is forbidden: User "system:serviceaccount:ci:deployer" cannot get resource "secrets" in API group "" in the namespace "shop"';

  test('stays readable, and an object that could not be read gets no link', () => {
    expect(run('link --from-cluster -', manifest, failingWith(FORBIDDEN))).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringContaining(`No link was made for Secret db. Its live copy could not be read. ${FORBIDDEN}`),
    });
  });

  test('is not waited for while a browser that the login started holds it open', () => {
    const browser = join(folder, 'browser.pid');
    const env = failingWith(FORBIDDEN, `tail -f /dev/null </dev/null >/dev/null & echo $! > ${browser};`);
    onTestFinished(() => void process.kill(Number(readFileSync(browser, 'utf8'))));
    expect(run('run --from-cluster -', manifest, env).stdout).toContain('is forbidden');
  });
});

test('link prints a masked link, and says what it masked', () => {
  expect(decodeLink(run(`link ${PAIR}`).stdout)).toEqual({ kind: 'scenario', scenario: pair[0] });
  const { stdout, stderr } = run('link --base https://example.com/ssa/ live-secret.yaml');
  expect(stdout).toMatch(/^https:\/\/example.com\/ssa\/#v1\.\S+\n$/);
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
