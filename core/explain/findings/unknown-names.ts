import type { OtherVersions } from '../../cluster/other-versions.ts';
import type { ResourceVersion } from '../../cluster/resource.ts';
import { isField, type Path } from '../../fieldpath/path.ts';
import { closestName } from '../../scenario/closest-name.ts';
import type { Type } from '../../schema/type.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import { isMap } from '../../value/value.ts';
import { typeAt, valueIn } from '../facts/ownership.ts';
import { nameAt } from '../facts/paths.ts';
import type { Situation } from '../facts/situation.ts';
import { agree, code, listOf } from '../phrases.ts';
import type { DetailedFinding } from './finding.ts';

// What a field or kind that the server does not know may be instead: misspelled, misplaced, or of another version.

export function isOfAnotherVersion({ needs, until, gate }: OtherVersions): boolean {
  return (needs ?? until ?? gate) !== undefined;
}

/** Fields or a kind that are right for some version of Kubernetes, only not for this one. */
export function describeOtherVersion(
  names: readonly string[],
  { needs, until, gate }: OtherVersions,
  { trace }: Situation,
): Pick<DetailedFinding, 'title' | 'detail' | 'otherwise'> {
  const [subject, need] = [listOf(names), agree(names, 'needs', 'need')];
  const detail = `This answer is for Kubernetes ${trace?.before.cluster.version}.`;
  if (needs) {
    const otherwise = `If your cluster runs ${needs} or later, choose that version. Otherwise upgrade the cluster first.`;
    return { title: `${subject} ${need} Kubernetes ${needs} or later`, detail, otherwise };
  }
  if (until) {
    const otherwise = `If your cluster runs ${until} or earlier, choose that version. Otherwise move to what has replaced it.`;
    return { title: `Kubernetes has ${subject} only up to ${until}`, detail, otherwise };
  }
  const otherwise = 'The gate is off by default in every known version. Where it is on, the server accepts this.';
  return { title: `${subject} ${need} the feature gate ${code(gate ?? '')}`, detail, otherwise };
}

/** Another API version of the kind that does declare an unknown field. */
export function versionWith({ resource }: Situation, path: Path): string | undefined {
  const declares = ({ type, served }: ResourceVersion): boolean =>
    served && !!typeAt(type, path.slice(0, -1)).map?.fields.has(nameAt(path, -1));
  return [...(resource?.versions.values() ?? [])].find(declares)?.apiVersion;
}

/** A key that the manifest has newly put beside a missing one, and that is nearly its name. */
export function misspellingOf({ manifest, live }: Situation, path: Path): string | undefined {
  const [written, held] = [valueIn(manifest, path.slice(0, -1)), valueIn(live, path.slice(0, -1))];
  const added = isMap(written) ? Object.keys(written).filter((key) => getIn(held, [key]) === undefined) : [];
  return valueIn(manifest, path) === undefined ? closestName(nameAt(path, -1), added) : undefined;
}

/** The declared field that an unknown one is most likely a misspelling of. */
export function similarField(type: Type, path: Path): string | undefined {
  const name = nameAt(path, -1);
  const declared = [...(typeAt(type, path.slice(0, -1)).map?.fields.keys() ?? [])];
  return declared.includes(name) ? undefined : closestName(name, declared);
}

/**
 * Where a misindented key belongs: in the map one level out or in that declares it, or else in a map of free keys that
 * stands empty beside it, as `stringData:` does when its keys have lost their indentation.
 */
export function nearbyHome({ type, trace }: Situation, path: Path): Path | undefined {
  const [parent, name] = [path.slice(0, -1), nameAt(path, -1)];
  const outer = parent.slice(0, isField(parent.at(-1)) ? -1 : -2);
  const body = { type, value: trace?.body };
  const inner = [...(typeAt(type, parent).map?.fields.values() ?? [])].map(({ element }) => [...parent, element]);
  const written = inner.filter((place) => valueIn(body, place) !== undefined);
  const declares = (place: Path): boolean => typeAt(type, place).map?.fields.has(name) === true;
  const isEmptyAndFree = (place: Path): boolean =>
    valueIn(body, place) === null && typeAt(type, place).map?.rest !== undefined;
  return (
    written.find(declares) ??
    written.find(isEmptyAndFree) ??
    [...(parent.length > 0 ? [outer] : []), ...inner].find(declares)
  );
}

interface TypeMeta {
  apiVersion: string;
  kind: string;
}

/** What a manifest that the server has no kind for most likely means: its kind in today's version, or spelled right. */
export function similarKind({ resource, trace }: Situation): TypeMeta | undefined {
  const served = [...(resource?.versions.values() ?? [])].find((version) => version.served);
  if (resource && served) return { apiVersion: served.apiVersion, kind: resource.kind };
  const builtIn = Object.keys(trace?.before.cluster.catalog.kinds ?? {}).map((id) => id.split(' ') as [string, string]);
  const kind = closestName(
    stringIn(trace?.body, 'kind') ?? '',
    builtIn.map(([, name]) => name),
  );
  const [apiVersion] = builtIn.find(([, name]) => name === kind) ?? [];
  return kind && apiVersion ? { apiVersion, kind } : undefined;
}
