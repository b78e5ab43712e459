import { type Entry, ownerId } from '../cluster/managed-fields.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { manifestOf } from '../explain/facts/manifest-of.ts';
import { partsOf } from '../explain/facts/ownership.ts';
import { pathKey, startsWith } from '../explain/facts/paths.ts';
import { refusingConflicts } from '../explain/facts/situation.ts';
import { nameFields } from '../explain/name-fields.ts';
import { distinguishOwners } from '../explain/name-owners.ts';
import { exported } from '../explain/remedies/kubectl-command.ts';
import type { Exported, NamedOwner } from '../explain/report.ts';
import { difference, type FieldSet, intersection, pathsOf } from '../fieldpath/field-set.ts';
import { managersDifference } from '../fieldpath/managers.ts';
import { formatPath, type Path } from '../fieldpath/path.ts';
import { ledgerOf, managersOf } from '../server/ledger.ts';
import { printYaml } from '../text/print-yaml.ts';
import { groupsOf } from '../value/group-by.ts';

export interface TitledPath {
  path: Path;
  /** As the server prints it. */
  title: string;
}

function titled(path: Path): TitledPath {
  return { path, title: formatPath(path) };
}

export interface Handover {
  ownerId: string;
  gained: readonly TitledPath[];
  lost: readonly TitledPath[];
}

/** What each owner gains and loses in a step. On a conflict, that is with force, as in Merged. */
export function handoversIn(analysis: Analysis, step: number): Handover[] {
  const { live, merged, shows } = situationOf(analysis, step);
  if (shows === 'nothing' || shows === 'refused') return [];
  const [before = new Map(), after = new Map()] = [live, merged].map(({ entries }) => managersOf(ledgerOf(entries)));
  const name = (fields: FieldSet): TitledPath[] => pathsOf(fields).map(titled);
  return [...managersDifference(before, after)].map(([id, { fields }]) => {
    const held = after.get(id)?.fields;
    return { ownerId: id, gained: name(intersection(fields, held)), lost: name(difference(fields, held)) };
  });
}

export interface OwnedManifest {
  manifest: Exported;
  when: 'now' | 'after this step';
}

/** The manifest that an owner would apply to claim just what it has. A refused step leaves that as it is. */
export function ownedManifest(analysis: Analysis, step: number, id: string): OwnedManifest {
  const situation = situationOf(analysis, step);
  const { live, merged, shows } = situation;
  for (const side of shows === 'result' ? [merged, live] : [live]) {
    const entry = side.entries.findLast((candidate) => ownerId(candidate) === id);
    if (!entry) continue;
    const manifest = exported(manifestOf(situation, side, entry.fields), (value) => printYaml(value));
    return { manifest, when: side === live ? 'now' : 'after this step' };
  }
  return { manifest: { withheld: 'This manager owns nothing yet.' }, when: 'now' };
}

/** Fields against steps. */
export interface OwnersOverTime {
  owners: readonly NamedOwner[];
  /** Those that changed hands most often come first. */
  rows: readonly FieldsOverTime[];
}

/** Fields that have the same history. */
export interface FieldsOverTime {
  /** The first of them. */
  path: Path;
  names: string;
  /** By step number, from 0 for the start: the owners after that step, as indexes into `owners`. */
  cells: readonly { owners: readonly number[]; refused: boolean }[];
}

export function ownersOverTime(analysis: Analysis): OwnersOverTime {
  const steps = Array.from({ length: analysis.traces.length + 1 }, (_, step) => {
    const situation = situationOf(analysis, step);
    const { entries } = situation.shows === 'result' ? situation.merged : situation.live;
    return { entries, conflicts: refusingConflicts(situation) };
  });
  const everyEntry = new Map<string, Entry>(
    steps.flatMap(({ entries }) => entries.map((entry) => [ownerId(entry), entry])),
  );
  const owners = distinguishOwners(analysis, [...everyEntry.values()]);
  const legend = new Map(owners.map(({ id }, index) => [id, index]));
  const fields = new Map<string, { path: Path; history: number[][] }>();
  steps.forEach(({ entries }, step) => {
    for (const entry of entries) {
      const owner = legend.get(ownerId(entry)) ?? 0;
      for (const path of partsOf(entry.fields, () => true)) {
        const field = fields.get(pathKey(path)) ?? { path, history: steps.map(() => []) };
        field.history[step]?.push(owner);
        fields.set(pathKey(path), field);
      }
    }
  });
  const histories = [...fields.values()].map(({ path, history }) => ({
    path,
    cells: history.map((held, step) => ({
      owners: held.sort((left, right) => left - right),
      refused: steps[step]?.conflicts.some(({ at }) => startsWith(path, at)) ?? false,
    })),
  }));
  const rows = groupsOf(histories, ({ cells }) => JSON.stringify(cells)).map((group) => ({
    ...group[0],
    names: nameFields(group.map(({ path }) => path)),
  }));
  return { owners, rows: rows.sort((left, right) => turnsIn(right) - turnsIn(left)) };
}

/** How often fields change hands or are fought over, once they have an owner. */
function turnsIn({ cells }: FieldsOverTime): number {
  return cells.filter(({ owners, refused }, step) => {
    const before = cells[step - 1]?.owners ?? [];
    return refused || (before.length > 0 && before.join() !== owners.join());
  }).length;
}
