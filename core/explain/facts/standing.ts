import { type Entry, type Owner, ownerId, secondsOf } from '../../cluster/managed-fields.ts';
import { hasPath, intersection, nodeAt } from '../../fieldpath/field-set.ts';
import { fieldElement, fieldPath, keyElement } from '../../fieldpath/path.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { ledgerOf } from '../../server/ledger.ts';
import { getIn, listIn, stringIn } from '../../value/nested.ts';
import { knownManager } from './known-managers.ts';
import { leavesOf } from './ownership.ts';
import { kindOf, perSituation, type Situation } from './situation.ts';

/** What another owner is to the step. The record decides where it can, and the manager's name where it cannot. */
export interface Standing {
  /** A `predecessor` is how the writer's own manifest was sent before. A `deployer` sent a manifest of its own. */
  role: 'predecessor' | 'controller' | 'person' | 'deployer' | 'unknown';
  /** It will write its value again. */
  reconciles: boolean;
  /** The object that it acts for, by the controlling `ownerReference`. */
  controller?: { kind: string; name: string };
}

const recordOf = perSituation(({ live, writer }) => ({
  entries: ledgerOf(live.entries),
  writersOfStatus: new Set(
    live.entries.flatMap(({ manager, subresource }) => (subresource === 'status' ? manager : [])),
  ),
  lastOwnWrite: Math.max(0, ...live.entries.filter(({ manager }) => manager === writer?.manager).map(secondsOf)),
  standings: new Map<string, Standing>(),
}));

const sizeOfManifest = perSituation((situation) => leavesOf(situation.claimed()).length);

/** An owner with what it has before the step. */
export function entryOf(situation: Situation, owner: Owner): Entry {
  return recordOf(situation).entries.get(ownerId(owner)) ?? { fields: undefined, ...owner };
}

export function standingOf(situation: Situation, owner: Owner): Standing {
  const [{ standings }, id] = [recordOf(situation), ownerId(owner)];
  const standing = standings.get(id) ?? judge(situation, entryOf(situation, owner));
  standings.set(id, standing);
  return standing;
}

function judge(situation: Situation, entry: Entry): Standing {
  if (isPredecessor(situation, entry)) return { role: 'predecessor', reconciles: false };
  const known = knownManager(entry);
  const controller = known?.role === 'person' ? undefined : controllerBehind(situation, entry);
  if (controller) return { role: 'controller', reconciles: true, controller };
  if (known?.role === 'person' && entry.operation === 'Apply' && sentManifest(situation, entry)) return DEPLOYER;
  if (known && known.role !== 'record') return { role: known.role, reconciles: known.reconciles };
  // Whoever updates a Lease holds it, and renews it.
  const tends =
    recordOf(situation).writersOfStatus.has(entry.manager) ||
    (kindOf(situation) === 'Lease' && entry.operation === 'Update');
  if (tends) return { role: 'controller', reconciles: true };
  if (sentManifest(situation, entry)) return DEPLOYER;
  const injects = leavesOf(entry.fields).some((path) => path.at(-1) === fieldElement('caBundle'));
  return { role: injects ? 'controller' : 'unknown', reconciles: injects };
}

const DEPLOYER: Standing = { role: 'deployer', reconciles: false };

/** Whether an owner has at least half of the manifest's fields, and more than a later edit of one or two would give it. */
function sentManifest(situation: Situation, entry: Entry): boolean {
  const inCommon = leavesOf(intersection(entry.fields, situation.claimed())).length;
  const { lastOwnWrite } = recordOf(situation);
  const isEdit = entry.operation === 'Update' && lastOwnWrite > 0 && secondsOf(entry) >= lastOwnWrite && inCommon < 3;
  return inCommon > 0 && !isEdit && 2 * inCommon >= sizeOfManifest(situation);
}

function isPredecessor(situation: Situation, entry: Entry): boolean {
  const { writer } = situation;
  const { manager, operation, subresource, fields } = entry;
  if (!writer || operation !== 'Update' || subresource !== writer.subresource) return false;
  if (manager === writer.manager || manager === 'before-first-apply') return true;
  // A client-side apply that came after the writer's last write is somebody's edit, not the writer's past.
  const { lastOwnWrite } = recordOf(situation);
  const sentWhole = hasPath(fields, fieldPath(...LAST_APPLIED)) || /^kubectl-(client-side-apply|create)$/.test(manager);
  return sentWhole && (lastOwnWrite === 0 || secondsOf(entry) <= lastOwnWrite);
}

/** Whoever wrote the controlling `ownerReference` is the controller of the object that it names. */
function controllerBehind({ live }: Situation, { fields }: Entry): Standing['controller'] {
  const reference = listIn(live.value, 'metadata', 'ownerReferences')?.find((item) => getIn(item, ['controller']));
  const [uid = '', kind = '', name = ''] = ['uid', 'kind', 'name'].map((key) => stringIn(reference, key));
  return reference && nodeAt(fields, [...fieldPath('metadata', 'ownerReferences'), keyElement({ uid })])
    ? { kind, name }
    : undefined;
}
