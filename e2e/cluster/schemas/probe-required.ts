import { type CheckNode, innermostType, type Requirement } from '../../../core/cluster/builtin/catalog.ts';
import { printPath } from '../../../core/cluster/builtin/site.ts';
import { getIn, type Location, listIn, mapIn, stringIn } from '../../../core/value/nested.ts';
import type { Value, ValueMap } from '../../../core/value/value.ts';
import type { Client } from '../connect.ts';
import { collectionOf, idOf, type ServedKind } from '../served-kinds.ts';
import type { OpenApi } from './read-openapi.ts';
import { sampleOf, stepsInto, wrap } from './samples.ts';

interface Complaint {
  field: string;
  message: string;
}

/** A struct at one place in a kind. */
interface Place {
  struct: string;
  /** As validation prints it. */
  path: Location;
  ancestors: readonly string[];
  /** What the kind's seed holds here. */
  seed: ValueMap;
  /** The server's complaints about missing values, by identity, when the struct has this value. */
  ask(value: ValueMap): Promise<Map<string, Complaint>>;
}

const ABOUT_NO_VALUE = /^(Required value|(Invalid|Unsupported) value: (""|0|null|\[]|{.*}): )/;
/** Whether these hold depends on more than one struct, so rules in the core decide. */
const RELATIONAL =
  /does not match|must be spec\.|`selector` not auto-generated|ephemeral containers|openAPIV3Schema|at the root|stored version|storage version/;

/**
 * Finds a kind's required fields by sending empty structs and seeing which field silences which complaint. Adds nodes
 * to `nodes`, sharing equal ones, and gives the index of the root. The seed must be stored.
 */
export async function probeRequired(
  { request }: Client,
  api: OpenApi,
  kind: ServedKind,
  seed: ValueMap,
  nodes: CheckNode[],
): Promise<number | undefined> {
  const stored = `${collectionOf(kind)}/${stringIn(seed, 'metadata', 'name')}`;
  async function ask({ status, ...rest }: ValueMap): Promise<Map<string, Complaint>> {
    const { body } = await (status
      ? request('PATCH', `${stored}/status?dryRun=All`, [{ op: 'add', path: '/status', value: status }], {
          'content-type': 'application/json-patch+json',
        })
      : request('POST', `${collectionOf(kind)}?dryRun=All`, { ...rest, metadata: seed.metadata ?? {} }));
    if (getIn(body, ['reason']) === 'BadRequest')
      throw new Error(`Probing ${idOf(kind)}: ${stringIn(body, 'message')}`);
    const causes = (listIn(body, 'details', 'causes') ?? []) as unknown as Complaint[];
    const relevant = causes.filter(
      ({ field, message }) => ABOUT_NO_VALUE.test(message) && !RELATIONAL.test(field + message),
    );
    return new Map(relevant.map((cause) => [cause.field + cause.message.replace(/{.*}/, ''), cause]));
  }
  return probePlace(api, { struct: `${api.roots.get(idOf(kind))}`, path: [], ancestors: [], seed, ask }, nodes);
}

async function probePlace(api: OpenApi, place: Place, nodes: CheckNode[]): Promise<number | undefined> {
  const { required, filled } = await findRequirements(api, place);
  const below: Record<string, number> = {};
  const fields = api.structs[place.struct]?.fields ?? {};
  for (const [key, { type }] of Object.entries(fields)) {
    const struct = innermostType(type);
    const ancestors = [...place.ancestors, place.struct];
    if (!api.structs[struct] || ancestors.includes(struct) || struct === 'ObjectMeta') continue;
    const steps = stepsInto(type);
    // A member of a union is only looked at when the union's type names it.
    const selector = ['type', 'kind', 'strategy'].find(
      (name) => fields[name]?.type === 'string' && !(name in place.seed),
    );
    const rivals = required.flatMap(({ unset }) => (unset.includes(key) ? unset : []));
    const siblings = {
      ...filled,
      ...Object.fromEntries(Object.entries(place.seed).filter(([name]) => !rivals.includes(name))),
      ...(selector && { [selector]: key.charAt(0).toUpperCase() + key.slice(1) }),
    };
    const index = await probePlace(
      api,
      {
        struct,
        path: [...place.path, key, ...steps.map((step) => (step === 0 ? step : `[${step}]`))],
        ancestors,
        seed: mapIn(place.seed, key, ...steps) ?? {},
        ask: (value) => place.ask({ ...siblings, [key]: wrap(type, value) }),
      },
      nodes,
    );
    if (index !== undefined) below[key] = index;
  }
  const node = { ...(required.length > 0 && { required }), ...(Object.keys(below).length > 0 && { below }) };
  const text = JSON.stringify(node);
  if (text === '{}') return undefined;
  const known = nodes.findIndex((other) => JSON.stringify(other) === text);
  return known >= 0 ? known : nodes.push(node) - 1;
}

/** One missing field can hide the next, so each round fills in what the last one found. */
async function findRequirements(api: OpenApi, place: Place): Promise<{ required: Requirement[]; filled: ValueMap }> {
  const fields = api.structs[place.struct]?.fields ?? {};
  const keys = Object.keys(fields).filter(
    (key) => place.path.length > 0 || !['status', 'metadata', 'kind', 'apiVersion'].includes(key),
  );
  const valuesOf = (key: string): Value[] => {
    const type = `${fields[key]?.type}`;
    const seeded = api.structs[innermostType(type)] ? undefined : getIn(place.seed, [key]);
    return api.enums.get(`${place.struct}.${key}`)?.map((choice) => wrap(type, choice)) ?? [seeded ?? sampleOf(type)];
  };
  const required: Requirement[] = [];
  const seen = new Set<string>();
  const filled: Record<string, Value> = {};
  for (let progress = true; progress; ) {
    const base = { ...filled };
    const fresh = [...(await place.ask(base))].filter(([id]) => !seen.has(id));
    const trials: { key: string; heard: Map<string, Complaint> }[] = [];
    for (const key of fresh.length > 0 ? keys : []) {
      const { [key]: _left, ...others } = base;
      const variants = valuesOf(key).map((value) => ({ ...base, [key]: value }));
      for (const variant of variants) trials.push({ key, heard: await place.ask(variant) });
      if (key in base) trials.push({ key: `-${key}`, heard: await place.ask(others) });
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
        ...relativeTo(place.path, field),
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

function relativeTo(path: Location, field: string): Pick<Requirement, 'up' | 'path'> {
  for (let up = 0; up < path.length; up++) {
    const prefix = printPath(path.slice(0, path.length - up));
    if (field.startsWith(prefix) && !/^\w/.test(field.slice(prefix.length)))
      return { up: up || undefined, path: field.slice(prefix.length).replace(/^\./, '') };
  }
  return { up: path.length || undefined, path: field };
}
