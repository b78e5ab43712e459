// What one live object shows about who sends it.

import { MANAGED_FIELDS, secondsOf } from '../cluster/managed-fields.ts';
import { SELF } from '../fieldpath/field-set.ts';
import { type PathElement, parseElement } from '../fieldpath/path.ts';
import { equal } from '../value/compare.ts';
import { groupBy } from '../value/group-by.ts';
import { getIn, listIn, mapIn, stringIn } from '../value/nested.ts';
import { isEmptyMap, isList, isMap, type Value, type ValueList, type ValueMap } from '../value/value.ts';
import { type Client, type ObjectEvidence, type SeenOwner, type Sign, signOfEntry } from './client.ts';
import { CLIENTS, clientNamed, toolOfManager } from './clients.ts';
import { kubectl } from './kubectl/client.ts';
import { OPS } from './ops.ts';

export const clientOf = ({ op }: Pick<Sign, 'op'>): Client | undefined => clientNamed(OPS[op].tool);

/** A tool that deploys whole releases. */
export const deployerOf = (sign: Pick<Sign, 'op'>): Client | undefined =>
  clientOf(sign) === kubectl ? undefined : clientOf(sign);

/** Entries are read only as far as is needed here. `findMistakes` reports a broken one. */
function seenOwners(live: Value | undefined): SeenOwner[] {
  return (listIn(live, ...MANAGED_FIELDS) ?? []).map((entry) => ({
    manager: stringIn(entry, 'manager') ?? '',
    operation: stringIn(entry, 'operation') === 'Apply' ? 'Apply' : 'Update',
    subresource: stringIn(entry, 'subresource'),
    time: stringIn(entry, 'time'),
    fields: mapIn(entry, 'fieldsV1'),
  }));
}

// A keystroke changes one object of a release. The others keep their parsed values, and so their signs.
const remembered = new WeakMap<object, { manifest: Value | undefined; signs: Sign[] }>();

/** The ways in which one live object may be sent, the likeliest first. */
export function signsOf({ live, manifest }: ObjectEvidence): Sign[] {
  if (!isMap(live)) return [];
  const known = remembered.get(live);
  if (known && known.manifest === manifest) return known.signs;
  const signs = rankSigns(live, manifest ?? live);
  remembered.set(live, { manifest, signs });
  return signs;
}

/**
 * Tools that deploy releases come before other appliers, however much those own, and the tool that wrote last comes
 * before one that it replaced. Other appliers are ranked by how much of the manifest they own.
 */
function rankSigns(live: Value, manifest: Value): Sign[] {
  const owners = seenOwners(live);
  const onObject = owners.filter(({ subresource }) => !subresource);
  const shareOf = (entries: readonly SeenOwner[], value = manifest): number =>
    Math.max(0, ...entries.map(({ fields }) => countOwned(fields, value)));
  const byTool = groupBy(
    onObject,
    (entry) => CLIENTS.find(({ claims }) => claims?.(entry, live)) ?? toolOfManager(entry.manager),
  );
  const tools = CLIENTS.flatMap((client) => {
    const entries = byTool.get(client) ?? [];
    // Of two entries of one second, the update is the later: an apply would have taken it over.
    const latest = entries.toSorted((left, right) => secondsOf(left) - secondsOf(right)).at(-1);
    const sign = client.recognise(live, latest, owners.length > 0);
    return sign ? [{ sign, entries }] : [];
  });
  const others = [...(byTool.get(undefined) ?? []), ...owners.filter(({ subresource }) => subresource === 'status')]
    .filter(({ operation }) => operation === 'Apply')
    .map((entry) => ({ sign: signOfApplier(entry), entries: [entry] }));
  const [only] = tools;
  if (only && tools.length === 1 && others.length === 0) return [only.sign];

  const shares = [...tools, ...others].map(({ sign, entries }) => ({ sign, entries, share: shareOf(entries) }));
  const deployers = shares.filter(({ sign }) => deployerOf(sign));
  const most = Math.max(0, ...deployers.map(({ share }) => share));
  const appliers = shares
    .filter(({ sign, share }) => !deployerOf(sign) && share > 0)
    // An injector patches what another tool deploys.
    .filter(({ sign, share }) => !/inject|webhook/.test(sign.manager) || share * 2 > countLeaves(manifest))
    .sort((left, right) => right.share - left.share);
  // A tool that leaves no mark on its objects may only have patched a few fields.
  const rank = ({ sign, share }: (typeof shares)[number]): number =>
    Number(sign.partOf !== undefined || share * 2 >= most);
  deployers.sort((left, right) => rank(right) - rank(left) || (right.sign.seconds ?? 0) - (left.sign.seconds ?? 0));
  // A manifest with none of the fields that the tools deploy comes from another applier, such as an operator.
  const body = { ...mapIn(live), metadata: null };
  const isAnothers = most === 0 && deployers.every(({ entries }) => entries.length === 0 || shareOf(entries, body) > 0);
  return (isAnothers ? [...appliers, ...deployers] : [...deployers, ...appliers]).map(({ sign }) => sign);
}

function signOfApplier(entry: SeenOwner): Sign {
  if (!entry.subresource) return { op: 'apply', ...signOfEntry(entry) };
  const evidence = 'that manager applies these fields through the `status` subresource';
  return { op: 'apply', manager: entry.manager, subresource: 'status', evidence };
}

function countLeaves(value: Value, depth = 0): number {
  if (!isMap(value) && !isList(value)) return 1;
  const children = Object.entries(value).filter(
    ([key]) => !/^name(space)?$/.test(key) && (depth > 0 || !/^(apiVersion|kind)$/.test(key)),
  );
  return children.reduce((count, [, child]) => count + countLeaves(child, depth + 1), 0);
}

/** How many leaves of a FieldsV1 the value has. */
function countOwned(fields: Value | undefined, value: Value | undefined, keyName?: string): number {
  if (!isMap(fields) || value === undefined) return 0;
  if (isEmptyMap(fields)) return 1;
  let count = 0;
  forEachOwned(fields, value, keyName, (key, child, itemKey) => {
    count += countOwned(fields[key], child, itemKey);
  });
  return count;
}

/** Whether the manifest gives another value to a field that a manager owns. */
export function changesFieldsOf(name: string, { live, manifest }: ObjectEvidence): boolean {
  const changes = (fields: Value | undefined, written: Value, held: Value | undefined): boolean => {
    if (!isMap(fields) || isEmptyMap(fields)) return !equal(written, held) && !(isMap(written) && isEmptyMap(written));
    const children = new Map<string, Value>();
    let found = false;
    forEachOwned(fields, held, undefined, (key, child) => children.set(key, child));
    forEachOwned(fields, written, undefined, (key, child) => {
      found ||= changes(fields[key], child, children.get(key));
    });
    return found;
  };
  return seenOwners(live).some(
    ({ manager, fields }) => manager === name && fields && changes(fields, manifest ?? {}, live),
  );
}

/** Visits the children of a value that a FieldsV1 names. It needs no schema, since items are found by one of their keys. */
function forEachOwned(
  fields: ValueMap,
  value: Value | undefined,
  keyName: string | undefined,
  visit: (key: string, child: Value, itemKey?: string) => void,
): void {
  let items: Map<Value | undefined, Value> | undefined;
  for (const key in fields) {
    const element = key === SELF ? undefined : readElement(key);
    let [child, itemKey]: [Value?, string?] = [];
    // Whoever touches an item also owns its key, so that says nothing.
    if (element?.kind === 'field' && element.name !== keyName) child = getIn(value, [element.name]);
    else if (element?.kind === 'value' && isList(value)) {
      items ??= indexBy(value, []);
      child = items.get(element.value);
    } else if (element?.kind === 'key' && isList(value)) {
      [itemKey = ''] = Object.keys(element.key);
      items ??= indexBy(value, [itemKey]);
      child = items.get(element.key[itemKey]);
    }
    if (child !== undefined) visit(key, child, itemKey);
  }
}

function readElement(element: PathElement): ReturnType<typeof parseElement> | undefined {
  try {
    return parseElement(element);
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function indexBy(list: ValueList, location: string[]): Map<Value | undefined, Value> {
  return new Map(list.map((item) => [getIn(item, location), item]));
}
