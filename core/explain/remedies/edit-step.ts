import { isPatch, OPS, serverSideOpOf } from '../../clients/ops.ts';
import type { Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import type { Edit } from '../../text/edit-value.ts';
import { isList } from '../../value/value.ts';
import { nameItems } from '../facts/changes.ts';
import { ownedPath, ownersOf, typeAt, valueIn } from '../facts/ownership.ts';
import { nameAt, startsWith, uniquePaths } from '../facts/paths.ts';
import { isWriter } from '../facts/situation.ts';
import { STRING_DATA } from '../findings/kept.ts';
import { isLastAppliedTooLong } from '../findings/refusal-wording.ts';
import { isOfAnotherVersion } from '../findings/unknown-names.ts';
import { nameFields } from '../name-fields.ts';
import { agree, code, itOrThem } from '../phrases.ts';
import { bodyOf, copies, removals, type Suggester } from './candidate.ts';
import { HARM } from './weigh.ts';

// Remedies that change only the step itself: its manifest, its force, or its manager.

export const leaveStringData: Suggester = ({ paths }, situation) => {
  const written = paths.map((path) => [...STRING_DATA, ...path.slice(1)]);
  const title = `Leave ${agree(paths, 'it to its owner', 'them to their owners')}`;
  const why = 'The value then stays as its owner wrote it.';
  return { code: 'leave', title, why, edits: removals(bodyOf(situation), written), keeps: paths };
};

export const keepInManifest: Suggester = ({ paths }, situation) => {
  const { step, live, manifest, prior } = situation;
  const missing = paths.filter((path) => valueIn(live, path) !== undefined && valueIn(manifest, path) === undefined);
  if (isPatch(step.op) || missing.length === 0) return undefined;
  return {
    code: 'keep',
    title: `Keep ${itOrThem(missing)} in the manifest`,
    why: 'The manifest then says what is running, and a fresh install gets the same.',
    edits: copies(situation, live, missing, prior),
  };
};

export const dropFromManifest: Suggester = ({ paths, causes }, situation) => {
  // A field that another version of Kubernetes has is no mistake.
  if (causes?.some(isOfAnotherVersion)) return undefined;
  const needsCrd = causes?.[0]?.code === 'unknown-field' && situation.resource?.origin === 'crd';
  return {
    code: 'drop',
    title: `Remove ${itOrThem(paths)} from the manifest`,
    why: !causes
      ? `The object is the same without ${itOrThem(paths)}.`
      : `No other place or spelling fits.${needsCrd ? ' If it belongs to a newer CRD, upgrade that instead.' : ''}`,
    caveats: [causes && `What you wrote in ${nameFields(paths)} is not applied.`],
    harm: causes ? HARM.yoursNotApplied : HARM.editedManifest,
    edits: removals(bodyOf(situation), paths),
  };
};

export const respell: Suggester = ({ paths }, situation) => ({
  code: 'respell',
  title: `Write ${itOrThem(paths)} as stored`,
  why: 'The amount is the same, and can then be shared without a conflict.',
  edits: copies(situation, situation.merged, paths),
});

/** An empty string is not stored, so applying one clears a field that leaving out cannot. */
export const blank: Suggester = ({ paths }, situation) => {
  const { type, manifest, live } = situation;
  const edits = paths.flatMap((path): Edit[] => {
    const [parent] = typeof valueIn(live, path) === 'string' ? locate(type, manifest.value, path.slice(0, -1)) : [];
    return parent ? [{ location: [...parent, nameAt(path, -1)], value: '' }] : [];
  });
  const isHeld = paths.some((path) => ownersOf(live, path).some((entry) => !isWriter(situation, entry)));
  const title = `Apply ${itOrThem(paths)} as \`""\`${isHeld ? ', with force' : ''}`;
  return {
    code: 'blank',
    title,
    why: 'It needs nothing but your own tool.',
    edits,
    change: isHeld ? { force: true } : {},
    caveats: ['After that one apply, you can take the empty value out again.'],
  };
};

/** The server may name a whole `spec` as immutable, so each changed part of it is tried alone. */
export const revert: Suggester = ({ paths }, situation) => {
  const { changes, live } = situation;
  const partOf = (path: Path): Path[] =>
    changes
      .filter((change) => startsWith(change.path, path))
      .map((change) => ownedPath(live, change.path.slice(0, path.length + 1)));
  const parts = uniquePaths(paths.flatMap(partOf));
  const choices =
    parts.length > 1 ? [...parts.slice(0, 5).map((part) => [part]), parts] : [parts.length > 0 ? parts : paths];
  return choices.map((chosen) => ({
    code: 'revert',
    title: 'Keep the live value',
    why: 'The rest of the manifest goes through, and nothing is deleted.',
    harm: HARM.yoursNotApplied,
    outcome: `${nameFields(chosen)} ${agree(chosen, 'keeps its live value', 'keep their live values')}`,
    edits: [
      ...copies(situation, live, chosen),
      ...removals(
        bodyOf(situation),
        chosen.filter((path) => valueIn(live, path) === undefined),
      ),
    ],
    caveats: [`Your change to ${nameFields(chosen)} is not made.`],
  }));
};

export const followLiveOrder: Suggester = ({ paths }, { type, manifest, live, step }) => {
  const edits = paths.flatMap((path): Edit[] => {
    const [location] = locate(type, manifest.value, path);
    const [yours, theirs] = [valueIn(manifest, path), valueIn(live, path)];
    if (!location || !isList(yours) || !isList(theirs)) return [];
    const ranks = new Map(nameItems(typeAt(type, path), theirs).elements.map((element, rank) => [element, rank]));
    const ranked = nameItems(typeAt(type, path), yours).elements.map((element, position) => ({
      rank: ranks.get(element) ?? ranks.size,
      item: yours[position] ?? null,
    }));
    return [{ location, value: ranked.sort((left, right) => left.rank - right.rank).map(({ item }) => item) }];
  });
  const caveats = [
    typeof step.body === 'string' &&
      step.body.includes('#') &&
      `Comments inside ${nameFields(paths)} are not carried over.`,
  ];
  return { code: 'reorder', title: 'Use the live order', why: 'The list then stops flipping.', edits, caveats };
};

export const useOwnName: Suggester = (_finding, { step, live }) => {
  let number = 2;
  while (live.entries.some(({ manager }) => manager === `${step.manager}-${number}`)) number++;
  const manager = `${step.manager}-${number}`;
  return {
    code: 'rename-manager',
    title: `Apply it as ${code(manager)}`,
    why: 'Each manifest then keeps its own fields.',
    change: { manager },
  };
};

/** A server-side apply keeps no copy of the manifest in an annotation. */
export const sendServerSide: Suggester = ({ paths: [path = []] }, situation) => {
  const op = serverSideOpOf(situation.tool);
  if (!isLastAppliedTooLong(situation, path)) return undefined;
  const manager = situation.step.manager === OPS[situation.step.op].manager ? OPS[op].manager : situation.step.manager;
  const why = 'It keeps no copy of the manifest, so the limit no longer matters.';
  return { code: 'send-as-apply', title: 'Apply it server side', why, change: { op, manager } };
};
