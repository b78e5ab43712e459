import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'vite';
import { beforeAll, describe, expect, test } from 'vitest';
import { CHECKOUT, fetchHandoff, INPUTS, runIn, scratchFolder, serve } from '../../app/cli/command.fixture.ts';

const folder = scratchFolder();
const source = join(folder, 'source');

// What `npm test` exports about its own package would mislead the installs.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_package|npm_lifecycle|npm_config_local_prefix|NODE_ENV|VITEST)/.test(name),
  ),
);
const exec = (cwd: string, program: string, ...args: string[]) =>
  execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });

// A repository of the files as they are now, committed or not, with nothing built or installed.
beforeAll(() => {
  for (const file of exec(CHECKOUT, 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0'))
    if (file && existsSync(join(CHECKOUT, file))) cpSync(join(CHECKOUT, file), join(source, file));
  exec(source, 'git', 'init');
  commit();
});

function commit() {
  exec(source, 'git', 'add', '.');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.com'];
  exec(source, 'git', ...author, 'commit', '--no-gpg-sign', '-m', 'Test');
}

function pack() {
  exec(source, 'npm', 'ci', '--ignore-scripts', '--no-audit', '--prefer-offline');
  return join(source, exec(source, 'npm', 'pack', '--silent').trim().split('\n').at(-1) ?? '');
}

describe.each([
  ['git', () => `git+${pathToFileURL(source)}`],
  ['pack', pack],
])('installed from %s', (name, locate) => {
  const project = join(folder, name);
  const installed = join(project, 'node_modules/ssa-explorer');
  const command = join(project, 'node_modules/.bin/ssa-explorer');

  beforeAll(() => {
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{"type": "module"}');
    exec(project, 'npm', 'install', '--no-audit', '--prefer-offline', locate());
  });

  test('it brings no other package, no source, and the notices for what is bundled', () => {
    expect(readdirSync(join(project, 'node_modules')).filter((entry) => !entry.startsWith('.'))).toEqual([
      'ssa-explorer',
    ]);
    expect(
      readdirSync(installed)
        .filter((entry) => !entry.endsWith('.md'))
        .sort(),
    ).toEqual(['dist', 'docs', 'package.json']);
    for (const bundled of ['kubernetes', 'react', 'monaco-editor', 'js-yaml', 'fflate', 'diff'])
      expect(readFileSync(join(installed, `dist/site/notices/${bundled}.txt`), 'utf8')).toMatch(/copyright/i);
    expect(readFileSync(join(installed, 'dist/cli/libraries.md'), 'utf8')).toContain('## sirv ');
  });

  test('it runs the Deployment', () => {
    expect(exec(project, command, '--help')).toContain('Examples:');
    expect(runIn(command, ['run', 'live-deployment.yaml', 'applied-deployment.yaml'])).toMatchObject({
      status: 1,
      stdout: expect.stringContaining('Refused'),
    });
  });

  test('it serves the page', async () => {
    const { address } = await serve(command, ['--no-open', 'live-deployment.yaml']);
    const script = /src="([^"]+\.js)"/.exec(await (await fetch(address)).text())?.[1] ?? '';
    expect((await fetch(new URL(script, address))).headers.get('content-type')).toContain('javascript');
    expect(await (await fetchHandoff(address)).text()).toContain('storefront');
  });

  test('the library has types, and works in Node and in a browser bundle', async () => {
    const [live, body] = ['live', 'applied'].map((side) =>
      JSON.stringify(readFileSync(join(INPUTS, `${side}-deployment.yaml`), 'utf8')),
    );
    const program = `import { runScenario } from 'ssa-explorer/core';
      const [step] = runScenario({ version: 1, live: ${live}, steps: [{ op: 'apply', manager: 'helm', body: ${body} }] }).steps;
      // @ts-expect-error Without real types, this would pass.
      step.absent;
      console.log(step.outcome === 'conflict' && step.conflicts.length);`;
    writeFileSync(join(project, 'use.ts'), program);
    exec(project, join(CHECKOUT, 'node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', 'use.ts');
    expect(exec(project, process.execPath, 'use.js')).toBe('3\n');
    await build({
      configFile: false,
      root: project,
      logLevel: 'error',
      build: { lib: { entry: 'use.js', formats: ['iife'], name: 'use', fileName: () => 'bundle.js' } },
    });
    expect(exec(project, process.execPath, 'dist/bundle.js')).toBe('3\n');
  });
});

test('a global install from git works, and so does the next one over it', { timeout: 600_000 }, () => {
  const prefix = join(folder, 'global');
  for (const version of ['1.0.0', '1.0.1']) {
    exec(source, 'npm', 'pkg', 'set', `version=${version}`);
    commit();
    exec(
      folder,
      'npm',
      'install',
      '--global',
      `--prefix=${prefix}`,
      '--prefer-offline',
      `git+${pathToFileURL(source)}`,
    );
    expect(exec(folder, join(prefix, 'bin/ssa-explorer'), '--version')).toBe(`${version}\n`);
  }
  expect(existsSync(join(prefix, 'lib/node_modules/ssa-explorer/dist/site/index.html'))).toBe(true);
  expect(
    runIn(join(prefix, 'bin/ssa-explorer'), ['run', 'live-deployment.yaml', 'applied-deployment.yaml']).status,
  ).toBe(1);
});
