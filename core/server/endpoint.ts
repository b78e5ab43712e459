import { Refusal } from '../cluster/refusal.ts';
import type { Resource, ResourceVersion, Subresource } from '../cluster/resource.ts';
import type { Versions } from '../merge/apply.ts';
import { describeFaults, validate } from '../merge/validate.ts';
import { stringIn } from '../value/nested.ts';
import { isMap, type Value, type ValueMap } from '../value/value.ts';

/** Where a request goes: a kind, in one version, perhaps through a subresource. */
export interface Endpoint {
  resource: Resource;
  version: ResourceVersion;
  subresource: Subresource | undefined;
}

export function statusOnly({ subresource }: Endpoint): 'status' | undefined {
  return subresource === 'status' ? subresource : undefined;
}

/** The stored object as a client of one version reads it. */
export function readAs({ resource, version }: Pick<Endpoint, 'resource' | 'version'>, object: ValueMap): ValueMap {
  if (resource.read) return resource.read(object, version.apiVersion);
  return version.decode(
    object.apiVersion === version.apiVersion ? object : resource.convert(object, version.apiVersion),
    true,
  );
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
    const faults = validate(versionNamed(apiVersion).type, converted);
    if (faults.length === 0) return converted;
    const message = `${doing && `${doing}: `}${describeFaults(faults)}`;
    throw new Refusal(
      message,
      faults.map((fault) => ({ ...fault, within: 'result' })),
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
