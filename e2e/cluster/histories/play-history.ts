import type { Step } from '../../../core/scenario/scenario.ts';
import { mapIn } from '../../../core/value/nested.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import { type Client, versionOfServer } from '../connect.ts';
import type { Comparison } from './compare-answers.ts';
import { mutate } from './mutate.ts';
import { changeCrd } from './random-crd.ts';
import { manifestKey, randomStep } from './random-step.ts';
import { type Maker, sizeOf } from './random-value.ts';
import { type Observation, Referee } from './referee.ts';
import { RefusedCrd, RemoteObject } from './remote-object.ts';
import { customSubject, type Subject, type SubjectVersion } from './subject.ts';

export interface Judged {
  observation: Observation;
  verdict: Comparison;
}

/** Makes steps as it goes, since each depends on what the server holds. */
export type Script = (remote: RemoteObject, earlier: readonly Judged[]) => Promise<Step | undefined>;

/** Sends a script's steps to the server and the core, until it ends or they differ. */
export async function playHistory(client: Client, subject: Subject, script: Script): Promise<Judged[]> {
  const remote = new RemoteObject(client, subject);
  const referee = new Referee(await versionOfServer(client), subject.crd);
  const judged: Judged[] = [];
  try {
    if (subject.crd) await remote.define(subject.crd);
    while (judged.at(-1)?.verdict.kind !== 'different') {
      const step = await script(remote, judged);
      if (!step) break;
      const observation = await remote.send(step);
      judged.push({ observation, verdict: referee.judge(observation) });
    }
  } catch (error) {
    if (!(error instanceof RefusedCrd)) throw error;
    const observation: Observation = { step: { op: 'change-schema' }, refusal: error.message };
    judged.push({ observation, verdict: { kind: 'discarded', reasons: ['a random CRD that the server refuses'] } });
  } finally {
    await remote.remove();
  }
  return judged;
}

export function randomScript(tools: Omit<Maker, 'shapes'>, first: Subject, length: number): Script {
  const { dice } = tools;
  const manifests = new Map<string, ValueMap>();
  const starts = new Map<string, ValueMap>();
  let subject = first;
  return async (remote, earlier) => {
    const last = earlier.at(-1)?.observation;
    if (last?.after && 'body' in last.step && last.step.op.includes('apply'))
      manifests.set(manifestKey(last.step), mapIn(last.step.body) ?? {});
    if (earlier.length >= length) return undefined;
    if (subject.crd && last?.after && dice.chance(0.05)) {
      const crd = changeCrd(dice, subject.crd, earlier.length);
      subject = customSubject(subject.shapes, crd);
      return { op: 'change-schema', crds: [crd] };
    }
    const maker = { ...tools, shapes: subject.shapes };
    const version = dice.pick(subject.versions);
    const start = starts.get(version.apiVersion) ?? (await growManifest(maker, version, remote));
    starts.set(version.apiVersion, start);
    return randomStep({ maker, version, start, manifests, live: await remote.read(version.apiVersion) });
  };
}

/** Many fields cannot be added later, so the seed is first grown by changes that a dry run accepts. */
async function growManifest(maker: Maker, { struct, seed }: SubjectVersion, remote: RemoteObject): Promise<ValueMap> {
  let manifest = seed;
  for (let left = maker.dice.below(8 + Math.sqrt(sizeOf(maker.shapes, struct))); left > 0; left--) {
    const grown = mutate(maker, struct, manifest);
    if (await remote.wouldCreate(grown)) manifest = grown;
  }
  return manifest;
}
