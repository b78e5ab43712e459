import { DecodingRefusal } from '../cluster/builtin/decode.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { groupVersionKind } from '../cluster/identity.ts';
import { Refusal } from '../cluster/refusal.ts';
import type { Resource, ResourceVersion, Subresource } from '../cluster/resource.ts';
import type { Versions } from '../merge/apply.ts';
import { describeFaults, validate } from '../merge/validate.ts';
import { goQuote } from '../value/go-format.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isList, isMap, type Value, type ValueMap } from '../value/value.ts';
import type { Verb } from './write-trace.ts';

/** Where a request goes: a kind, in one version, perhaps through a subresource. */
export interface Endpoint {
  cluster: Cluster;
  resource: Resource;
  version: ResourceVersion;
  subresource: Subresource | undefined;
}

/** A custom resource's answer to a strategic merge patch. */
export const NOT_STRATEGIC =
  'the body of the request was in an unknown format - accepted media types include: application/json-patch+json, application/merge-patch+json, application/apply-patch+yaml';

export function statusOnly({ subresource }: Endpoint): 'status' | undefined {
  return subresource === 'status' ? subresource : undefined;
}

/** 1.34 brought structured-merge-diff 6.3. */
export function hasOlderMerge({ cluster }: Endpoint): boolean {
  return cluster.minor < 34;
}

export function versionsOf(endpoint: Endpoint): Versions {
  const { resource, version } = endpoint;
  // What a webhook makes of another version cannot be known, so its paths are taken as they are.
  const versionNamed = (apiVersion: string): ResourceVersion =>
    (!resource.convertsByWebhook && resource.versions.get(apiVersion)) || version;

  function convert(value: Value, apiVersion: string, doing: string): Value {
    if (
      !isMap(value) ||
      resource.convertsByWebhook ||
      (stringIn(value, 'apiVersion') ?? version.apiVersion) === apiVersion
    )
      return value;
    const converted = resource.convert(value, apiVersion);
    const faults = validate(versionNamed(apiVersion).type, converted, { olderMerge: hasOlderMerge(endpoint) });
    if (faults.length === 0) return converted;
    const message = `${doing && `${doing}: `}${describeFaults(faults)}`;
    throw new Refusal(
      message,
      faults.map((fault) => ({ ...fault, code: 'old-version', apiVersion, within: 'result' })),
    );
  }

  return {
    current: version.apiVersion,
    typeOf: (apiVersion) => versionNamed(apiVersion).type,
    convert,
    // A custom resource ignores status only in the version of the request.
    tracked: (fields, apiVersion) =>
      resource.origin === 'crd' && apiVersion !== version.apiVersion
        ? fields
        : versionNamed(apiVersion).tracked(fields, statusOnly(endpoint)),
  };
}

/** Runs `read` on the object that a request led to, and words its refusal as the server does for that verb. */
export function wordUnreadable<T>(verb: Verb, object: ValueMap, read: () => T): T {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const whole = verb === 'create' || verb === 'update';
    const causes = error.causes.map((cause) => ({ ...cause, within: whole ? cause.within : ('result' as const) }));
    const converted =
      error instanceof DecodingRefusal && error.goType
        ? converterWords(error.goType, getIn(object, causes[0]?.location ?? []))
        : error.message;
    const [namespace = '', name = ''] = ['namespace', 'name'].map((key) => stringIn(object, 'metadata', key));
    const kind = groupVersionKind(object);
    const version = goQuote(`${`${object.apiVersion}`.split('/').at(-1)}`);
    if (whole)
      throw new Refusal(
        `${object.kind} in version ${version} cannot be handled as a ${object.kind}: ${error.message}`,
        causes,
      );
    // The server quotes the whole patch, or its result, in place of the dots.
    if (verb !== 'apply')
      throw new Refusal(
        ` "" is invalid: patch: Invalid value: "...": ${verb === 'strategic-patch' ? converted : error.message}`,
        causes,
      );
    throw new Refusal(
      `failed to convert new object (${namespace}/${name}; ${kind}) to proper version: unable to convert unstructured object to ${kind}: ${converted}`,
      causes,
    );
  }
}

/** An apply and a strategic patch go through `runtime.DefaultUnstructuredConverter`, which has its own wording. */
function converterWords(wanted: string, value: Value | undefined): string {
  const number = Number.isInteger(Number(value)) ? 'int64' : 'float64';
  const given = isList(value)
    ? 'slice'
    : isMap(value)
      ? 'map'
      : ({ string: 'string', boolean: 'bool' }[typeof value as string] ?? number);
  if (wanted.startsWith('[]')) return `cannot restore slice from ${given}`;
  if (/^map|ResourceList$/.test(wanted)) return `cannot restore map from ${given}`;
  if (wanted.includes('.')) return `cannot restore struct from: ${given}`;
  const convertible = given === 'float64' ? wanted.startsWith('int') : given === 'int64' && wanted === 'string';
  return convertible ? `cannot convert ${given} to ${wanted}` : `unrecognized type: ${wanted}`;
}
