import { adoptionPatch } from '../../clients/advice.ts';
import { helmReleaseOf } from '../../clients/helm/chart.ts';
import { OPS } from '../../clients/ops.ts';
import { kindDefinedBy, kindKey } from '../../cluster/identity.ts';
import type { Path } from '../../fieldpath/path.ts';
import { locate } from '../../merge/locate.ts';
import { toPointer } from '../../patch/diff-json-patch.ts';
import { editValueOrText } from '../../text/edit-text.ts';
import { applyEdits, type Edit, editTree } from '../../text/edit-value.ts';
import { getIn, type Location, listIn, stringIn } from '../../value/nested.ts';
import { withIdentity } from '../facts/manifest-of.ts';
import { copiesIn, type TypedValue, uniquePaths, valueIn } from '../facts/ownership.ts';
import { describeCopy } from '../findings/refusal-wording.ts';
import { nameFields, quoteValue } from '../name-fields.ts';
import { nameOwners, warnOfReturn } from '../name-owners.ts';
import { agree, code, listOf } from '../phrases.ts';
import { bodyOf, type Candidate, PATCHER, patchStep, removals, type Suggester, toolBehind } from './candidate.ts';

// Remedies that change the live object, ahead of the step.

function deletions(
  { type, value }: TypedValue,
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
      why: `One patch removes ${agree(paths, 'it', 'them')}, and nothing else.`,
      title: `Delete ${agree(paths, 'it', 'them')} with a patch`,
      before,
      edits: removals(bodyOf(situation), paths),
      caveats: [warnOfReturn(situation, finding.owners)],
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
  const why = 'It is the only write that the server takes: neither half of the change is valid alone.';
  return [{ code: 'delete', why, title: `Delete ${agree(paths, 'it', 'them')} with a patch`, before, caveats }];
};

export const removeCopies: Suggester = ({ paths }, situation) => {
  const { live } = situation;
  const duplicated = paths.filter((path) => copiesIn(live, path).length > 1);
  const keep = (which: 'first' | 'last', spare: (copies: Location[]) => Location[]): Candidate => ({
    code: `remove-duplicate-keep-${which}`,
    title: `Keep only the ${which} live copy${duplicated.length > 1 ? '' : `, which is ${describeCopy(copiesIn(live, duplicated[0] ?? []).at(which === 'last' ? -1 : 0))}`}`,
    why: 'Of repeated variables and the like, the last is the one that counts.',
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
  return [
    {
      code: 'drop-then-add',
      why: 'The manifest stays as it is.',
      title: `Apply without ${agree(paths, 'it', 'them')} first`,
      before,
    },
  ];
};

export const sendToStatus: Suggester = (_finding, { applies, step, manifest, live }) => {
  const status = getIn(manifest.value, ['status']);
  if (status === undefined) return [];
  const op = applies && !toolBehind(step) ? 'apply' : 'merge-patch';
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
      why: 'That is the only place where the server takes a status.',
      title: 'Send it to `/status`',
      before,
      edits: [{ location: ['status'], value: undefined }],
    },
  ];
};

const STORED_VERSIONS = ['status', 'storedVersions'];

export const patchStoredVersions: Suggester = (_finding, { live, merged }) => {
  const stored = listIn(live.value, ...STORED_VERSIONS) ?? [];
  const defined = listIn(merged.value, 'spec', 'versions')?.map((version) => getIn(version, ['name'])) ?? [];
  const [value, path] = [stored.filter((name) => defined.includes(name)), toPointer(STORED_VERSIONS)];
  const dropped = listOf(
    stored.filter((name) => !defined.includes(name)),
    quoteValue,
  );
  const body = [
    { op: 'test', path, value: stored },
    { op: 'replace', path, value },
  ];
  const rewrite = `kubectl get ${stringIn(live.value, 'metadata', 'name')} -A -o json | kubectl replace -f -`;
  return [
    {
      code: 'patch-stored-versions',
      title: 'Patch `status.storedVersions`',
      why: `That is how a version is retired, once no object is stored in ${dropped}.`,
      outcome: `${dropped} is no longer served`,
      before: [
        {
          op: 'json-patch',
          manager: PATCHER,
          subresource: 'status',
          about: `Takes ${dropped} off the stored versions.`,
          body,
        },
      ],
      caveats: [
        `Write every object again first, or one that is still stored in ${dropped} can no longer be read: ${code(rewrite)}.`,
      ],
    },
  ];
};

/** The release has a newer CRD than the cluster, which its tool does not apply. */
export const upgradeCrd: Suggester = (_finding, { resource, trace }) => {
  const { crds } = trace.before.cluster;
  const [newer, ...inEffect] = crds.filter((crd) => resource && kindDefinedBy(crd) === kindKey(resource));
  if (!newer || inEffect.length === 0) return [];
  return [
    {
      code: 'upgrade-crd',
      title: 'Upgrade the CRD first',
      why: 'The CRD that comes with the manifest allows it, and only the one in the cluster does not.',
      before: [
        {
          op: 'change-schema',
          about: 'The newer CRD is applied.',
          crds: [...crds.filter((crd) => crd !== newer), newer],
        },
      ],
      caveats: ['The CRD is for the whole cluster, so its other objects get the new schema too.'],
    },
  ];
};

/** What deleting an object costs, and how much that counts against it. */
const COST_OF_RECREATING: Partial<Record<string, readonly [harm: number, cost: string]>> = {
  Job: [3, 'The Job runs again.'],
  RoleBinding: [3, 'Its subjects lose their rights in between.'],
  ClusterRoleBinding: [3, 'Its subjects lose their rights in between.'],
  StorageClass: [3, 'Volumes that exist stay as they are.'],
  Deployment: [6, 'All its pods stop before new ones start.'],
  DaemonSet: [6, 'All its pods stop before new ones start.'],
  StatefulSet: [6, 'All its pods stop, unless you delete it with `--cascade=orphan`. Its claims keep their old size.'],
  Service: [6, 'It gets new addresses, and is unreachable in between.'],
  PersistentVolumeClaim: [20, "The volume's data is lost, unless its reclaim policy is `Retain`."],
  PersistentVolume: [20, 'Its data may be lost.'],
  CustomResourceDefinition: [20, 'Every object of its kind is deleted with it.'],
  Namespace: [20, 'Everything in it is deleted.'],
};

export const recreate: Suggester = ({ paths }, situation) => {
  const { live, step, resource } = situation;
  if (live.value === undefined || OPS[step.op].body !== 'manifest' || step.subresource || !resource) return [];
  const [harm, cost] = COST_OF_RECREATING[resource.kind] ?? [8, 'It is gone in between, and so is whatever it owns.'];
  const others = live.entries.filter(
    ({ manager, subresource }) => manager !== step.manager && subresource !== 'status',
  );
  return [
    {
      code: 'recreate',
      title: 'Delete it, and create it again',
      why: `There is no other way to change ${nameFields(paths)}.`,
      harm,
      recreates: true,
      outcome: `${nameFields(paths)} ${agree(paths, 'takes your value', 'take your values')}`,
      caveats: [cost, others.length > 0 && `What ${nameOwners(others)} set is lost.`],
    },
  ];
};

export const adopt: Suggester = (_finding, { trace, live }) => {
  const [body, other] = [adoptionPatch(trace), helmReleaseOf(live.value)?.name];
  return [
    {
      code: 'adopt',
      title: 'Mark it as part of this Helm release',
      why: 'Helm then takes over this one object, and nothing is deleted.',
      before: [
        { op: 'merge-patch', manager: PATCHER, about: 'Writes the label and annotations that Helm checks.', body },
      ],
      caveats: [
        other && `The Helm release ${code(other)} loses it, and its next upgrade overwrites or deletes it.`,
        'Uninstalling this Helm release then deletes it.',
      ],
    },
  ];
};
