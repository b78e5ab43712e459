import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { load } from 'js-yaml';
import { applyMergePatch } from '../../../core/patch/merge-patch.ts';
import type { WriteStep } from '../../../core/scenario/scenario.ts';
import { mapIn } from '../../../core/value/nested.ts';
import type { Value, ValueMap } from '../../../core/value/value.ts';
import type { Client } from '../connect.ts';
import type { OpenApi } from '../schemas/read-openapi.ts';
import type { ServedKind } from '../served-kinds.ts';
import { type Judged, playHistory } from './play-history.ts';
import { builtInSubject } from './subject.ts';

/** A short history that was written down, on a kind's seed. The two files say what each part means. */
export interface Case extends Partial<WriteStep> {
  create?: Value;
  status?: Value;
}

const FILES = ['../corner-cases.yaml', 'rule-cases.yaml'];

export function readCases(): [kind: string, written: Case][] {
  return FILES.flatMap((file) => {
    const byKind = load(readFileSync(new URL(file, import.meta.url), 'utf8')) as Record<string, Case[]>;
    return Object.entries(byKind).flatMap(([kind, cases]) => cases.map((written): [string, Case] => [kind, written]));
  });
}

/** `versions` are those of the case's kind. */
export function playCase(
  client: Client,
  api: OpenApi,
  versions: readonly ServedKind[],
  written: Case,
): Promise<Judged[]> {
  const spelledOut: Case = JSON.parse(JSON.stringify(written).replaceAll('LONG', 'a'.repeat(2 ** 18)));
  const { create, status, op = 'merge-patch', body, apiVersion: wanted, ...rest } = spelledOut;
  const subject = builtInSubject(api, versions, randomInt(2 ** 30));
  const { apiVersion = '', seed = {} } = subject.versions.find((it) => !wanted || it.apiVersion === wanted) ?? {};
  const overSeed = (top: ValueMap): Value => ({
    ...seed,
    ...top,
    metadata: { ...mapIn(seed.metadata), ...mapIn(top.metadata) },
  });
  const steps: WriteStep[] = [
    { op: create ? 'create' : 'apply', manager: 'first', apiVersion, body: applyMergePatch(seed, create ?? {}) },
  ];
  if (status) steps.push({ op: 'merge-patch', manager: 'first', subresource: 'status', apiVersion, body: status });
  if (body)
    steps.push({
      op,
      manager: 'second',
      apiVersion,
      body: op.endsWith('patch') ? body : overSeed(mapIn(body) ?? {}),
      ...rest,
    });
  // An older server may refuse the start, and the rest then has no object.
  return playHistory(client, subject, async (_remote, earlier) =>
    earlier[0]?.observation.refusal ? undefined : steps[earlier.length],
  );
}
