import { isClusterDataLoaded, onDemand } from '#on-demand';
import { COMPUTE_RULES } from './compute-resources.ts';
import { CONTAINER_RULES } from './containers.ts';
import { DEPLOYMENT_RULES } from './deployments.ts';
import { META_RULES } from './meta.ts';
import { POD_SECURITY_RULES } from './pod-security.ts';
import { POD_SPEC_RULES } from './pod-spec.ts';
import type { RuleTable, StructRules } from './rules.ts';
import { SCHEDULING_RULES } from './scheduling.ts';
import { VOLUME_RULES } from './volumes.ts';

/** A Deployment and all that it holds. */
export const FIRST_RULES: RuleTable = {
  ...COMPUTE_RULES,
  ...CONTAINER_RULES,
  ...DEPLOYMENT_RULES,
  ...META_RULES,
  ...POD_SECURITY_RULES,
  ...POD_SPEC_RULES,
  ...SCHEDULING_RULES,
  ...VOLUME_RULES,
};

export function rulesOf(struct: string): StructRules | undefined {
  return FIRST_RULES[struct] ?? (isClusterDataLoaded() ? onDemand().OTHER_RULES[struct] : undefined);
}
