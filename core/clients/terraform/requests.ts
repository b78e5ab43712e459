// `kubernetes_manifest`. Follows plan.go and apply.go in terraform-provider-kubernetes's manifest/provider.

import { withMetadata } from '../../cluster/system-metadata.ts';
import { union } from '../../fieldpath/field-set.ts';
import { withoutNulls } from '../../patch/merge-patch.ts';
import { type Type, typeOfKey } from '../../schema/type.ts';
import { equal } from '../../value/compare.ts';
import { getIn, mapIn, withIn } from '../../value/nested.ts';
import {
  type DraftMap,
  getKey,
  isEmptyMap,
  isList,
  isMap,
  mapValues,
  setKey,
  type Value,
  type ValueMap,
} from '../../value/value.ts';
import {
  deleteFirst,
  type Exchange,
  endpointOf,
  getLive,
  type Invocation,
  loadManifest,
  recordSent,
  sendMain,
} from '../exchange.ts';
import { guessPrevious, markUnknown } from '../guess-previous.ts';

/** An object that Terraform did not create is taken to have been imported. */
export function apply(exchange: Exchange, { request, previous: given }: Invocation): void {
  const manifest = withoutNulls(loadManifest(exchange.resource, request.body, request.namespace)) as ValueMap;
  if (isMap(given) && given.apiVersion !== manifest.apiVersion)
    deleteFirst(exchange, 'Its `apiVersion` changes, so Terraform destroys it and creates it again.');
  const { type } = endpointOf(exchange, request).version;
  const live = getLive(exchange, request);
  if (!live) {
    sendMain(exchange, { ...request, verb: 'apply', body: plan(type, manifest) ?? null });
    return;
  }

  const guess = given === undefined ? guessPrevious(exchange, request, manifest, live) : undefined;
  const previous =
    guess?.previous ?? withMetadata(mapIn(withoutNulls(given ?? {})) ?? {}, { namespace: getIn(manifest, NAMESPACE) });
  const state = stateOf(live);
  const planned = withComputedFields(plan(type, manifest, previous, state) as ValueMap, manifest, previous, state);
  if (equal(previous, manifest) && equal(withoutEmpty(planned), withoutEmpty(state))) return;
  if (exchange.resource.origin === 'crd' && !isStruct(type))
    deleteFirst(exchange, 'Its CRD has no schema, so on any change Terraform destroys it and creates it again.');
  const body = exchange.stored ? planned : manifest;
  recordSent(exchange, request.body, body);
  sendMain(exchange, { ...request, verb: 'apply', body });
  markUnknown(exchange, type, union(guess?.foreign, guess?.dropped), 'terraform-state');
}

const NAMESPACE = ['metadata', 'namespace'];

/** The state is read afresh before each plan: the live object, less what the server keeps for itself. */
function stateOf({ status: _, ...live }: ValueMap): ValueMap {
  const keys = ['uid', 'creationTimestamp', 'resourceVersion', 'generation', 'selfLink'];
  return withMetadata(live, Object.fromEntries(keys.map((key) => [key, undefined])));
}

/**
 * The manifest, with the state's value for each field of the schema that neither it nor the last manifest sets. So
 * Terraform comes to own defaults, allocated values and what others wrote. List items are matched by position.
 */
function plan(type: Type | undefined, written?: Value, previous?: Value, state?: Value): Value | undefined {
  if (isList(written))
    return written.map(
      (item, index) => plan(type?.list?.item, item, getIn(previous, [index]), getIn(state, [index])) ?? null,
    );
  const map = type?.map;
  if (written === undefined && !isStruct(type)) return previous === undefined ? withoutEmpty(state) : undefined;
  if (written !== undefined && !isMap(written)) return asTyped(type, written, state);
  if (!map) return written;
  const planned: DraftMap = {};
  const remembered = isMap(state) && isStruct(type) ? Object.keys(state).filter((key) => map.fields.has(key)) : [];
  for (const key of new Set([...Object.keys(written ?? {}), ...remembered])) {
    const value = plan(
      isStruct(type) ? typeOfKey(map, key) : map.rest,
      written && getKey(written, key),
      getIn(previous, [key]),
      getIn(state, [key]),
    );
    if (value !== undefined) setKey(planned, key, value);
  }
  return written || !isEmptyMap(planned) ? planned : undefined;
}

/** Terraform converts a scalar to its field's type, and holds an amount or a port name as text. */
function asTyped(type: Type | undefined, written: Value, state: Value | undefined): Value {
  const text = String(written);
  if (written === null) return written;
  if (type?.scalar === 'string') return text;
  if (type?.scalar === 'numeric' && /^-?\d{1,15}$/.test(text)) return Number(text);
  if (type?.scalar === 'boolean' && /^(true|false)$/.test(text)) return text === 'true';
  return type?.scalar && !type.map && state !== undefined && String(state) === text ? state : written;
}

/** Whether the schema names a map's fields. What every resource has does not count. */
function isStruct(type: Type | undefined): boolean {
  return [...(type?.map?.fields.keys() ?? [])].some(
    (key) => !type?.map?.rest || !/^(apiVersion|kind|metadata)$/.test(key),
  );
}

/** By default, labels and annotations are `computed_fields`: while the manifest's stay the same, the state's are sent. */
function withComputedFields(planned: ValueMap, manifest: ValueMap, previous: ValueMap, state: ValueMap): ValueMap {
  return ['labels', 'annotations'].reduce((result, key) => {
    const [written, last, held] = [manifest, previous, state].map((object) => mapIn(object, 'metadata', key));
    return written && equal(written, last) ? withIn(result, ['metadata', key], held) : result;
  }, planned);
}

/** The state cannot tell an empty map from none. */
function withoutEmpty(value: Value | undefined): Value | undefined {
  if (isList(value)) return value.map((item) => withoutEmpty(item) ?? null);
  if (!isMap(value)) return value ?? undefined;
  const kept = mapValues(value, withoutEmpty);
  return isEmptyMap(kept) ? undefined : kept;
}
