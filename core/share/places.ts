import { objectMetaType } from '../cluster/builtin/resources.ts';
import { clusterOf, findResource } from '../cluster/cluster.ts';
import { fieldElement, keyElement, type PathElement, parseElement, valueElement } from '../fieldpath/path.ts';
import { resourceFields } from '../schema/crd-schema.ts';
import { type Type, typeOfKey } from '../schema/type.ts';
import { parseJson, toGoJson } from '../value/json.ts';
import { stringIn } from '../value/nested.ts';
import { isList, isMap, mapItems, type Value, type ValueMap } from '../value/value.ts';
import { namesCredential } from './harmless.ts';

/**
 * What a place in an object can hold. `fixed` is a field that Kubernetes declares and that takes no free text, such as
 * a name, an image, an amount or an enum. `name` is a label, or a field that is called a name. `secret` and `base64`
 * are secret whatever they look like. Everything else, so also whatever is unknown or misplaced, is `free`.
 */
export type Exposure = 'fixed' | 'name' | 'free' | 'secret' | 'base64';

export interface ExposedPlace {
  exposure: Exposure;
  /** Absent where no built-in kind declares the place. */
  type: Type | undefined;
  /** The key that it stands under, or the name of its variable or flag. */
  name: string;
  parent?: ExposedPlace;
  /** Set on the object itself. */
  kind?: string;
  /** It is part of a CRD's schema, which describes values and holds few. */
  inSchema?: boolean;
}

export type MaskableScalar = string | number | bigint;

export type Rewriter = (value: MaskableScalar, place: ExposedPlace) => MaskableScalar;

export const UNKNOWN_PLACE: ExposedPlace = { exposure: 'free', type: undefined, name: '' };
const KEY: ExposedPlace = { exposure: 'fixed', type: undefined, name: '' };
const SECRET_KEY: ExposedPlace = { ...KEY, exposure: 'secret' };

/** The declared fields that take free text, and those that take prose or the values of labels. */
const FREE_TEXT = /^(?:args|command|value|url|mountOptions|repository|gmsaCredentialSpec|keyring|volumeHandle)$/;
const PROSE = /^(?:message|note|description|summary|alert|warning|deprecationWarning|error|values)$/;
const LABELS = /^(?:labels|matchLabels|selector|nodeSelector|\w+Labels)$/;
const CALLED_A_NAME =
  /(?:^|[-_./])(?:name|namespace|image|tag|kind|group|host|class|chart|instance|uid|tracking-id)s?$|[a-z](?:Name|Namespace|Image|Class|Group)s?$|^apiVersion$|_(?:NAME|NAMESPACE|IMAGE|HOST)$/;

/** Of a custom resource, only the metadata is known to hold no free text. */
export function placeOfObject(object: Value | undefined): ExposedPlace {
  const [apiVersion = '', kind] = [stringIn(object, 'apiVersion'), stringIn(object, 'kind')];
  if (kind === undefined) return UNKNOWN_PLACE;
  const builtin = findResource(clusterOf(), kind, undefined, { apiVersion });
  const type = builtin.origin === 'built-in' ? builtin.versions.get(apiVersion)?.type : undefined;
  const fields = new Map(type ? [] : resourceFields(objectMetaType()));
  return { exposure: 'fixed', type: type ?? { map: { fields, atomic: false } }, name: '', kind };
}

function placeUnder(parent: ExposedPlace, key: string | number): ExposedPlace {
  if (typeof key === 'number') {
    const type = parent.type?.list?.item;
    return {
      ...parent,
      type,
      exposure: parent.exposure === 'fixed' && !type && !parent.inSchema ? 'free' : parent.exposure,
    };
  }
  const type = parent.type?.map && typeOfKey(parent.type.map, key);
  const inSchema = key === 'openAPIV3Schema' || (parent.inSchema && !isSample(parent, key));
  const name = parent.inSchema && !inSchema ? parent.name : key;
  return { exposure: inSchema ? 'fixed' : exposureUnder(parent, key, type), type, name, parent, inSchema };
}

function isSample(schema: ExposedPlace, key: string): boolean {
  return (key === 'default' || key === 'example') && schema.name !== 'properties';
}

function exposureUnder(parent: ExposedPlace, key: string, type: Type | undefined): Exposure {
  // The directives of a strategic merge patch are not data.
  if (key === '$patch' || key === '$retainKeys') return 'fixed';
  if (parent.exposure === 'secret' || parent.exposure === 'base64') return parent.exposure;
  const isDeclared = parent.type?.map?.fields.has(key) ?? false;
  if (parent.kind !== undefined) {
    if (key === 'apiVersion' || key === 'kind' || key === 'metadata') return 'fixed';
    const isSecret = /^secrets?$/i.test(parent.kind);
    if (key === 'binaryData' || (isSecret && key === 'data')) return 'base64';
    if (isSecret && key !== 'type' && key !== 'immutable') return 'secret';
  }
  if (/^stringData$/i.test(key)) return 'secret';
  if (isDeclared) return FREE_TEXT.test(key) ? 'free' : PROSE.test(key) ? 'name' : 'fixed';
  // A map of quantities.
  if (type?.scalar === 'untyped' && !type.map) return 'fixed';
  if (LABELS.test(parent.name) || CALLED_A_NAME.test(key) || (PROSE.test(key) && key !== 'values')) return 'name';
  return /(?:secret|credential|password|token)s$/i.test(parent.name) && !parent.type?.map?.fields.size
    ? 'secret'
    : 'free';
}

/** The value with each string, number and undeclared key rewritten. No change gives the value itself. */
export function rewrite(value: Value, place: ExposedPlace, rewriter: Rewriter): Value {
  // A scenario that a program made may have keys without a value.
  if (typeof value === 'boolean' || value === null || value === undefined || value === '') return value;
  if (isList(value)) return rewriteList(value, place, rewriter);
  if (isMap(value)) return rewriteMap(value, place, rewriter);
  const object = typeof value === 'string' && place.parent?.name === 'annotations' ? objectIn(value) : undefined;
  if (object) {
    // kubectl compares its copy of the manifest as text, so it must come out as kubectl would write it.
    const rewritten = rewrite(object, UNKNOWN_PLACE, rewriter);
    return rewritten === object ? value : toGoJson(rewritten) + (String(value).endsWith('\n') ? '\n' : '');
  }
  const isMisplaced = place.exposure === 'fixed' && place.type && !place.type.scalar && !place.inSchema;
  return rewriter(value, isMisplaced ? { ...place, exposure: 'free' } : place);
}

function rewriteList(list: readonly Value[], place: ExposedPlace, rewriter: Rewriter): Value {
  const item = placeUnder(place, 0);
  return mapItems(list, (value, position) => {
    const flag = list[position - 1];
    const isArgument = typeof flag === 'string' && /^--?[\w.-]+$/.test(flag) && !String(value).startsWith('--');
    return rewrite(value, isArgument ? { ...item, name: flag } : item, rewriter);
  });
}

function rewriteMap(map: ValueMap, given: ExposedPlace, rewriter: Rewriter): Value {
  if (given.name === 'fieldsV1' && given.parent?.name === 'managedFields')
    return rewriteFields(map, given.parent.parent?.parent ?? UNKNOWN_PLACE, rewriter);
  const isObject = typeof map.kind === 'string' && given.kind === undefined && (map.metadata || map.kind === 'Secret');
  const place = isObject && given.exposure === 'free' ? placeOfObject(map) : given;
  return rewriteEntries(map, (key, value) => {
    const below = placeUnder(place, key);
    if (key === 'value' && typeof map.name === 'string') below.name = map.name;
    // YAML reads an unquoted `{text}` as a key without a value.
    const isValue = value === null && place.parent?.kind === undefined && isSecretPlace(place);
    const isDeclared = place.type?.map?.fields.has(key);
    return [isDeclared ? key : String(rewriter(key, isValue ? SECRET_KEY : KEY)), rewrite(value, below, rewriter)];
  });
}

function isSecretPlace({ exposure, name }: ExposedPlace): boolean {
  return exposure === 'secret' || exposure === 'base64' || (exposure === 'free' && namesCredential(name));
}

/** An owner's fields name list items by their values, which must change together with the object's. */
function rewriteFields(fields: Value, place: ExposedPlace, rewriter: Rewriter): Value {
  if (!isMap(fields)) return rewrite(fields, UNKNOWN_PLACE, rewriter);
  return rewriteEntries(fields, (element, child) => {
    const [rewritten, below] = element === '.' ? [element, place] : rewriteElement(element, place, rewriter);
    return [rewritten, rewriteFields(child, below, rewriter)];
  });
}

export function rewriteElement(
  element: PathElement,
  place: ExposedPlace,
  rewriter: Rewriter,
): [PathElement, ExposedPlace] {
  try {
    const parsed = parseElement(element);
    if (parsed.kind === 'field')
      return [fieldElement(String(rewriter(parsed.name, KEY))), placeUnder(place, parsed.name)];
    const item = placeUnder(place, 0);
    if (parsed.kind === 'index') return [element, item];
    const before = parsed.kind === 'key' ? parsed.key : parsed.value;
    const after = rewrite(before, item, rewriter);
    if (after === before) return [element, item];
    return [parsed.kind === 'key' ? keyElement(after as ValueMap) : valueElement(after), item];
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    return [String(rewriter(element, UNKNOWN_PLACE)), UNKNOWN_PLACE];
  }
}

/** Each operation's value stands at the place that its path names. */
export function rewriteJsonPatch(patch: readonly Value[], object: ExposedPlace, rewriter: Rewriter): Value {
  return mapItems(patch, (operation) => {
    const pointer = stringIn(operation, 'path');
    if (!isMap(operation) || pointer === undefined) return rewrite(operation, UNKNOWN_PLACE, rewriter);
    const target = pointer
      .split('/')
      .slice(1)
      .map((step) => (/^(?:\d+|-)$/.test(step) ? 0 : step.replaceAll('~1', '/').replaceAll('~0', '~')))
      .reduce(placeUnder, object);
    const places: Record<string, ExposedPlace> = { op: KEY, path: KEY, from: KEY, value: target };
    return rewriteEntries(operation, (key, value) => [
      key,
      rewrite(value, Object.hasOwn(places, key) ? (places[key] as ExposedPlace) : UNKNOWN_PLACE, rewriter),
    ]);
  });
}

function rewriteEntries(map: ValueMap, change: (key: string, value: Value) => [string, Value]): ValueMap {
  let isChanged = false;
  const entries = Object.keys(map).map((key) => {
    const entry = change(key, map[key] as Value);
    isChanged ||= entry[0] !== key || entry[1] !== map[key];
    return entry;
  });
  return isChanged ? Object.fromEntries(entries) : map;
}

function objectIn(annotation: string): Value | undefined {
  if (!annotation.startsWith('{') || !annotation.includes('"kind"')) return undefined;
  try {
    const object = parseJson(annotation);
    return stringIn(object, 'kind') && stringIn(object, 'apiVersion') ? object : undefined;
  } catch {
    return undefined;
  }
}
