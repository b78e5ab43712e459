// Plain data, and edits of it. Nothing here parses, so the page's main thread can use it.

import type { PartOf, ToolName, WriteOp } from '../clients/ops.ts';
import type { Identity } from '../cluster/identity.ts';
import type { Subresource } from '../cluster/resource.ts';
import type { Scenario, SchemaStep, WriteStep } from '../scenario/scenario.ts';
import type { Value } from '../value/value.ts';

/** All that the user brought, and their choices. A document is its text as typed, or a value from a scenario file. */
export interface Release<Text extends Value = Value> {
  /** Paired as they are added, so that typing never pairs them anew or moves them. */
  objects: readonly ReleaseObject<Text>[];
  /** CRDs and OpenAPI documents that are there only for their schemas. */
  crds: readonly Text[];
  /** The errors as they were pasted. Each object has its own share of them as its `error`. */
  errors: readonly InputFile[];
  /** What the newest error shows of how the release was sent. */
  evidence?: ErrorEvidence;
  choices: Choices;
}

export interface ErrorEvidence {
  tool?: ToolName;
  manager?: string;
  partOf?: PartOf;
  serverSide: boolean;
  conflictsWith: readonly string[];
  /** Those of them that own the fields by an apply, and so cannot be the sender. */
  conflictsWithApplier: readonly string[];
}

export interface ReleaseObject<Text extends Value = Value>
  extends Omit<Scenario, 'version' | 'live' | 'crds' | 'steps'> {
  /** It came as a scenario, which says by itself what cluster it is on. */
  version?: 1;
  /** For an object that only an error names. */
  named?: Identity;
  /** Its error is one that only an existing object can have. */
  existed?: boolean;
  /** Its error shows that the tool sent it as one bare apply. */
  sentBare?: boolean;
  /** The cluster was asked for it, and either has none or would not give it, for the reason in that sentence. */
  fetched?: 'absent' | { unread: string };
  live?: Text;
  /** The manifest that is now deployed. */
  previous?: Text;
  crds?: readonly Text[];
  steps: readonly ReleaseStep<Text>[];
  /** Of the live object at 0, and of each step's body at its number. */
  origins?: readonly (Origin | undefined)[];
}

export type ReleaseStep<Text extends Value = Value> =
  (WriteStep & { body: Text }) | (SchemaStep & { crds?: readonly Text[] }) | SentWithRelease<Text>;

/** A manifest that is sent as the rest of the release is. `plan` fills in whatever it does not say itself. */
export interface SentWithRelease<Text extends Value = Value> extends Partial<Omit<WriteStep, 'op' | 'manager'>> {
  op?: undefined;
  manager?: undefined;
  body: Text;
}

/** The evidence decides whatever is absent. */
export interface Choices {
  op?: WriteOp;
  manager?: string;
  force?: boolean;
  subresource?: Subresource;
  /** Of Kubernetes, such as `1.31`. */
  version?: string;
  /** For manifests that name none. */
  namespace?: string;
}

export type Side = 'live' | 'manifest';

export interface InputFile {
  name: string;
  text: string;
  /** Says outright what the file's objects are. */
  role?: Side | 'previous';
}

/** Where something came from. Lines count from 0. */
export interface Origin {
  file: string;
  line: number;
  /** The text is a copy of the file's lines from there on, so a line in it can be counted from `line`. */
  verbatim?: true;
}

/** Something to say about the input that belongs to no step. After an `error`, no answer is complete. */
export interface InputProblem {
  severity: 'error' | 'warning' | 'note';
  message: string;
  origin?: Origin;
}

/** One step of one object. Steps count from 1; 0 is the live object alone. */
export interface StepPlace {
  object: number;
  step: number;
}

export interface TextPlace extends StepPlace {
  side: Side;
}

export const EMPTY_RELEASE: Release<string> = { objects: [], crds: [], errors: [], choices: {} };
export const BLANK_RELEASE: Release<string> = { ...EMPTY_RELEASE, objects: [{ steps: [{ body: '' }] }] };

export function releaseOfScenarios(scenarios: readonly Scenario[]): Release {
  return { ...EMPTY_RELEASE, objects: scenarios };
}

export function isSentWithRelease<Text extends Value>(
  step: ReleaseStep<Text> | undefined,
): step is SentWithRelease<Text> {
  return step !== undefined && step.op === undefined;
}

/** Changes each document. An object in which nothing changes keeps its identity. */
export function mapDocuments<Text extends Value>(release: Release, change: (document: Value) => Text): Release<Text> {
  let changes = 0;
  const each = (document: Value): Text => {
    const changed = change(document);
    if (changed !== document) changes++;
    return changed;
  };
  const mapPart = <Part extends object>(part: Part): Part => {
    const { live, previous, body, expect, crds, steps } = part as Partial<ReleaseObject & WriteStep>;
    const before = changes;
    const changed = {
      ...part,
      ...(live !== undefined && { live: each(live) }),
      ...(previous !== undefined && { previous: each(previous) }),
      ...(body !== undefined && { body: each(body) }),
      ...(expect?.values !== undefined && { expect: { ...expect, values: each(expect.values) } }),
      ...(crds && { crds: crds.map(each) }),
      ...(steps && { steps: steps.map(mapPart) }),
    };
    return changes === before ? part : changed;
  };
  const objects = release.objects.map(mapPart);
  return (changes === 0 ? mapPart(release) : { ...mapPart(release), objects }) as Release<Text>;
}

export function textLength(release: Release): number {
  let length = release.errors.reduce((sum, { text }) => sum + text.length, 0);
  mapDocuments(release, (document) => {
    if (typeof document === 'string') length += document.length;
    return document;
  });
  return length;
}
