import { execFile } from 'node:child_process';
import { isBuiltinKind } from '../../core/cluster/cluster.ts';
import { groupOf, type Identity, itemsOf, kindDefinedBy, kindKey } from '../../core/cluster/identity.ts';
import { MANAGED_FIELDS } from '../../core/cluster/managed-fields.ts';
import { partsOf } from '../../core/release/read-file.ts';
import type { InputFile } from '../../core/release/release.ts';
import { printJson } from '../../core/text/print-json.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import { readValue } from '../../core/text/read-value.ts';
import { MAX_SIZE } from '../../core/value/limits.ts';
import { getIn, stringIn, withIn } from '../../core/value/nested.ts';
import type { Value, ValueMap } from '../../core/value/value.ts';
import type { CommandLine } from './arguments.ts';
import { printError } from './terminal.ts';

type Wanted = Identity & { apiVersion: string };

const GET = ['--output=json', '--ignore-not-found'];

/** The live objects that the manifests name, and their CRDs. Only names are passed to kubectl. */
export async function fetchLive(files: readonly InputFile[], { context, namespace }: CommandLine): Promise<InputFile> {
  const manifests = files.filter(({ role }) => role === 'manifest').flatMap(partsOf);
  const wanted = manifests.flatMap(({ identity, value }) =>
    identity?.name ? { ...identity, apiVersion: stringIn(value, 'apiVersion') ?? '' } : [],
  );
  const givenKinds = new Set(manifests.map(({ value }) => kindDefinedBy(value)));
  const flags = context === undefined ? [] : [`--context=${context}`];
  // kubectl refuses `--namespace` for an object that names another, which Helm does not.
  const found = await Promise.all([
    getObjects(
      wanted.filter((object) => !object.namespace),
      namespace ? [...flags, `--namespace=${namespace}`] : flags,
      givenKinds,
    ),
    getObjects(
      wanted.filter((object) => object.namespace),
      flags,
      givenKinds,
    ),
  ]);
  const crds = await getCrds(
    wanted.filter((object) => !isBuiltinKind(object.group, object.kind) && !givenKinds.has(kindKey(object))),
    flags,
  );
  const texts = [...found.flat().map(withOwnersStated), ...crds].map((object) => printYaml(object));
  return { name: '(cluster)', role: 'live', text: [...new Set(texts)].join('---\n') };
}

async function getObjects(
  wanted: readonly Wanted[],
  flags: string[],
  givenKinds: Set<unknown>,
): Promise<readonly Value[]> {
  if (wanted.length === 0) return [];
  const names = wanted.map(({ apiVersion, kind, namespace, name }) =>
    printJson({ apiVersion, kind, metadata: { namespace, name } }),
  );
  const answer = await kubectl('get', ['--filename=-', '--show-managed-fields', ...GET, ...flags], names.join('\n'));
  // An object does not exist yet if its CRD is only now being installed.
  const errors = answer.errors.filter((line) => {
    const [, kind = '', apiVersion = ''] = /no matches for kind "(.*)" in version "(.*)"/.exec(line) ?? [];
    return line !== 'ensure CRDs are installed first' && !givenKinds.has(kindKey({ group: groupOf(apiVersion), kind }));
  });
  if (errors.length > 0) throw new Error(`kubectl could not get the live objects:\n${errors.join('\n')}`);
  return objectsIn(answer);
}

/** They were asked for, so if they are absent the object really has none. */
function withOwnersStated(object: Value): Value {
  return withIn(object as ValueMap, MANAGED_FIELDS, getIn(object, MANAGED_FIELDS) ?? []);
}

/** Many users may not read CRDs. The prediction then goes on from what the object's own owners show. */
async function getCrds(objects: readonly Wanted[], flags: string[]): Promise<readonly Value[]> {
  if (objects.length === 0) return [];
  const kinds = new Set(objects.map(kindKey));
  const { output } = await kubectl('api-resources', ['--no-headers', ...flags]);
  const names = output.split('\n').flatMap((row) => {
    // NAME, perhaps SHORTNAMES, APIVERSION, NAMESPACED and KIND.
    const cells = row.trim().split(/\s+/);
    const group = groupOf(cells.at(-3) ?? '');
    return kinds.has(kindKey({ group, kind: cells.at(-1) ?? '' })) ? `${cells[0]}.${group}` : [];
  });
  if (names.length === 0) return [];
  const answer = await kubectl('get', [...GET, ...flags, '--', 'customresourcedefinitions', ...names]);
  for (const error of answer.errors) printError(`Going on without a CRD. ${error}`);
  return objectsIn(answer);
}

/** kubectl may print some objects, and fail on others. */
interface KubectlAnswer {
  output: string;
  /** Empty if it succeeded. */
  errors: string[];
}

/** Runs one of the two read-only commands that are needed, with the user's own kubectl and kubeconfig. */
function kubectl(verb: 'get' | 'api-resources', args: readonly string[], input = ''): Promise<KubectlAnswer> {
  return new Promise((resolve, reject) => {
    const child = execFile('kubectl', [verb, ...args], { maxBuffer: MAX_SIZE }, (error, output, stderr) => {
      if (error?.code === 'ENOENT') reject(new Error('--from-cluster needs kubectl, which is not on the PATH.'));
      else if (typeof error?.code === 'string') reject(new Error(`kubectl ${verb}: ${error.message}`));
      else resolve({ output, errors: error ? (stderr.trim() || error.message).split(/\r?\n/) : [] });
    });
    // If kubectl ends before it has read this, its own message says why.
    child.stdin?.on('error', () => {}).end(input);
  });
}

function objectsIn({ output }: KubectlAnswer): readonly Value[] {
  const value = readValue(output);
  return value === undefined ? [] : (itemsOf(value) ?? [value]);
}
