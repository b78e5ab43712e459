import { fromBase64, fromUtf8 } from '../../../value/bytes.ts';
import { goQuote } from '../../../value/go-format.ts';
import type { Value, ValueMap } from '../../../value/value.ts';
import { type FormatName, formatProblems } from '../../formats.ts';
import { forbidden, invalid, type Site, unsupported } from '../site.ts';
import {
  all,
  changed,
  excludes,
  had,
  has,
  immutable,
  invalidBecause,
  is,
  isNot,
  needs,
  not,
  type Problem,
  refuse,
  unique,
  unless,
  wellFormed,
  when,
  within,
} from './checks.ts';
import { assign, fill, read, structsAt } from './edits.ts';
import { isReadableSelector } from './meta.ts';
import type { Check, RuleTable, StructRules, Test } from './rules.ts';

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

export const lacksPem =
  (path: string, type: string): Test =>
  (site) =>
    site.get(path) !== undefined &&
    !fromUtf8(fromBase64(site.text(path)) ?? new Uint8Array()).includes(`-----BEGIN ${type}-----`);

const isFinal = is('type', 'Approved', 'Denied', 'Failed');

/** Follows core's `ValidateSignerName`, which stops at the first part that is wrong. */
function signerProblems(name: string): Problem[] {
  const [domain = '', path, ...rest] = name.split('/');
  if (path === undefined || rest.length > 0)
    return ["must be a fully qualified domain and path of the form 'example.com/signer-name'"];
  const firstFlawed = (text: string, format: FormatName): Problem[] =>
    text
      .split('.')
      .map((label) =>
        formatProblems(format, label).map((words) => ({
          part: text,
          words: `validating label ${goQuote(label)}: ${words}`,
        })),
      )
      .find(({ length }) => length > 0) ?? [];
  return [
    ...firstFlawed(domain, 'label'),
    !domain.includes('.') && { part: domain, words: 'should be a domain with at least two segments separated by dots' },
    ...firstFlawed(path, 'subdomain'),
  ];
}

const RBAC = 'rbac.authorization.k8s.io';

function subjectGroupIs(group: string): Check {
  return when(
    isNot('apiGroup', group || undefined),
    refuse('not-allowed', 'apiGroup', (value) => unsupported(value, [group])),
  );
}

/** Follows pkg/apis/rbac/validation and pkg/apis/certificates/validation. */
export const ACCESS_RULES: RuleTable = {
  RoleBinding: BINDING,
  ClusterRoleBinding: {
    ...BINDING,
    checks: [within('subjects', when(is('kind', 'ServiceAccount'), needs('namespace')))],
  },
  'rbac.v1.Subject': {
    defaults: (subject) =>
      subject.kind === 'User' || subject.kind === 'Group' ? fill(subject, { apiGroup: RBAC }) : subject,
    checks: [
      when(is('kind', 'ServiceAccount'), wellFormed('name', 'subdomain'), subjectGroupIs('')),
      when(is('kind', 'User', 'Group'), subjectGroupIs(RBAC)),
    ],
  },
  Role: {
    checks: [
      within(
        'rules',
        when(
          has('nonResourceURLs'),
          refuse('other', 'nonResourceURLs', invalidBecause('namespaced rules cannot apply to non-resource URLs')),
        ),
      ),
    ],
  },
  PolicyRule: {
    checks: [
      excludes(
        'nonResourceURLs',
        (rule) => ['apiGroups', 'resources', 'resourceNames'].some((field) => rule.has(field)),
        invalidBecause('rules cannot apply to both regular resources and non-resource URLs'),
      ),
    ],
  },
  AggregationRule: {
    checks: [
      within(
        'clusterRoleSelectors',
        when(
          ({ value }) => !isReadableSelector(value),
          refuse('malformed', '', invalid(null, 'invalid label selector.')),
        ),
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
    checks: [
      unique('spec.usages', '', { blanks: true }),
      wellFormed('spec.signerName', signerProblems),
      when(
        lacksPem('spec.request', 'CERTIFICATE REQUEST'),
        refuse('malformed', 'spec.request', invalidBecause('PEM block type must be CERTIFICATE REQUEST')),
      ),
    ],
    statusChecks: [
      decisionsAreFrozen,
      when(
        all(has('status.certificate'), changed('status.certificate'), lacksPem('status.certificate', 'CERTIFICATE')),
        refuse(
          'malformed',
          'status.certificate',
          invalid('<certificate data>', 'must contain at least one CERTIFICATE PEM block'),
        ),
      ),
      unique('status.conditions', 'type', { blanks: true }),
      within(
        'status.conditions',
        when(
          all(isFinal, isNot('status', 'True', '')),
          refuse('not-allowed', 'status', (status) => unsupported(status, ['True'])),
        ),
      ),
      when(
        had('status.certificate'),
        immutable('status.certificate', forbidden('updates may not modify existing certificate content')),
      ),
    ],
    statusNeverOwns: ['status.conditions'],
  },
  CertificateSigningRequestStatus: {
    // Go holds bytes as a list, so empty ones are not the same as none.
    asSpelled: (status) => (status.certificate === '' ? { ...status, certificate: [] } : status),
  },
  CertificateSigningRequestCondition: { ignores: unless({ status: not(all(isFinal, has('status'))) }) },
};
