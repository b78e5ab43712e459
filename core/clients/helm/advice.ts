import { withIn } from '../../value/nested.ts';
import type { Value, ValueMap } from '../../value/value.ts';
import { type Advice, nameOr } from '../client.ts';
import { helmReleaseOf, MANAGED_BY, RELEASE_NAME, RELEASE_NAMESPACE } from './chart.ts';

export const helmAdvice: Advice = {
  on: {
    force:
      'Run `helm upgrade --force-conflicts` (Helm 4). Not `--force-replace`, or its old name `--force`: that replaces the whole object.',
    edit: "Make the edit in the chart's templates or values, and upgrade again.",
    migrate:
      'Helm 4 takes over only entries named `helm`, when `helm upgrade --server-side=true` first moves a release to server-side apply. For other entries, run the patch once.',
    recreate:
      'Delete the object, and upgrade again: Helm creates what is missing. `--force-replace` does not help, since it only sends a PUT.',
    adopt:
      '`helm upgrade --take-ownership` does the same for every object of the chart, also for one that another Helm release has.',
  },
  command({ sent, serverSide, force }) {
    const { name, namespace } = helmReleaseOf(sent) ?? {};
    const flags = serverSide ? ` --server-side=true${force ? ' --force-conflicts' : ''}` : '';
    return `helm upgrade ${nameOr('RELEASE', name)} CHART --namespace ${nameOr('NAMESPACE', namespace)}${flags} # with your usual values`;
  },
};

/** For a program that uses Helm as a library. The command `helm` would write as another manager. */
export const helmLibraryAdvice: Advice = {
  on: {
    force: "Turn on Helm's `ForceConflicts` in the program that deploys this chart, if it has a setting for that.",
    edit: "Make the edit in the chart's templates or values, and have the same program deploy it again.",
    recreate: 'Delete the object, and have the same program deploy the chart again.',
  },
};

/** The merge patch after which Helm's ownership check lets an object into the Helm release. */
export function adoptionPatch(sent: Value | undefined): ValueMap {
  const { name, namespace } = helmReleaseOf(sent) ?? {};
  const marked = withIn(withIn({}, MANAGED_BY, 'Helm'), RELEASE_NAMESPACE, namespace);
  return withIn(marked, RELEASE_NAME, nameOr('RELEASE', name));
}
