import type { Value, ValueMap } from '../../../value/value.ts';
import { forbidden, type Site } from '../site.ts';
import { excludes, had, immutable, invalidBecause, is, needs, unique, when, within } from './checks.ts';
import { assign, fill, read, structsAt } from './edits.ts';
import type { RuleTable, StructRules } from './rules.ts';

const BINDING: StructRules = { updateChecks: [immutable('roleRef', invalidBecause('cannot change roleRef'))] };
const REQUESTER = ['username', 'uid', 'groups', 'extra'];

const isDecision = ({ type }: ValueMap): boolean => type === 'Approved' || type === 'Denied';

/** Only the `approval` subresource decides. A write that has as many decisions as are stored gets the stored ones. */
function withDecisionsOf(before: readonly ValueMap[], sent: readonly ValueMap[]): readonly ValueMap[] {
  const decisions = before.filter(isDecision);
  if (sent.filter(isDecision).length !== decisions.length) return sent;
  return sent.map((condition) => (isDecision(condition) && decisions.shift()) || condition);
}

function decisionsAreFrozen(request: Site): void {
  const count = (object: Value | undefined, type: string): number =>
    structsAt(object, 'status.conditions').filter((it) => it.type === type).length;
  for (const type of ['Approved', 'Denied', 'Failed']) {
    const change = count(request.value, type) - count(request.write.old, type);
    if (change < 0 || (change > 0 && type !== 'Failed'))
      request.complain(
        'immutable',
        'status.conditions',
        forbidden(`updates may not ${change < 0 ? 'remove' : 'add'} a condition of type "${type}"`),
      );
  }
}

export const ACCESS_RULES: RuleTable = {
  RoleBinding: BINDING,
  ClusterRoleBinding: {
    ...BINDING,
    checks: [within('subjects', when(is('kind', 'ServiceAccount'), needs('namespace')))],
  },
  'rbac.v1.Subject': {
    defaults: (subject) =>
      subject.kind === 'User' || subject.kind === 'Group'
        ? fill(subject, { apiGroup: 'rbac.authorization.k8s.io' })
        : subject,
  },
  PolicyRule: {
    checks: [
      excludes(
        'nonResourceURLs',
        'resources',
        invalidBecause('rules cannot apply to both regular resources and non-resource URLs'),
        (rule) => ['apiGroups', 'resources', 'resourceNames'].some((field) => rule.has(field)),
      ),
    ],
  },
  CertificateSigningRequest: {
    prepare({ object, old }) {
      if (old) return assign(object, { spec: old.spec });
      return assign(object, Object.fromEntries(REQUESTER.map((field) => [`spec.${field}`, undefined])));
    },
    allocated: ({ object }) => (read(object, 'spec.username') ? [] : REQUESTER.map((field) => ['spec', field])),
    prepareStatus({ object, old, time }) {
      const before = structsAt(old, 'status.conditions');
      const conditions = withDecisionsOf(before, structsAt(object, 'status.conditions')).map((condition) => {
        const unchanged = before.find(({ type, status }) => type === condition.type && status === condition.status);
        return assign(condition, {
          lastUpdateTime: condition.lastUpdateTime ?? time,
          lastTransitionTime: condition.lastTransitionTime ?? unchanged?.lastTransitionTime ?? time,
        });
      });
      return assign(object, { 'status.conditions': conditions.length > 0 ? conditions : undefined });
    },
    checks: [unique('spec.usages', '')],
    statusChecks: [
      decisionsAreFrozen,
      unique('status.conditions', 'type'),
      when(
        had('status.certificate'),
        immutable('status.certificate', forbidden('updates may not modify existing certificate content')),
      ),
    ],
    statusNeverOwns: ['status.conditions'],
  },
};
