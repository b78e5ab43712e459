import { pathsOf } from '../../fieldpath/field-set.ts';
import { fieldElement, fieldName } from '../../fieldpath/path.ts';
import { resourceFields } from '../../schema/crd-schema.ts';
import { type Claim, inferType } from '../../schema/infer-type.ts';
import { type Type, UNTYPED } from '../../schema/type.ts';
import { mapIn, stringIn, withIn } from '../../value/nested.ts';
import { isMap, type ValueMap } from '../../value/value.ts';
import { decodeObjectMeta, objectMetaType } from '../builtin/resources.ts';
import { groupOf } from '../identity.ts';
import type { Entry } from '../managed-fields.ts';
import type { Lookup, Resource, ResourceVersion, Stored } from '../resource.ts';
import { customVersion } from './crd-resource.ts';

export function claimsOf(entries: readonly Entry[]): Claim[] {
  return entries.flatMap(({ fields, operation }) => (fields ? [{ node: fields, applied: operation === 'Apply' }] : []));
}

/** A custom resource whose CRD is not at hand, as far as its `managedFields` and the request tell. */
export function inferredResource(kind: string, stored: Stored | undefined, request: Lookup): Resource {
  const entries = stored?.entries ?? [];
  const objects = [stored?.object, request.subresource === 'scale' ? undefined : request.body].filter(isMap);
  const inferred = inferType({
    values: objects.map((object) => withIn(object, ['metadata'], undefined)),
    claims: claimsOf(entries),
  }).map;
  const fields = new Map([...(inferred?.fields ?? []), ...resourceFields(objectMetaType())]);
  const type: Type = { map: { fields, rest: inferred?.rest ?? UNTYPED, atomic: false } };
  const statusOnMain = entries.some((entry) => !entry.subresource && entry.fields?.[fieldElement('status')]);
  const [scaled] = pathsOf(entries.find((entry) => entry.subresource === 'scale')?.fields);
  const scale = {
    specReplicas: scaled?.map((element) => fieldName(element)) ?? ['spec', 'replicas'],
    statusReplicas: ['status', 'replicas'],
  };
  const version = (apiVersion: string): [string, ResourceVersion] => [
    apiVersion,
    {
      ...customVersion(apiVersion, kind, !statusOnMain || request.subresource === 'status'),
      served: true,
      type,
      scale,
      decode,
      validate: () => [],
    },
  ];
  const convert = (object: ValueMap, apiVersion: string): ValueMap => ({ ...object, apiVersion });
  return {
    group: groupOf(request.apiVersion),
    kind,
    plural: `${kind.toLowerCase()}s`,
    namespaced: !stored || stringIn(stored.object, 'metadata', 'namespace') !== undefined,
    origin: 'inferred',
    versions: new Map([request, ...entries].map(({ apiVersion }) => version(apiVersion))),
    convert,
    // Without the CRD, nothing says that there is no webhook.
    convertsByWebhook: true,
  };
}

function decode(object: ValueMap): ValueMap {
  return withIn(object, ['metadata'], decodeObjectMeta(mapIn(object, 'metadata') ?? {}));
}
