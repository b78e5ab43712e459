import type { Owner } from '../cluster/managed-fields.ts';
import type { CauseCode } from '../cluster/refusal.ts';
import type { Path } from '../fieldpath/path.ts';
import type { Mistake } from '../release/mistakes.ts';

// What the page and the command show. All of it is plain data that can leave a worker. In sentences, `code` stands in
// backticks; everything else is text.

export type Pane = 'live' | 'applied' | 'merged';

/** Worst first. `harmful` is accepted with a warning, and `relabelled` changes nothing but version labels. */
export const HARMS = ['unknown', 'refused', 'harmful', 'changed', 'relabelled', 'none'] as const;
export type Harm = (typeof HARMS)[number];

export interface Verdict {
  /** `unknown`: the input does not allow a prediction. `ownership`: there is no step, only a live object. */
  kind: 'unknown' | 'rejected' | 'conflict' | 'ok' | 'ownership';
  harm: Harm;
  sentence: string;
}

export interface NamedOwner extends Owner {
  id: string;
  /** Tells apart owners that share a name: `helm`, `kube-controller-manager/scale`. */
  label: string;
  /** A manager keeps its number across the panes and steps of a scenario. */
  colour: number;
}

export type ChangeKind = 'added' | 'changed' | 'removed' | 'reordered';

export interface ConflictReport {
  /** As the server prints it. */
  path: string;
  /** The two values on one line each. They never read alike. */
  live: string;
  yours: string;
  /** The items, keys or lines inside the value that forcing takes out, and those that it puts in. */
  lost?: readonly string[];
  gained?: readonly string[];
  /** How and when the owner got the field, and whether it will write again. */
  story: string;
  /** Conflicts of one topic are resolved together. */
  topic: Topic;
}

export interface ChangeReport {
  path: string;
  kind: ChangeKind;
  from?: string;
  to?: string;
}

/** The findings that are no refusal and no mistake in the input. docs/findings.md describes them all. */
// biome-ignore format: one line for each kind of finding
export const FINDING_CODES = [
  'equal-values', 'self-conflict', 'atomic', 'atomic-loss', 'lines-lost', 'duplicates-collapse',
  'kept', 'left-behind', 'manual-edit', 'set-by-others', 'server-keeps', 'restored', 'string-data-stays',
  'null-is-not-delete',
  'dropped', 'reset', 'replicas-reset', 'name-reused', 'migration-deletes', 'deleted-with-parent', 'overwritten',
  'string-data-overwrites', 'lost-to-version',
  'scaled-down', 'part-removed', 'object-deleted', 'recreated', 'writes-again', 'restart',
  'taken', 'kubectl-exception', 'migration',
  'status-ignored', 'status-only', 'spec-ignored', 'unknown-dropped', 'rewrite-ignored',
  'respelled', 'owned-but-absent', 'reordered', 'duplicates', 'duplicates-added',
  'unread', 'allocated', 'no-crd', 'newer-than-schema', 'conversion-webhook', 'needs-version', 'unchecked-rule',
  'previous-manifest', 'terraform-state', 'tool-setting',
  'pasted-error', 'pasted-error-unread', 'pasted-error-agrees', 'pasted-error-differs',
] as const;

export type RefusalCode = CauseCode | 'leftover' | 'emptied';
export type FindingCode = (typeof FINDING_CODES)[number] | RefusalCode | Mistake['code'] | 'unusable';

export interface Finding {
  code: FindingCode;
  severity: 'error' | 'warning' | 'note';
  title: string;
  detail: string;
  /** The fields that it is about. The first is where the finding leads. */
  paths: readonly Path[];
  /** For a mistake in text that has no fields. */
  at?: { pane: Pane; line: number; column?: number };
  topic?: Topic;
}

/** What remedies are asked for. `all` is every conflict and refusal of the step at once. */
export type Topic = string;

/** Why one field is as it is. */
export interface FieldView {
  path: Path;
  /** As the server prints it. */
  title: string;
  owners: Record<'live' | 'merged', readonly (NamedOwner & { about?: string })[]>;
  merges: string;
  reason: string;
  history: readonly { step: number; sentence: string }[];
}

/** Text that is meant for a cluster, or why it cannot be given, such as that it would write a masked value. */
export type Exported = { text: string; withheld?: undefined } | { text?: undefined; withheld: string };
