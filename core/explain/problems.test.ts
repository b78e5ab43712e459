import { describe, expect, test } from 'vitest';
import { runScenario } from '../scenario/run.ts';
import { PROBLEMS } from './explain.fixture.ts';
import { explainScenario } from './explain-scenario.ts';

/** For each problem: the step that shows it, its finding or `conflict`, the words that name the cause, and a fix. */
const CAUSES = {
  'autoscaler-owns-replicas': [3, 'conflict', /\/scale.*HorizontalPodAutoscaler/, 'leave'],
  'replicas-dropped-too-early': [2, 'replicas-reset', /from `5` to `1`/, 'hand-over'],
  'client-side-leftover': [3, 'kept', /kept by `kubectl-client-side-apply`/, 'migrate'],
  'kubectl-name-is-special': [3, 'kubectl-exception', /`kubectl` alone/],
  'before-first-apply': [4, 'left-behind', /`data.moon: full`.*before its owners were recorded/, 'migrate'],
  'same-name-update-and-apply': [2, 'self-conflict', /`helm` conflicts with its own name/, 'migrate'],
  'one-name-two-partial-applies': [3, 'name-reused', /`labels.floor`.*two manager names/, 'rename-manager'],
  'duplicate-env': [2, 'duplicate-key', /name="BREW"/, 'keep-last'],
  'tcp-udp-strategic-patch': [2, 'overwritten', /by `port` alone/, 'send-as-apply'],
  'edited-port-duplicate-name': [3, 'leftover', /`ports\[8101\/TCP\]`.*`kubectl-edit` still owns/, 'delete'],
  'strategy-recreate': [2, 'leftover', /rollingUpdate.*nobody owns it/, 'claim-then-drop'],
  'probe-handler-switch': [3, 'leftover', /tcpSocket.*`bootstrap` still owns/, 'let-go'],
  'env-value-to-valuefrom': [2, 'leftover', /\.value`.*`installer` still owns/, 'blank'],
  'aggregated-role-empty-rules': [3, 'atomic-loss', /discard 1 item of `rules`/, 'leave'],
  'atomic-args-tolerations': [3, 'atomic-loss', /lacks `--verbose`/, 'share'],
  'injected-placeholder': [3, 'conflict', /`injector`/, 'leave'],
  'crd-list-without-list-type': [3, 'atomic-loss', /atomic.*Watered/, 'keep-both'],
  'defaults-inside-atomic-list': [2, 'equal-values', /`routes\[0\].share` has the default `1`/, 'share'],
  'secret-stringdata': [2, 'string-data-stays', /`data.back` stays/, 'claim-then-drop'],
  'quantity-spelling': [2, 'equal-values', /`"0.5"`, which is stored as `500m`/, 'share'],
  'controller-rewrites-spec': [2, 'taken', /Respelling `2000m`/],
  'creation-timestamp-null': [3, 'equal-values', /`null`, which the server does not store/, 'leave'],
  'emptied-object-becomes-null': [2, 'emptied', /`timer` becomes null/, 'drop-then-add'],
  'schema-errors-are-500': [3, 'wrong-type', /must be a string, not `12`/, 'quote'],
  'reapplying-exported-object': [3, 'stale', /stale `resourceVersion`/, 'clean'],
  'status-needs-subresource': [2, 'status-ignored', /`status` subresource/, 'send-to-status'],
  'list-order': [3, 'reordered', /Order has no owner/, 'reorder'],
  'conflict-in-another-version': [2, 'conflict', /autoscaling\/v1/, 'share'],
  'status-write-old-version': [3, 'old-version', /on record in `.*`, which lacks `height`/, 'rewrite-api-version'],
  'ancient-changes': [13, 'conflict', /keeps only ten/, 'force'],
  'json-patch-escaping': [2, 'patch', /written `~1`/, 'fix-patch'],
  'service-account-alias': [2, 'restored', /restored from `serviceAccount`/, 'blank'],
  'no-op-apply-writes': [2, 'owned-but-absent', /`annotations`/, 'drop'],
  'dropped-item-shared-child': [6, 'leftover', /`containers\[helper\]` is incomplete.*`tuner`/, 'let-go'],
  // The takeover in this recording is malformed, so the server ignored it and the annotation stayed.
  'restart-annotation-takeover': [4, 'rewrite-ignored', /keeps the old ones/],
  'null-is-not-delete': [3, 'null-is-not-delete', /`labels.tier` becomes `""`/, 'delete'],
  'first-server-side-apply-prunes-kubectl': [2, 'migration-deletes', /`data.a` and `data.b`/, 'keep'],
  'change-outside-the-list': [2, 'duplicates', /`env\[MODE\]`/, 'remove-duplicate-keep-last'],
  'change-to-another-item': [3, 'duplicates', /keeps them as long as/, 'remove-duplicate-keep-first'],
  'change-to-the-duplicated-item': [2, 'duplicates-collapse', /2 copies of `env\[MODE\]`/, 'force'],
  'apply-equals-one-copy': [2, 'duplicates-collapse', /even if it equals one/, 'remove-duplicate-keep-first'],
  'update-adds-a-copy': [2, 'duplicates-added', /owned as one/],
};

describe.each(PROBLEMS)('$name', ({ name, scenario, outcomes }) => {
  const { steps } = explainScenario(scenario);

  test('names its cause', () => {
    const [number, code, words, fix] = CAUSES[name.split('/')[1]];
    const step = steps[number - 1];
    const finding = step.findings.find((candidate) => candidate.code === code);
    expect(code === 'conflict' ? step.conflicts[0].story : `${finding?.title} ${finding?.detail}`).toMatch(words);
    if (fix) expect([...step.remedies, ...(finding?.remedies ?? [])].map((remedy) => remedy.code)).toContain(fix);
  });

  test('has a remedy for every failure, and each does what it says', () => {
    expect(steps.map(({ verdict }) => verdict.kind)).toEqual(outcomes);
    for (const step of steps) {
      expect(step.remedies.length > 0).toBe(step.verdict.kind !== 'ok');
      for (const remedy of [step, ...step.findings].flatMap(({ remedies }) => remedies)) {
        const result = runScenario(remedy.scenario).steps[remedy.scenario.view.step - 1];
        expect(result.outcome === 'ok').toBe(remedy.accepted);
        if (step.remedies.includes(remedy)) expect(result.message ?? 'accepted').not.toBe(step.serverMessage);
        expect(remedy.command ?? remedy.withheld).toBeTruthy();
      }
    }
  });
});
