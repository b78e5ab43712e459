import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { withMetadata, withoutSystemMetadata } from '../../core/cluster/system-metadata.ts';
import { parseDocuments } from '../../core/text/parse-documents.ts';
import { toGoJson } from '../../core/value/json.ts';
import type { ValueMap } from '../../core/value/value.ts';
import type { Client } from '../cluster/connect.ts';
import { ms, percentile, printTable, time } from './measure.ts';
import { SMALL, type Workload } from './workloads.ts';

/** Times the command beside `kubectl diff`, and gives kubectl's median on the small input. */
export async function timeCommands(client: Client, workloads: readonly Workload[]): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'ssa-bench-'));
  const [live, applied] = [join(folder, 'live.yaml'), join(folder, 'applied.yaml')];
  const rows: string[][] = [];
  let reference = Number.NaN;
  await client.kubectl(['create', 'namespace', 'shop']);
  for (const workload of workloads) {
    writeFileSync(live, workload.live);
    writeFileSync(applied, workload.applied);
    const rounds = workload === SMALL ? 21 : 3;
    const ours = await time(rounds, () => {
      const { status, stderr } = spawnSync(process.execPath, ['dist/cli/main.js', 'run', live, applied], {
        maxBuffer: 2 ** 28,
      });
      if (status !== 1) throw new Error(`The command should report conflicts: ${stderr}`);
    });
    const theirs = await timeKubectlDiff(client, workload, applied, rounds);
    if (workload === SMALL) reference = theirs ?? reference;
    rows.push([
      workload.name,
      ms(percentile(ours, 0.5)),
      theirs === undefined ? 'too large for the server' : ms(theirs),
    ]);
  }
  rmSync(folder, { recursive: true });
  printTable('Command, whole process, median', ['Input', '`ssa-explorer run`', '`kubectl diff`'], rows);
  return reference;
}

async function timeKubectlDiff(
  { kubectl }: Client,
  workload: Workload,
  applied: string,
  rounds: number,
): Promise<number | undefined> {
  const objects = parseDocuments(workload.live).documents.map(({ value }) =>
    withMetadata(withoutSystemMetadata(value as ValueMap), { resourceVersion: undefined }),
  );
  const created = await kubectl(['create', '-f', '-'], objects.map(toGoJson).join('\n'));
  if (/too (large|long)/i.test(created.stderr)) return undefined;
  if (created.failed) throw new Error(created.stderr);
  const flags = workload === SMALL ? ['--namespace=shop', '--field-manager=helm'] : ['--field-manager=deployer'];
  const samples = await time(rounds, async () => {
    const { stdout, stderr } = await kubectl(['diff', '--server-side', '--force-conflicts', ...flags, '-f', applied]);
    if (!stdout) throw new Error(`kubectl diff should find a difference: ${stderr}`);
  });
  return percentile(samples, 0.5);
}
