import type { Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import { editValueOrText } from '../../text/edit-text.ts';
import { applyEdits, type Edit, editTree } from '../../text/edit-value.ts';
import { getIn, type Location } from '../../value/nested.ts';
import { withIdentity } from '../facts/manifest-of.ts';
import { copiesIn, type Side, uniquePaths, valueIn } from '../facts/ownership.ts';
import { isApply } from '../facts/situation.ts';
import { agree, code, nameFields } from '../phrases.ts';
import { PATCHER, patchStep } from './added-steps.ts';
import { bodyOf, removals } from './edit-manifest.ts';
import type { Plan, Planner } from './plan.ts';
import { warnOfReturn } from './plan-manifest.ts';

// Remedies that change the live object, ahead of the step.

function deletions(
  { type, value }: Side,
  paths: readonly Path[],
  choose = (copies: Location[]): Location[] => copies,
): Edit[] {
  return paths.flatMap((path) => choose(locate(type, value, path))).map((location) => ({ location, value: undefined }));
}

export const deleteByPatch: Planner = (problem, setting) => {
  const { paths } = problem;
  const before = [patchStep(setting, deletions(setting.live, paths), `Deletes ${nameFields(paths)}, whoever owns it.`)];
  return [
    {
      code: 'delete',
      title: `Delete ${agree(paths, 'it', 'them')} with a patch`,
      before,
      edits: removals(bodyOf(setting), paths),
      caveats: [warnOfReturn(problem)],
    },
  ];
};

/** Where deleting the leftover alone is invalid, or brings it back as a default, its replacement goes in with it. */
export const swapByPatch: Planner = ({ paths }, setting) => {
  const { live, merged, type } = setting;
  const wanted = { type, value: applyEdits(merged.value, editTree(deletions(merged, paths))) };
  const edits = uniquePaths(paths.map((path) => path.slice(0, -1))).flatMap((parent) =>
    locate(type, live.value, parent).map((location) => ({ location, value: valueIn(wanted, parent) })),
  );
  const before = [patchStep(setting, edits, `Deletes ${nameFields(paths)} and sets what replaces it, in one write.`)];
  const caveats = [`${code(PATCHER)} comes to share what the patch sets, so your next change to that needs force.`];
  return [{ code: 'delete', title: `Delete ${agree(paths, 'it', 'them')} with a patch`, before, caveats }];
};

export const removeCopies: Planner = ({ paths }, setting) => {
  const { live } = setting;
  const duplicated = paths.filter((path) => copiesIn(live, path).length > 1);
  const keep = (which: string, spare: (copies: Location[]) => Location[]): Plan => ({
    code: `remove-duplicate-keep-${which}`,
    title: `Keep only the ${which} live copy`,
    before: [
      patchStep(setting, deletions(live, duplicated, spare), `Removes the other copies of ${nameFields(duplicated)}.`),
    ],
    caveats: [`${code(PATCHER)} comes to own the copy that stays.`],
  });
  return duplicated.length > 0
    ? [keep('last', (copies) => copies.slice(0, -1)), keep('first', (copies) => copies.slice(1))]
    : [];
};

export const dropThenAdd: Planner = ({ paths }, setting) => {
  const { step } = setting;
  const body = editValueOrText(step.body, deletions(setting.manifest, paths));
  const before = [{ ...step, about: `Applies the manifest without ${nameFields(paths)}.`, body }];
  return [{ code: 'drop-then-add', title: `Apply without ${agree(paths, 'it', 'them')} first`, before }];
};

export const sendToStatus: Planner = (_problem, { step, manifest, live }) => {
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
