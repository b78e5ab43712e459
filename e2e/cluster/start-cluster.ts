import { type ChildProcess, execFileSync, spawn } from 'node:child_process';
import { generateKeyPairSync, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { GATES, type GateName, isOnIn } from '../../core/cluster/gates.ts';
import { minorOf } from '../../core/cluster/versions.ts';
import { binary, type Client, connect } from './connect.ts';

export interface RunningCluster extends Client {
  /** The API server's standard output, where an audit log can be sent. */
  output: Readable;
  stop(): Promise<void>;
}

/** What these add depends on the cluster, not on the object. With them off, no webhook is ever called. */
const ADMISSION_OFF = `ServiceAccount DefaultTolerationSeconds Priority StorageObjectInUseProtection DefaultStorageClass
  DefaultIngressClass TaintNodesByCondition LimitRanger ResourceQuota RuntimeClass PersistentVolumeClaimResize
  PodSecurity MutatingAdmissionWebhook ValidatingAdmissionWebhook ValidatingAdmissionPolicy`.split(/\s+/);
const START_TIMEOUT_MS = 180_000;

/** Starts etcd and kube-apiserver on free loopback ports, with their files in a temporary folder. */
export async function startCluster(extraFlags: readonly string[] = []): Promise<RunningCluster> {
  const folder = mkdtempSync(join(tmpdir(), 'ssa-cluster-'));
  const [port, storePort, peerPort] = await Promise.all([freePort(), freePort(), freePort()]);
  const [store, peer] = [storePort, peerPort].map((number) => `http://127.0.0.1:${number}`);
  const kubeconfig = writeCredentials(folder, port);
  const log = openSync(join(folder, 'log'), 'a');
  const run = (name: string, flags: string[]): ChildProcess =>
    spawn(binary(name), flags, { cwd: folder, stdio: ['ignore', 'pipe', log] });

  const etcd = run('etcd', [
    '--data-dir=etcd',
    '--unsafe-no-fsync',
    `--listen-client-urls=${store}`,
    `--advertise-client-urls=${store}`,
    `--listen-peer-urls=${peer}`,
    `--initial-advertise-peer-urls=${peer}`,
    `--initial-cluster=default=${peer}`,
  ]);
  const server = run('kube-apiserver', [
    `--etcd-servers=${store}`,
    '--bind-address=127.0.0.1',
    '--advertise-address=127.0.0.1',
    `--secure-port=${port}`,
    '--endpoint-reconciler-type=none',
    '--cert-dir=certs',
    '--token-auth-file=tokens.csv',
    '--authorization-mode=RBAC',
    '--service-account-key-file=signing.key',
    '--service-account-signing-key-file=signing.key',
    `--service-account-issuer=https://127.0.0.1:${port}`,
    '--service-cluster-ip-range=10.96.0.0/16',
    '--allow-privileged=true',
    '--enable-priority-and-fairness=false',
    `--disable-admission-plugins=${ADMISSION_OFF}`,
    ...gateFlags(process.env.AS_VERSION),
    ...extraFlags,
  ]);
  const children = [server, etcd];
  let failure: string | undefined;
  const closed = children.map(async (child) => {
    failure = await once(child, 'close').then(
      () => `${child.spawnfile} stopped:\n${readFileSync(join(folder, 'log'), 'utf8').slice(-2000)}`,
      () => `${child.spawnfile} was not found. Put it on PATH, or name its folder in KUBEBUILDER_ASSETS.`,
    );
  });
  const kill = (): void => {
    for (const child of children) child.kill('SIGKILL');
  };
  process.once('exit', kill);
  const stop = async (): Promise<void> => {
    kill();
    await Promise.all(closed);
    rmSync(folder, { recursive: true, force: true });
  };

  for (const deadline = Date.now() + START_TIMEOUT_MS; !failure && Date.now() < deadline; await sleep(250)) {
    if (!existsSync(join(folder, 'certs/apiserver.key'))) continue;
    const client = connect(kubeconfig);
    if (await isReady(client)) return { ...client, output: server.stdout as Readable, stop };
  }
  const reason = failure ?? 'kube-apiserver did not become ready.';
  await stop();
  throw new Error(reason);
}

/** Turns on the gates that a later version has on by default, as far as this server has them. */
function gateFlags(version: string | undefined): string[] {
  if (!version) return [];
  const help = execFileSync(binary('kube-apiserver'), ['--help'], { encoding: 'utf8' });
  const off = [...help.matchAll(/(\w+)=true\|false \(\w+ - default=false\)/g)].map(([, name]) => name as GateName);
  return off
    .filter((name) => name in GATES && isOnIn(minorOf(version), name))
    .map((name) => `--feature-gates=${name}=true`);
}

async function isReady({ request }: Client): Promise<boolean> {
  const replies = await Promise.allSettled(
    ['/readyz', '/api/v1/namespaces/default'].map((path) => request('GET', path)),
  );
  return replies.every((reply) => reply.status === 'fulfilled' && reply.value.status === 200);
}

async function freePort(): Promise<number> {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

function writeCredentials(folder: string, port: number): string {
  const token = randomUUID();
  const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
  writeFileSync(join(folder, 'tokens.csv'), `${token},admin,1,system:masters\n`);
  writeFileSync(join(folder, 'signing.key'), privateKey.export({ type: 'pkcs1', format: 'pem' }));
  const cluster = { server: `https://127.0.0.1:${port}`, 'certificate-authority': join(folder, 'certs/apiserver.crt') };
  const config = {
    apiVersion: 'v1',
    kind: 'Config',
    'current-context': 'local',
    clusters: [{ name: 'local', cluster }],
    users: [{ name: 'local', user: { token } }],
    contexts: [{ name: 'local', context: { cluster: 'local', user: 'local' } }],
  };
  const path = join(folder, 'kubeconfig');
  writeFileSync(path, JSON.stringify(config));
  return path;
}
