import { isInCrdsFolder } from '../clients/helm/chart.ts';
import { OPS, type WriteOp } from '../clients/ops.ts';
import { trimOpenApi } from '../cluster/builtin/openapi.ts';
import { isOpenApiDocument } from '../cluster/cluster.ts';
import { kindDefinedBy, kindKey } from '../cluster/identity.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { readObject } from './read-object.ts';
import type { Release, ReleaseObject } from './release.ts';

/** The values of a release's `crds`, and what each kind needs of the OpenAPI documents among them. */
const known = new WeakMap<
  readonly Value[],
  { values: (Value | undefined)[]; trimmed: Map<string, Value | undefined> }
>();

/**
 * Finds the `crds` of an object's scenario: its CRD, or else its part of an OpenAPI document. A release applies its own
 * CRDs first, so those count. If the tool skips one, the live CRD comes last and so decides; the skipped one stays in the
 * list for a remedy to install.
 */
export function schemaFinder(
  { objects, crds }: Release,
  senders: readonly { op: WriteOp }[],
): (object: ReleaseObject) => readonly Value[] {
  const { values, trimmed } = known.get(crds) ?? { values: crds.map(valueIfReadable), trimmed: new Map() };
  known.set(crds, { values, trimmed });
  const byKind = new Map(values.map((value, index) => [kindDefinedBy(value), crds.slice(index, index + 1)]));
  for (const [index, object] of objects.entries()) {
    const { live, manifest, source } = readObject(object);
    const defined = !object.version && kindDefinedBy(manifest ?? live);
    if (!defined) continue;
    const isSkipped = !manifest || (OPS[senders[index]?.op ?? 'apply'].tool === 'Helm' && isInCrdsFolder(source));
    const schemas = [manifest && source, isSkipped && live && object.live];
    byKind.set(defined, schemas.filter(Boolean) as Value[]);
  }
  const documents = values.filter(isOpenApiDocument).reverse();

  return (object) => {
    const { identity, live, manifest } = readObject(object);
    const own = identity && byKind.get(kindKey(identity));
    if (own || !identity || documents.length === 0) return own ?? [];
    const apiVersion = stringIn(manifest ?? live, 'apiVersion') ?? '';
    const key = `${apiVersion} ${identity.kind}`;
    if (!trimmed.has(key))
      trimmed.set(key, documents.map((document) => trimOpenApi(document, apiVersion, identity.kind)).find(Boolean));
    return [trimmed.get(key) ?? []].flat();
  };
}
