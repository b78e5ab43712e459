import type { ValueMap } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { invalid, type Site } from '../site.ts';
import {
  all,
  changed,
  clashes,
  has,
  IMMUTABLE,
  immutable,
  invalidBecause,
  isNew,
  isNot,
  needs,
  refuse,
  when,
  within,
} from './checks.ts';
import { METADATA_LAST } from './meta.ts';
import type { Check, RuleTable, Test } from './rules.ts';

/** Each field of events.k8s.io/v1 that core v1, and so validation, calls otherwise. */
const CORE_NAMES: Record<string, string> = {
  regarding: 'involvedObject',
  note: 'message',
  reportingController: 'reportingComponent',
  deprecatedSource: 'source',
  deprecatedFirstTimestamp: 'firstTimestamp',
  deprecatedLastTimestamp: 'lastTimestamp',
  deprecatedCount: 'count',
};
const FROZEN = [...Object.keys(CORE_NAMES), 'reason', 'type', 'eventTime', 'action', 'related', 'reportingInstance'];

function renaming(pairs: readonly (readonly [string, string])[]): (event: ValueMap) => ValueMap {
  const names = new Map(pairs);
  return (event) => Object.fromEntries(Object.entries(event).map(([key, value]) => [names.get(key) ?? key, value]));
}

/** Follows `legacyValidateEvent`, which both groups go through. With an `eventTime`, an event is of the newer form. */
function eventChecks(object: string, reporter: string): Check[] {
  const namespacesDiffer: Test = (event) => {
    const [own, theirs] = [event.text('metadata.namespace'), event.text([object, 'namespace'])];
    return theirs
      ? theirs !== own && !event.has('eventTime')
      : own !== 'default' && !(event.has('eventTime') && own === 'kube-system');
  };
  const reporterIsNamed: Check = (event) => {
    for (const problem of formatProblems('qualifiedName', event.text(reporter)))
      event.complain('malformed', reporter, invalid(event.text(reporter), problem));
  };
  return [
    clashes(
      `${object}.namespace`,
      namespacesDiffer,
      invalidBecause('does not match event.namespace', ''),
      'involvedObject.namespace',
    ),
    when(
      has('eventTime'),
      reporterIsNamed,
      ...[reporter, 'reportingInstance', 'action', 'reason'].map((field) => needs(field)),
    ),
  ];
}

const SERIES = within(
  'series',
  when((series) => series.number('count') < 2, refuse('out-of-range', 'count', invalid('', 'should be at least 2'))),
  needs('lastObservedTime'),
);

function olderFieldsAreUnset(event: Site): void {
  for (const [field, shown] of Object.entries(CORE_NAMES))
    if (field.startsWith('deprecated') && !event.isEmpty(field))
      event.complain('other', field, invalid('', 'needs to be unset'), { shown });
}

/** The two groups serve the same objects. Follows pkg/apis/core/validation/events.go. */
export const EVENT_RULES: RuleTable = {
  'core.v1.Event': {
    ...METADATA_LAST,
    convertFrom: renaming(Object.entries(CORE_NAMES)),
    checks: eventChecks('involvedObject', 'reportingComponent'),
  },
  'events.v1.Event': {
    convertFrom: renaming(Object.entries(CORE_NAMES).map(([name, core]) => [core, name])),
    probedOnlyOnCreate: true,
    checks: [
      ...eventChecks('regarding', 'reportingController'),
      when(
        isNew,
        SERIES,
        olderFieldsAreUnset,
        when(
          all(has('type'), isNot('type', 'Normal', 'Warning')),
          refuse('not-allowed', 'type', (type) => invalid('', `has invalid value: ${type}`)),
        ),
      ),
    ],
    updateChecks: [
      ...FROZEN.map((field) =>
        immutable(
          field,
          field === 'deprecatedCount' ? invalidBecause('field is immutable', 0) : IMMUTABLE,
          field === 'reportingController' ? field : CORE_NAMES[field],
        ),
      ),
      when(changed('series'), SERIES),
    ],
  },
};
