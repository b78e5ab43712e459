import { cpus, totalmem } from 'node:os';
import { chromium } from '@playwright/test';
import { preview } from 'vite';
import { startCluster } from '../cluster/start-cluster.ts';
import { launchOptions } from '../page/chromium.ts';
import { type Goal, printTable } from './measure.ts';
import { timeOutputs, timeRun, timeSurvey } from './time-commands.ts';
import { timeGrowth, timeLibrary, timeTools } from './time-library.ts';
import { timePage, watchHeap } from './time-page.ts';
import { weighSite } from './weigh-site.ts';
import { allWorkloads } from './workloads.ts';

const chosen = process.argv.slice(2);
const wanted = (part: string): boolean => chosen.length === 0 || chosen.includes(part);
const workloads = allWorkloads();
const goals: Goal[] = [];
let kubectlDiff: number | undefined;

console.log(
  `${cpus().length} cores (${cpus()[0]?.model}), ${Math.round(totalmem() / 2 ** 30)} GiB, Node ${process.version}`,
);
if (wanted('command')) {
  const cluster = await startCluster();
  const run = await timeRun(cluster, workloads).finally(cluster.stop);
  goals.push(...run.goals);
  kubectlDiff = run.kubectlDiff;
}
if (['page', 'heap', 'size'].some(wanted)) {
  const server = await preview({ preview: { port: 0 } });
  const address = server.resolvedUrls?.local[0] ?? '';
  const browser = await chromium.launch(launchOptions());
  if (wanted('page')) goals.push(...(await timePage(browser, address, workloads, kubectlDiff)));
  if (wanted('heap')) await watchHeap(browser, address);
  if (wanted('size')) goals.push(...(await weighSite(browser, address)));
  await browser.close();
  await server.close();
}
if (wanted('library')) await timeLibrary(workloads);
if (wanted('tools')) await timeTools(workloads.filter(({ name }) => /Deployment|list items/.test(name)));
if (wanted('growth')) goals.push(...(await timeGrowth()));
if (wanted('output')) await timeOutputs(workloads.filter(({ name }) => /Deployment|list items|objects/.test(name)));
if (wanted('survey')) goals.push(...timeSurvey());
if (goals.length > 0)
  printTable(
    'Goals',
    ['Work', 'Measured', 'Goal', 'Met'],
    goals.map(({ work, measured, goal, isMet }) => [work, measured, goal, isMet ? 'yes' : '**no**']),
  );
