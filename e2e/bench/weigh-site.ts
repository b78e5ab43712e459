import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import type { Browser } from '@playwright/test';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { encodeLink } from '../../core/share/link.ts';
import { readValue } from '../../core/text/read-value.ts';
import { type Goal, printTable } from './measure.ts';

const read = (text: string): Scenario => readValue(text) as unknown as Scenario;
const example = (file: string): string => readFileSync(`public/examples/${file}`, 'utf8');

export const EXAMPLES = readdirSync('public/examples')
  .filter((file) => file.endsWith('.yaml'))
  .map((file) => read(example(file)));

/** The largest kind on another version, with a tool, a patch and a refusal, each of which is a chunk of its own. */
export const HEAVIEST_BUILT_IN = read(`
version: 1
title: A CronJob on 1.29
cluster: {version: "1.29"}
steps:
  - op: flux-reconcile
    manager: kustomize-controller
    body: {apiVersion: batch/v1, kind: CronJob, metadata: {name: report}, spec: {schedule: "@daily", jobTemplate: {spec: {
      template: {spec: {restartPolicy: Never, containers: [{name: report, image: "report:1"}]}}}}}}
  - {op: merge-patch, manager: kubectl-patch, body: {spec: {concurrencyPolicy: Sometimes}}}
`);

const FIRST_EXAMPLE = '#example=failed-release';
const WITH_PATTERN = read(example('invalid-together.yaml').replaceAll('type: string', "type: string, pattern: '.'"));

export const kilobytes = (paths: readonly string[]): number =>
  paths.reduce((sum, path) => sum + gzipSync(readFileSync(`dist/site/${path}`)).length, 0) / 1000;

/** Every file that was asked for by the time of the first coloured line, and every one after that. */
async function weigh(browser: Browser, baseURL: string, address: string): Promise<[before: number, after: number]> {
  const context = await browser.newContext({ baseURL, viewport: { width: 1440, height: 900 } });
  const page = await context.newPage();
  const requests = new Map<string, () => number>();
  context.on('request', (request) => {
    const path = new URL(request.url()).pathname.replace(/\/$/, '/index.html');
    if (!requests.has(path)) requests.set(path, () => request.timing().startTime);
  });
  await page.addInitScript(
    `new MutationObserver(() => { if (document.querySelector('.cell')?.closest('[role=region], section') && /Refused|Rejected|Accepted/.test(document.querySelector('[role=status]')?.textContent)) window.colouredAt ??= Date.now(); }).observe(document, { subtree: true, childList: true, characterData: true });`,
  );
  await page.goto(address);
  await page.waitForTimeout(4000);
  const colouredAt = await page.evaluate<number>('colouredAt');
  const paths = [...requests.keys()];
  const first = paths.filter((path) => (requests.get(path)?.() ?? 0) < colouredAt);
  await context.close();
  return [kilobytes(first), kilobytes(paths.filter((path) => !first.includes(path)))];
}

export async function weighSite(browser: Browser, baseURL: string): Promise<Goal[]> {
  const goals: Goal[] = [];
  const rows: string[][] = [];
  for (const [name, fragment, mostForPage] of [
    ['The first example', FIRST_EXAMPLE, 170],
    ['The autoscaler example', '#example=autoscaler'],
    ['A link to the heaviest built-in kind', encodeLink(HEAVIEST_BUILT_IN)],
    ['The example with CEL rules', '#example=invalid-together'],
    ['A link to that with a pattern too', encodeLink(WITH_PATTERN)],
  ] as const) {
    const [page, later] = await weigh(browser, baseURL, fragment === FIRST_EXAMPLE ? './' : `./${fragment}`);
    const [embed, embedLater] = await weigh(browser, baseURL, `./?embed${fragment}`);
    rows.push([name, ...[page, later, embed, embedLater].map((size) => `${size.toFixed(0)} KB`)]);
    const goalOf = (view: string, size: number, most: number): Goal => ({
      work: `${view}, before the first result: ${name}`,
      measured: `${size.toFixed(1)} KB`,
      goal: `${most} KB`,
      isMet: size <= most,
    });
    if (mostForPage) goals.push(goalOf('Page', page, mostForPage));
    goals.push(goalOf('Embed', embed, 220));
  }
  printTable(
    'Transferred, gzipped',
    ['Opening', 'Page, to the first result', 'Afterwards', 'Embed', 'Afterwards'],
    rows,
  );
  return goals;
}
