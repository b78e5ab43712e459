// Argo CD, Flux and Pulumi need more than an API server to run. The requests that their clients work out are sent to it.

import { expect, inject, test } from 'vitest';
import { OPS } from '../../../core/clients/ops.ts';
import { recognise } from '../../../core/clients/recognise.ts';
import { toGoJson } from '../../../core/value/json.ts';
import { connect, versionOfServer } from '../connect.ts';
import { Dice } from '../histories/dice.ts';
import { SEED } from '../histories/settings.ts';
import { objectMaker } from './random-objects.ts';
import { predict, ToolTally } from './tool-tally.ts';

const OBJECTS = Number(process.env.REPLAYS ?? 15);
const PATCH_TYPES = {
  apply: 'apply-patch+yaml',
  'merge-patch': 'merge-patch+json',
  'json-patch': 'json-patch+json',
  'strategic-patch': 'strategic-merge-patch+json',
};

const client = connect(inject('kubeconfig'));

/** Gives the refusal of the request that decides the step. */
async function replay({ object: { path }, trace }) {
  if (trace.recreated) await client.request('DELETE', `${path}?propagationPolicy=Background`);
  const messages = new Map();
  for (const write of trace.writes) {
    const { verb, manager, force, body } = write.request;
    const query = `?fieldManager=${manager}${force ? '&force=true' : ''}`;
    const reply =
      verb === 'create'
        ? await client.request('POST', path.slice(0, path.lastIndexOf('/')) + query, body)
        : await client.request('PATCH', path + query, body, { 'content-type': `application/${PATCH_TYPES[verb]}` });
    if (reply.status >= 300) messages.set(write, reply.body.message);
  }
  return messages.get(trace.main);
}

test.each(['argocd-sync', 'argocd-sync-server-side', 'flux-reconcile', 'pulumi-up'])(
  `the server answers the requests of %s as predicted (SEED=${SEED})`,
  async (op) => {
    const version = await versionOfServer(client);
    const tally = new ToolTally();
    const makeObject = await objectMaker(client, new Dice(`${SEED} ${op} crd`));
    const objects = Array.from({ length: OBJECTS }, (_, index) => makeObject(new Dice(`${SEED} ${op} ${index}`)));
    for (const object of objects) await object.edit(5);
    // Half of the objects move to the tool from client-side kubectl.
    const items = objects.filter((_, index) => index % 2).map(({ manifest }) => manifest);
    await client.kubectl(['apply', '-f', '-'], toGoJson({ apiVersion: 'v1', kind: 'List', items }));

    const sender = { op, manager: OPS[op].manager, partOf: { name: 'shop', namespace: 'default' } };
    for (const object of objects) {
      for (let round = 0; round < 3; round++) {
        const prediction = predict(object, await object.read(), version, sender);
        // The server has no say in what the tool itself refuses.
        if (prediction.trace.refusal && !prediction.trace.main) continue;
        await tally.compare(prediction, await replay(prediction));
        const live = await object.read();
        if (round === 0 && live?.metadata.managedFields?.some(({ manager }) => manager === sender.manager))
          expect(recognise([{ live, manifest: object.manifest }])[0].op).toBe(op);
        await object.drift(2);
        await object.edit(2);
      }
    }
    console.log(tally.summary());
    expect(tally.differences).toHaveLength(0);
    expect(tally.countOf('ok')).toBeGreaterThan(OBJECTS);
  },
);
