import { isPatch, isWrite, OPS } from '../../clients/ops.ts';
import { runStep, type StepTrace } from '../../scenario/run.ts';
import type { WriteStep } from '../../scenario/scenario.ts';
import { findTarget, type Target, type World } from '../../scenario/world.ts';
import { LAST_APPLIED } from '../../server/last-applied.ts';
import { printJson } from '../../text/print-json.ts';
import { printYaml } from '../../text/print-yaml.ts';
import { getIn, stringIn } from '../../value/nested.ts';
import { holdsPlaceholder } from '../../value/placeholder.ts';
import type { Value } from '../../value/value.ts';
import type { Exported } from '../report.ts';

export const MASKED = 'It would write a masked value into the cluster. Open the original files to get it.';

/** Text for a cluster, unless the value that it stands for has something masked in it. */
export function exported(value: Value, print: (value: Value) => string): Exported {
  return holdsPlaceholder(value) ? { withheld: MASKED } : { text: print(value) };
}

/** A command's first line, and what it reads from standard input. */
export interface ShellCommand {
  line: string;
  input?: string;
}

const NO_CLUSTER = 'There is no cluster to send this to.';

/** Well within what a shell allows for one argument. */
const LONGEST_ARGUMENT = 4000;

/** The kubectl command that does just what a step did, or why there is none. */
export function commandFor({ step, body = null, before, writes }: StepTrace): ShellCommand | string {
  const target = isWrite(step) && !before.bareType ? findTarget(before, step, body) : undefined;
  if (!target || !isWrite(step)) return NO_CLUSTER;
  const { resource, namespace } = target;
  const { kubectl, serverSide, tool } = OPS[step.op];
  if (!kubectl) return `Only ${tool} can send this step.`;
  if (holdsPlaceholder(body)) return MASKED;
  if (step.subresource === 'scale' && !isPatch(step.op))
    return 'kubectl cannot send a manifest to the scale subresource.';
  if (!tool && !serverSide && !isPatch(step.op) && getIn(body, LAST_APPLIED) !== undefined)
    return 'Send it with your own tool: kubectl would also rewrite the last-applied annotation.';
  const migrates =
    serverSide &&
    !tool &&
    getIn(before.stored?.object, LAST_APPLIED) !== undefined &&
    runStep(before, { ...step, op: 'kubectl-apply-server-side' }).writes.length > writes.length;
  if (migrates)
    return 'Send the manifest with your own tool: kubectl would also take over what client-side apply owns, with another result.';
  const words = [
    ...flagsOf(step),
    ...(resource.namespaced && [before.stored?.object, body].some((object) => stringIn(object, 'metadata', 'namespace'))
      ? [`--namespace=${namespace}`]
      : []),
  ];
  const line = (...more: string[]): string => `kubectl ${kubectl} ${[...words, ...more].map(quote).join(' ')}`;
  if (!isPatch(step.op)) return { line: line('-f', '-'), input: printYaml(body, { keepOrder: true }) };

  const object = addressOf(target, before);
  const patch = printJson(body);
  return patch.length > LONGEST_ARGUMENT
    ? { line: line('--patch-file=/dev/stdin', ...object), input: `${patch}\n` }
    : { line: line('--patch', patch, ...object) };
}

function addressOf({ resource, apiVersion }: Target, { stored }: World): string[] {
  const kind = resource.group
    ? `${resource.kind}.${apiVersion.slice(resource.group.length + 1)}.${resource.group}`
    : resource.kind;
  return [...(kind.startsWith('-') ? ['--'] : []), `${kind}/${stringIn(stored?.object, 'metadata', 'name')}`];
}

/** The command that deletes the stored object. */
export function deleteCommand(world: World): ShellCommand | string {
  const [target, namespace] = [findTarget(world), stringIn(world.stored?.object, 'metadata', 'namespace')];
  if (!target) return NO_CLUSTER;
  const words = [...(namespace ? [`--namespace=${namespace}`] : []), ...addressOf(target, world)];
  return { line: `kubectl delete ${words.map(quote).join(' ')}` };
}

/** The command that sends a step from the user's own files. */
export function commandWithFiles(step: WriteStep): string | undefined {
  const { kubectl, body } = OPS[step.op];
  return kubectl && body === 'manifest'
    ? `kubectl ${kubectl} ${flagsOf(step).map(quote).join(' ')} -f FILE`
    : undefined;
}

function flagsOf({ op, manager, force, subresource }: WriteStep): string[] {
  return [
    `--field-manager=${manager}`,
    ...(force && OPS[op].serverSide ? ['--force-conflicts'] : []),
    ...(subresource ? [`--subresource=${subresource}`] : []),
  ];
}

/** Each command runs only if the one before it succeeded. No line of printed YAML or JSON is a bare `EOF`. */
export function toScript(commands: readonly ShellCommand[]): string {
  return commands
    .map(({ line, input }, index) => {
      const chain = index < commands.length - 1 ? ' &&' : '';
      return input === undefined ? line + chain : `${line} <<'EOF'${chain}\n${input}EOF`;
    })
    .join('\n');
}

export function quote(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", String.raw`'\''`)}'`;
}
