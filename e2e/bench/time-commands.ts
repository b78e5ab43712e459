import { spawnSync } from 'node:child_process';
import { closeSync, openSync, statSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { withMetadata, withoutSystemMetadata } from '../../core/cluster/system-metadata.ts';
import { parseDocuments } from '../../core/text/parse-documents.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import { readValue } from '../../core/text/read-value.ts';
import { toGoJson } from '../../core/value/json.ts';
import { stringIn } from '../../core/value/nested.ts';
import type { ValueMap } from '../../core/value/value.ts';
import { type Client, established } from '../cluster/connect.ts';
import { type Goal, ms, percentile, printTable, time, times } from './measure.ts';
import { dumpOf, FOLDER, SMALL, type Workload, writeWorkload } from './workloads.ts';

const COMMAND = 'dist/cli/main.js';

/** Runs a whole Node process, and gives its standard error. */
function node(args: readonly string[], expected: number): string {
  const { status, stderr } = spawnSync(process.execPath, args, { maxBuffer: 2 ** 28 });
  if (status !== expected) throw new Error(`node ${args.join(' ')} should exit ${expected}, not ${status}: ${stderr}`);
  return `${stderr}`;
}

const median = async (rounds: number, run: () => unknown): Promise<number> => percentile(await time(rounds, run), 0.5);

/** Times `run` beside `kubectl diff`. `kubectlDiff` is kubectl's median on the small input. */
export async function timeRun(
  client: Client,
  workloads: readonly Workload[],
): Promise<{ goals: Goal[]; kubectlDiff: number }> {
  const rows: string[][] = [];
  const goals: Goal[] = [];
  let kubectlDiff = Number.NaN;
  await client.kubectl(['create', 'namespace', 'shop']);
  for (const workload of workloads) {
    const files = writeWorkload(workload);
    const rounds = workload === SMALL ? 21 : 3;
    const ours = await median(rounds, () => node([COMMAND, 'run', ...files], 1));
    const theirs = await timeKubectlDiff(client, workload, files[1], rounds);
    rows.push([workload.name, ms(ours), ms(theirs)]);
    if (workload === SMALL) kubectlDiff = theirs;
    const [name, reference, most] =
      workload === SMALL
        ? ['node -e 0', await median(rounds, () => node(['-e', '0'], 0)), 2.5]
        : ['kubectl diff', theirs, 0.5];
    goals.push({
      work: `\`run\` on ${workload.name}`,
      measured: `${ms(ours)}, ${times(ours / reference)} \`${name}\``,
      goal: `${most}x`,
      isMet: ours <= most * reference,
    });
  }
  printTable('Command, whole process, median', ['Input', '`ssa-explorer run`', '`kubectl diff`'], rows);
  return { goals, kubectlDiff };
}

async function timeKubectlDiff(client: Client, workload: Workload, applied: string, rounds: number): Promise<number> {
  const must = async (args: string[], input?: string): Promise<void> => {
    const { failed, stderr } = await client.kubectl(args, input);
    if (failed) throw new Error(stderr);
  };
  if (workload.crd) {
    await must(['create', '-f', '-'], workload.crd);
    await established(client, `${stringIn(readValue(workload.crd), 'metadata', 'name')}`);
  }
  const objects = parseDocuments(workload.live).documents.map(({ value }) =>
    withMetadata(withoutSystemMetadata(value as ValueMap), { resourceVersion: undefined }),
  );
  await must(['create', '-f', '-'], objects.map(toGoJson).join('\n'));
  const flags = workload === SMALL ? ['--namespace=shop', '--field-manager=helm'] : ['--field-manager=deployer'];
  return median(rounds, async () => {
    const { stdout, stderr } = await client.kubectl([
      'diff',
      '--server-side',
      '--force-conflicts',
      ...flags,
      '-f',
      applied,
    ]);
    if (!stdout) throw new Error(`kubectl diff should find a difference: ${stderr}`);
  });
}

/** The aligned view, the picture, masking and the survey, as the command gives them. */
export async function timeOutputs(workloads: readonly Workload[]): Promise<void> {
  const lines = [
    'run --diff',
    'run --commands',
    'run -o json',
    'run -o markdown --diff',
    'run -o svg',
    'link',
    'owners',
  ];
  const rows = lines.map((line) => [`\`${line}\``]);
  for (const workload of workloads) {
    const files = writeWorkload(workload);
    for (const [index, line] of lines.entries()) {
      const args = [COMMAND, ...line.split(' '), ...(line === 'owners' ? files.slice(0, 1) : files)];
      rows[index]?.push(ms(await median(workload === SMALL ? 3 : 1, () => node(args, line.startsWith('run') ? 1 : 0))));
    }
  }
  printTable('Other output, whole process', ['Command', ...workloads.map(({ name }) => name)], rows);
}

const REPORT_MEMORY = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';

const LISTS = {
  YAML: {
    head: 'apiVersion: v1\nitems:\n',
    item: (object: ValueMap) => printYaml([object]),
    between: '',
    tail: 'kind: List\n',
  },
  JSON: {
    head: '{"apiVersion": "v1", "items": [\n',
    item: (object: ValueMap) => JSON.stringify(object, null, 4),
    between: ',\n',
    tail: '], "kind": "List"}\n',
  },
};

export function timeSurvey(): Goal[] {
  const path = join(FOLDER, 'dump');
  const rows: string[][] = [];
  const goals = Object.entries(LISTS).map(([format, { head, item, between, tail }]): Goal => {
    const [small = 0, large = 0, megabytes = 0] = [5000, 50_000].flatMap((objects) => {
      const file = openSync(path, 'w');
      let before = head;
      for (const object of dumpOf(objects)) {
        writeSync(file, before + item(object));
        before = between;
      }
      writeSync(file, tail);
      closeSync(file);
      const start = performance.now();
      const peak = Math.round((Number(node([`--import=${REPORT_MEMORY}`, COMMAND, 'owners', path], 0)) * 1024) / 1e6);
      const elapsed = performance.now() - start;
      const size = `${Math.round(statSync(path).size / 1e6)} MB of ${format}`;
      rows.push([objects.toLocaleString('en'), size, ms(elapsed), `${peak} MB`]);
      return objects === 5000 ? [elapsed] : [elapsed, peak];
    });
    return {
      work: `\`owners\` on 50,000 objects in ${format}`,
      measured: `${megabytes} MB; ${ms(large)}, ${times(large / small)} a tenth of them`,
      goal: '500 MB; 12x',
      isMet: megabytes < 500 && large <= 12 * small,
    };
  });
  printTable('`owners` on a dump', ['Objects', 'Dump', 'Time', 'Peak memory'], rows);
  return goals;
}
