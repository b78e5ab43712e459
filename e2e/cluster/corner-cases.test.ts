import { afterAll, expect, inject, test } from 'vitest';
import { connect, versionOfServer } from './connect.ts';
import { playCase, readCases } from './histories/play-case.ts';
import { writeRecordings } from './histories/recordings.ts';
import { readOpenApi } from './schemas/read-openapi.ts';
import { discoverKinds } from './served-kinds.ts';

const client = connect(inject('kubeconfig'));
const version = await versionOfServer(client);
const kinds = await discoverKinds(client);
const api = await readOpenApi(client, kinds);
const versionsOf = (kind) => kinds.filter((served) => served.kind === kind);
const cases = readCases().filter(([kind]) => versionsOf(kind).length > 0);
const recordings = [];

test.each(cases)('%s: %j', async (kind, written) => {
  const judged = await playCase(client, api, versionsOf(kind), written);
  expect(judged.at(-1).verdict.detail).toBeUndefined();
  recordings.push({ label: kind, version, judged });
});

afterAll(() => {
  if (process.env.RECORD && recordings.length === cases.length) writeRecordings(`${version}-cases`, recordings);
});
