import type { Scenario, WriteStep } from '../../scenario/scenario.ts';

// biome-ignore format: one line for each kind of remedy
export type RemedyCode =
  | 'leave' | 'share' | 'force' | 'leave-and-force' | 'settle-each' | 'keep-both' | 'keep' | 'drop' | 'respell' | 'blank' | 'revert'
  | 'reorder' | 'rename-manager'
  | 'let-go' | 'hand-over' | 'claim-then-drop' | 'remove-entry' | 'migrate' | 'rewrite-api-version'
  | 'keep-first' | 'keep-last' | 'rename-field' | 'move-field' | 'rename-kind' | 'quote' | 'clean' | 'fix-patch' | 'patch-by-key'
  | 'send-as-apply'
  | 'delete' | 'remove-duplicate-keep-first' | 'remove-duplicate-keep-last' | 'drop-then-add' | 'send-to-status'
  | 'patch-stored-versions' | 'upgrade-crd' | 'recreate' | 'adopt';

/** A way out that was run through the core, and worked. */
export interface Remedy {
  code: RemedyCode;
  title: string;
  /** What comes of it: "replicas stays 4". */
  outcome: string;
  /** Whether the step then goes through. If not, `sideEffects` says what else is in its way. */
  accepted: boolean;
  sideEffects: readonly string[];
  /** Why it is the one to take. Only the first remedy of a list has this, and none for a mere note. */
  recommended?: string;
  /** The lines that it takes out of the manifest and puts into it, under their paths. */
  edit?: string;
  /** What it changes in the step besides the manifest. */
  change?: Partial<Pick<WriteStep, 'force' | 'manager' | 'op' | 'subresource'>>;
  /** The scenario with the fix in it; its `view.step` is the step to show. */
  scenario: Scenario;
  /** Quoted for a POSIX shell. Where a tool sends the step, it has only the patches that come first. */
  command?: string;
  /** Why there is no command, as where it would write a masked value, or why it stops short. */
  withheld?: string;
  /** The same fix in Helm, Argo CD, Flux, Terraform or Pulumi. */
  setting?: { tool: string; advice: string };
  /** The command that then sends the step, with a placeholder for the user's files. Absent where `command` does. */
  next?: string;
}

export interface Remedies {
  /** The least harmful first. */
  remedies: readonly Remedy[];
  /** Why there is none, when the list is empty. */
  whyNone?: string;
}
