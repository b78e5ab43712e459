import { adoptionPatch } from '../../clients/helm/advice.ts';
import { helmReleaseOf } from '../../clients/helm/chart.ts';
import { OPS } from '../../clients/ops.ts';
import { kindDefinedBy, kindKey } from '../../cluster/identity.ts';
import { locate } from '../../merge/locate.ts';
import { toPointer } from '../../patch/diff-json-patch.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { editValueOrText } from '../../text/edit-text.ts';
import { getIn, listIn, stringIn } from '../../value/nested.ts';
import { withIdentity } from '../facts/manifest-of.ts';
import { copiesIn, deletions, locateAll, valueIn, withoutFields } from '../facts/ownership.ts';
import { uniquePaths } from '../facts/paths.ts';
import { LOST_WITH } from '../findings/impact.ts';
import { describeCopy } from '../findings/refusal-wording.ts';
import { nameFields, quoteValue } from '../name-fields.ts';
import { nameOwners, warnOfReturn } from '../name-owners.ts';
import { agree, code, itOrThem, listOf } from '../phrases.ts';
import { bodyOf, type Candidate, PATCHER, patchStep, removals, type Suggester, toolBehind } from './candidate.ts';
import { HARM } from './weigh.ts';

// Remedies that change the live object, ahead of the step.

export const deleteByPatch: Suggester = (finding, situation) => {
  const { paths } = finding;
  const edits = deletions(locateAll(situation.live, paths));
  return {
    code: 'delete',
    why: `One patch removes ${itOrThem(paths)}, and nothing else.`,
    title: `Delete ${itOrThem(paths)} with a patch`,
    before: [patchStep(situation, edits, `Deletes ${nameFields(paths)}, whoever owns it.`)],
    edits: removals(bodyOf(situation), paths),
    caveats: [warnOfReturn(situation, finding.owners)],
  };
};

/** Where deleting the leftover alone is invalid, or brings it back as a default, its replacement goes in with it. */
export const swapByPatch: Suggester = ({ paths }, situation) => {
  const { live, merged, type } = situation;
  const wanted = { type, value: withoutFields(merged, paths) };
  const edits = uniquePaths(paths.map((path) => path.slice(0, -1))).flatMap((parent) =>
    locate(type, live.value, parent).map((location) => ({ location, value: valueIn(wanted, parent) })),
  );
  const before = [patchStep(situation, edits, `Deletes ${nameFields(paths)} and sets what replaces it, in one write.`)];
  const caveats = [`${code(PATCHER)} comes to share what the patch sets, so your next change to that needs force.`];
  const why = 'It is the only write that the server takes: neither half of the change is valid alone.';
  return { code: 'delete', why, title: `Delete ${itOrThem(paths)} with a patch`, before, caveats };
};

export const removeCopies: Suggester = ({ paths }, situation) => {
  const { live } = situation;
  const duplicated = paths.filter((path) => copiesIn(live, path).length > 1);
  const [only, ...more] = duplicated;
  const keep = (which: 'first' | 'last', index: 0 | -1): Candidate => {
    const others = duplicated.flatMap((path) => locateAll(live, [path]).toSpliced(index, 1));
    const shown = only && more.length === 0 ? `, which is ${describeCopy(copiesIn(live, only).at(index))}` : '';
    return {
      code: `remove-duplicate-keep-${which}`,
      title: `Keep only the ${which} live copy${shown}`,
      why: 'Of repeated variables and the like, the last is the one that counts.',
      before: [patchStep(situation, deletions(others), `Removes the other copies of ${nameFields(duplicated)}.`)],
      caveats: [`${code(PATCHER)} comes to own the copy that stays.`],
    };
  };
  return only && [keep('last', -1), keep('first', 0)];
};

export const dropThenAdd: Suggester = ({ paths }, situation) => {
  const { step } = situation;
  const body = editValueOrText(step.body, deletions(locateAll(situation.manifest, paths)));
  const before = [{ ...step, about: `Applies the manifest without ${nameFields(paths)}.`, body }];
  return {
    code: 'drop-then-add',
    why: 'The manifest stays as it is.',
    title: `Apply without ${itOrThem(paths)} first`,
    before,
  };
};

const TO_STATUS = {
  code: 'send-to-status',
  title: 'Send it to `/status`',
  why: 'That is the only place where the server takes a status.',
} as const;

/** For a manifest that has nothing but a status. */
export const sendAsStatus: Suggester = (_finding, { step }) =>
  OPS[step.op].subresources && { ...TO_STATUS, change: { subresource: 'status' } };

export const sendStatusFirst: Suggester = (_finding, { applies, step, manifest, live }) => {
  const status = getIn(manifest.value, ['status']);
  if (status === undefined) return undefined;
  const op = applies && !toolBehind(step) ? 'apply' : 'merge-patch';
  const body = withIdentity(live.value, { status });
  const write: WriteStep = { op, manager: step.manager, subresource: 'status', about: 'Writes the status.', body };
  return { ...TO_STATUS, before: [write], edits: deletions([['status']]) };
};

const STORED_VERSIONS = ['status', 'storedVersions'];

export const patchStoredVersions: Suggester = (_finding, { live, merged }) => {
  const stored = listIn(live.value, ...STORED_VERSIONS) ?? [];
  const defined = listIn(merged.value, 'spec', 'versions')?.map((version) => getIn(version, ['name'])) ?? [];
  const [value, path] = [stored.filter((name) => defined.includes(name)), toPointer(STORED_VERSIONS)];
  const retired = stored.filter((name) => !defined.includes(name));
  const dropped = listOf(retired, quoteValue);
  const body = [
    { op: 'test', path, value: stored },
    { op: 'replace', path, value },
  ];
  const about = `Takes ${dropped} off the stored versions.`;
  const rewrite = `kubectl get ${stringIn(live.value, 'metadata', 'name')} -A -o json | kubectl replace -f -`;
  return {
    code: 'patch-stored-versions',
    title: 'Patch `status.storedVersions`',
    why: `That is how a version is retired, once no object is stored in ${dropped}.`,
    outcome: `${dropped} is no longer served`,
    before: [{ op: 'json-patch', manager: PATCHER, subresource: 'status', about, body }],
    caveats: [
      `Write every object again first, or one that is still stored in ${dropped} can no longer be read: ${code(rewrite)}.`,
    ],
  };
};

/** The release has a newer CRD than the cluster, which its tool does not apply. */
export const upgradeCrd: Suggester = (_finding, { resource, trace }) => {
  const { crds } = trace.before.cluster;
  const [newer, ...inEffect] = crds.filter((crd) => resource && kindDefinedBy(crd) === kindKey(resource));
  if (!newer || inEffect.length === 0) return undefined;
  const upgraded = [...crds.filter((crd) => crd !== newer), newer];
  return {
    code: 'upgrade-crd',
    title: 'Upgrade the CRD first',
    why: 'The CRD that comes with the manifest allows it, and only the one in the cluster does not.',
    before: [{ op: 'change-schema', about: 'The newer CRD is applied.', crds: upgraded }],
    caveats: ['The CRD is for the whole cluster, so its other objects get the new schema too.'],
  };
};

/** How much deleting an object counts against a remedy, and why. The kinds that hold data are in `LOST_WITH`. */
const COST_OF_RECREATING: Partial<Record<string, readonly [harm: number, cost: string]>> = {
  Job: [HARM.disrupts, 'The Job runs again.'],
  RoleBinding: [HARM.disrupts, 'Its subjects lose their rights in between.'],
  ClusterRoleBinding: [HARM.disrupts, 'Its subjects lose their rights in between.'],
  StorageClass: [HARM.disrupts, 'Volumes that exist stay as they are.'],
  Deployment: [HARM.outage, 'All its pods stop before new ones start.'],
  DaemonSet: [HARM.outage, 'All its pods stop before new ones start.'],
  StatefulSet: [
    HARM.outage,
    'All its pods stop, unless you delete it with `--cascade=orphan`. Its claims keep their old size.',
  ],
  Service: [HARM.outage, 'It gets new addresses, and is unreachable in between.'],
};

export const recreate: Suggester = ({ paths }, situation) => {
  const { live, step, resource } = situation;
  if (live.value === undefined || OPS[step.op].body !== 'manifest' || step.subresource || !resource) return undefined;
  const lost = LOST_WITH[resource.kind];
  const [harm, cost] = COST_OF_RECREATING[resource.kind] ?? [
    lost ? HARM.dataLost : HARM.deleted,
    lost ?? 'It is gone in between, and so is whatever it owns.',
  ];
  const others = live.entries.filter(
    ({ manager, subresource }) => manager !== step.manager && subresource !== 'status',
  );
  return {
    code: 'recreate',
    title: 'Delete it, and create it again',
    why: `There is no other way to change ${nameFields(paths)}.`,
    harm,
    recreates: true,
    outcome: `${nameFields(paths)} ${agree(paths, 'takes your value', 'take your values')}`,
    caveats: [cost, others.length > 0 && `What ${nameOwners(others)} set is lost.`],
  };
};

export const adopt: Suggester = (_finding, { trace, live }) => {
  const [body, other] = [adoptionPatch(trace.sent), helmReleaseOf(live.value)?.name];
  return {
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
  };
};
