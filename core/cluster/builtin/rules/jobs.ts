import { getIn, type Location, mapIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { invalid, required, type Site } from '../site.ts';
import {
  atMostOne,
  changed,
  had,
  has,
  IMMUTABLE,
  immutable,
  is,
  isNot,
  needs,
  neverDecreases,
  refuse,
  sameMeaning,
  unique,
  when,
  within,
} from './checks.ts';
import { assign, fill, overlay, read } from './edits.ts';
import type { Preparation, RuleTable } from './rules.ts';
import { templateIsSelected } from './workloads.ts';

/** A CronJob's template gets none of these. */
function withJobDefaults(job: ValueMap): ValueMap {
  const spec = mapIn(job, 'spec') ?? {};
  return fill(job, {
    'spec.completions': spec.parallelism === undefined ? 1 : undefined,
    'spec.parallelism': 1,
    'spec.backoffLimit': spec.backoffLimitPerIndex === undefined ? 6 : 2 ** 31 - 1,
    'spec.completionMode': 'NonIndexed',
    'spec.suspend': false,
    'spec.podReplacementPolicy': spec.podFailurePolicy ? 'Failed' : 'TerminatingOrFailed',
    'spec.manualSelector': false,
    'metadata.labels': read(spec, 'template.metadata.labels'),
  });
}

/** Stands in for the uid, which the cluster chooses. */
const UID = 'uid-of-the-job';
const UID_LABEL = 'batch.kubernetes.io/controller-uid';
const LABELS = ['spec', 'template', 'metadata', 'labels'];

function generatedLabels(job: ValueMap): ValueMap {
  const name = read(job, 'metadata.name') ?? '';
  return { 'job-name': name, 'batch.kubernetes.io/job-name': name, 'controller-uid': UID, [UID_LABEL]: UID };
}

/** A new Job selects its pods by its own uid. */
function withGeneratedSelector({ object, requested, old }: Preparation): ValueMap {
  if (old || read(object, 'spec.manualSelector')) return object;
  const labels = overlay(generatedLabels(object), mapIn(object, ...LABELS));
  // Labels that the Job took from its template are the very same map, so they grow with it.
  const shared = !overlay(read(requested, 'metadata.labels'));
  return assign(object, {
    'spec.template.metadata.labels': labels,
    'spec.selector.matchLabels': overlay({ [UID_LABEL]: UID }, read(object, 'spec.selector.matchLabels')),
    ...(shared && { 'metadata.labels': labels }),
  });
}

function labelsWithUid({ object }: Preparation): Location[] {
  return [['metadata', 'labels'], LABELS, ['spec', 'selector', 'matchLabels']]
    .flatMap((labels) => [UID_LABEL, 'controller-uid'].map((key) => [...labels, key]))
    .filter((location) => getIn(object, location) === UID);
}

/** A Job that is suspended and never ran may still be told where to run. */
function templateIsFrozen(job: Site): void {
  const movable = job.getOld('spec.suspend') === true && job.getOld('status.startTime') === undefined;
  const fixedPart = (template: Value | undefined): Value | undefined => {
    if (!movable) return template;
    const paths = [
      'metadata.labels',
      'metadata.annotations',
      'spec.nodeSelector',
      'spec.tolerations',
      'spec.schedulingGates',
      'spec.affinity.nodeAffinity',
    ];
    const rest = assign(mapIn(template) ?? {}, Object.fromEntries(paths.map((path) => [path, undefined])));
    return assign(rest, { 'spec.affinity': overlay(read(rest, 'spec.affinity')) });
  };
  if (!sameMeaning(fixedPart(job.get('spec.template')), fixedPart(job.getOld('spec.template'))))
    refuse('immutable', 'spec.template', IMMUTABLE)(job);
}

function completionsAreFrozen(job: Site): void {
  if (!changed('spec.completions')(job)) return;
  const completions = job.get('spec.completions');
  if (job.get('spec.completionMode') !== 'Indexed') refuse('immutable', 'spec.completions', IMMUTABLE)(job);
  else if (completions !== undefined && completions !== job.get('spec.parallelism'))
    job.complain(
      'immutable',
      'spec.completions',
      invalid(completions, 'can only be modified in tandem with spec.parallelism'),
    );
}

export const JOB_RULES: RuleTable = {
  Job: {
    defaults: withJobDefaults,
    prepare: withGeneratedSelector,
    allocated: labelsWithUid,
    checks: [within('spec', needs('selector'), when(has('selector'), templateIsSelected))],
    statusChecks: [
      when(
        (job) => had('status.startTime')(job) && !job.has('spec.suspend'),
        immutable('status.startTime', required('startTime cannot be removed for unsuspended job')),
      ),
      neverDecreases('status.failed', 'cannot decrease the failed counter'),
      when(
        isNot('spec.completionMode', 'Indexed'),
        neverDecreases('status.succeeded', 'cannot decrease the succeeded counter'),
      ),
      when(had('status.completionTime'), immutable('status.completionTime')),
    ],
    updateChecks: [
      completionsAreFrozen,
      templateIsFrozen,
      ...['selector', 'completionMode', 'podFailurePolicy', 'backoffLimitPerIndex', 'managedBy', 'successPolicy'].map(
        (field) => immutable(`spec.${field}`),
      ),
    ],
  },
  JobSpec: {
    checks: [
      when(
        is('template.spec.restartPolicy', 'Always'),
        refuse('required', 'template.spec.restartPolicy', required('valid values: "OnFailure", "Never"')),
      ),
      when(
        isNot('maxFailedIndexes', undefined),
        needs('backoffLimitPerIndex', required('when maxFailedIndexes is specified')),
      ),
      when(is('completionMode', 'Indexed'), needs('completions', required('when completion mode is Indexed'))),
    ],
  },
  SuccessPolicy: {
    checks: [needs('rules', required('at least one rules must be specified when the successPolicy is specified'))],
  },
  UncountedTerminatedPods: { checks: [unique(['succeeded', 'failed'], '')] },
  PodFailurePolicyOnExitCodesRequirement: { checks: [unique('values', '')] },
  PodFailurePolicyRule: {
    checks: [
      atMostOne(
        ['onExitCodes', 'onPodConditions'],
        'Invalid value: specifying both OnExitCodes and OnPodConditions is not supported',
      ),
    ],
  },
};
