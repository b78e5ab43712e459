import { isBuiltinKind } from '../../core/cluster/cluster.ts';
import { type Identity, identify, kindDefinedBy, kindKey } from '../../core/cluster/identity.ts';
import { MANAGED_FIELDS } from '../../core/cluster/managed-fields.ts';
import { minorOf, NEWEST_VERSION, nearestVersion } from '../../core/cluster/versions.ts';
import { type AddedInput, addFetched, addInput } from '../../core/release/add-input.ts';
import { readObject } from '../../core/release/read-object.ts';
import type { InputFile, Release } from '../../core/release/release.ts';
import { type WantedObject, wantedObjects } from '../../core/release/wanted-objects.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import { valueIfReadable } from '../../core/text/read-value.ts';
import { groupsOf } from '../../core/value/group-by.ts';
import { getIn, stringIn, withIn } from '../../core/value/nested.ts';
import { isList, type Value, type ValueMap } from '../../core/value/value.ts';
import type { CommandLine } from './arguments.ts';
import { deployedByHelm } from './helm-record.ts';
import { AS_JSON, apiPathOf, Kubectl, mapFew, objectsIn, type ServedKind } from './kubectl.ts';
import { printError, showProgress } from './terminal.ts';

/** The release with all that the cluster knows of it: the version, the live objects, Helm's manifests and schemas. */
export async function withCluster(given: Release, commandLine: CommandLine): Promise<AddedInput> {
  const kubectl = new Kubectl(commandLine);
  const server = await kubectl.serverVersion();
  const [served, namespace] = await Promise.all([
    kubectl.servedKinds(),
    given.choices.namespace ?? kubectl.contextNamespace(),
  ]);
  const version = given.choices.version ?? (server && nearestVersion(server));
  if (server && server !== version && !given.choices.version)
    printError(`The cluster has Kubernetes ${server}. Its rules are taken to be those of ${version}.`);

  const asked = new Set<string>();
  async function withLive(release: Release, others: readonly InputFile[]): Promise<AddedInput> {
    const added = addInput(release, others);
    const wanted = wantedObjects(added.release).filter((object) => !asked.has(JSON.stringify(object)));
    for (const object of wanted) asked.add(JSON.stringify(object));
    const { objects, unread } = await getObjects(wanted, added.release, kubectl, served);
    const text = [...new Set(objects.map(printLive))].join('---\n');
    const whole = addFetched(added.release, [{ name: '(cluster)', role: 'live', text }], unread);
    return {
      release: whole.release,
      problems: [...added.problems.filter(({ severity }) => severity === 'error'), ...whole.problems],
    };
  }
  // The live objects name their Helm release, whose manifests name those that have left it.
  const named = await withLive({ ...given, choices: { ...given.choices, namespace, version } }, []);
  const previous = await deployedByHelm(named.release, kubectl);
  const { release, problems } = previous.length > 0 ? await withLive(named.release, previous) : named;
  const isNewer = server !== undefined && minorOf(server) > minorOf(NEWEST_VERSION);
  return { release: await withSchemas(release, kubectl, served, isNewer), problems };
}

/** An object to get, by the names that the cluster knows. */
interface Lookup {
  identity: Identity;
  kind: ServedKind;
  /** Empty leaves it to kubectl. */
  namespace: string;
}

/** What is in neither list does not exist. */
interface Fetched {
  objects: readonly Value[];
  unread: readonly { identity: Identity; reason: string }[];
}

/** Short enough for a command line on any system. */
const BATCH_SIZE = 50;

async function getObjects(
  wanted: readonly WantedObject[],
  release: Release,
  kubectl: Kubectl,
  served: readonly ServedKind[],
): Promise<Fetched> {
  const manifests = release.objects.map((object) => readObject(object).manifest);
  const installed = new Set(manifests.map(kindDefinedBy));
  const sent = new Set(manifests.flatMap((manifest) => identify(manifest) ?? []).map(kindKey));
  const servedIn = versionFinder(kubectl);
  const lookups: Lookup[] = [];
  const unread: Fetched['unread'][number][] = [];
  for (const identity of wanted) {
    const isSent = sent.has(kindKey(identity));
    const kind = findKind(served, identity, !isSent);
    const namespace = kind?.namespaced ? identity.namespace || release.choices.namespace || '' : '';
    if (kind) lookups.push({ identity, namespace, kind: await servedIn(kind, identity.apiVersion || kind.apiVersion) });
    else if (isSent && !installed.has(kindKey(identity)))
      unread.push({
        identity,
        reason: `no matches for kind "${identity.kind}", and the release does not install its CRD`,
      });
  }
  // kubectl says the other reasons itself.
  for (const reason of new Set(unread.map(({ reason }) => reason))) printError(`The cluster has ${reason}.`);
  const batches = groupsOf(lookups, ({ namespace }) => namespace).flatMap((group) =>
    Array.from({ length: Math.ceil(group.length / BATCH_SIZE) }, (_, index) =>
      group.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
    ),
  );
  let done = 0;
  const answers = await mapFew(batches, async (batch) => {
    const answer = await getBatch(batch, kubectl);
    done += batch.length;
    showProgress(`Got ${done} of ${lookups.length} objects`);
    return answer;
  });
  return joined([{ objects: [], unread }, ...answers]);
}

function joined(answers: readonly Fetched[]): Fetched {
  return { objects: answers.flatMap(({ objects }) => objects), unread: answers.flatMap(({ unread }) => unread) };
}

/** An error may name a kind without its group, or by its plural. */
function findKind(served: readonly ServedKind[], identity: Identity, isLoose: boolean): ServedKind | undefined {
  const name = identity.kind.toLowerCase();
  return (
    served.find((kind) => kindKey(kind) === kindKey(identity)) ??
    served.find(
      ({ kind, plural, group }) =>
        isLoose && [kind.toLowerCase(), plural].includes(name) && (!identity.group || identity.group === group),
    )
  );
}

/** Reads in the manifest's version, so that the server converts. A release may bring one that is not served yet. */
function versionFinder(kubectl: Kubectl): (kind: ServedKind, apiVersion: string) => Promise<ServedKind> {
  const listings = new Map<string, Value | undefined>();
  return async (kind, apiVersion) => {
    if (apiVersion === kind.apiVersion) return kind;
    if (!listings.has(apiVersion)) listings.set(apiVersion, await kubectl.getPath(apiPathOf(apiVersion)));
    const resources = getIn(listings.get(apiVersion), ['resources']);
    const isServed = isList(resources) && resources.some((resource) => stringIn(resource, 'name') === kind.plural);
    return isServed ? { ...kind, apiVersion } : kind;
  };
}

/** Where kubectl fails on some objects, each one that is missing is asked for alone, to tell absent from forbidden. */
async function getBatch(batch: readonly Lookup[], kubectl: Kubectl, isRetry = false): Promise<Fetched> {
  const namespace = batch[0]?.namespace;
  const names = batch.map(
    ({ kind: { plural, apiVersion, group }, identity }) =>
      `${plural}.${apiVersion.split('/').at(-1)}.${group}/${identity.name}`,
  );
  const flags = [...AS_JSON, ...(namespace ? [`--namespace=${namespace}`] : [])];
  const answer = await kubectl.run('get', [...flags, '--', ...new Set(names)], { quiet: isRetry });
  const [objects, reason] = [objectsIn(answer), answer.failure];
  if (reason === undefined) return { objects, unread: [] };
  if (isRetry) return { objects, unread: batch.map(({ identity }) => ({ identity, reason })) };
  const found = new Set(
    objects.flatMap((object) => identify(object) ?? []).map((own) => `${kindKey(own)}/${own.name}`),
  );
  const missing = batch.filter(({ kind, identity }) => !found.has(`${kindKey(kind)}/${identity.name}`));
  return joined([{ objects, unread: [] }, ...(await mapFew(missing, (lookup) => getBatch([lookup], kubectl, true)))]);
}

/** The owners were asked for, so an object without them really has none. */
function printLive(object: Value): string {
  return printYaml(withIn(object as ValueMap, MANAGED_FIELDS, getIn(object, MANAGED_FIELDS) ?? []));
}

/** The CRDs of custom kinds. The OpenAPI document stands in for a newer Kubernetes, and for an aggregated API. */
async function withSchemas(
  release: Release,
  kubectl: Kubectl,
  served: readonly ServedKind[],
  isNewer: boolean,
): Promise<Release> {
  const objects = release.objects.map(readObject);
  const given = [...release.crds.map(valueIfReadable), ...objects.map(({ manifest }) => manifest)];
  const known = new Set(given.map(kindDefinedBy));
  const used = new Set(objects.map(({ identity }) => identity && kindKey(identity)));
  const unknown = served.filter((kind) => used.has(kindKey(kind)) && !known.has(kindKey(kind)));
  const custom = unknown.filter(({ group, kind }) => !isBuiltinKind(group, kind));
  const crds = await kubectl.crdsOf(custom);
  for (const crd of crds) known.add(kindDefinedBy(crd));

  const undefinedKinds = new Set((isNewer ? unknown : custom).map(kindKey).filter((key) => !known.has(key)));
  const apiVersions = objects.flatMap(({ identity, manifest, live }) =>
    identity && undefinedKinds.has(kindKey(identity)) ? (stringIn(manifest ?? live, 'apiVersion') ?? []) : [],
  );
  const documents = await mapFew([...new Set(apiVersions)], (apiVersion) =>
    kubectl.getPath(`/openapi/v3${apiPathOf(apiVersion)}`),
  );
  return { ...release, crds: [...release.crds, ...crds, ...documents.filter((document) => document !== undefined)] };
}
