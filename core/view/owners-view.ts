import { ownerId } from '../cluster/managed-fields.ts';
import { type Analysis, situationOf } from '../explain/facts/analyse.ts';
import { manifestOf } from '../explain/facts/manifest-of.ts';
import { distinguishOwners } from '../explain/name-owners.ts';
import { exported } from '../explain/remedies/kubectl-command.ts';
import type { Exported, NamedPath, OwnerChange } from '../explain/report.ts';
import { difference, type FieldSet, intersection, pathsOf } from '../fieldpath/field-set.ts';
import { managersDifference } from '../fieldpath/managers.ts';
import { formatPath } from '../fieldpath/path.ts';
import { ledgerOf, managersOf } from '../server/ledger.ts';
import { printYaml } from '../text/print-yaml.ts';

/** What each owner gains and loses in a step. On a conflict, that is with force, as in Merged. */
export function ownersDifference(analysis: Analysis, step: number): OwnerChange[] {
  const { preview, live, merged } = situationOf(analysis, step);
  const ledgers = [preview?.before, preview?.after].map((world) => ledgerOf(world?.stored?.entries ?? []));
  const [before = new Map(), after = new Map()] = ledgers.map(managersOf);
  const changed = managersDifference(before, after);
  const name = (fields: FieldSet): NamedPath[] => pathsOf(fields).map((path) => ({ path, title: formatPath(path) }));
  return distinguishOwners(analysis, [...live.entries, ...merged.entries]).flatMap((owner) => {
    const fields = changed.get(owner.id)?.fields;
    const held = after.get(owner.id)?.fields;
    return fields ? [{ owner, gained: name(intersection(fields, held)), lost: name(difference(fields, held)) }] : [];
  });
}

/** The manifest that an owner would apply to claim just what it has: after the step, or else before it. */
export function ownedManifest(analysis: Analysis, step: number, id: string): Exported {
  const situation = situationOf(analysis, step);
  for (const side of situation.refusal ? [situation.live] : [situation.merged, situation.live]) {
    const entry = side.entries.findLast((candidate) => ownerId(candidate) === id);
    if (entry) return exported(manifestOf(situation, side, entry.fields), (manifest) => printYaml(manifest));
  }
  return { withheld: 'This manager owns nothing here.' };
}
