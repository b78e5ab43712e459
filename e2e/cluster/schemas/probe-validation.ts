import { type FieldFacts, innermostType } from '../../../core/cluster/builtin/catalog.ts';
import type { Condition, Requirement, ShownPath, ValueRule } from '../../../core/cluster/builtin/probed.ts';
import { printPath } from '../../../core/cluster/builtin/site.ts';
import { type Cluster, clusterOf } from '../../../core/cluster/cluster.ts';
import { getIn, type Location, listIn, mapIn, stringIn, withIn } from '../../../core/value/nested.ts';
import type { Value, ValueMap } from '../../../core/value/value.ts';
import { type Client, onPanic, versionOfServer } from '../connect.ts';
import { collectionOf, discoverKinds, idOf, type ServedKind, seedOf } from '../served-kinds.ts';
import { GO_VALUE, probeValues, type ServerComplaint } from './probe-values.ts';
import { readTrees, type Tree, writeTrees } from './probed-file.ts';
import { type OpenApi, readOpenApi } from './read-openapi.ts';
import { sampleOf, stepsInto, wrap } from './samples.ts';

/** A struct at one place in a kind, as it is being probed. */
interface Spot {
  struct: string;
  /** As validation prints it. */
  path: Location;
  /** What the kind's seed holds here. */
  seed: ValueMap;
  /** The server's complaints when the struct has this value. */
  ask(value: ValueMap): Promise<ServerComplaint[]>;
}

interface Probing {
  api: OpenApi;
  cluster: Cluster;
  /** What lies below a pod template's spec, by what the spec itself requires. Kinds that agree on that check the rest alike. */
  belowPodSpec: Map<string, Record<string, Tree>>;
}

const ABOUT_NO_VALUE = /^(Required value|(Invalid|Unsupported) value: (""|0|"?null"?|\[]|%q|\S*\(nil\)): )/;
/** Whether these hold depends on more than one field, so the rule tables decide. */
const RELATIONAL = new RegExp(
  [
    'does not match|must be `?spec\\.|auto-generated|invalid label selector|^spec.selectorInvalid value: [^:]*({.*})?$',
    'ephemeral containers|openAPIV3Schema|at the root|stored version|storage version|Not found|immutable',
    'than (status|terminationGrace|[a-z]+[A-Z])|is greater than|ratio |unsupported scope applied|operator must be',
    "must be 'Exists?' when|requires indexed|completion mode|needs to be unset|must be the name of a request",
  ].join('|'),
);
/** The same, where the complaint is about a value. Left out, the field may get these words for its own sake. */
const RELATIONAL_VALUE =
  /include at least one of|semver|`minReplicas`|at least one Object|cannot decrease|In operator|backend is required|non-zero|be 0 when|exactly one value/;
/** Fields whose rules hang on a neighbour's value, or that take more values than a probe can try. */
const LEFT_TO_THE_TABLES = new RegExp(
  `^(${[
    'PersistentVolumeClaimSpec.(dataSource|dataSourceRef|resources)|PersistentVolumeSpec.capacity',
    'PersistentVolumeClaimStatus.allocatedResource(s|Statuses)|ResourceFieldSelector.(resource|divisor)',
    'SleepAction.seconds|NamespaceStatus.phase|HTTPIngressPath.path|Endpoint.addresses|AzureDiskVolumeSource.diskURI',
    'Ingress(Rule.host|TLS.hosts)|ServiceSpec.clusterIPs?|rbac.v1.Subject.apiGroup|.*\\.ephemeralContainers',
    'CustomResourceDefinitionVersion.schema|NodeSpec.podCIDR|PodStatus.podIP|Secret.stringData|PodSpec.serviceAccount',
    'NonResourcePolicyRule.nonResourceURLs|.*ClientConfig.url|ServiceSpec.loadBalancerSourceRanges|Device.*Configuration.requests|DeviceConstraint.requests',
  ].join('|')})$`,
);

/** Learns what a server refuses by dry runs, and replaces what the file holds for its version. */
export async function writeValidation(client: Client): Promise<void> {
  const kinds = await discoverKinds(client);
  const cluster = clusterOf(await versionOfServer(client));
  const probing = { api: await readOpenApi(client, kinds), cluster, belowPodSpec: new Map() };
  const roots: Record<string, Tree> = {};
  for (const [serial, kind] of kinds.entries()) {
    const tree = await probeKind(client, probing, kind, seedOf(kind, 1000 + serial));
    if (tree) roots[tree.struct] = tree;
  }
  writeTrees({ ...readTrees(), [cluster.minor]: roots });
}

async function probeKind(
  { request }: Client,
  probing: Probing,
  kind: ServedKind,
  seed: ValueMap,
): Promise<Tree | undefined> {
  const stored = `${collectionOf(kind)}/${stringIn(seed, 'metadata', 'name')}`;
  async function ask({ status, metadata, ...rest }: ValueMap): Promise<ServerComplaint[]> {
    const { body } = await (status
      ? request('PATCH', `${stored}/status?dryRun=All`, [{ op: 'add', path: '/status', value: status }], {
          'content-type': 'application/json-patch+json',
        })
      : request('POST', `${collectionOf(kind)}?dryRun=All`, { ...rest, metadata: metadata ?? seed.metadata ?? {} })
    ).catch(onPanic({ body: null }));
    const causes = (listIn(body, 'details', 'causes') ?? []) as unknown as ServerComplaint[];
    return causes.filter(({ field, message }) => field && !RELATIONAL.test(field + message));
  }
  await request('POST', collectionOf(kind), seed);
  const tree = await probeSpot(probing, { struct: `${probing.api.roots.get(idOf(kind))}`, path: [], seed, ask });
  await request('DELETE', stored);
  return tree;
}

async function probeSpot(probing: Probing, spot: Spot): Promise<Tree | undefined> {
  const { required, filled } = await findRequirements(probing, spot);
  const values = await findValueRules(probing, spot, { ...filled, ...spot.seed });
  const sameAs = spot.struct === 'PodSpec' && spot.path.includes('template') ? JSON.stringify(required) : undefined;
  const below = probing.belowPodSpec.get(`${sameAs}`) ?? (await probeBelow(probing, spot, required, filled));
  if (sameAs) probing.belowPodSpec.set(sameAs, below);
  const parts = Object.entries({ required, values, below }).filter(([, part]) => Object.keys(part).length > 0);
  return parts.length > 0 ? { struct: spot.struct, ...Object.fromEntries(parts) } : undefined;
}

async function probeBelow(
  probing: Probing,
  spot: Spot,
  required: Requirement[],
  filled: ValueMap,
): Promise<Record<string, Tree>> {
  const below: Record<string, Tree> = {};
  const fields = fieldsOf(probing, spot.struct);
  for (const [key, { type }] of Object.entries(fields)) {
    const struct = innermostType(type);
    if (!probing.api.structs[struct] || struct === 'ObjectMeta' || LEFT_TO_THE_TABLES.test(`${spot.struct}.${key}`))
      continue;
    const steps = stepsInto(type);
    // A member of a union is only looked at when the union's type names it.
    const selector = ['type', 'kind', 'strategy'].find(
      (name) => fields[name]?.type === 'string' && !(name in spot.seed),
    );
    const rivals = required.flatMap(({ unset }) => (unset.includes(key) ? unset : []));
    const siblings = {
      ...filled,
      ...Object.fromEntries(Object.entries(spot.seed).filter(([name]) => !rivals.includes(name))),
      ...(selector && { [selector]: key.charAt(0).toUpperCase() + key.slice(1) }),
    };
    const tree = await probeSpot(probing, {
      struct,
      path: [...spot.path, key, ...steps.map((step) => (step === 0 ? step : `[${step}]`))],
      seed: mapIn(spot.seed, key, ...steps) ?? {},
      ask: (value) => spot.ask({ ...siblings, [key]: wrap(type, value) }),
    });
    if (tree) below[key] = tree;
  }
  return below;
}

/** The server's fields, with what the catalog knows of their defaults and zero values. */
function fieldsOf({ api, cluster }: Probing, struct: string): Record<string, FieldFacts> {
  const fields = Object.entries(api.structs[struct]?.fields ?? {});
  return Object.fromEntries(fields.map(([key, facts]) => [key, cluster.catalog.fieldsOf(struct)[key] ?? facts]));
}

async function findValueRules(probing: Probing, spot: Spot, base: ValueMap): Promise<ValueRule<Condition[]>[]> {
  const { apiVersion, kind, ...own } = fieldsOf(probing, spot.struct);
  const fields: Record<string, FieldFacts> =
    spot.path.length > 0
      ? fieldsOf(probing, spot.struct)
      : { ...own, 'metadata.name': { type: 'string' }, 'metadata.finalizers': { type: '[]string' } };
  const rules: ValueRule<Condition[]>[] = [];
  for (const [field, facts] of Object.entries(fields)) {
    const id = `${spot.struct}.${field}`;
    if (LEFT_TO_THE_TABLES.test(id)) continue;
    const ask = async (value: Value | undefined): Promise<ServerComplaint[]> =>
      (await spot.ask(withIn(base, field.split('.'), value)))
        .filter((it) => !RELATIONAL_VALUE.test(it.message) && (!field.includes('.') || it.field.startsWith(field)))
        .map(({ field: path, message }) => {
          const shown = relativeTo(spot.path, path);
          return { field: '^'.repeat(shown.up ?? 0) + shown.path, message };
        });
    for (const { of, path, conditions } of await probeValues({
      id,
      facts,
      listed: probing.api.enums.get(id) ?? [],
      ask,
    })) {
      const up = path.search(/[^^]|$/);
      const shown = { up: up || undefined, path: path.slice(up) };
      const usual = !shown.up && shown.path === field + (facts.type.startsWith('[]') && !of ? '[0]' : '');
      rules.push({ field, of, ...(!usual && shown), format: conditions });
    }
  }
  return rules;
}

/** One missing field can hide the next, so each round fills in what the last one found. */
async function findRequirements(probing: Probing, spot: Spot): Promise<{ required: Requirement[]; filled: ValueMap }> {
  const { api } = probing;
  const fields = fieldsOf(probing, spot.struct);
  const ask = async (value: ValueMap): Promise<Map<string, ServerComplaint>> => {
    const all = (await spot.ask(value)).map(({ field, message }) => ({
      field,
      message: message.replace(GO_VALUE, '%q'),
    }));
    return new Map(all.filter(({ message }) => ABOUT_NO_VALUE.test(message)).map((it) => [it.field + it.message, it]));
  };
  const keys = Object.keys(fields).filter(
    (key) => spot.path.length > 0 || !['status', 'metadata', 'kind', 'apiVersion'].includes(key),
  );
  const named = new Map<string, string[]>();
  const valuesOf = (key: string): Value[] => {
    const type = `${fields[key]?.type}`;
    const seeded = api.structs[innermostType(type)] ? undefined : getIn(spot.seed, [key]);
    return (
      (api.enums.get(`${spot.struct}.${key}`) ?? named.get(key))?.map((choice) => wrap(type, choice)) ?? [
        seeded ?? sampleOf(type),
      ]
    );
  };
  const required: Requirement[] = [];
  const seen = new Set<string>();
  const filled: Record<string, Value> = {};
  for (let progress = true; progress; ) {
    const base = { ...filled };
    const fresh = [...(await ask(base))].filter(([id]) => !seen.has(id));
    for (const [, { field, message }] of fresh) {
      const supported = /(?<=^Unsupported value: %q: supported values: ")\w+/.exec(message);
      if (supported) named.set(`${field.split('.').at(-1)}`, [supported[0]]);
    }
    const trials: { key: string; heard: Map<string, ServerComplaint> }[] = [];
    for (const key of fresh.length > 0 ? keys : []) {
      const { [key]: _left, ...others } = base;
      const variants = valuesOf(key).map((value) => ({ ...base, [key]: value }));
      for (const variant of variants) trials.push({ key, heard: await ask(variant) });
      if (key in base) trials.push({ key: `-${key}`, heard: await ask(others) });
    }
    progress = false;
    for (const [id, { field, message }] of fresh) {
      seen.add(id);
      const silencers = [...new Set(trials.filter(({ heard }) => !heard.has(id)).map(({ key }) => key))];
      const unset = silencers.filter((key) => !key.startsWith('-'));
      const given = silencers.filter((key) => key.startsWith('-')).map((key) => key.slice(1));
      // A complaint that hangs on a particular value, or on a field with a default, is left to the rules.
      if (unset.length === 0 || unset.some((key) => key in base || fields[key]?.absent)) continue;
      required.push({
        unset,
        ...(given.length > 0 && { given }),
        ...relativeTo(spot.path, field),
        complaint: message,
      });
      const [only = ''] = unset;
      if (unset.length > 1) continue;
      filled[only] = valuesOf(only)[0] ?? null;
      progress = true;
    }
  }
  return { required, filled };
}

function relativeTo(path: Location, field: string): ShownPath {
  for (let up = 0; up < path.length; up++) {
    const prefix = printPath(path.slice(0, path.length - up));
    if (field.startsWith(prefix) && !/^\w/.test(field.slice(prefix.length)))
      return { up: up || undefined, path: field.slice(prefix.length).replace(/^\./, '') };
  }
  return { up: path.length || undefined, path: field };
}
