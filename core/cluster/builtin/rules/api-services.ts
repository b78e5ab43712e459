import { fromBase64 } from '../../../value/bytes.ts';
import { goQuote } from '../../../value/go-format.ts';
import type { ValueMap } from '../../../value/value.ts';
import { invalid, required } from '../site.ts';
import { clashes, excludes, has, invalidBecause, isNot, needs, not, when } from './checks.ts';
import { assign, read } from './edits.ts';
import type { Preparation, RuleTable } from './rules.ts';

/** An API that the server itself serves is available from the start. */
function withLocalAvailability({ object, old, time }: Preparation): ValueMap {
  if (old || read(object, 'spec.service')) return object;
  const message = 'Local APIServices are always available';
  return assign(object, {
    'status.conditions': [{ type: 'Available', status: 'True', reason: 'Local', message, lastTransitionTime: time }],
  });
}

/** Follows kube-aggregator's pkg/apis/apiregistration/validation. */
export const API_SERVICE_RULES: RuleTable = {
  APIService: {
    prepare: withLocalAvailability,
    checks: [
      clashes(
        'metadata.name',
        (service) => service.text('metadata.name') !== `${service.text('spec.version')}.${service.text('spec.group')}`,
        (name, service) =>
          invalid(
            name,
            `must be \`spec.version+"."+spec.group\`: ${goQuote(`${service.text('spec.version')}.${service.text('spec.group')}`)}`,
          ),
      ),
    ],
  },
  APIServiceSpec: {
    checks: [
      when(
        isNot('version', 'v1'),
        needs('group', required('only v1 may have an empty group and it better be legacy kube')),
      ),
      excludes(
        'insecureSkipTLSVerify',
        has('service', 'caBundle'),
        invalidBecause('may not be true if caBundle is present'),
      ),
      excludes(
        'insecureSkipTLSVerify',
        not(has('service')),
        invalidBecause('local APIServices may not have insecureSkipTLSVerify'),
      ),
      excludes('caBundle', not(has('service')), (bundle) =>
        invalid(`${fromBase64(`${bundle}`)?.length} bytes`, 'local APIServices may not have a caBundle'),
      ),
    ],
  },
};
