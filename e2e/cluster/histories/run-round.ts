import { randomInt } from 'node:crypto';
import type { Scenario, Step } from '../../../core/scenario/scenario.ts';
import { parseJson, toGoJson } from '../../../core/value/json.ts';
import { stringIn } from '../../../core/value/nested.ts';
import type { Value } from '../../../core/value/value.ts';
import { type Client, versionOfServer } from '../connect.ts';
import { readOpenApi } from '../schemas/read-openapi.ts';
import { discoverKinds, type ServedKind } from '../served-kinds.ts';
import { Dice } from './dice.ts';
import { type Judged, playHistory, randomScript } from './play-history.ts';
import { randomCrd } from './random-crd.ts';
import { readVocabulary } from './random-value.ts';
import { shrink } from './shrink.ts';
import { builtInSubject, customSubject, type Subject } from './subject.ts';

export interface RoundOptions {
  seed: string;
  /** The round ends once this many steps were compared. Discarded ones do not count. */
  steps: number;
  /** Kinds to keep, matched against `plural.group` or `custom`. */
  only: RegExp;
  /** How many replays may go into shrinking one difference. */
  shrinkAttempts: number;
}

export interface Played {
  label: string;
  subject: Subject;
  judged: Judged[];
  /** Where the last step differed: the smallest scenario found that still does, or nothing if no replay does. */
  shrunk?: { scenario: Scenario; detail?: string };
}

const CUSTOM = 'custom';
/** Custom resources vary far more than any one built-in kind. */
const CUSTOM_SHARE = 5;
const HISTORIES_AT_ONCE = 4;

/** Plays random histories, going round the kinds, and hands each to `onPlayed`. */
export async function runRound(
  client: Client,
  options: RoundOptions,
  onPlayed: (played: Played) => void,
): Promise<void> {
  const kinds = await discoverKinds(client);
  const api = await readOpenApi(client, kinds);
  const vocabulary = readVocabulary(client.server);
  const labelOf = ({ plural, apiVersion }: ServedKind): string =>
    [plural, ...apiVersion.split('/').slice(0, -1)].join('.');
  const all = [...new Set(kinds.map(labelOf)), ...Array<string>(CUSTOM_SHARE).fill(CUSTOM)];
  const labels = new Dice(options.seed).shuffle(all.filter((label) => options.only.test(label)));
  // Names are no part of what a seed decides: they only have to be new to this server.
  let serial = randomInt(2 ** 30);
  let [started, compared] = [0, 0];

  /** Events are served in two groups. */
  function versionsOf(label: string): ServedKind[] {
    const own = kinds.filter((kind) => labelOf(kind) === label);
    return [...own, ...kinds.filter((kind) => kind.kind === own[0]?.kind && !own.includes(kind))];
  }

  async function play(index: number): Promise<Played> {
    const label = labels[index % labels.length] as string;
    const newSubject = (): Subject =>
      label === CUSTOM
        ? customSubject(api, randomCrd(new Dice(`${options.seed} crd ${index}`), `group-${serial++}.example.com`))
        : builtInSubject(api, versionsOf(label), serial++);
    const dice = new Dice(`${options.seed} ${index}`);
    const subject = newSubject();
    const length = label === CUSTOM ? 40 : 8 + dice.below(20);
    const judged = await playHistory(client, subject, randomScript({ dice, vocabulary }, subject, length));
    const differs = judged.at(-1)?.verdict.kind === 'different';
    return {
      label,
      subject,
      judged,
      shrunk: differs ? await shrinkHistory(client, subject, newSubject, judged, options.shrinkAttempts) : undefined,
    };
  }

  await Promise.all(
    Array.from({ length: HISTORIES_AT_ONCE }, async () => {
      while (compared < options.steps) {
        const played = await play(started++);
        compared += played.judged.filter(({ verdict }) => verdict.kind !== 'discarded').length;
        onPlayed(played);
      }
    }),
  );
}

async function shrinkHistory(
  client: Client,
  original: Subject,
  newSubject: () => Subject,
  judged: readonly Judged[],
  attempts: number,
): Promise<Played['shrunk']> {
  const nameOf = ({ crd, versions }: Subject): string => {
    const name = `${stringIn(crd ?? versions[0]?.seed, 'metadata', 'name')}`;
    return /\w+-\d+/.exec(name)?.[0] ?? name;
  };
  let shrunk: Played['shrunk'];
  async function stillDiffers(candidate: readonly Step[]): Promise<boolean> {
    const subject = newSubject();
    const steps = parseJson(
      toGoJson(candidate as unknown as Value).replaceAll(nameOf(original), nameOf(subject)),
    ) as unknown as Step[];
    const replayed = await playHistory(client, subject, async (_remote, earlier) => steps[earlier.length]);
    const verdict = replayed.at(-1)?.verdict;
    if (verdict?.kind !== 'different') return false;
    const scenario: Scenario = {
      version: 1,
      cluster: { version: await versionOfServer(client) },
      ...(subject.crd && { crds: [subject.crd] }),
      steps: replayed.map(({ observation }) => observation.step),
    };
    shrunk = { scenario, detail: verdict.detail };
    return true;
  }
  const steps = judged
    .filter(({ observation }, index) => !observation.refusal || index === judged.length - 1)
    .map(({ observation }) => observation.step);
  if (attempts > 0 && (await stillDiffers(steps))) await shrink(steps, stillDiffers, attempts - 1);
  return shrunk;
}
