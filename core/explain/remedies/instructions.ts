import { diffLines } from 'diff';
import { adviceFor, nextCommand } from '../../clients/advice.ts';
import { isWrite, OPS } from '../../clients/ops.ts';
import { formatPath } from '../../fieldpath/path.ts';
import { pathAt } from '../../merge/locate.ts';
import type { StepTrace } from '../../scenario/run.ts';
import type { Edit } from '../../text/edit-value.ts';
import { printYaml } from '../../text/print-yaml.ts';
import { groupsOf } from '../../value/group-by.ts';
import { getIn, type Location } from '../../value/nested.ts';
import type { Value } from '../../value/value.ts';
import { sentences, shorten } from '../phrases.ts';
import { toolBehind, type WriteSituation } from './candidate.ts';
import { commandFor, commandWithFiles, deleteCommand, MASKED, type ShellCommand, toScript } from './kubectl-command.ts';
import type { Remedy } from './remedy.ts';
import type { RemedyTrial } from './trial.ts';

// How to carry a remedy out: the edit, the commands, and what to do in the user's own tool.

const MOST_EDITS = 30;
/** Past this many changed lines, finding the fewest would take too long, and the whole value is shown as replaced. */
const MOST_CHANGED_LINES = 200;

/** Each edit as the lines that go and come, under the path of their parent. It fits a chart's templates as well. */
export function describeEdits({ type, trace: { body } }: WriteSituation, edits: readonly Edit[]): string {
  const blocks = groupsOf(edits.slice(0, MOST_EDITS), ({ location }) => JSON.stringify(location.slice(0, -1))).map(
    (group) => {
      const parent = formatPath(pathAt(type, body, group[0].location.slice(0, -1)));
      const lines = group.flatMap(({ location, value }) =>
        changedLines(print(location, getIn(body, location)), print(location, value)),
      );
      return [`@@ ${parent || '.'}`, ...lines].join('\n');
    },
  );
  return [...blocks, ...(edits.length > MOST_EDITS ? [`@@ and ${edits.length - MOST_EDITS} more edits`] : [])].join(
    '\n',
  );
}

function print(location: Location, value: Value | undefined): string {
  const key = location.at(-1);
  if (value === undefined) return '';
  return printYaml(key === undefined ? value : typeof key === 'number' ? [value] : { [key]: value });
}

const CONTEXT = 2;

function changedLines(before: string, after: string): string[] {
  const parts = diffLines(before, after, { maxEditLength: MOST_CHANGED_LINES }) ?? [
    { value: before, removed: true, added: false },
    { value: after, removed: false, added: true },
  ];
  const lines = parts.flatMap(({ value, added, removed }) =>
    value
      .split('\n')
      .slice(0, -1)
      .map((line) => `${added ? '+' : removed ? '-' : ' '} ${line}`),
  );
  const isChanged = (line: string): boolean => !line.startsWith(' ');
  // The first line names the field.
  const isShown = lines.map(
    (_, index) => index === 0 || lines.slice(Math.max(0, index - CONTEXT), index + CONTEXT + 1).some(isChanged),
  );
  return lines.flatMap((line, index) => {
    if (isShown[index]) return isChanged(line) ? line : shorten(line, 100);
    return isShown[index - 1] ? '  …' : [];
  });
}

/**
 * The commands run as far as they are sure to do what the trial did. A tool's own step is never among them: sent by
 * kubectl, it would deploy behind the tool's back.
 */
export function commandsOf(
  { candidate, traces }: RemedyTrial,
  { trace: original, step }: WriteSituation,
  withStep: boolean,
): Pick<Remedy, 'command' | 'withheld'> {
  const sent = withStep && OPS[step.op].kubectl ? traces : traces.slice(0, -1);
  const steps = [...(candidate.recreates ? [deleteCommand(original.before)] : []), ...sent.map(commandOf)];
  const withheld = steps.find((each) => typeof each === 'string');
  const commands = steps.slice(0, withheld ? steps.indexOf(withheld) : undefined) as ShellCommand[];
  if (steps.includes(MASKED)) return { withheld: MASKED };
  return { ...(commands.length > 0 && { command: toScript(commands) }), ...(withheld && { withheld }) };
}

function commandOf(trace: StepTrace): ShellCommand | string {
  if (trace.result.outcome !== 'ok') return 'The apply itself has no command until nothing else is in its way.';
  const tool = isWrite(trace.step) && OPS[trace.step.op].body === 'manifest' && toolBehind(trace.step);
  if (tool) return `Send the manifest with ${tool} itself: kubectl would deploy behind its back.`;
  const crd = isWrite(trace.step) ? undefined : trace.step.crds?.at(-1);
  return crd
    ? { line: 'kubectl apply --server-side --force-conflicts -f -', input: printYaml(crd, { keepOrder: true }) }
    : commandFor(trace);
}

export function toolStepsOf({ candidate, traces }: RemedyTrial): Pick<Remedy, 'setting' | 'next'> {
  const { code, edits, change } = candidate;
  const last = traces.at(-1) as StepTrace;
  const { step } = last;
  if (!isWrite(step)) return {};
  // A tool may have its own way to carry out a remedy. Otherwise the edit and the force are told.
  const own = code !== 'force' && adviceFor(step, code);
  const general = [edits?.length && adviceFor(step, 'edit'), change?.force && adviceFor(step, 'force')];
  const [first, ...more] = own ? [own] : general.flatMap((advice) => advice || []);
  const next = nextCommand(last) ?? (toolBehind(step) ? undefined : commandWithFiles(step));
  return {
    ...(first && { setting: { tool: first.tool, advice: sentences(first.advice, more[0]?.advice) } }),
    ...(next && { next }),
  };
}
