import { partingOf } from '../clients/clients.ts';
import { helmReleaseOf, isFromChart } from '../clients/helm/chart.ts';
import { isWrite, OPS, type WriteOp } from '../clients/ops.ts';
import { type Recognition, recognise } from '../clients/recognise.ts';
import { clusterOf, findResource } from '../cluster/cluster.ts';
import { guessVersion } from '../cluster/guess-version.ts';
import { describeIdentity, type Identity, kindDefinedBy, kindKey } from '../cluster/identity.ts';
import { MANAGED_FIELDS } from '../cluster/managed-fields.ts';
import { DEFAULT_VERSION } from '../cluster/versions.ts';
import type { Scenario, Step, WriteStep } from '../scenario/scenario.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { groupBy, groupsOf } from '../value/group-by.ts';
import { listIn, stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { schemaFinder } from './find-schemas.ts';
import { hasText, readObject } from './read-object.ts';
import {
  type Choices,
  type InputProblem,
  isSentWithRelease,
  type Origin,
  type Release,
  type ReleaseObject,
} from './release.ts';

/** What a release comes to. */
export interface Plan {
  /** In the order of the release's objects, and with the same steps. */
  objects: readonly PlannedObject[];
  /** How the release is sent: the choices, and the evidence for the rest. */
  sender: Choices & { op: WriteOp; manager: string; version: string };
  /** One line on which tool was recognised and why, and one on what shows the version. Either may be ''. */
  recognised: string;
  versionReason: string;
  problems: readonly InputProblem[];
  /** The managers of the live objects, so that each keeps one colour in all of them. */
  managers: readonly string[];
}

/**
 * - `sent`: the scenario's steps say what happens.
 * - `live-only`: nothing is sent to it.
 * - `deleted`, `kept`: it has left the release, and the tool deletes it, or does not.
 * - `missing`: only an error names it, or its live copy may be in text that cannot be read. Nothing can be predicted.
 */
export type Fate = 'sent' | 'live-only' | 'deleted' | 'kept' | 'missing';

export interface PlannedObject {
  scenario: Scenario;
  identity: Identity | undefined;
  /** `Deployment shop/storefront`, or a scenario's title. */
  label: string;
  /** Of the live object at 0, and of each step's body at its number. */
  origins: readonly (Origin | undefined)[];
  fate: Fate;
  /** A sentence on a fate other than `sent` and `live-only`. */
  why?: string;
}

/** All that an object's plan depends on, besides the object itself. */
interface Setting {
  /** The keys that a step which is sent with the release gets. */
  sender: Omit<WriteStep, 'body'>;
  version: string | undefined;
  /** The previous manifests were given, so an object without one is new to the release. */
  knowsPrevious: boolean;
  mayBeUnread: boolean;
  /** The namespace in which an object of the same kind and name is live. */
  liveIn: string | undefined;
}

const planned = new WeakMap<ReleaseObject, { setting: string; schemas: readonly Value[]; result: PlannedObject }>();

/** A scenario for each object. An object that has not changed, nor has how it is sent, keeps its very same plan. */
export function plan(release: Release): Plan {
  const { objects, choices } = release;
  const recognitions = recogniseSenders(release);
  const cluster = chooseVersion(release);
  const schemasFor = schemaFinder(release, recognitions);
  const knowsPrevious = objects.some(({ previous }) => previous !== undefined);
  const mayBeUnread = objects.some((object) => hasText(object.live) && !readObject(object).identity);
  // One with a previous manifest is known to be leaving the release, so its namesake has moved on purpose.
  const unsent = groupBy(
    objects.filter(({ live, previous, steps }) => live && previous === undefined && steps.length === 0),
    nameOf,
  );

  const results = objects.map((object, index) => {
    const { reason: _, ...recognised } = recognitions[index] as Recognition;
    const [namesake] = (!object.live && unsent.get(nameOf(object))) || [];
    const setting: Setting = {
      sender: senderOf(recognised, choices),
      version: choices.version ?? (object.cluster || object.version ? undefined : cluster.version),
      knowsPrevious,
      mayBeUnread,
      liveIn: namesake && readObject(namesake).identity?.namespace,
    };
    const [key, schemas, last] = [JSON.stringify(setting), schemasFor(object), planned.get(object)];
    const isSame = last?.setting === key && last.schemas[0] === schemas[0] && last.schemas[1] === schemas[1];
    const result = isSame ? last.result : planObject(object, setting, schemas);
    planned.set(object, { setting: key, schemas, result });
    return result;
  });

  const sent = recognitions.filter((_, index) => objects[index]?.steps.some(isSentWithRelease));
  const groups = groupsOf(sent.length > 0 ? sent : recognitions, ({ op, manager }) => `${op} ${manager}`);
  const [usual] = groups.sort((left, right) => right.length - left.length)[0] ?? recognise([{}], choices);
  const { op, manager, subresource, reason } = usual as Recognition;
  return {
    objects: results,
    sender: { subresource, ...choices, op, manager, version: cluster.version },
    recognised: sent.length > 0 ? reason : '',
    versionReason: cluster.reason ?? '',
    managers: [...new Set(objects.flatMap(managersOf))],
    problems: [
      ...findOtherNamespaces(results),
      ...(knowsPrevious ? [] : sayWhatIsUnknown(usual as Recognition, objects)),
    ],
  };
}

function managersOf(object: ReleaseObject): string[] {
  const entries = listIn(readObject(object).live, ...MANAGED_FIELDS) ?? [];
  return entries.map((entry) => stringIn(entry, 'manager') ?? '');
}

function nameOf(object: ReleaseObject): string | undefined {
  const { identity } = readObject(object);
  return identity && `${kindKey(identity)}/${identity.name}`;
}

/** An object that the release neither sends nor sent, such as another team's in a dump, is no evidence. */
function recogniseSenders({ objects, choices, evidence }: Release): Recognition[] {
  const isInRelease = ({ steps, previous }: ReleaseObject): boolean =>
    previous !== undefined || steps.some(isSentWithRelease);
  const members = objects.some(isInRelease) ? objects.filter(isInRelease) : objects;
  const named = members.flatMap(({ steps }) => steps.findLast(isSentWithRelease)?.partOf ?? [])[0];
  const hints = {
    ...evidence,
    ...choices,
    manager: choices.manager ?? (choices.op ? undefined : evidence?.manager),
    partOf: named ?? evidence?.partOf,
  };
  const recognitions = recognise(members.map(readObject), hints);
  const byObject = new Map(members.map((object, index) => [object, recognitions[index]]));
  return objects.map((object) => {
    const recognition = (byObject.get(object) ?? recognitions[0]) as Recognition;
    if (!object.sentBare || choices.op) return recognition;
    const reason = `${OPS.apply.label} as \`${recognition.manager}\`, since the error came from installing a chart's CRDs.`;
    return { op: 'apply', manager: recognition.manager, reason };
  });
}

function senderOf(
  { op, manager, partOf, subresource: shown }: Omit<Recognition, 'reason'>,
  choices: Choices,
): Setting['sender'] {
  const { force, namespace, subresource = shown } = choices;
  return {
    op,
    manager,
    ...(force && { force }),
    ...(subresource && { subresource }),
    ...(partOf && { partOf }),
    ...(namespace && { namespace }),
  };
}

function chooseVersion({ objects, choices }: Release): { version: string; reason?: string } {
  if (choices.version) return { version: choices.version };
  const own = objects.filter(({ version }) => !version);
  if (own.length === 0) return { version: objects[0]?.cluster?.version ?? DEFAULT_VERSION };
  const { version, evidence } = guessVersion(own.flatMap((object) => readObject(object).live ?? []));
  return { version, reason: evidence && `Kubernetes ${version}, since ${evidence}.` };
}

function planObject(object: ReleaseObject, setting: Setting, schemas: readonly Value[]): PlannedObject {
  const { origins = [], previous, named: _, existed, sentBare: __, fetched, error, steps, ...stated } = object;
  const { sender, version, knowsPrevious } = setting;
  const kind = kindDefinedBy(valueIfReadable(schemas[0]));
  const otherCrds = stated.crds?.filter((own) => !kind || kindDefinedBy(valueIfReadable(own)) !== kind) ?? [];
  const first = steps.findIndex(isSentWithRelease);
  const scenario: Scenario = {
    version: 1,
    ...stated,
    // An object that has been deleted since will not fail in that way again.
    ...(error && !(existed && fetched === 'absent' && !object.live && steps.length > 0) && { error }),
    ...(version && { cluster: { version } }),
    ...(schemas.length > 0 && { crds: [...otherCrds, ...schemas] }),
    steps: steps.map((step, index): Step => {
      if (!isSentWithRelease(step)) return step;
      const earlier = index > first ? steps.slice(0, index).findLast(isSentWithRelease)?.body : undefined;
      const deployed = earlier ?? previous ?? (knowsPrevious ? '' : undefined);
      const own = Object.fromEntries(Object.entries(step).filter(([, value]) => value !== undefined));
      const { namespace, ...forAll } = sender;
      return {
        ...(hasText(object.live) ? forAll : sender),
        ...(OPS[sender.op].readsPrevious && deployed !== undefined && { previous: deployed }),
        ...own,
        body: step.body,
      };
    }),
  };
  const identity = identityOf(object, scenario.steps.find(isWrite) ?? sender, schemas.at(-1));
  const label =
    object.title ?? ((identity && describeIdentity(identity)) || (origins.find(Boolean)?.file ?? 'The object'));
  return { scenario, identity, label, origins, ...fateOf(object, setting) };
}

/** A new object goes into the chosen namespace, or else its tool's, if its kind has namespaces. */
function identityOf(object: ReleaseObject, sender: Setting['sender'], schema: Value | undefined): Identity | undefined {
  const { identity, manifest } = readObject(object);
  const namespace = sender.namespace ?? (OPS[sender.op].hasNamespace ? sender.partOf?.namespace : undefined);
  if (!identity || identity.namespace || !namespace || hasText(object.live) || object.version) return identity;
  const apiVersion = stringIn(manifest ?? valueIfReadable(object.previous), 'apiVersion') ?? '';
  const cluster = clusterOf(undefined, [valueIfReadable(schema) ?? []].flat());
  return findResource(cluster, identity.kind, undefined, { apiVersion }).namespaced
    ? { ...identity, namespace }
    : identity;
}

function fateOf(object: ReleaseObject, { sender, mayBeUnread, liveIn }: Setting): Pick<PlannedObject, 'fate' | 'why'> {
  const { live, identity } = readObject(object);
  const isAbsent = !hasText(object.live);
  const { fetched, existed, changedSinceError } = object;
  if (isAbsent && typeof fetched === 'object') return { fate: 'missing', why: fetched.unread };
  if (object.steps.length > 0) {
    if (isAbsent && existed && !fetched && !changedSinceError)
      return { fate: 'missing', why: 'The error shows that it exists, but its live copy was not given.' };
    if (isAbsent && mayBeUnread && identity)
      return { fate: 'missing', why: 'Its live copy may be in the text that cannot be read.' };
    const why =
      liveIn && `An object of this kind and name is live in \`${liveIn}\`. If that is the one, correct the namespace.`;
    return { fate: 'sent', ...(why && { why }) };
  }
  if (object.previous === undefined)
    return isAbsent && object.error ? { fate: 'missing', why: 'Only an error names it.' } : { fate: 'live-only' };
  if (isAbsent && fetched) return { fate: 'kept', why: 'It has left the release, and is already gone.' };
  const { kept, why } = partingOf(sender.op, live ?? valueIfReadable(object.previous));
  return { fate: kept ? 'kept' : 'deleted', why };
}

function findOtherNamespaces(objects: readonly PlannedObject[]): InputProblem[] {
  return objects.flatMap(({ fate, why, label, origins }) =>
    fate === 'sent' && why
      ? { severity: 'warning', message: `\`${label}\` would be new. ${why}`, origin: origins[1] }
      : [],
  );
}

/** What a Helm upgrade deletes is in no manifest that it sends. One object by itself is not taken for a whole chart. */
function sayWhatIsUnknown({ op, partOf }: Recognition, objects: readonly ReleaseObject[]): InputProblem[] {
  if (OPS[op].tool !== 'Helm') return [];
  const sent = objects.filter(({ steps }) => steps.some(isSentWithRelease)).map(readObject);
  const unsent = objects.filter(({ steps }) => steps.length === 0).map(readObject);
  const names = unsent.flatMap(({ live, identity }) =>
    identity && partOf && helmReleaseOf(live)?.name === partOf.name ? `\`${identity.kind} ${identity.name}\`` : [],
  );
  const isWholeChart = sent.length > 1 || (names.length > 0 && sent.some(isFromChart));
  if (!isWholeChart || !sent.some(({ live }) => live)) return [];
  const candidates = names.length > 3 ? `${names.length} live objects` : names.join(', ');
  const message =
    names.length > 0
      ? `Helm may delete ${candidates}, which the chart lacks. That cannot be known without the previous manifests.`
      : 'What Helm deletes cannot be known without the previous manifests.';
  return [{ severity: 'note', message }];
}
