import { type FieldSet, setOf, withoutSubtrees } from '../../fieldpath/field-set.ts';
import { fieldPath } from '../../fieldpath/path.ts';
import { type CrdSchema, fromCrdSchema, readCrdSchema } from '../../schema/crd-schema.ts';
import { equal } from '../../value/compare.ts';
import { getIn, listIn, mapIn, stringIn, withIn } from '../../value/nested.ts';
import type { Value, ValueMap } from '../../value/value.ts';
import { objectMetaType } from '../builtin/resources.ts';
import type { PendingWrite, Prepared, Resource, ResourceVersion } from '../resource.ts';
import { defaultCustom, pruneCustom } from './coerce.ts';
import { refuseUnreadableEmbedded, validateCustom } from './validate-custom.ts';

export function definesKind(crd: Value, group: string, kind: string): crd is ValueMap {
  return stringIn(crd, 'spec', 'group') === group && stringIn(crd, 'spec', 'names', 'kind') === kind;
}

const OPEN_OBJECT: ValueMap = { type: 'object', 'x-kubernetes-preserve-unknown-fields': true };

// A release's objects share their CRDs, and some are close to a megabyte.
const compiled = new WeakMap<ValueMap, Resource>();

export function crdResource(crd: ValueMap): Resource {
  const resource = compiled.get(crd) ?? compile(crd);
  compiled.set(crd, resource);
  return resource;
}

function compile(crd: ValueMap): Resource {
  const group = stringIn(crd, 'spec', 'group') ?? '';
  const kind = stringIn(crd, 'spec', 'names', 'kind') ?? '';
  const convertsByWebhook = stringIn(crd, 'spec', 'conversion', 'strategy') === 'Webhook';
  const schemas = new Map<string, CrdSchema>();
  const versions = new Map<string, ResourceVersion>();
  let storageVersion: string | undefined;
  for (const definition of listIn(crd, 'spec', 'versions') ?? []) {
    const apiVersion = `${group}/${stringIn(definition, 'name') ?? ''}`;
    const schema = {
      ...readCrdSchema(mapIn(definition, 'schema', 'openAPIV3Schema') ?? OPEN_OBJECT),
      embedsResource: true,
    };
    schemas.set(apiVersion, schema);
    versions.set(apiVersion, crdVersion(apiVersion, kind, definition, schema));
    if (getIn(definition, ['storage']) === true) storageVersion = apiVersion;
  }
  const convert = (object: ValueMap, apiVersion: string): ValueMap =>
    object.apiVersion === apiVersion ? object : { ...object, apiVersion };

  // Storage drops what its version does not declare, and only its defaults are applied on reading.
  function read(object: ValueMap, apiVersion: string): ValueMap {
    const storage = schemas.get((!convertsByWebhook && storageVersion) || apiVersion);
    const wanted = schemas.get(apiVersion);
    const stored = defaultCustom(storage, pruneCustom(storage, object));
    return convert((wanted === storage ? stored : pruneCustom(wanted, stored)) as ValueMap, apiVersion);
  }

  return {
    group,
    kind,
    plural: stringIn(crd, 'spec', 'names', 'plural') ?? '',
    namespaced: stringIn(crd, 'spec', 'scope') !== 'Cluster',
    origin: 'crd',
    versions,
    convert,
    read,
    convertsByWebhook,
  };
}

function crdVersion(apiVersion: string, kind: string, definition: Value, schema: CrdSchema): ResourceVersion {
  const scale = mapIn(definition, 'subresources', 'scale');
  const names = (key: string): string[] => (stringIn(scale, key) ?? '').split('.').slice(1);
  return {
    ...customVersion(apiVersion, kind, mapIn(definition, 'subresources', 'status') !== undefined),
    served: getIn(definition, ['served']) !== false,
    type: fromCrdSchema(schema, objectMetaType()),
    scale: scale && { specReplicas: names('specReplicasPath'), statusReplicas: names('statusReplicasPath') },
    decode(object) {
      refuseUnreadableEmbedded(schema, object);
      return defaultCustom(schema, pruneCustom(schema, object)) as ValueMap;
    },
    // An apply's result is validated before it is pruned, so an object that it emptied is a null in the way.
    decodeMerged: (object) => defaultCustom(schema, object) as ValueMap,
    validate(write, unknowns) {
      const causes = validateCustom(schema, scale, write, unknowns);
      // Validation of the status skips embedded resources, but converting to the storage version reads them.
      if (write.subresource && causes.length === 0 && getIn(definition, ['storage']) !== true)
        refuseUnreadableEmbedded(schema, write.object);
      return causes;
    },
  };
}

const STATUS = setOf([fieldPath('status')]);
const SPEC = setOf([fieldPath('spec')]);
const GENERATION = ['metadata', 'generation'];

/** What all custom resources do alike, whatever their schema. */
export function customVersion(
  apiVersion: string,
  kind: string,
  hasStatus: boolean,
): Pick<ResourceVersion, 'apiVersion' | 'hasStatus' | 'empty' | 'tracked' | 'prepare'> {
  function tracked(fields: FieldSet, subresource: 'status' | undefined): FieldSet {
    return hasStatus ? withoutSubtrees(fields, subresource ? SPEC : STATUS) : fields;
  }

  function prepare({ object: given, old, subresource }: PendingWrite): Prepared {
    if (old && subresource) return { object: withIn(old, ['status'], given.status) };
    const object = hasStatus ? withIn(given, ['status'], old?.status) : given;
    if (old && equal({ ...object, metadata: null }, { ...old, metadata: null })) return { object };
    return { object: withIn(object, GENERATION, Number(getIn(old, GENERATION) ?? 0) + 1) };
  }

  return { apiVersion, hasStatus, empty: { apiVersion, kind }, tracked, prepare };
}
