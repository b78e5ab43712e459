import type { Scenario } from '../../scenario/scenario.ts';

// biome-ignore format: one line for each kind of remedy
export type RemedyCode =
  | 'leave' | 'share' | 'force' | 'leave-and-force' | 'keep-both' | 'keep' | 'drop' | 'respell' | 'blank' | 'revert'
  | 'reorder' | 'rename-manager'
  | 'let-go' | 'hand-over' | 'claim-then-drop' | 'remove-entry' | 'migrate' | 'tool-takeover'
  | 'keep-first' | 'keep-last' | 'rename-field' | 'rename-kind' | 'quote' | 'clean' | 'fix-patch' | 'patch-by-key'
  | 'send-as-apply'
  | 'delete' | 'remove-duplicate-keep-first' | 'remove-duplicate-keep-last' | 'drop-then-add' | 'send-to-status';

/** A way out that was run through the core, and worked. */
export interface Remedy {
  code: RemedyCode;
  title: string;
  /** What comes of it: "replicas stays 4". */
  outcome: string;
  /** Whether the step then goes through. If not, `sideEffects` says what else is in its way. */
  accepted: boolean;
  sideEffects: readonly string[];
  /** The scenario with the fix in it; its `view.step` is the step to show. */
  scenario: Scenario;
  /** Quoted for a POSIX shell, with its manifests in it. */
  command?: string;
  /** Why there is no command, as where it would write a masked value, or why it stops short of the step itself. */
  withheld?: string;
  /** The same fix in Helm, Argo CD, Flux, Terraform or Pulumi. */
  setting?: { tool: string; advice: string };
}

export interface Remedies {
  remedies: readonly Remedy[];
  /** Why there is none, when the list is empty. */
  whyNone?: string;
}
