import { expect, inject, test } from 'vitest';
import { clusterOf } from '../../core/cluster/cluster.ts';
import { GATES } from '../../core/cluster/gates.ts';
import { connect, versionOfServer } from './connect.ts';

test('each feature gate that the server has is on or off as the table says', async () => {
  const client = connect(inject('kubeconfig'));
  const cluster = clusterOf(await versionOfServer(client));
  const { body } = await client.request('GET', '/metrics');
  const served = [...body.matchAll(/^kubernetes_feature_enabled{name="(\w+)".*} (\d)$/gm)].filter(
    ([, name]) => name in GATES,
  );
  expect(served.length).toBeGreaterThan(10);
  expect(served.filter(([, name, on]) => cluster.isOn(name) !== (on === '1')).map(([line]) => line)).toEqual([]);
});
