import { type Cluster, clusterOf } from '../../../core/cluster/cluster.ts';
import { equal } from '../../../core/value/compare.ts';
import { getIn } from '../../../core/value/nested.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import { CONTROLLED } from './remote-object.ts';
import type { Played } from './run-round.ts';

type Counts = Map<string, number>;

/** Adds up what a round compared. */
export class Tally {
  readonly differences: Played[] = [];
  private readonly outcomes: Counts = new Map();
  private readonly ops: Counts = new Map();
  private readonly kinds: Counts = new Map();
  private readonly reasons: Counts = new Map();
  /** Each `Struct.field` that a stored object had. */
  private readonly fields = new Set<string>();
  private readonly cluster: Cluster;

  constructor(version: string) {
    this.cluster = clusterOf(version);
  }

  add(played: Played): void {
    const { label, subject, judged, shrunk } = played;
    // A controller may write between the read before a step and the step. Such a difference does not come back.
    const raced = (!shrunk || wasInterrupted(judged)) && CONTROLLED.includes(`${subject.versions[0]?.kind}`);
    for (const { observation, verdict } of judged) {
      const { step, after } = observation;
      const outcome = verdict.kind === 'different' && raced ? 'raced' : verdict.kind;
      count(this.outcomes, outcome);
      for (const reason of verdict.reasons ?? []) count(this.reasons, `${outcome}: ${reason}`);
      if (outcome === 'different') this.differences.push(played);
      if (outcome === 'discarded' || outcome === 'raced') continue;
      count(this.kinds, label);
      count(this.ops, step.op);
      if ('subresource' in step) count(this.ops, `(through ${step.subresource})`);
      const struct = this.cluster.catalog.kinds[`${after?.apiVersion} ${after?.kind}`]?.struct;
      if (after && struct) this.noteFields(struct, after);
    }
  }

  get compared(): number {
    return [...this.kinds.values()].reduce((sum, total) => sum + total, 0);
  }

  stepsThatWere(outcome: 'discarded' | 'raced'): number {
    return this.outcomes.get(outcome) ?? 0;
  }

  summary(): string {
    const list = (counts: Counts): string[] => [...counts].sort().map(([name, total]) => `${name} ${total}`);
    const declared = Object.values(this.cluster.catalog.structs).flatMap(({ fields }) => Object.keys(fields));
    return [
      `Steps compared with ${this.cluster.version}: ${this.compared}`,
      `Outcomes: ${list(this.outcomes).join(', ')}`,
      `Ops: ${list(this.ops).join(', ')}`,
      `Kinds: ${this.kinds.size}, with at least ${Math.min(...this.kinds.values())} steps each`,
      `Built-in fields seen stored: ${this.fields.size} of ${declared.length}`,
      ['Steps that a reason excused:', ...list(this.reasons)].join('\n  '),
    ].join('\n');
  }

  private noteFields(struct: string, value: ValueMap): void {
    for (const key in value) this.fields.add(`${struct}.${key}`);
    this.cluster.catalog.forEachStruct(struct, value, (inner, held) => this.noteFields(inner, held));
  }
}

/** kubectl may send several requests. None of them can change the conditions, so a controller wrote in between. */
function wasInterrupted(judged: Played['judged']): boolean {
  const states = judged.flatMap(({ observation: { before, after } }) => [before, after]).filter(Boolean);
  const [earlier, last] = states.slice(-2).map((object) => getIn(object, ['status', 'conditions']));
  const { step, after } = judged.at(-1)?.observation ?? {};
  return step?.op === 'kubectl-apply-server-side' && Boolean(after) && states.length > 1 && !equal(earlier, last);
}

function count(counts: Counts, name: string): void {
  counts.set(name, (counts.get(name) ?? 0) + 1);
}
