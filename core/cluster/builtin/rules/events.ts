import type { ValueMap } from '../../../value/value.ts';
import { changed, has, immutable, needs, when, within } from './checks.ts';
import type { RuleTable } from './rules.ts';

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

/** The two groups serve the same objects. */
export const EVENT_RULES: RuleTable = {
  'core.v1.Event': {
    convertFrom: renaming(Object.entries(CORE_NAMES)),
    checks: [
      when(
        has('eventTime'),
        ...['reportingComponent', 'reportingInstance', 'action', 'reason'].map((field) => needs(field)),
      ),
    ],
  },
  'events.v1.Event': {
    convertFrom: renaming(Object.entries(CORE_NAMES).map(([name, core]) => [core, name])),
    requiresOnlyOnCreate: true,
    updateChecks: [
      ...FROZEN.map((field) =>
        immutable(field, undefined, field === 'reportingController' ? field : CORE_NAMES[field]),
      ),
      when(changed('series'), within('series', needs('lastObservedTime'))),
    ],
  },
};
