import { setTimeout as sleep } from 'node:timers/promises';
import { withMetadata } from '../../../core/cluster/system-metadata.ts';
import type { Step, WriteStep } from '../../../core/scenario/scenario.ts';
import { formatSeconds } from '../../../core/scenario/world.ts';
import { equal } from '../../../core/value/compare.ts';
import { parseJson, toGoJson } from '../../../core/value/json.ts';
import { getIn, mapIn, stringIn } from '../../../core/value/nested.ts';
import { isMap, type ValueMap } from '../../../core/value/value.ts';
import { type Client, onPanic } from '../connect.ts';
import { collectionOf } from '../served-kinds.ts';
import { DROPPED } from './reasons.ts';
import type { Observation } from './referee.ts';
import type { Subject, SubjectVersion } from './subject.ts';

type Answer = Pick<Observation, 'after' | 'refusal'>;

const CRDS = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions';
const PATCH_TYPES: Record<string, string> = {
  apply: 'application/apply-patch+yaml',
  'merge-patch': 'application/merge-patch+json',
  'json-patch': 'application/json-patch+json',
  'strategic-patch': 'application/strategic-merge-patch+json',
};
/** Controllers within the API server write to these. */
export const CONTROLLED = ['CustomResourceDefinition', 'APIService'];

/** The server did not take a CRD, so the history cannot go on. */
export class RefusedCrd extends Error {}

const dropped = onPanic<Answer>({ refusal: DROPPED });

/** One object on a real server, and the steps that are sent to it. */
export class RemoteObject {
  private readonly client: Client;
  private readonly subject: Subject;
  private readonly main: SubjectVersion;
  /** Whether the core must go on from the server's object, and the last answer need not show all of it. */
  private reread = false;
  private last: ValueMap | undefined;

  constructor(client: Client, subject: Subject) {
    this.client = client;
    this.subject = subject;
    this.main = subject.versions[0] as SubjectVersion;
  }

  async read(apiVersion: string): Promise<ValueMap | undefined> {
    if (!this.last || this.last.apiVersion === apiVersion) return this.last;
    return this.get(apiVersion);
  }

  async wouldCreate(manifest: ValueMap): Promise<boolean> {
    const path = `${this.pathIn(manifest.apiVersion)}?dryRun=All&fieldManager=trial`;
    const reply = await this.client
      .request('PATCH', path, manifest, { 'content-type': `${PATCH_TYPES.apply}` })
      .catch(dropped);
    return 'status' in reply && reply.status < 300;
  }

  async send(step: Step): Promise<Observation> {
    if (step.op === 'change-schema') {
      const crd = mapIn(step.crds?.[0]) ?? {};
      await this.define(crd);
      const served = toGoJson(crd).includes(`"name":"${`${this.last?.apiVersion}`.split('/')[1]}"`);
      this.last &&= await this.get(served ? `${this.last.apiVersion}` : this.main.apiVersion);
      return { step, after: this.last };
    }
    const before = this.reread ? await this.get(this.main.apiVersion) : await this.settle();
    if (Date.now() % 1000 > 950) await sleep(50);
    const second = Math.floor(Date.now() / 1000);
    const answer = await (step.op.startsWith('kubectl') ? this.runKubectl(step) : this.request(step).catch(dropped));
    const straddled = Math.floor(Date.now() / 1000) > second || undefined;
    this.last = answer.after ?? this.last;
    this.reread = Boolean(straddled && answer.after && answer.after.apiVersion !== this.main.apiVersion);
    return { step: { ...step, time: formatSeconds(second) }, before, straddled, ...answer };
  }

  /** Creates or replaces the CRD, and waits until the server uses it. */
  async define(crd: ValueMap): Promise<void> {
    const { request } = this.client;
    const path = `${CRDS}/${stringIn(crd, 'metadata', 'name')}?fieldManager=test&force=true`;
    const { status, body } = await request('PATCH', path, crd, { 'content-type': `${PATCH_TYPES.apply}` });
    if (status >= 300) throw new RefusedCrd(stringIn(body, 'message'));
    const revision = `${/revision-\d+/.exec(toGoJson(crd))}`;
    const accept = 'application/json;as=Table;v=v1;g=meta.k8s.io';
    while (
      !toGoJson((await request('GET', collectionOf(this.main), undefined, { accept })).body).includes(`"${revision}"`)
    )
      await sleep(50);
    // kubectl needs the kind in discovery and in OpenAPI too.
    for (const { apiVersion } of this.last ? [] : this.subject.versions)
      while (!toGoJson((await request('GET', '/openapi/v3')).body).includes(apiVersion)) await sleep(100);
  }

  async remove(): Promise<void> {
    const { request } = this.client;
    const path = this.pathIn(this.main.apiVersion);
    await request(
      'PATCH',
      path,
      { metadata: { finalizers: null } },
      { 'content-type': `${PATCH_TYPES['merge-patch']}` },
    );
    await request('DELETE', path);
    if (this.subject.crd) await request('DELETE', `${CRDS}/${stringIn(this.subject.crd, 'metadata', 'name')}`);
  }

  private pathIn(apiVersion: unknown): string {
    return `${collectionOf({ ...this.main, apiVersion: `${apiVersion}` })}/${stringIn(this.main.seed, 'metadata', 'name')}`;
  }

  private async get(apiVersion: string): Promise<ValueMap | undefined> {
    const { status, body } = await this.client.request('GET', this.pathIn(apiVersion));
    return status === 200 ? mapIn(body) : undefined;
  }

  /** Waits for the server's own controllers, and gives the object if they changed it. */
  private async settle(): Promise<ValueMap | undefined> {
    const written = this.last;
    if (!written || !CONTROLLED.includes(this.main.kind)) return undefined;
    for (let seen: ValueMap | undefined; !equal(seen, this.last); ) {
      seen = this.last;
      await sleep(150);
      this.last = await this.get(this.main.apiVersion);
    }
    return equal(written, this.last) ? undefined : this.last;
  }

  private async request({ op, manager, force, subresource, apiVersion = '', body }: WriteStep): Promise<Answer> {
    const query = `?fieldManager=${encodeURIComponent(manager)}${force ? '&force=true' : ''}`;
    const path =
      op === 'create'
        ? collectionOf({ ...this.main, apiVersion })
        : this.pathIn(apiVersion) + (subresource ? `/${subresource}` : '');
    const resourceVersion =
      getIn(body, ['metadata', 'resourceVersion']) ?? getIn(this.last, ['metadata', 'resourceVersion']);
    const sent = op === 'update' && isMap(body) ? withMetadata(body, { resourceVersion }) : body;
    const method = { create: 'POST', update: 'PUT' }[op as string] ?? 'PATCH';
    const reply = await this.client.request(method, path + query, sent, {
      'content-type': PATCH_TYPES[op] ?? 'application/json',
    });
    if (reply.status >= 300) return { refusal: stringIn(reply.body, 'message') ?? toGoJson(reply.body) };
    return {
      after: subresource && !CONTROLLED.includes(this.main.kind) ? await this.get(apiVersion) : mapIn(reply.body),
    };
  }

  private async runKubectl({ op, manager, force, body }: WriteStep): Promise<Answer> {
    const mode = op === 'kubectl-apply' ? [] : ['--server-side', `--force-conflicts=${Boolean(force)}`];
    const args = ['apply', '-f', '-', `--field-manager=${manager}`, '-o', 'json', '--show-managed-fields', ...mode];
    const { failed, stdout, stderr } = await this.client.kubectl(args, toGoJson(body));
    // A panic of the server's, or of kubectl's own.
    if (/INTERNAL_ERROR; received from peer|^panic: /m.test(stderr)) return { refusal: DROPPED };
    return failed
      ? { refusal: stderr.replace(/^(Warning:|warning:|[EW]\d{4} ).*\n/gm, '') }
      : { after: mapIn(parseJson(stdout)) };
  }
}
