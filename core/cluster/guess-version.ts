import { getIn, mapIn, stringIn } from '../value/nested.ts';
import type { Value } from '../value/value.ts';
import { GATES, type GateName } from './gates.ts';
import { liveness } from './identity.ts';
import { minorOf, NEWEST_VERSION } from './versions.ts';

export interface VersionGuess {
  version: string;
  /** What shows it, as a clause. Absent where nothing does, and the newest version is assumed. */
  evidence?: string;
}

/** The newest version that could have served all of these live objects. */
export function guessVersion(objects: readonly Value[]): VersionGuess {
  let guess: VersionGuess = { version: NEWEST_VERSION };
  for (const object of objects.filter(liveness)) {
    for (const { newest, shownBy, evidence } of SIGNS) {
      if (newest < minorOf(guess.version) && shownBy(object))
        guess = { version: `1.${newest}`, evidence: `the live ${stringIn(object, 'kind')} ${evidence}` };
    }
  }
  return guess;
}

const lastWithout = (gate: GateName): number => Number(GATES[gate].onFrom) - 1;
const isA = (object: Value, id: string): boolean =>
  `${stringIn(object, 'apiVersion')} ${stringIn(object, 'kind')}` === id;
const TEMPLATES = [['spec', 'template'], ['spec', 'jobTemplate'], ['template']];

/**
 * What a server up to some version always leaves in an object. A sign of a later server is not needed: the newest
 * version is the guess anyway.
 */
const SIGNS: readonly { newest: number; evidence: string; shownBy(object: Value): boolean }[] = [
  {
    newest: 31,
    evidence: 'is in an API version that 1.32 removed',
    shownBy: (object) => stringIn(object, 'apiVersion') === 'flowcontrol.apiserver.k8s.io/v1beta3',
  },
  {
    newest: 33,
    evidence: 'has `creationTimestamp: null`, which servers up to 1.33 print',
    // A custom resource keeps whatever its manifest had.
    shownBy: (object) =>
      /^((apps|batch)\/)?v1$/.test(stringIn(object, 'apiVersion') ?? '') &&
      TEMPLATES.some((template) => getIn(object, [...template, 'metadata', 'creationTimestamp']) === null),
  },
  {
    newest: lastWithout('DeploymentReplicaSetTerminatingReplicas'),
    evidence: 'has a status without `terminatingReplicas`, which later versions report',
    shownBy: (object) => {
      const status = isA(object, 'apps/v1 Deployment') ? mapIn(object, 'status') : undefined;
      return status?.observedGeneration !== undefined && status.terminatingReplicas === undefined;
    },
  },
  {
    newest: lastWithout('MaxUnavailableStatefulSet'),
    evidence: 'lacks `maxUnavailable`, which later versions fill in',
    shownBy: (object) => {
      const rolling = isA(object, 'apps/v1 StatefulSet') && mapIn(object, 'spec', 'updateStrategy', 'rollingUpdate');
      return !!rolling && rolling.maxUnavailable === undefined;
    },
  },
];
