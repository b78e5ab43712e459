import type { Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import { editValueOrText } from '../../text/edit-text.ts';
import { applyEdits, type Edit, editTree } from '../../text/edit-value.ts';
import { getIn, type Location } from '../../value/nested.ts';
import { withIdentity } from '../facts/manifest-of.ts';
import { copiesIn, type OwnedValue, uniquePaths, valueIn } from '../facts/ownership.ts';
import { isApply } from '../facts/situation.ts';
import { agree, code, nameFields } from '../phrases.ts';
import { bodyOf, type Candidate, PATCHER, patchStep, removals, type Suggester } from './candidate.ts';
import { warnOfReturn } from './edit-step.ts';

// Remedies that change the live object, ahead of the step.

function deletions(
  { type, value }: OwnedValue,
  paths: readonly Path[],
  choose = (copies: Location[]): Location[] => copies,
): Edit[] {
  return paths.flatMap((path) => choose(locate(type, value, path))).map((location) => ({ location, value: undefined }));
}

export const deleteByPatch: Suggester = (finding, situation) => {
  const { paths } = finding;
  const before = [
    patchStep(situation, deletions(situation.live, paths), `Deletes ${nameFields(paths)}, whoever owns it.`),
  ];
  return [
    {
      code: 'delete',
      title: `Delete ${agree(paths, 'it', 'them')} with a patch`,
      before,
      edits: removals(bodyOf(situation), paths),
      caveats: [warnOfReturn(finding)],
    },
  ];
};

/** Where deleting the leftover alone is invalid, or brings it back as a default, its replacement goes in with it. */
export const swapByPatch: Suggester = ({ paths }, situation) => {
  const { live, merged, type } = situation;
  const wanted = { type, value: applyEdits(merged.value, editTree(deletions(merged, paths))) };
  const edits = uniquePaths(paths.map((path) => path.slice(0, -1))).flatMap((parent) =>
    locate(type, live.value, parent).map((location) => ({ location, value: valueIn(wanted, parent) })),
  );
  const before = [patchStep(situation, edits, `Deletes ${nameFields(paths)} and sets what replaces it, in one write.`)];
  const caveats = [`${code(PATCHER)} comes to share what the patch sets, so your next change to that needs force.`];
  return [{ code: 'delete', title: `Delete ${agree(paths, 'it', 'them')} with a patch`, before, caveats }];
};

export const removeCopies: Suggester = ({ paths }, situation) => {
  const { live } = situation;
  const duplicated = paths.filter((path) => copiesIn(live, path).length > 1);
  const keep = (which: 'first' | 'last', spare: (copies: Location[]) => Location[]): Candidate => ({
    code: `remove-duplicate-keep-${which}`,
    title: `Keep only the ${which} live copy`,
    before: [
      patchStep(
        situation,
        deletions(live, duplicated, spare),
        `Removes the other copies of ${nameFields(duplicated)}.`,
      ),
    ],
    caveats: [`${code(PATCHER)} comes to own the copy that stays.`],
  });
  return duplicated.length > 0
    ? [keep('last', (copies) => copies.slice(0, -1)), keep('first', (copies) => copies.slice(1))]
    : [];
};

export const dropThenAdd: Suggester = ({ paths }, situation) => {
  const { step } = situation;
  const body = editValueOrText(step.body, deletions(situation.manifest, paths));
  const before = [{ ...step, about: `Applies the manifest without ${nameFields(paths)}.`, body }];
  return [{ code: 'drop-then-add', title: `Apply without ${agree(paths, 'it', 'them')} first`, before }];
};

export const sendToStatus: Suggester = (_finding, { step, manifest, live }) => {
  const status = getIn(manifest.value, ['status']);
  if (status === undefined) return [];
  const op = isApply(step) ? step.op : 'merge-patch';
  const before = [
    {
      op,
      manager: step.manager,
      subresource: 'status',
      about: 'Writes the status.',
      body: withIdentity(live.value, { status }),
    } as const,
  ];
  return [
    {
      code: 'send-to-status',
      title: 'Send it to `/status`',
      before,
      edits: [{ location: ['status'], value: undefined }],
    },
  ];
};
