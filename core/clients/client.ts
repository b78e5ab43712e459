import { type Owner, secondsOf } from '../cluster/managed-fields.ts';
import type { Value } from '../value/value.ts';
import { type Invocation, UNKNOWN_NAME } from './exchange.ts';
import type { PartOf, ToolName, WriteOp } from './ops.ts';

/** One tool, as its folder's `client.ts` describes it. Its `requests.ts`, `errors.ts` and `advice.ts` load when needed. */
export interface Client {
  name: ToolName;
  /** The managers that it writes as by default. */
  managers: RegExp;
  /** Whether an entry under another name is its work all the same. */
  claims?(entry: SeenOwner, live: Value): boolean;

  /** Why it would leave the object alone, as a sentence. */
  whySkipped?(invocation: Invocation, live: Value | undefined): string | undefined;
  /**
   * Whether a live object shows that this tool deploys it. `latest` is the tool's last entry. It is absent if the tool
   * has none, and `recorded` is false if nobody has.
   */
  recognise(live: Value, latest: SeenOwner | undefined, recorded: boolean): Sign | undefined;
  /** Corrects the signs of the objects that it sends by what they show together, and by their manifests. */
  settle?(objects: readonly (ObjectEvidence & { sign: Sign })[]): Sign[];
  /** What becomes of a live object that has left the tool's manifests. */
  leave(live: Value | undefined): Parting;
}

/** What was brought for one object. */
export interface ObjectEvidence {
  live?: Value;
  manifest?: Value;
  /** The manifest as typed, for its `# Source:` line. */
  source?: string;
}

/** An entry as it was pasted, with its FieldsV1 unread. */
export type SeenOwner = Pick<Owner, 'manager' | 'operation' | 'subresource' | 'time'> & { fields?: Value };

/** A way in which an object may be sent, and the evidence for it. */
export interface Sign {
  op: WriteOp;
  manager: string;
  subresource?: 'status';
  partOf?: PartOf;
  /** A clause that follows "since". */
  evidence: string;
  /** When the tool last wrote the object, in seconds. */
  seconds?: number;
}

export interface Parting {
  kept: boolean;
  /** A sentence. */
  why: string;
}

/** The part of a sign that an entry gives. */
export function signOfEntry(owner: SeenOwner): Pick<Sign, 'manager' | 'evidence' | 'seconds'> {
  const how = owner.operation === 'Apply' ? 'applied' : 'wrote';
  return { manager: owner.manager, evidence: `\`${owner.manager}\` ${how} the live object`, seconds: secondsOf(owner) };
}

/** `edit`, and the codes of the remedies for which some tool has a way of its own. */
export type AdviceTopic = 'force' | 'edit' | 'leave' | 'migrate' | 'rename-manager' | 'recreate' | 'adopt';

export interface Advice {
  /** Sentences, with code in backticks. */
  on: Partial<Record<AdviceTopic, string>>;
  /** The tool's own command. `sent` is the manifest with the tool's metadata, which names what it is part of. */
  command?(step: { sent: Value | undefined; serverSide: boolean; force: boolean }): string;
}

/** A name as a word of a shell command. One that is not known, or is no Kubernetes name, is left for the user. */
export function nameOr(placeholder: string, name: string | undefined): string {
  return name && name !== UNKNOWN_NAME && /^\w[\w./-]*$/.test(name) ? name : placeholder;
}
