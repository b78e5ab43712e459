// The changes to a release that need a parser. The page makes all others itself.

import { isPatch, isWrite, OPS, type Op } from '../../core/clients/ops.ts';
import { isOpenApiDocument } from '../../core/cluster/cluster.ts';
import { kindDefinedBy } from '../../core/cluster/identity.ts';
import { withMetadata } from '../../core/cluster/system-metadata.ts';
import { situationOf } from '../../core/explain/facts/analyse.ts';
import { applyJsonPatch } from '../../core/patch/apply-json-patch.ts';
import { diffStringMap } from '../../core/patch/diff-json-patch.ts';
import { addInput as addToRelease, type PasteTarget } from '../../core/release/add-input.ts';
import { withScenario } from '../../core/release/edit-release.ts';
import { classify, partsOfFile } from '../../core/release/read-file.ts';
import { asTyped } from '../../core/release/read-object.ts';
import {
  BLANK_RELEASE,
  type InputFile,
  type InputProblem,
  isSentWithRelease,
  type Release,
  type StepPlace,
} from '../../core/release/release.ts';
import { checkScenario, MAX_STEPS } from '../../core/scenario/check-scenario.ts';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { printYaml } from '../../core/text/print-yaml.ts';
import { decodeText, readDocuments, readValue } from '../../core/text/read-value.ts';
import { UnreadableText } from '../../core/text/text-error.ts';
import { MAX_SIZE, TOO_LARGE } from '../../core/value/limits.ts';
import { mapIn } from '../../core/value/nested.ts';
import { isMap, type Value, type ValueMap } from '../../core/value/value.ts';
import type { TypedObject, TypedStep } from '../store/workspace.ts';
import { type Delta, deltaOf } from './delta.ts';
import { analysisOf, currentPlan, currentRelease, plannedAt, scenarioAt } from './mirror.ts';

interface Arrival {
  files: readonly (File | InputFile)[];
  role?: InputFile['role'];
  into?: PasteTarget;
  isExample?: boolean;
}

interface Addition {
  delta?: Delta;
  /** It is other work, and not an edit of what is on the screen. */
  isNew: boolean;
  /** The file holds a link, which the page opens. */
  link?: string;
  focus?: StepPlace;
  done?: string;
  problems: string[];
}

export async function addInput({ files: brought, role, into, isExample }: Arrival): Promise<Addition> {
  const size = brought.reduce((sum, file) => sum + (file instanceof File ? file.size : file.text.length), 0);
  if (size > MAX_SIZE) return { isNew: false, problems: [TOO_LARGE] };
  const files = (await Promise.all(brought.map(readFile))).map((file) => ({ role, ...file }));
  const contents = files.map(({ text }) => classify(text));
  if (contents.join() === 'link') return { isNew: false, link: files[0]?.text, problems: [] };
  const isNew =
    contents.every((content) => content === 'scenario') ||
    (isExample === true && !(into && files.every((file) => editsObject(file, into.object))));
  const base = isNew ? BLANK_RELEASE : currentRelease();
  const added = addToRelease(base, files, into && isNew ? { side: into.side, object: 0, step: 1 } : into);
  const problems = added.problems.map(describeProblem);
  if (added.release === base) return { isNew: false, problems };
  return {
    delta: deltaOf(currentRelease(), asTyped(added.release)),
    isNew,
    focus: added.focus,
    done: added.done,
    problems,
  };
}

async function readFile(file: File | InputFile): Promise<InputFile> {
  if (!(file instanceof File)) return file;
  try {
    return { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) };
  } catch (error) {
    const cause = error instanceof UnreadableText ? error.error.message : 'It cannot be read as a file.';
    throw new Error(`${file.name}: ${cause}`);
  }
}

/** Whether a paste belongs to this object, as a patch or as its new text. */
function editsObject(file: InputFile, object: number): boolean {
  const { kind, name } = plannedAt(object).identity ?? {};
  const fits = partsOfFile(file).every(
    ({ identity }) => !identity || (identity.kind === kind && identity.name === name),
  );
  return fits && classify(file.text) !== 'error';
}

function describeProblem({ origin, message }: InputProblem): string {
  return origin ? `${origin.file}${origin.line > 0 ? `, line ${origin.line + 1}` : ''}: ${message}` : message;
}

/** Each remedy is a changed copy of its object's scenario. */
export function takeRemedies({
  remedies,
}: {
  remedies: readonly { object: number; scenario: Scenario }[];
}): Delta | undefined {
  let release: Release = currentRelease();
  for (const { object, scenario } of remedies) release = withScenario(release, object, scenarioAt(object), scenario);
  return deltaOf(currentRelease(), asTyped(release));
}

/** A step to follow the selected one, with a body that works as it stands. Without an op, it is sent as the release is. */
export function draftStep({ op, ...at }: StepPlace & { op?: Op }): TypedStep {
  const { steps } = currentRelease().objects[at.object] as TypedObject;
  const { crds, schema } = scenarioAt(at.object);
  if (steps.length >= MAX_STEPS) throw new Error(`A scenario can have ${MAX_STEPS} steps at most.`);
  const nearestFirst = [...steps.slice(0, at.step).reverse(), ...steps.slice(at.step)];
  const applied = nearestFirst.find((step) => isSentWithRelease(step) || OPS[step.op].body === 'manifest');
  const manifest = applied && 'body' in applied ? applied.body : '';
  if (op === undefined) return { body: manifest };
  const drafted = { op, manager: OPS[op].manager };
  if (!isWrite(drafted)) {
    const last = steps.slice(0, at.step).findLast((step) => !('body' in step)) ?? { crds, schema };
    return {
      op,
      ...(schema ? { schema: (last as Schemas).schema } : { crds: (last as Schemas).crds ?? [] }),
    } as TypedStep;
  }
  const object = objectAfter(at);
  if (isPatch(op)) return { ...drafted, body: printYaml(examplePatch(op, object), { keepOrder: true }) } as TypedStep;
  if (OPS[op].body === 'object') {
    // `kubectl edit` sends the latest resourceVersion, which cannot be known after a step.
    const latest = isMap(object) && !schema ? withMetadata(object, { resourceVersion: undefined }) : object;
    return { ...drafted, body: latest ? printYaml(latest) : '' } as TypedStep;
  }
  const applier = scenarioAt(at.object).steps[steps.indexOf(applied as TypedStep)];
  const manager = OPS[op].serverSide ? (isWrite(applier) ? applier : currentPlan().sender).manager : drafted.manager;
  return { op, manager, body: manifest } as TypedStep;
}

function examplePatch(op: Op, object: Value | undefined): Value {
  const labels = { example: 'value' };
  if (OPS[op].body === 'patch') return { metadata: { labels } };
  return diffStringMap('/metadata/labels', {}, labels, mapIn(object, 'metadata', 'labels') !== undefined);
}

function objectAfter({ object, step }: StepPlace): Value | undefined {
  const { live, merged, shows } = situationOf(analysisOf(object), step);
  return (shows === 'result' ? merged : live)?.value;
}

/** The body of a JSON Patch step to follow the selected one, or '' where the maps do not differ. */
export function stringMapPatch({
  prefix,
  before,
  after,
  ...at
}: StepPlace & Record<'prefix' | 'before' | 'after', string>): string {
  if (!prefix.startsWith('/')) throw new Error('The path starts with a slash, as in /metadata/labels.');
  const liveHasMap = hasMapAt(mapIn(objectAfter(at)) ?? {}, prefix.replace(/\/$/, ''));
  const patch = diffStringMap(prefix, readStringMap(before, 'Old keys'), readStringMap(after, 'New keys'), liveHasMap);
  return patch.length > 0 ? printYaml(patch, { keepOrder: true }) : '';
}

/** Reads the pointer as the server would. It throws, with the reason, where not even the map's parent exists. */
function hasMapAt(object: ValueMap, pointer: string): boolean {
  return isMap(applyJsonPatch(object, [{ op: 'copy', from: pointer, path: '/found' }]).found);
}

function readStringMap(text: string, name: string): Record<string, string> {
  const map = readValue(text) ?? {};
  if (isMap(map) && Object.values(map).every((value) => typeof value === 'string'))
    return map as Record<string, string>;
  throw new Error(`${name}: write one "key: value" a line, and quote values such as numbers, yes and no.`);
}

type Schemas = Pick<TypedObject, 'crds' | 'schema'>;

/** The bare schema or the CRDs of a step that changes them, or at step 0 of the object and its release, as one text. */
export function printSchema({ object, step }: StepPlace): string {
  const release = currentRelease();
  const own = release.objects[object] as TypedObject;
  const { schema, crds = [] } = (own.steps[step - 1] ?? {
    ...own,
    crds: [...(own.crds ?? []), ...release.crds],
  }) as Schemas;
  if (schema) return printYaml(schema as unknown as Value, { keepOrder: true });
  return crds.map((crd) => (crd.endsWith('\n') ? crd : `${crd}\n`)).join('---\n');
}

export function readSchema({ text, bare }: { text: string; bare: boolean }): Schemas {
  if (bare) {
    const { scenario, error } = checkScenario({ version: 1, schema: readValue(text) ?? {} });
    if (error) throw new Error(error.message);
    return { schema: scenario.schema };
  }
  const { error } = readDocuments(text);
  if (error) throw new UnreadableText(error);
  const parts = partsOfFile({ name: '', text });
  const other = parts.find(({ value }) => !kindDefinedBy(value) && !isOpenApiDocument(value));
  if (other)
    throw new Error(
      `The document at line ${other.origin.line + 1} is not a CustomResourceDefinition or an OpenAPI document.`,
    );
  return { crds: parts.map((part) => part.text) };
}
