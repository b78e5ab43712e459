import { nodeAt } from '../fieldpath/field-set.ts';
import { pathAt } from '../merge/locate.ts';
import { validate } from '../merge/validate.ts';
import { type Evidence, inferType } from '../schema/infer-type.ts';
import { declareField, type Type } from '../schema/type.ts';
import { getIn, type Location, stringIn, withIn } from '../value/nested.ts';
import type { Value, ValueMap } from '../value/value.ts';
import { claimsOf } from './custom/inferred-resource.ts';
import { Refusal } from './refusal.ts';
import { type Resource, type ResourceVersion, readStored, type Stored } from './resource.ts';

/** A live object may come from a later Kubernetes. Its extra fields are kept, and merge as their owners suggest. */
export function widenResource(resource: Resource, stored: Stored): Resource {
  const { object, entries } = stored;
  const version = resource.versions.get(stringIn(object, 'apiVersion') ?? '');
  const locations = version && !readsUnchanged(resource, version, stored) ? undeclared(version.type, object) : [];
  if (!version || locations.length === 0) return resource;

  const claims = claimsOf(entries.filter(({ apiVersion }) => apiVersion === version.apiVersion));
  const found = new Map<string, Evidence & { location: Location }>();
  for (const location of locations) {
    const place = JSON.stringify(location.map((key) => (typeof key === 'number' ? 0 : key)));
    const evidence = found.get(place) ?? { location, values: [], claims: [] };
    found.set(place, evidence);
    const path = pathAt(version.type, object, location);
    evidence.values.push(getIn(object, location) ?? null);
    for (const claim of claims) {
      const node = nodeAt(claim.node, path);
      if (node) evidence.claims.push({ ...claim, node });
    }
  }
  let type = version.type;
  for (const evidence of found.values())
    type = withField(type, evidence.location, { ...inferType(evidence), inferred: true });
  const widened: ResourceVersion = {
    ...version,
    type,
    decode: (value, stored) => withNewerFields(version, type, value, version.decode(value, stored)),
  };
  return { ...resource, widened: true, versions: new Map(resource.versions).set(version.apiVersion, widened) };
}

/** Reading drops what is not declared, and is done anyway. */
function readsUnchanged(resource: Resource, version: ResourceVersion, stored: Stored): boolean {
  try {
    return readStored({ resource, version }, stored) === stored.object;
  } catch (error) {
    if (error instanceof Refusal) return false;
    throw error;
  }
}

export function undeclared(type: Type, value: Value): Location[] {
  return validate(type, value, { allowDuplicates: true }).flatMap(({ code, location }) =>
    code === 'unknown-field' ? [location] : [],
  );
}

function withField(type: Type, [key, ...rest]: Location, added: Type): Type {
  if (typeof key === 'number')
    return { ...type, list: type.list && { ...type.list, item: withField(type.list.item, rest, added) } };
  if (key === undefined || !type.map) return type;
  const field = type.map.fields.get(key);
  if (!field && type.map.rest) return { ...type, map: { ...type.map, rest: withField(type.map.rest, rest, added) } };
  const widened = field ? { ...field, type: withField(field.type, rest, added) } : declareField(key, added);
  return { ...type, map: { ...type.map, fields: new Map(type.map.fields).set(key, widened) } };
}

function withNewerFields(version: ResourceVersion, widened: Type, object: ValueMap, bare: ValueMap): ValueMap {
  const unknownToBoth = new Set(undeclared(widened, object).map((location) => JSON.stringify(location)));
  return undeclared(version.type, object)
    .filter((location) => !unknownToBoth.has(JSON.stringify(location)))
    .reduce((decoded, location) => withIn(decoded, location, getIn(object, location) ?? undefined), bare);
}
