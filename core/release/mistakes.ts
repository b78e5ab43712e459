import { isPatch, isWrite, OPS } from '../clients/ops.ts';
import { describeIdentity, type Identity, identify, kindKey, liveness } from '../cluster/identity.ts';
import { MANAGED_FIELDS, readEntries } from '../cluster/managed-fields.ts';
import { Refusal } from '../cluster/refusal.ts';
import { closestName } from '../scenario/closest-name.ts';
import type { Scenario, WriteStep } from '../scenario/scenario.ts';
import { valueIfReadable } from '../text/read-value.ts';
import { getIn } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';
import { readErrors } from './read-errors.ts';
import { GET_COMMAND } from './read-object.ts';
import { provesExistence } from './server-messages.ts';
import {
  blocking,
  findTextMistakes,
  type Mistake,
  type MistakePane,
  type MistakeWording,
  mistakeAt,
} from './text-mistakes.ts';
import { getCommand } from './wanted-objects.ts';

export type { Mistake, MistakeCode } from './text-mistakes.ts';

// The command and the explanation both ask. A scenario is never changed in place.
const known = new WeakMap<Scenario, (readonly Mistake[])[]>();

/** The usual mistakes in a step's input, each with its cause and the way out. Step 0 is the live object alone. */
export function findMistakes(scenario: Scenario, stepNumber: number): readonly Mistake[] {
  const byStep = known.get(scenario) ?? [];
  known.set(scenario, byStep);
  byStep[stepNumber] ??= checkStep(scenario, stepNumber);
  return byStep[stepNumber];
}

function checkStep(scenario: Scenario, stepNumber: number): Mistake[] {
  const step = scenario.steps[stepNumber - 1];
  const write = isWrite(step) ? step : undefined;
  const isKubernetes = !scenario.schema;
  const isWhole = isKubernetes && !(write && isPatch(write.op));
  const inText = [
    ...findTextMistakes(scenario.live, 'live', isKubernetes),
    ...findTextMistakes(write?.body, 'applied', isWhole),
  ];
  const live = valueIfReadable(scenario.live);
  if (live === undefined && inText.length === 0 && isKubernetes) return findMissingLive(scenario);
  if (!isKubernetes || !identify(live) || inText.some(({ blocks, at }) => blocks && at.pane === 'live')) return inText;
  const pane: MistakePane = { pane: 'live', source: scenario.live };
  const mismatch = write && isWhole ? compareSides(live, write, pane) : undefined;
  return [mismatch ?? checkOwners(live, pane) ?? [], inText].flat();
}

/** An error about an existing object, beside a manifest alone, would otherwise be answered with a create. */
function findMissingLive({ error, changedSinceError, steps }: Scenario): Mistake[] {
  const [step, second] = steps;
  const failure = error && !changedSinceError && !second ? readErrors(error).find(provesExistence) : undefined;
  if (!failure || !isWrite(step) || OPS[step.op].body !== 'manifest') return [];
  const { namespace, ...named } = identify(valueIfReadable(step.body)) ?? {};
  const command = getCommand({ ...failure, object: { ...(namespace && { namespace }), ...failure.object, ...named } });
  const wording: MistakeWording = {
    code: 'live-missing',
    title: 'The error shows that this object exists, but its live copy is missing',
    detail: `Get it with \`${command}\`.`,
  };
  return [blocking(wording, { pane: 'live', line: 0 })];
}

function compareSides(live: Value | undefined, step: WriteStep, livePane: MistakePane): Mistake | undefined {
  const body = valueIfReadable(step.body);
  const [held, sent] = [identify(live), identify(body)];
  if (!held || !sent || step.subresource === 'scale') return undefined;
  if (OPS[step.op].body === 'manifest' && liveness(body) > liveness(live) && liveness(live) === 0) {
    return mistakeAt(livePane, ['metadata'], {
      code: 'swapped',
      title: 'The live object and the manifest look swapped',
      detail: 'The manifest has metadata that only a server writes, and the live object has none. Swap them.',
    });
  }
  const location = differenceOf(held, sent);
  if (!location) return undefined;
  const otherGroup = held.group === sent.group ? '' : ', in another API group';
  const words =
    location[0] === 'kind' && closestName(sent.kind, [held.kind])
      ? { title: `The kind \`${sent.kind}\` is misspelled`, detail: `The live object is a \`${held.kind}\`.` }
      : {
          title: 'These are two different objects',
          detail: `The live object is \`${describeIdentity(held)}\` and the manifest is for \`${describeIdentity(sent)}\`${otherGroup}. Get the live object that the manifest names, or leave it out to see a create.`,
        };
  return mistakeAt({ pane: 'applied', source: step.body }, location, { code: 'different-objects', ...words });
}

function differenceOf(held: Identity, sent: Identity): string[] | undefined {
  if (kindKey(held) !== kindKey(sent)) return [held.kind === sent.kind ? 'apiVersion' : 'kind'];
  if (sent.name && held.name !== sent.name) return ['metadata', 'name'];
  return held.namespace && sent.namespace && held.namespace !== sent.namespace ? ['metadata', 'namespace'] : undefined;
}

// Reading the entries of a large object is too slow to repeat for each step and keystroke.
const soundOwners = new WeakSet<object>();

function checkOwners(live: Value | undefined, pane: MistakePane): Mistake | undefined {
  const managedFields = getIn(live, MANAGED_FIELDS) ?? undefined;
  if (managedFields === undefined) {
    return mistakeAt(pane, ['metadata'], {
      code: 'no-managed-fields',
      title: 'The live object has no `managedFields`',
      detail: `Without them nobody can tell who owns a field. kubectl hides them unless asked: get the object again with ${GET_COMMAND}. If it really has none, write \`managedFields: []\` under \`metadata\`.`,
    });
  }
  if (!isMap(live) || soundOwners.has(live)) return undefined;
  try {
    readEntries(managedFields);
    soundOwners.add(live);
    return undefined;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return mistakeAt(pane, error.causes[0]?.location ?? MANAGED_FIELDS, {
      code: 'broken-managed-fields',
      title: 'The live object’s `managedFields` are broken',
      detail: `The server would say: ${error.message}. They were probably cut or edited: get the object again with ${GET_COMMAND}.`,
    });
  }
}
