import { type Cluster, clusterOf } from '../../core/cluster/cluster.ts';
import { describeIdentity, type Identity, identify, kindDefinedBy, kindKey } from '../../core/cluster/identity.ts';
import { Refusal } from '../../core/cluster/refusal.ts';
import { NEWEST_VERSION, nearestVersion } from '../../core/cluster/versions.ts';
import { analyse } from '../../core/explain/facts/analyse.ts';
import { code } from '../../core/explain/phrases.ts';
import { findTextMistakes, locateMistake } from '../../core/release/text-mistakes.ts';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { maskerFor } from '../../core/share/masker.ts';
import { WITHHELD } from '../../core/share/report/fixes.ts';
import { cleanUp } from '../../core/survey/clean-up.ts';
import { type SurveyedObject, surveyObject, surveyOf } from '../../core/survey/survey.ts';
import { printJson } from '../../core/text/print-json.ts';
import { valueIfReadable } from '../../core/text/read-value.ts';
import { parseJson } from '../../core/value/json.ts';
import type { Value } from '../../core/value/value.ts';
import type { CommandLine } from './arguments.ts';
import { Kubectl } from './kubectl.ts';
import { formatCleanUps, formatSurvey, type MaskedCleanUp, type ShownObject } from './print-survey.ts';
import { failureOf, filesAt, gatherInput } from './read-input.ts';
import { type ObjectVisitor, streamCluster, streamFile } from './stream-objects.ts';
import { EXIT, InputError, maskErrorsWith, print, showProgress } from './terminal.ts';

/** What is kept of objects as they stream by. */
interface Gathered {
  cluster: Cluster;
  surveyed: SurveyedObject[];
  /** As JSON, which takes the least memory: the first few objects, and all that a clean-up is about. */
  kept: string[];
  /** By the kind that each defines. */
  crds: Map<string, string>;
  /** Kinds that the cluster would not list. */
  unlisted: string[];
}

export async function ownersCommand(commandLine: CommandLine): Promise<number> {
  const gathered = await gather(commandLine);
  const survey = surveyOf(gathered.surveyed, {
    crds: [...gathered.crds.values()].map(parseJson),
    unlisted: gathered.unlisted,
  });
  if (survey.objects.length === 0) throw new Error('There is no object to survey.');
  if (survey.unrecorded === survey.objects.length && !commandLine.fromCluster)
    throw new Error('No object has `managedFields`. Export them with `kubectl get … -o yaml --show-managed-fields`.');
  const { cleanUp: manager } = commandLine;
  await print(
    manager === undefined
      ? formatSurvey(survey, loneObject(gathered, commandLine), commandLine)
      : formatCleanUps(manager, tryCleanUps(manager, gathered, commandLine), commandLine),
  );
  return EXIT.applies;
}

async function gather(commandLine: CommandLine): Promise<Gathered> {
  const { files, fromCluster, choices, cleanUp: manager, masking } = commandLine;
  const cluster = clusterOf(choices.version ?? NEWEST_VERSION);
  const gathered: Gathered = { cluster, surveyed: [], kept: [], crds: new Map(), unlisted: [] };
  const keepCrd = (crd: Value): void => {
    const kind = kindDefinedBy(crd);
    if (kind) gathered.crds.set(kind, printJson(crd));
  };
  const visit: ObjectVisitor = (object, origin) => {
    const identity = identify(object);
    const isElsewhere = !fromCluster && identity && (choices.namespace ?? identity.namespace) !== identity.namespace;
    if (isElsewhere) return keepCrd(object);
    const masker = maskerFor([{ version: 1, live: object, steps: [] }], masking);
    const [mistake] = identity ? [] : findTextMistakes(object, 'live', true);
    if (mistake) {
      const located = locateMistake(mistake, origin);
      throw new InputError({ ...located, message: masker.sentence(located.message) });
    }
    let surveyed: SurveyedObject;
    try {
      surveyed = surveyObject(gathered.cluster, object);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const message = masker.sentence(`${identity ? `${describeIdentity(identity)}: ` : ''}${error.message}`);
      throw new InputError({ message, origin });
    }
    const concerns = surveyed.concerns.map((concern) => ({ ...concern, sentence: masker.sentence(concern.sentence) }));
    // A string that was cut from a text keeps that whole text in memory, and a copy does not.
    const number = gathered.surveyed.push(JSON.parse(JSON.stringify({ ...surveyed, concerns })));
    const isKept = manager === undefined ? number <= 2 : surveyed.managers.some((own) => own.manager === manager);
    if (isKept) gathered.kept.push(printJson(object));
    if (isKept || manager !== undefined) keepCrd(object);
    if (number % 100 === 0) showProgress(`Read ${number.toLocaleString('en')} objects`);
  };

  if (!fromCluster) {
    for (const path of files.flatMap((file) => filesAt(file.path)))
      await streamFile(path, visit).catch((error) => Promise.reject(failureOf(path, error)));
  } else if (files.length > 0) {
    const { release } = await gatherInput(commandLine);
    gathered.cluster = clusterOf(release.choices.version);
    for (const crd of release.crds) keepCrd(valueIfReadable(crd) ?? null);
    for (const source of release.objects.map(({ live }) => live)) if (source) visit(valueIfReadable(source) ?? null);
  } else {
    maskErrorsWith(maskerFor([], masking));
    const kubectl = new Kubectl(commandLine);
    const version = await kubectl.serverVersion();
    gathered.cluster = clusterOf(choices.version ?? nearestVersion(version ?? NEWEST_VERSION));
    const served = await kubectl.servedKinds('--verbs=list,patch');
    gathered.unlisted = await streamCluster(kubectl, served, choices.namespace, visit);
    // A namespace holds no CRD, and only a CRD says whether a version is gone.
    const doubtful = new Set(gathered.surveyed.filter(({ otherVersions }) => otherVersions).map(kindKey));
    const wanted = served.filter((kind) => choices.namespace !== undefined && doubtful.has(kindKey(kind)));
    for (const crd of await kubectl.crdsOf(wanted)) keepCrd(crd);
  }
  return gathered;
}

function scenarioOf(json: string, { cluster, crds }: Gathered): Scenario {
  const live = parseJson(json);
  const crd = crds.get(kindKey(identify(live) as Identity));
  return { version: 1, cluster: { version: cluster.version }, crds: crd ? [crd] : [], live, steps: [] };
}

/** The one object that was named, perhaps beside its CRD. */
function loneObject(gathered: Gathered, { files, masking }: CommandLine): ShownObject | undefined {
  const { surveyed, kept } = gathered;
  const index =
    surveyed.length === 1 ? 0 : surveyed.slice(0, 2).findIndex((object) => gathered.crds.has(kindKey(object)));
  const json = files.length > 0 && surveyed.length <= 2 ? kept[index] : undefined;
  const scenario = json === undefined ? undefined : scenarioOf(json, gathered);
  return scenario && { analysis: analyse(scenario), masker: maskerFor([scenario], masking) };
}

function tryCleanUps(manager: string, gathered: Gathered, { masking }: CommandLine): MaskedCleanUp[] {
  if (gathered.kept.length === 0) throw new Error(`${code(manager)} owns nothing in these objects.`);
  return gathered.kept.flatMap((json, index, { length }) => {
    showProgress(`Trying the patch on object ${index + 1} of ${length}`);
    const scenario = scenarioOf(json, gathered);
    const masker = maskerFor([scenario], masking);
    const tried = cleanUp(scenario, manager);
    if (!tried) return [];
    const { sentence, deletes, patch, command } = tried;
    // The item of a set, or the key of a list, stands in `managedFields` with its value.
    const isSecret = patch && masker.text(printJson(patch)) !== printJson(patch);
    return {
      ...(identify(scenario.live) as Identity),
      sentence: masker.sentence(sentence),
      deletes: deletes.map(masker.text),
      ...(isSecret ? { withheld: WITHHELD } : { patch, command }),
    };
  });
}
