import { toolOf } from '../../clients/tools.ts';
import { sameAmount } from '../../cluster/builtin/quantity.ts';
import { type Entry, ownerId } from '../../cluster/managed-fields.ts';
import { isIndex } from '../../fieldpath/path.ts';
import { ownedPath, ownersOf, uniquePaths } from '../facts/ownership.ts';
import { isApply, type Situation } from '../facts/situation.ts';
import { nameOwners } from '../name-owners.ts';
import { agree, code, nameFields, quoteValue, sentences } from '../phrases.ts';
import { type DetailedFinding, remarksOn } from './finding.ts';

/** The entries that kubectl handed to the applier, between its two applies. */
export function migratedEntries({ preview, step }: Situation): Entry[] {
  const patch = isApply(step) ? preview?.writes.find(({ request }) => request.verb === 'json-patch') : undefined;
  if (patch?.outcome.kind !== 'ok') return [];
  const remaining = new Set(patch.outcome.stored.entries.map(ownerId));
  return patch.before?.entries.filter((entry) => !remaining.has(ownerId(entry))) ?? [];
}

export function findMigration(situation: Situation): DetailedFinding[] {
  const owners = migratedEntries(situation);
  if (owners.length === 0) return [];
  const title = `kubectl hands the fields of ${nameOwners(owners)} to ${code(situation.step?.manager ?? '')}`;
  const detail =
    'This happens once, on the move from client-side to server-side apply. From then on, a field that you drop from the manifest is deleted.';
  return [{ code: 'migration', severity: 'note', title, detail, paths: [] }];
}

/** What the applier's tool does that a plain apply does not. */
export function findToolHabits({ step, live, trace }: Situation): DetailedFinding[] {
  const tool = isApply(step) && !step?.subresource ? toolOf(step?.manager) : undefined;
  if (!tool || !step) return [];
  const found: DetailedFinding[] = [];
  const isOwn = ({ manager, operation }: Entry): boolean => manager === step.manager && operation === 'Apply';
  const recorded = trace?.before.stored?.entries.length ? live.entries : [];
  const owners = recorded.filter(
    (entry) => !entry.subresource && !isOwn(entry) && tool.takeover?.takes(entry, step.manager),
  );
  if (owners.length > 0) {
    found.push({
      code: 'tool-takeover',
      severity: 'warning',
      title: `${tool.name} may first take over the fields of ${nameOwners(owners)}${owners.some(({ manager }) => manager === step.manager) ? ' that were not applied' : ''}`,
      detail: `It does so ${tool.takeover?.when}. Those fields then cause no conflict, and the ones that your manifest lacks are deleted. The result shown here is without that takeover.`,
      paths: [],
      owners,
      goal: 'preview',
    });
  }
  if (tool.alwaysForces && trace?.result.outcome === 'conflict') {
    const detail = 'It would not stop at these conflicts. The forced result is what it does.';
    found.push({ code: 'tool-forces', severity: 'note', title: `${tool.name} always forces`, detail, paths: [] });
  }
  return found;
}

/** Fields that pass from one owner to the writer without the step being refused. */
export function findTaken(situation: Situation): DetailedFinding[] {
  const { conflicts, changes, live, step, shows } = situation;
  if (!step || shows !== 'result') return [];
  const isOther = ({ manager }: Entry): boolean => manager !== step.manager;
  const edited = changes
    .filter(({ kind, path }) => kind === 'changed' || isIndex(path.at(-1)))
    .map(({ path }) => ownedPath(live, path));
  const paths = uniquePaths(
    isApply(step) ? conflicts.map(({ at }) => at) : edited.filter((path) => ownersOf(live, path).some(isOther)),
  );
  const owners = isApply(step)
    ? conflicts.map(({ owner }) => owner)
    : paths.flatMap((path) => ownersOf(live, path).filter(isOther));
  if (paths.length === 0) return [];
  const excused = isApply(step) && !step.force;
  const how = excused
    ? 'For the manager `kubectl` alone, the server allows this without force where a field still has the value of the last client-side apply.'
    : isApply(step)
      ? 'Force overrides the conflict.'
      : 'Only a server-side apply can conflict. Any other write takes the fields that it changes.';
  const applier = owners.find(({ operation }) => operation === 'Apply');
  const respelled = isApply(step) ? undefined : changes.find(({ from, to }) => sameAmount(from, to));
  return [
    {
      code: excused ? 'kubectl-exception' : 'taken',
      severity: 'note',
      title: `${code(step.manager)} takes ${nameFields(paths)} from ${nameOwners(owners)}`,
      detail: sentences(
        how,
        respelled && `Respelling ${quoteValue(respelled.from)} as ${quoteValue(respelled.to)} counts as a change.`,
        applier &&
          `If ${nameOwners([applier])} applies the old ${agree(paths, 'value', 'values')} again, that will be a conflict.`,
      ),
      paths,
      remarks: isApply(step) ? [] : remarksOn('merged', paths, { note: `taken by ${step.manager}` }),
    },
  ];
}
