import { type Cluster, findResource } from '../cluster/cluster.ts';
import { type Identity, identify, kindDefinedBy, kindKey } from '../cluster/identity.ts';
import { MANAGED_FIELDS, readEntries, secondsOf, withoutManagedFields } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import { knownManager } from '../explain/facts/known-managers.ts';
import { count, listOf, sentences } from '../explain/phrases.ts';
import { childElements, type FieldSet, unionOf } from '../fieldpath/field-set.ts';
import { forgetFieldElements } from '../fieldpath/path.ts';
import { UNTYPED } from '../schema/type.ts';
import { compareStrings } from '../value/compare.ts';
import { groupBy } from '../value/group-by.ts';
import { getIn, stringIn } from '../value/nested.ts';
import { isList, type Value, type ValueMap } from '../value/value.ts';
import { CONCERNS, type Concern, type ConcernCode, concernsOf, goneVersions } from './concerns.ts';

/** What one manager owns of one object, or of many. */
export interface Holding {
  objects: number;
  fields: number;
  /** The latest time on record. The server moves it only when a write changes something. */
  lastWrite?: string;
}

/** All that a survey needs to remember of one object. It holds none of the object's values. */
export interface SurveyedObject extends Identity {
  /** Empty for an object without `managedFields`. */
  managers: readonly (Holding & { manager: string })[];
  concerns: readonly Concern[];
  /** Of a custom resource, the owners in other API versions. Its CRD, which may come later, says if those are gone. */
  otherVersions?: readonly { manager: string; apiVersion: string }[];
  /** Of a CRD. */
  defines?: { kind: string; apiVersions: readonly string[] };
}

export interface SurveyedManager extends Holding {
  manager: string;
  /** What a well-known manager is, to follow "is". */
  about?: string;
  /** Each `objects` lists indexes into the survey's own. */
  kinds: readonly { kind: string; fields: number; objects: readonly number[] }[];
}

export interface Survey {
  /** In the order in which they were given. */
  objects: readonly Identity[];
  /** The commonest first. */
  kinds: readonly { kind: string; objects: number }[];
  /** Those with the most objects first. */
  managers: readonly SurveyedManager[];
  /** Worst first. `object` is an index into `objects`. */
  concerns: readonly (Concern & { object: number })[];
  /** How many objects have no `managedFields`, as in an export without `--show-managed-fields`. */
  unrecorded: number;
  /** Kinds that the cluster would not list. */
  unlisted: readonly string[];
}

/** Throws a `Refusal` for a value that is no object, or whose `managedFields` cannot be read. */
export function surveyObject(cluster: Cluster, object: Value): SurveyedObject {
  const [identity, apiVersion = ''] = [identify(object), stringIn(object, 'apiVersion')];
  if (!identity) throw new Refusal('this is not a Kubernetes object: it needs an apiVersion and a kind');
  forgetFieldElements();
  const stored = {
    object: withoutManagedFields(object as ValueMap),
    entries: readEntries(getIn(object, MANAGED_FIELDS)),
  };
  const { entries } = stored;
  const resource = findResource(cluster, identity.kind, stored, { apiVersion });
  const type = resource.versions.get(apiVersion)?.type ?? UNTYPED;
  const others = resource.origin !== 'built-in' ? entries.filter((entry) => entry.apiVersion !== apiVersion) : [];
  return {
    ...identity,
    managers: [...groupBy(entries, ({ manager }) => manager)].map(([manager, own]) => ({
      manager,
      objects: 1,
      fields: countFields(unionOf(own.map(({ fields }) => fields))),
      lastWrite: latest(own.map(({ time }) => time)),
    })),
    concerns: concernsOf({ type, value: stored.object, entries }, resource, cluster),
    ...(others.length > 0 && { otherVersions: others.map(({ manager, apiVersion }) => ({ manager, apiVersion })) }),
    ...definedBy(object),
  };
}

/** `crds` are there only for their versions, and are not surveyed themselves. */
export function surveyOf(
  objects: readonly SurveyedObject[],
  { crds = [], unlisted = [] }: { crds?: readonly Value[]; unlisted?: readonly string[] } = {},
): Survey {
  const versionsOfKind = new Map(
    [...crds.map(definedBy), ...objects].flatMap(({ defines }) =>
      defines ? [[defines.kind, defines.apiVersions]] : [],
    ),
  );
  const concerns = objects.flatMap((surveyed, object) => {
    const known = versionsOfKind.get(kindKey(surveyed));
    const gone = (known && surveyed.otherVersions?.filter(({ apiVersion }) => !known.includes(apiVersion))) ?? [];
    return [...surveyed.concerns, ...goneVersions(gone, 'which its CRD no longer has')].map((concern) => ({
      ...concern,
      object,
    }));
  });
  const ranks = Object.keys(CONCERNS) as ConcernCode[];
  return {
    objects: objects.map(({ group, kind, namespace, name }) => ({ group, kind, namespace, name })),
    kinds: [...groupBy(objects, ({ kind }) => kind)]
      .map(([kind, { length }]) => ({ kind, objects: length }))
      .sort((left, right) => right.objects - left.objects || compareStrings(left.kind, right.kind)),
    managers: tallyManagers(objects),
    concerns: concerns.sort(
      (left, right) => ranks.indexOf(left.code) - ranks.indexOf(right.code) || right.fields - left.fields,
    ),
    unrecorded: objects.filter(({ managers }) => managers.length === 0).length,
    unlisted,
  };
}

/** The summary line. */
export function describeSurvey({ objects, managers, concerns, unrecorded, unlisted }: Survey): string {
  const looks = concerns.length === 0 ? 'Nothing deserves' : count(concerns.length, 'thing deserves', 'things deserve');
  return sentences(
    `${count(objects.length, 'object')}, ${count(managers.length, 'manager')}. ${looks} a look.`,
    unrecorded > 0 && `${count(unrecorded, 'object has', 'objects have')} no \`managedFields\`.`,
    unlisted.length > 0 && `The cluster would not list ${listOf(unlisted, String, 8)}.`,
  );
}

function tallyManagers(objects: readonly SurveyedObject[]): SurveyedManager[] {
  const holdings = objects.flatMap(({ kind, managers }, object) =>
    managers.map((holding) => ({ holding, kind, object })),
  );
  const sumFields = (some: typeof holdings): number => some.reduce((sum, { holding }) => sum + holding.fields, 0);
  return [...groupBy(holdings, ({ holding }) => holding.manager)]
    .map(([manager, own]) => ({
      manager,
      about: knownManager({ manager })?.about,
      objects: own.length,
      fields: sumFields(own),
      lastWrite: latest(own.map(({ holding }) => holding.lastWrite)),
      kinds: [...groupBy(own, ({ kind }) => kind)]
        .map(([kind, some]) => ({ kind, fields: sumFields(some), objects: some.map(({ object }) => object) }))
        .sort((left, right) => right.objects.length - left.objects.length),
    }))
    .sort(
      (left, right) =>
        right.objects - left.objects || right.fields - left.fields || compareStrings(left.manager, right.manager),
    );
}

/** Leaves only: a map or a list item is counted by what is in it. */
function countFields(fields: FieldSet): number {
  return childElements(fields).reduce((sum, element) => sum + (countFields(fields?.[element]) || 1), 0);
}

function latest(times: readonly (string | undefined)[]): string | undefined {
  return times.reduce((best, time) => (secondsOf({ time }) > secondsOf({ time: best }) ? time : best));
}

function definedBy(object: Value): Pick<SurveyedObject, 'defines'> {
  const [kind, versions] = [kindDefinedBy(object), getIn(object, ['spec', 'versions'])];
  if (!kind || !isList(versions)) return {};
  const group = stringIn(object, 'spec', 'group');
  return { defines: { kind, apiVersions: versions.map((version) => `${group}/${stringIn(version, 'name')}`) } };
}
