import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import type { IncomingMessage } from 'node:http';
import { Agent, request as httpsRequest } from 'node:https';
import { dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseJson, toGoJson } from '../../core/value/json.ts';
import { listIn, stringIn } from '../../core/value/nested.ts';
import type { Value } from '../../core/value/value.ts';

export interface Reply {
  status: number;
  /** Parsed where the server sent JSON. */
  body: Value;
}

export interface Client {
  /** The path of the kubeconfig file. */
  kubeconfig: string;
  /** The server's URL. */
  server: string;
  /** A body is sent as JSON, unless `headers` names another `content-type`. */
  request(method: string, path: string, body?: Value, headers?: Record<string, string>): Promise<Reply>;
  kubectl(args: readonly string[], input?: string): Promise<{ failed: boolean; stdout: string; stderr: string }>;
}

export function binary(name: string): string {
  return join(process.env.KUBEBUILDER_ASSETS ?? '', name);
}

/** Such as `1.34`. With `AS_VERSION`, the later version for which the server stands in. */
export async function versionOfServer({ request }: Client): Promise<string> {
  return process.env.AS_VERSION ?? `1.${stringIn((await request('GET', '/version')).body, 'minor')}`;
}

/** For a request's `catch`: gives `answer` if the server's handler panicked, which drops the connection. */
export function onPanic<T>(answer: T): (error: NodeJS.ErrnoException) => T {
  return (error) => {
    if (error.code !== 'ECONNRESET') throw error;
    return answer;
  };
}

/** Waits until a new CRD is served. `kubectl wait` fails if it looks before the CRD has any conditions. */
export async function established({ request }: Client, crd: string): Promise<void> {
  for (;;) {
    const { status, body } = await request('GET', `/apis/apiextensions.k8s.io/v1/customresourcedefinitions/${crd}`);
    if (status !== 200) throw new Error(stringIn(body, 'message'));
    const condition = listIn(body, 'status', 'conditions')?.find((each) => stringIn(each, 'type') === 'Established');
    if (stringIn(condition, 'status') === 'True') return;
    await sleep(20);
  }
}

/** A client for a server that `startCluster` started. */
export function connect(kubeconfig: string): Client {
  const { clusters, users } = JSON.parse(readFileSync(kubeconfig, 'utf8'));
  const { server, 'certificate-authority': authority } = clusters[0].cluster;
  const agent = new Agent({ keepAlive: true, ca: readFileSync(authority) });
  const standing = { authorization: `Bearer ${users[0].user.token}`, 'content-type': 'application/json' };
  return {
    kubeconfig,
    server,
    async request(method, path, body, headers) {
      const response = await new Promise<IncomingMessage>((resolve, reject) => {
        httpsRequest(server + path, { method, agent, headers: { ...standing, ...headers } }, resolve)
          .on('error', reject)
          .end(body === undefined ? undefined : toGoJson(body));
      });
      const content = await text(response);
      const isJson = response.headers['content-type']?.includes('json');
      return { status: response.statusCode ?? 0, body: isJson ? parseJson(content) : content };
    },
    kubectl(args, input = '') {
      const flags = [`--kubeconfig=${kubeconfig}`, `--cache-dir=${join(dirname(kubeconfig), 'cache')}`];
      return new Promise((resolve) => {
        execFile(binary('kubectl'), [...flags, ...args], { maxBuffer: 2 ** 26 }, (error, stdout, stderr) =>
          resolve({ failed: error !== null, stdout, stderr }),
        ).stdin?.end(input);
      });
    },
  };
}
