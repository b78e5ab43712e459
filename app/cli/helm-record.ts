import { gunzipSync } from 'node:zlib';
import { isWrite, OPS, type PartOf } from '../../core/clients/ops.ts';
import { plan } from '../../core/release/plan.ts';
import { partsOfFile } from '../../core/release/read-file.ts';
import { readObject } from '../../core/release/read-object.ts';
import { type InputFile, isSentWithRelease, type Release } from '../../core/release/release.ts';
import { groupsOf } from '../../core/value/group-by.ts';
import { parseJson } from '../../core/value/json.ts';
import { stringIn } from '../../core/value/nested.ts';
import type { Value } from '../../core/value/value.ts';
import { type Kubectl, mapFew, objectsIn } from './kubectl.ts';
import { printError } from './terminal.ts';

/** The manifests that a Helm upgrade starts from, as `helm get manifest` prints them. None if they were given. */
export async function deployedByHelm(release: Release, kubectl: Kubectl): Promise<InputFile[]> {
  if (release.objects.some(({ previous }) => previous !== undefined)) return [];
  const steps = plan(release).objects.flatMap(({ scenario }) => scenario.steps.filter(isWrite));
  const named = steps.flatMap(({ op, partOf }) => (OPS[op].tool === 'Helm' && partOf ? partOf : []));
  const helmReleases = groupsOf(named, ({ name, namespace }) => `${namespace}/${name}`).map(([first]) => first);
  const files = await mapFew(helmReleases, async ({ name, namespace = release.choices.namespace }) => {
    const text = await manifestOf({ name, namespace }, kubectl);
    return text === undefined ? [] : { name: `(Helm release ${name})`, role: 'previous' as const, text };
  });

  // One manifest that `helm template` did not print is no whole chart, so nothing else is taken to have left it.
  const [only, second] = release.objects.filter(({ steps }) => steps.some(isSentWithRelease)).map(readObject);
  if (second || /^# Source: /m.test(only?.source ?? '')) return files.flat();
  return files.flat().flatMap((file) =>
    partsOfFile(file)
      .filter(({ identity }) => identity?.kind === only?.identity?.kind && identity?.name === only?.identity?.name)
      .map(({ text }) => ({ ...file, text })),
  );
}

/** Of the deployed revision, else of the last one: `prepareUpgrade` in Helm's pkg/action/upgrade.go. */
async function manifestOf({ name, namespace }: PartOf, kubectl: Kubectl): Promise<string | undefined> {
  const store = /^configmaps?$/.test(process.env.HELM_DRIVER ?? '') ? 'configmaps' : 'secrets';
  for (const status of [',status=deployed', '']) {
    const flags = [`--selector=owner=helm,name=${name}${status}`, ...(namespace ? [`--namespace=${namespace}`] : [])];
    const answer = await kubectl.run('get', [store, '--output=json', ...flags], { quiet: true });
    if (answer.failure) {
      printError(`Going on without Helm's record, so what the upgrade deletes is not known. ${answer.failure}`);
      return undefined;
    }
    const [last] = objectsIn(answer).toSorted((left, right) => revisionOf(right) - revisionOf(left));
    const data = stringIn(last, 'data', 'release');
    if (data === undefined) continue;
    const gzipped = Buffer.from(store === 'secrets' ? atob(data) : data, 'base64');
    return stringIn(parseJson(gunzipSync(gzipped).toString()), 'manifest');
  }
  printError(`Helm has no record of the release ${name} in ${store}, so what the upgrade deletes is not known.`);
  return undefined;
}

function revisionOf(record: Value): number {
  return Number(stringIn(record, 'metadata', 'labels', 'version'));
}
