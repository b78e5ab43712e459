import { catalog, forEachStruct } from '../../../core/cluster/builtin/catalog.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import { CONTROLLED } from './remote-object.ts';
import type { Played } from './run-round.ts';

/** Adds up what a round compared. */
export class Tally {
  readonly outcomes = new Map<string, number>();
  readonly ops = new Map<string, number>();
  readonly kinds = new Map<string, number>();
  readonly differences: Played[] = [];
  /** Each `Struct.field` that a stored object had. */
  private readonly fields = new Set<string>();

  add(played: Played): void {
    const { label, subject, judged, shrunk } = played;
    // A controller may write between the read before a step and the step. Such a difference does not come back.
    const raced = !shrunk && CONTROLLED.includes(`${subject.versions[0]?.kind}`);
    for (const {
      observation: { step, after },
      verdict,
    } of judged) {
      const outcome = verdict.kind === 'different' && raced ? 'raced' : verdict.kind;
      count(this.outcomes, outcome);
      if (outcome === 'different') this.differences.push(played);
      if (outcome === 'discarded' || outcome === 'raced') continue;
      count(this.kinds, label);
      count(this.ops, step.op);
      if ('subresource' in step) count(this.ops, `(through ${step.subresource})`);
      const struct = catalog.kinds[`${after?.apiVersion} ${after?.kind}`]?.struct;
      if (after && struct) this.noteFields(struct, after);
    }
  }

  summary(): string {
    const list = (counts: Map<string, number>): string =>
      [...counts]
        .sort()
        .map(([name, total]) => `${name} ${total}`)
        .join(', ');
    const declared = Object.values(catalog.structs).flatMap(({ fields }) => Object.keys(fields));
    return [
      `Steps compared: ${[...this.kinds.values()].reduce((sum, total) => sum + total, 0)}`,
      `Outcomes: ${list(this.outcomes)}`,
      `Ops: ${list(this.ops)}`,
      `Kinds: ${this.kinds.size}, with at least ${Math.min(...this.kinds.values())} steps each`,
      `Built-in fields seen stored: ${this.fields.size} of ${declared.length}`,
    ].join('\n');
  }

  private noteFields(struct: string, value: ValueMap): void {
    for (const key in value) this.fields.add(`${struct}.${key}`);
    forEachStruct(struct, value, (inner, held) => this.noteFields(inner, held));
  }
}

function count(counts: Map<string, number>, name: string): void {
  counts.set(name, (counts.get(name) ?? 0) + 1);
}
