import { listIn, mapIn } from '../../../value/nested.ts';
import { getKey, type Value, type ValueList, type ValueMap } from '../../../value/value.ts';
import { formatProblems } from '../../formats.ts';
import { validateLabelsAndAnnotations } from '../../validate-metadata.ts';
import { forbidden, type RelativePath, required, stepsOf } from '../site.ts';
import {
  clashes,
  excludes,
  invalidBecause,
  is,
  isNot,
  needs,
  refuse,
  spellsEmpty,
  unique,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { structsAt } from './edits.ts';
import type { Check, RuleTable, StructRules } from './rules.ts';

const VALUES_MATCH_OPERATOR: Check[] = [
  when(
    is('operator', 'In', 'NotIn'),
    needs('values', required("must be specified when `operator` is 'In' or 'NotIn'")),
  ),
  excludes(
    'values',
    is('operator', 'Exists', 'DoesNotExist'),
    forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'"),
  ),
];

function oneValueFor(operators: string[], detail: string): Check {
  return clashes(
    'values',
    (term) => is('operator', ...operators)(term) && term.list('values').length !== 1,
    required(detail),
  );
}

/** Follows apimachinery's `LabelSelectorAsSelector`. */
export function isReadableSelector(selector: Value | undefined): boolean {
  const isValid = (key: string, values: ValueList): boolean =>
    formatProblems('qualifiedName', key).length === 0 &&
    values.every((it) => formatProblems('labelValue', `${it}`).length === 0);
  return (
    Object.entries(mapIn(selector, 'matchLabels') ?? {}).every(([key, value]) => isValid(key, [value])) &&
    structsAt(selector, 'matchExpressions').every(({ key = '', operator, values }) => {
      const operators = listIn(values)?.length ? ['In', 'NotIn'] : ['Exists', 'DoesNotExist'];
      return operators.includes(`${operator}`) && isValid(`${key}`, listIn(values) ?? []);
    })
  );
}

/** The keys of the labels that are not as a selector asks. */
export function unmetKeys(selector: Value | undefined, labels: ValueMap): string[] {
  const exact = Object.entries(mapIn(selector, 'matchLabels') ?? {}).filter(
    ([key, value]) => getKey(labels, key) !== value,
  );
  const others = structsAt(selector, 'matchExpressions').filter(({ key, operator, values }) => {
    const label = getKey(labels, `${key}`);
    const found =
      operator === 'In' || operator === 'NotIn' ? listIn(values)?.includes(label ?? null) : label !== undefined;
    return Boolean(found) !== (operator === 'In' || operator === 'Exists');
  });
  return [...exact.map(([key]) => key), ...others.map(({ key }) => `${key}`)];
}

/** The labels and annotations of a template. For a pod's, the server leaves `metadata` out of the paths. */
export function templateMetadata(shown: RelativePath = 'metadata'): Check {
  return (template) => {
    for (const { code, message, location } of validateLabelsAndAnnotations(
      template.get('metadata'),
      [],
      template.minor,
    ))
      template.complain(code, ['metadata', ...location], message.replace(/^\w+: /, ''), {
        shown: [...stepsOf(shown), `${location[0]}`],
      });
  };
}

export const CLAIM_TEMPLATE_METADATA: Check[] = [
  templateMetadata(),
  within('metadata', (metadata) => {
    for (const field in { ...metadata.value, ownerReferences: true, finalizers: true })
      if (field !== 'labels' && field !== 'annotations' && (metadata.has(field) || spellsEmpty(field)(metadata)))
        metadata.complain('other', field, forbidden('cannot be set'));
  }),
];

/** For a kind whose own validation leaves out the metadata. A create looks at that only once the rest has passed. */
export const METADATA_LAST: StructRules = { comesFirst: ({ location }, { old }) => !old && location[0] !== 'metadata' };

export const UNIQUE_CONDITIONS = unique('conditions', 'type', { blanks: true });
/** A status with no other rule. */
export const CONDITIONS: StructRules = { checks: [UNIQUE_CONDITIONS] };

/** Follows apimachinery's `ValidateLabelSelectorRequirement`, and core's `ValidateNodeSelectorTerm`. */
export const META_RULES: RuleTable = {
  LabelSelectorRequirement: { checks: VALUES_MATCH_OPERATOR },
  NodeSelectorTerm: {
    checks: [
      within(
        'matchExpressions',
        ...VALUES_MATCH_OPERATOR,
        oneValueFor(['Gt', 'Lt'], "must be specified single value when `operator` is 'Lt' or 'Gt'"),
      ),
      within(
        'matchFields',
        oneValueFor(
          ['In', 'NotIn'],
          "must be only one value when `operator` is 'In' or 'NotIn' for node field selector",
        ),
        when(
          isNot('operator', 'In', 'NotIn'),
          refuse('not-allowed', 'operator', invalidBecause('not a valid selector operator')),
        ),
        when(is('key', 'metadata.name'), wellFormed('values', 'subdomain')),
      ),
    ],
  },
};
