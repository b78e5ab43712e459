import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect as browserExpect, chromium } from '@playwright/test';
import { preview } from 'vite';
import { afterAll, beforeAll, test } from 'vitest';
import { launchOptions } from '../page/chromium.ts';

// Follows docs/embedding.md in a real Docusaurus site, which is installed from the registry. It needs a built `dist/site`.

const VERSION = '3.10.2';
const BASE = '/handbook/';
const FILES = {
  'package.json': JSON.stringify({
    private: true,
    dependencies: {
      '@docusaurus/core': VERSION,
      '@docusaurus/preset-classic': VERSION,
      react: '19',
      'react-dom': '19',
    },
  }),
  'docusaurus.config.js': `export default ${JSON.stringify({
    title: 'Handbook',
    url: 'https://docs.example',
    baseUrl: BASE,
    scripts: [{ src: `${BASE}explorer/ssa-explorer.js`, defer: true }],
    presets: [['classic', { blog: false, docs: { routeBasePath: '/' } }]],
    themeConfig: { navbar: { title: 'Handbook' } },
  })}`,
  'docs/index.md': '# Scaling\n\n<ssa-explorer example="autoscaler"></ssa-explorer>\n',
  'docs/lists.md': `# Lists\n\n<ssa-explorer src="${BASE}own.yaml"></ssa-explorer>\n`,
};

const expect = browserExpect.configure({ timeout: 30_000 });
const site = mkdtempSync(join(tmpdir(), 'ssa-docusaurus-'));
afterAll(() => rmSync(site, { recursive: true }));

beforeAll(() => {
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(site, name)), { recursive: true });
    writeFileSync(join(site, name), text);
  }
  cpSync('dist/site', join(site, 'static/explorer'), { recursive: true });
  cpSync('public/examples/atomic-list.yaml', join(site, 'static/own.yaml'));
  // What npm and vitest export about this package would mislead the install and the build.
  const env = Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^(?:npm_package|npm_config_local_prefix|NODE_ENV)/.test(name)),
  );
  execFileSync('npm', ['install', '--no-audit', '--no-fund', '--ignore-scripts'], { cwd: site, env });
  execFileSync('npx', ['docusaurus', 'build'], { cwd: site, env });
});

test('the element works in a built site, follows its theme, and survives its navigation', async ({
  onTestFinished,
}) => {
  const server = await preview({
    configFile: false,
    root: site,
    base: BASE,
    build: { outDir: 'build' },
    preview: { port: 0 },
    appType: 'mpa',
  });
  onTestFinished(() => server.close());
  const browser = await chromium.launch(launchOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1366, height: 800 } });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  const embed = page.locator('ssa-explorer iframe').contentFrame();

  await page.goto(server.resolvedUrls.local[0]);
  await expect(embed.getByRole('status').first()).toContainText(/Refused.*replicas/);
  await embed.getByRole('region', { name: /^Live/ }).getByRole('option', { name: 'replicas' }).first().click();
  await expect(embed.getByRole('region', { name: 'Field' })).toContainText('HorizontalPodAutoscaler');

  await page.getByRole('button', { name: /dark and light mode/ }).click();
  await expect(embed.locator('html')).toHaveCSS('color-scheme', 'dark');

  await page.getByRole('link', { name: 'Lists', exact: true }).click();
  await expect(embed.getByRole('status').first()).not.toContainText('replicas');
  await expect(embed.getByRole('status').first()).toContainText('Refused');
  await page.goBack();
  await expect(embed.getByRole('status').first()).toContainText('replicas');
  expect(errors).toEqual([]);
});
