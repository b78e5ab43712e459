import { validateKeys, validateMetadata } from '../../validate-metadata.ts';
import { forbidden, required } from '../site.ts';
import { excludes, is, needs, unique, when } from './checks.ts';
import { assign } from './edits.ts';
import type { Check, RuleTable, StructRules } from './rules.ts';

const VALUES_MATCH_OPERATOR: Check[] = [
  when(
    is('operator', 'In', 'NotIn'),
    needs('values', required("must be specified when `operator` is 'In' or 'NotIn'")),
  ),
  excludes(
    'values',
    'operator',
    forbidden("may not be specified when `operator` is 'Exists' or 'DoesNotExist'"),
    is('operator', 'Exists', 'DoesNotExist'),
  ),
];

/** A status whose only rule is one condition of each type. */
export const CONDITIONS: StructRules = { checks: [unique('conditions', 'type')] };

/** The label and annotation keys of a template. */
export const METADATA_KEYS: Check = ({ write, value, location }) => {
  write.causes.push(
    ...validateMetadata(assign(value, { 'metadata.ownerReferences': undefined }).metadata, [...location, 'metadata']),
  );
};

export const META_RULES: RuleTable = {
  LabelSelector: {
    checks: [
      (selector) =>
        selector.write.causes.push(
          ...validateKeys(selector.at('matchLabels').value, [...selector.location, 'matchLabels']),
        ),
    ],
  },
  LabelSelectorRequirement: { checks: VALUES_MATCH_OPERATOR },
  NodeSelectorRequirement: { checks: VALUES_MATCH_OPERATOR },
};
