// The objects of random releases: their manifests, and the drift that others cause.

import { randomInt } from 'node:crypto';
import { withMetadata } from '../../../core/cluster/system-metadata.ts';
import { equal } from '../../../core/value/compare.ts';
import { toGoJson } from '../../../core/value/json.ts';
import { mapIn } from '../../../core/value/nested.ts';
import type { Value, ValueMap } from '../../../core/value/value.ts';
import type { Client } from '../connect.ts';
import type { Dice } from '../histories/dice.ts';
import { mutate } from '../histories/mutate.ts';
import { randomCrd } from '../histories/random-crd.ts';
import { excerpt } from '../histories/random-patches.ts';
import { type Maker, readVocabulary } from '../histories/random-value.ts';
import { RemoteObject } from '../histories/remote-object.ts';
import { builtInSubject, customSubject, type Subject, type SubjectVersion } from '../histories/subject.ts';
import { readOpenApi, type Shapes } from '../schemas/read-openapi.ts';
import { collectionOf, discoverKinds } from '../served-kinds.ts';

/** What charts mostly hold. The server's own controllers write to none of these. */
const KINDS = `ConfigMap Secret Service ServiceAccount Deployment Deployment StatefulSet DaemonSet Job CronJob Ingress
  NetworkPolicy Role ClusterRole RoleBinding PodDisruptionBudget HorizontalPodAutoscaler ValidatingWebhookConfiguration
  PersistentVolumeClaim Widget Widget Widget`.split(/\s+/);

export const APPLY = { 'content-type': 'application/apply-patch+yaml' };
const MERGE = { 'content-type': 'application/merge-patch+json' };

/** One object of a release, on a real server. */
export class RandomObject {
  readonly name: string;
  readonly path: string;
  readonly crds: Value[];
  /** What the release has for it now. */
  manifest: ValueMap;
  private readonly client: Client;
  private readonly maker: Maker;
  private readonly version: SubjectVersion;

  constructor(client: Client, maker: Maker, { versions, crd }: Subject, name: string) {
    [this.client, this.maker, this.name, this.version] = [client, maker, name, versions[0] as SubjectVersion];
    this.path = `${collectionOf(this.version)}/${name}`;
    this.crds = crd ? [crd] : [];
    this.manifest = withMetadata(this.version.seed, {
      name,
      namespace: this.version.namespaced ? 'default' : undefined,
    });
  }

  async read(): Promise<ValueMap | undefined> {
    const { status, body } = await this.client.request('GET', this.path);
    return status === 200 ? mapIn(body) : undefined;
  }

  /** Makes up to `count` changes to the manifest, each of which leaves one that would install. */
  async edit(count: number, allowed: (manifest: ValueMap) => boolean = () => true): Promise<void> {
    for (let left = count; left > 0; left--) {
      const edited = this.mutated(this.manifest);
      const trial = `${this.path}-trial?dryRun=All&fieldManager=trial`;
      const body = withMetadata(edited, { name: `${this.name}-trial` });
      if (allowed(edited) && (await this.accepts(trial, body, APPLY))) this.manifest = edited;
    }
  }

  /** Up to `count` writes by people and controllers, half of them to what the manifest sets. */
  async drift(count: number): Promise<void> {
    const { dice } = this.maker;
    for (let left = count; left > 0; left--) {
      const live = await this.read();
      if (!live) return;
      const before = dice.chance(0.5) ? this.manifest : withMetadata(live, { managedFields: undefined });
      const after = this.mutated(before);
      if (equal(before, after)) continue;
      const manager = dice.pick(['kubectl-patch', 'kubectl-edit', 'operator', 'mesh']);
      const style = manager === 'mesh' ? 'apply' : 'merge-patch';
      const { apiVersion, kind } = this.version;
      const part = excerpt(this.maker, style, this.version.struct, before, after);
      const body = withMetadata({ ...part, apiVersion, kind }, { name: this.name });
      const query = `?fieldManager=${manager}${style === 'apply' ? '&force=true' : ''}`;
      await this.accepts(this.path + query, body, style === 'apply' ? APPLY : MERGE);
    }
  }

  /** A finalizer would make a deletion wait for a controller, and no tool's manifest has a status. */
  private mutated(object: ValueMap): ValueMap {
    const { status: _, ...changed } = mutate(this.maker, this.version.struct, object);
    // The objects of a release exist together, and cannot all have one address or node port.
    const pinned = (value: ValueMap): string =>
      `${toGoJson(value).match(/"(clusterIPs?|nodePort|healthCheckNodePort)":[^,}]*/g)}`;
    if (pinned(changed) !== pinned(object)) return object;
    return withMetadata(changed, { finalizers: undefined, ownerReferences: undefined });
  }

  private async accepts(path: string, body: Value, headers: Record<string, string>): Promise<boolean> {
    // Some invalid objects make the server drop the connection.
    const reply = await this.client.request('PATCH', path, body, headers).catch(() => undefined);
    return reply !== undefined && reply.status < 300;
  }
}

/** Draws until the server takes the CRD, and an object of it with an empty spec. */
async function installRandomCrd(client: Client, api: Shapes, dice: Dice, domain: string): Promise<Subject> {
  for (let draw = 0; ; draw++) {
    const crd = randomCrd(dice, `group-${draw}-${domain}`);
    const { status } = await client.request(
      'POST',
      '/apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All',
      crd,
    );
    if (status === 422) continue;
    const subject = customSubject(api, crd);
    const remote = new RemoteObject(client, subject);
    await remote.define(crd);
    if (await remote.wouldCreate(subject.versions[0]?.seed ?? {})) return subject;
  }
}

/** Installs a random CRD, and gives a function that makes objects of random kinds, each with a new name. */
export async function objectMaker(client: Client, dice: Dice): Promise<(dice: Dice) => RandomObject> {
  const served = await discoverKinds(client);
  const api = await readOpenApi(client, served);
  const vocabulary = readVocabulary(client.server);
  // Names are no part of what a seed decides: they only have to be new to this server.
  let serial = randomInt(2 ** 29, 2 ** 30);
  const custom = await installRandomCrd(client, api, dice, `${serial}.example.com`);
  return (objectDice) => {
    const kind = objectDice.pick(KINDS);
    const versions = served.filter((version) => version.kind === kind);
    const subject = versions.length === 0 ? custom : builtInSubject(api, versions, serial);
    return new RandomObject(
      client,
      { dice: objectDice, shapes: subject.shapes, vocabulary },
      subject,
      `object-${serial++}`,
    );
  };
}
