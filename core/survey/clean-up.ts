import { type Entry, MANAGED_FIELDS, sortEntries, writeEntries } from '../cluster/managed-fields.ts';
import { analyse, situationOf } from '../explain/facts/analyse.ts';
import { manifestOf } from '../explain/facts/manifest-of.ts';
import { nameOwners } from '../explain/name-owners.ts';
import { agree, code, sentences } from '../explain/phrases.ts';
import { recordPatch } from '../explain/remedies/candidate.ts';
import { commandFor, type ShellCommand } from '../explain/remedies/kubectl-command.ts';
import { unionOf } from '../fieldpath/field-set.ts';
import { formatPath } from '../fieldpath/path.ts';
import { type PatchOperation, toPointer } from '../patch/diff-json-patch.ts';
import type { Scenario, WriteStep } from '../scenario/scenario.ts';
import { equal } from '../value/compare.ts';
import { getIn, stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { applierOf, toolOf } from './concerns.ts';

/** How to take one manager out of one object's `managedFields`, or why not. No value of the object changes. */
export interface CleanUp {
  sentence: string;
  /** A JSON Patch that was tried. It fails if the object was replaced, or the manager's fields have changed since. */
  patch?: readonly PatchOperation[];
  command?: ShellCommand;
  /** What the next apply deletes or sets back to its default, unless its manifest has it. As the server prints paths. */
  deletes: readonly string[];
}

/**
 * Gives what the manager owns to the object's server-side applier, so that the manifest decides what stays. Without
 * an applier, the manager's entries are only removed. Undefined if the manager owns nothing here.
 */
export function cleanUp(start: Omit<Scenario, 'steps'>, manager: string): CleanUp | undefined {
  const untouched = analyse({ ...start, steps: [] });
  const { stored, unusable } = untouched.start;
  if (unusable) return leftAlone(`It cannot be read: ${unusable}.`);
  if (!stored?.entries.some((entry) => entry.manager === manager)) return undefined;

  const situation = situationOf(untouched, 0);
  const { resource } = situation;
  const apiVersion = stringIn(stored.object, 'apiVersion') ?? '';
  // The server drops the whole record of a custom resource if one entry is left in a version that is gone.
  const isGone = (entry: Entry): boolean => !resource?.versions.has(entry.apiVersion);
  if (resource?.origin === 'inferred' && stored.entries.some((entry) => entry.apiVersion !== apiVersion))
    return leftAlone('Some of its owners are on record in another API version, and its CRD was not given.');
  const current = stored.entries.map((entry) => (isGone(entry) ? { ...entry, apiVersion } : entry));
  const { entries, heir, why } = withoutManager(current, manager);
  const gone = stored.entries.filter(isGone);
  if (entries === current && !gone.some((entry) => entry.manager === manager)) return leftAlone(why);

  const patch = [...guards(stored.object, stored.entries, manager), ...recordPatch(stored.entries, entries)];
  const steps: WriteStep[] = [{ op: 'json-patch', manager: 'kubectl-patch', body: patch }];
  if (heir)
    steps.push({ op: 'apply', manager: heir.manager, body: manifestOf(situation, situation.live, heir.fields) });
  const trial = analyse({ ...start, steps }, untouched);
  const [patched] = trial.traces;
  if (patched?.result.outcome !== 'ok')
    return leftAlone(`The server would refuse the patch: ${patched?.result.message}`);
  const record = (some: readonly Entry[] = []): Value => writeEntries(sortEntries(some)) as unknown as Value;
  if (situationOf(trial, 1).changes.length > 0 || !equal(record(patched.after.stored?.entries), record(entries)))
    return leftAlone('The patch would change more than this manager’s entries.');

  const command = commandFor(patched);
  if (typeof command === 'string') return leftAlone(command);
  return {
    sentence: sentences(
      entries !== current && why,
      gone.length > 0 &&
        `Puts ${nameOwners(gone)} on record in ${code(apiVersion)}, since ${agree(gone, 'its version is', 'their versions are')} gone.`,
    ),
    patch,
    command,
    deletes: heir ? situationOf(trial, 2).changes.map(({ path }) => formatPath(path)) : [],
  };
}

function leftAlone(why: string): CleanUp {
  return { sentence: `Left alone. ${why}`, deletes: [] };
}

/** The entries after the clean-up. They are the same list if the manager has to stay. */
function withoutManager(
  entries: readonly Entry[],
  manager: string,
): { entries: readonly Entry[]; heir?: Entry; why: string } {
  const others = entries.filter((entry) => entry.manager !== manager);
  const ownApplier = applierOf(entries.filter((entry) => entry.manager === manager));
  // A manager with both kinds of entry has moved to server-side apply, and only its old entry goes.
  const hasMoved = entries.some(
    (entry) => entry.manager === manager && entry.operation === 'Update' && !entry.subresource,
  );
  const heir = (hasMoved && ownApplier) || applierOf(others.filter((entry) => !ownApplier || toolOf(entry)));
  const going = entries.filter((entry) => entry.manager === manager && entry !== heir);
  if (heir) {
    const inherited = going.filter(({ subresource, apiVersion }) => !subresource && apiVersion === heir.apiVersion);
    const fields = unionOf([heir, ...inherited].map((entry) => entry.fields));
    return {
      entries: entries.flatMap((entry) => (entry === heir ? { ...heir, fields } : going.includes(entry) ? [] : entry)),
      heir,
      why:
        inherited.length > 0
          ? `Gives ${nameOwners([heir])} what ${nameOwners(inherited, heir)} owns.`
          : `Removes ${nameOwners(going, heir)} as an owner.`,
    };
  }
  if ((ownApplier || going.some(toolOf)) && !others.some(toolOf))
    return { entries, why: `${code(manager)} deploys it.` };
  if (others.length === 0) return { entries, why: `${code(manager)} is its only owner.` };
  return {
    entries: others,
    why: `Removes ${nameOwners(going)} as an owner. Nothing applies it on the server, so the fields stay.`,
  };
}

function guards(object: Value, entries: readonly Entry[], manager: string): PatchOperation[] {
  const uid = getIn(object, ['metadata', 'uid']);
  const tests = writeEntries(entries).flatMap(({ manager: name, fieldsV1 }, index): PatchOperation[] =>
    name === manager ? [{ op: 'test', path: toPointer([...MANAGED_FIELDS, index, 'fieldsV1']), value: fieldsV1 }] : [],
  );
  return uid ? [{ op: 'test', path: '/metadata/uid', value: uid }, ...tests] : tests;
}
