import { goQuote } from '../../../value/go-format.ts';
import { getIn, type Location, mapIn } from '../../../value/nested.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { invalid, required, type Site, unsupported } from '../site.ts';
import { domainPath } from './addresses.ts';
import {
  all,
  atMostOne,
  between,
  changed,
  clashes,
  exceeds,
  excludes,
  given,
  had,
  has,
  IMMUTABLE,
  immutable,
  invalidBecause,
  is,
  isNot,
  needs,
  neverDecreases,
  not,
  type Problem,
  refuse,
  sameMeaning,
  unique,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { hasReadableSelector, templateIsSelected } from './deployments.ts';
import { assign, editEach, fill, overlay, read } from './edits.ts';
import { unmetKeys } from './meta.ts';
import type { Check, Preparation, RuleTable, Test } from './rules.ts';

/** A CronJob's template gets none of these. */
function withJobDefaults(job: ValueMap): ValueMap {
  const spec = mapIn(job, 'spec') ?? {};
  const patterns = (rule: ValueMap): ValueMap =>
    editEach(rule, 'onPodConditions', (pattern) => assign(pattern, { status: pattern.status || 'True' }));
  return fill(editEach(job, 'spec.podFailurePolicy.rules', patterns), {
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
    const unsized = (pod: ValueMap, list: string): ValueMap =>
      editEach(pod, list, (it) => assign(it, { resources: undefined }));
    const lists = job.write.cluster.isOn('MutablePodResourcesForSuspendedJobs')
      ? ['spec.containers', 'spec.initContainers']
      : [];
    const rest = assign(
      lists.reduce(unsized, mapIn(template) ?? {}),
      Object.fromEntries(paths.map((path) => [path, undefined])),
    );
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

function selectorIsGenerated(job: Site): void {
  const uid = job.text('metadata.uid') || UID;
  const expected = { ...generatedLabels(job.value), 'controller-uid': uid, [UID_LABEL]: uid };
  for (const [key, value] of Object.entries(expected)) {
    const [label, detail] = [job.get([...LABELS, key]), `must be '${value}'`];
    if (label !== value)
      job.complain(
        label ? 'mismatch' : 'required',
        [...LABELS, key],
        label === undefined ? required(detail) : invalid(job.get(LABELS), detail),
        { shown: [...LABELS, `[${key}]`] },
      );
  }
  if (hasReadableSelector(job.at('spec')) && unmetKeys(job.get('spec.selector'), expected).length > 0)
    job.complain('mismatch', 'spec.selector', invalid(job.get('spec.selector'), '`selector` not auto-generated'), {
      related: ['spec.manualSelector'],
    });
}

function failureRulesFit(spec: Site): void {
  const names = ['containers', 'initContainers'].flatMap((list) =>
    spec.items(`template.spec.${list}`).map((it) => it.get('name')),
  );
  for (const rule of spec.items('podFailurePolicy.rules')) {
    const container = rule.get('onExitCodes.containerName');
    if (container !== undefined && !names.includes(container))
      rule.complain(
        'mismatch',
        'onExitCodes.containerName',
        invalid(container, 'must be one of the container or initContainer names in the pod template'),
      );
    if (rule.get('action') === 'FailIndex' && spec.get('backoffLimitPerIndex') === undefined)
      rule.complain('mismatch', 'action', invalid('FailIndex', 'requires the backoffLimitPerIndex to be set'));
  }
}

function completionsOf({ root }: Site): number {
  return Number(root.get('spec.completions') ?? root.get('spec.jobTemplate.spec.completions'));
}

type Range = [first: number, last: number];

/** The ranges of a list of indexes such as `1,3-5`, or else what is wrong with it. */
function readIndexes(site: Site, field: string): Range[] | string {
  const ranges: Range[] = [];
  let previous = -1;
  for (const range of site.has(field) ? site.text(field).split(',') : []) {
    const ends = range.split('-');
    if (ends.length > 2)
      return `the fragment ${goQuote(range)} violates the requirement that an index interval can have at most two parts separated by '-'`;
    for (const end of ends) {
      if (!/^\+?\d+$/.test(end)) return `cannot convert string to integer for index: ${goQuote(end)}`;
      if (Number(end) >= completionsOf(site)) return `too large index: ${goQuote(end)}`;
      if (Number(end) <= previous) return `non-increasing order, previous: ${previous}, current: ${Number(end)}`;
      previous = Number(end);
    }
    ranges.push([Number(ends[0]), previous]);
  }
  return ranges;
}

function rangesIn(site: Site, field: string): Range[] {
  const ranges = readIndexes(site, field);
  return typeof ranges === 'string' ? [] : ranges;
}

function overlapProblems(_: string, status: Site): Problem[] {
  const completed = rangesIn(status, 'completedIndexes');
  const [shared] = rangesIn(status, 'failedIndexes').flatMap(([first, last]) =>
    completed.filter(([from, to]) => from <= last && first <= to).map(([from]) => Math.max(from, first)),
  );
  return [shared !== undefined && `failedIndexes and completedIndexes overlap at index: ${shared}`];
}

function listsIndexes(field: string): Check {
  return wellFormed(field, (_, site) => {
    const ranges = readIndexes(site, field);
    return [typeof ranges === 'string' && !Number.isNaN(completionsOf(site)) && `error parsing ${field}: ${ranges}`];
  });
}

function countIsInReach(rule: Site): void {
  const [count, completions] = [rule.number('succeededCount'), completionsOf(rule)];
  const complain = (most: number, what: string): void => {
    if (count > most)
      rule.complain(
        'mismatch',
        'succeededCount',
        invalid(count, `must be less than or equal to ${most} (the number of ${what})`),
      );
  };
  complain(completions, 'specified completions');
  if (rule.get('succeededIndexes') !== undefined)
    complain(
      rangesIn(rule, 'succeededIndexes').reduce((sum, [first, last]) => sum + last - first + 1, 0),
      'indexes in the specified succeededIndexes field',
    );
}

const NOT_NEGATIVE = 'must be greater than or equal to 0';
const isIndexed = is('completionMode', 'Indexed');
const NEEDS_INDEXES = invalidBecause('requires indexed completion mode');
const RESTART_POLICY = 'template.spec.restartPolicy';
const isTrue =
  (type: string): Test =>
  (status) =>
    status.items('conditions').some(all(is('type', type), is('status', 'True')));
/** A status is checked this closely since other controllers may manage a Job. */
const isStrict: Test = (site) => site.write.cluster.isOn('JobManagedBy');

/** Follows pkg/apis/batch/validation and pkg/registry/batch/job/strategy.go. */
export const JOB_RULES: RuleTable = {
  Job: {
    defaults: withJobDefaults,
    prepare: withGeneratedSelector,
    allocated: labelsWithUid,
    checks: [
      within('spec', needs('selector'), when(hasReadableSelector, templateIsSelected)),
      when(all(has('spec.selector'), not(has('spec.manualSelector'))), selectorIsGenerated),
    ],
    statusChecks: [
      when(
        isStrict,
        when(
          all(had('status.startTime'), not(has('spec.suspend'))),
          immutable('status.startTime', required('startTime cannot be removed for unsuspended job')),
        ),
        neverDecreases('status.failed', 'cannot decrease the failed counter'),
        when(
          // An elastic Job loses the indexes that it is scaled down from.
          (job) => !isIndexed(job.at('spec')) || job.get('spec.completions') !== job.get('spec.parallelism'),
          neverDecreases('status.succeeded', 'cannot decrease the succeeded counter'),
        ),
        when(
          had('status.completionTime'),
          immutable('status.completionTime', (time, { minor }) =>
            invalid(time, minor < 34 ? 'completionTime cannot be mutated' : 'field is immutable'),
          ),
        ),
      ),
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
    ignores: unless({
      successPolicy: isIndexed,
      podReplacementPolicy: not(has('podFailurePolicy')),
      selector: (spec) => spec.location.length === 1,
    }),
    checks: [
      when(
        is(RESTART_POLICY, 'Always'),
        refuse('required', RESTART_POLICY, required('valid values: "OnFailure", "Never"')),
      ),
      when(
        isNot(RESTART_POLICY, 'Always', 'OnFailure', 'Never'),
        refuse('not-allowed', RESTART_POLICY, (policy) => unsupported(policy, ['OnFailure', 'Never'])),
      ),
      when(
        has('podFailurePolicy'),
        failureRulesFit,
        clashes(
          RESTART_POLICY,
          is(RESTART_POLICY, 'OnFailure'),
          invalidBecause('only "Never" is supported when podFailurePolicy is specified'),
        ),
        clashes('podReplacementPolicy', isNot('podReplacementPolicy', undefined, 'Failed'), (policy) =>
          unsupported(policy, ['Failed']),
        ),
      ),
      when(given('maxFailedIndexes'), needs('backoffLimitPerIndex', required('when maxFailedIndexes is specified'))),
      when(
        isIndexed,
        needs('completions', required('when completion mode is Indexed')),
        clashes(
          'maxFailedIndexes',
          exceeds('maxFailedIndexes', 'completions'),
          invalidBecause('must be less than or equal to completions'),
        ),
      ),
      ...['backoffLimitPerIndex', 'maxFailedIndexes'].map((field) =>
        excludes(field, is('completionMode', undefined, 'NonIndexed'), NEEDS_INDEXES),
      ),
      excludes('successPolicy', not(isIndexed), NEEDS_INDEXES),
      when(is('managedBy', ''), needs('managedBy')),
      domainPath('managedBy'),
    ],
  },
  SuccessPolicy: {
    checks: [needs('rules', required('at least one rules must be specified when the successPolicy is specified'))],
  },
  SuccessPolicyRule: {
    checks: [
      listsIndexes('succeededIndexes'),
      between('succeededCount', 0, Infinity, NOT_NEGATIVE),
      countIsInReach,
      when(
        not(given('succeededIndexes')),
        needs('succeededCount', required('at least one of succeededCount or succeededIndexes must be specified'), ''),
      ),
    ],
  },
  PodFailurePolicyRule: {
    checks: [
      when(
        not(has('onPodConditions')),
        needs('onExitCodes', 'Invalid value: specifying one of OnExitCodes and OnPodConditions is required', ''),
      ),
      atMostOne(
        ['onExitCodes', 'onPodConditions'],
        'Invalid value: specifying both OnExitCodes and OnPodConditions is not supported',
      ),
    ],
  },
  PodFailurePolicyOnExitCodesRequirement: {
    checks: [
      unique('values', '', { blanks: true }),
      when(
        is('operator', 'In'),
        wellFormed('values', (code) => [code === '0' && 'must not be 0 for the In operator']),
      ),
      when(
        (codes) => codes.list('values').some((code, index, list) => Number(code) < Number(list[index - 1])),
        refuse('other', 'values', invalidBecause('must be ordered')),
      ),
    ],
  },
  JobStatus: {
    checks: [
      between('ready', 0, Infinity, NOT_NEGATIVE),
      when(
        isStrict,
        listsIndexes('completedIndexes'),
        when((status) => !Number.isNaN(completionsOf(status)), wellFormed('failedIndexes', overlapProblems)),
        when((status) => given('spec.backoffLimitPerIndex')(status.root), listsIndexes('failedIndexes')),
        excludes(
          'completionTime',
          not(isTrue('Complete')),
          invalidBecause('cannot set completionTime when there is no Complete=True condition'),
        ),
        clashes(
          'completionTime',
          (status) => has('completionTime')(status) && status.text('completionTime') < status.text('startTime'),
          (time, { minor }) =>
            invalid(
              time,
              minor < 34 ? 'completionTime cannot be set before startTime' : 'must be equal to or after `startTime`',
            ),
        ),
        clashes(
          'ready',
          (status) => Number(status.get('ready')) > status.number('active'),
          invalidBecause('cannot set more ready pods than active'),
        ),
        excludes(
          'completedIndexes',
          (status) => !isIndexed(status.root.at('spec')),
          invalidBecause('cannot set non-empty completedIndexes when non-indexed completion mode'),
        ),
        excludes(
          'failedIndexes',
          (status) => !given('spec.backoffLimitPerIndex')(status.root),
          invalidBecause('cannot set non-null failedIndexes when backoffLimitPerIndex is null'),
        ),
      ),
    ],
  },
  UncountedTerminatedPods: { checks: [unique(['succeeded', 'failed'], '')] },
};
