import { isWrite, OPS, type WriteOp } from '../../core/clients/ops.ts';
import type * as Core from '../../core/index.ts';
import type { Scenario } from '../../core/scenario/scenario.ts';
import { type Goal, ms, percentile, printTable, time, times } from './measure.ts';
import {
  configMap,
  conflictingManagers,
  deployment,
  history,
  managersInTurn,
  release,
  type Workload,
  workloadOf,
} from './workloads.ts';

const core: typeof Core = await import(new URL('../../dist/core/index.js', import.meta.url).href);

let serial = 0;

/** The library remembers recent texts, so each round gets ones that it has not seen. */
function unseen(scenarios: readonly Scenario[]): Scenario[] {
  const mark = (text: unknown): string => `${text}# ${serial++}\n`;
  return scenarios.map(({ live, steps, ...rest }) => ({
    ...rest,
    live: live && mark(live),
    steps: steps.map((step) => ('body' in step ? { ...step, body: mark(step.body) } : step)),
  }));
}

function scenariosOf({ live, applied, crd }: Workload): Scenario[] {
  const files = [
    { name: 'live', text: live },
    { name: 'applied', text: applied },
    ...(crd ? [{ name: 'crd', text: crd }] : []),
  ];
  return core.intake(files).objects.map(({ scenario }) => scenario);
}

async function median(scenarios: readonly Scenario[], run: (scenario: Scenario) => unknown): Promise<number> {
  const [once = 0] = await time(1, () => unseen(scenarios).map(run));
  const rounds = Math.min(200, Math.max(3, Math.round(500 / once)));
  return percentile(await time(rounds, () => unseen(scenarios).map(run)), 0.5);
}

export async function timeLibrary(workloads: readonly Workload[]): Promise<void> {
  const rows: string[][] = [];
  for (const workload of workloads) {
    const scenarios = scenariosOf(workload);
    rows.push([
      workload.name,
      ms(await median(scenarios, core.runScenario)),
      ms(await median(scenarios, core.explainScenario)),
      ms(await median(scenarios, core.makeLink)),
    ]);
  }
  printTable(
    'Library, from text, median',
    ['Input', '`runScenario`', '`explainScenario`', '`makeLink`, which masks'],
    rows,
  );
}

export async function timeTools(workloads: readonly Workload[]): Promise<void> {
  const inputs = workloads.map(scenariosOf);
  const rows: string[][] = [];
  for (const op of (Object.keys(OPS) as WriteOp[]).filter((each) => OPS[each].tool)) {
    const row = [`\`${op}\``];
    for (const scenarios of inputs) {
      const sent = scenarios.map((scenario) => ({
        ...scenario,
        steps: scenario.steps.filter(isWrite).map((step) => ({ ...step, op })),
      }));
      row.push(ms(await median(sent, core.runScenario)));
    }
    rows.push(row);
  }
  printTable('`runScenario` as each tool, from text, median', ['Op', ...workloads.map(({ name }) => name)], rows);
}

/** What the results hold on to. */
function retainedBytes(scenarios: readonly Scenario[]): number {
  const settled = (): number => {
    globalThis.gc?.();
    return process.memoryUsage().heapUsed;
  };
  // Small texts push the earlier ones out of what the library remembers.
  const forget = (): unknown => unseen([history(100)]).map(core.explainScenario);
  const kept = unseen(scenarios).map((scenario) => [core.runScenario(scenario), core.explainScenario(scenario)]);
  forget();
  const held = settled();
  kept.length = 0;
  forget();
  const released = settled();
  return held - released;
}

export async function timeGrowth(): Promise<Goal[]> {
  const families: [string, number, (size: number) => Scenario[]][] = [
    ['fields', 1400, (size) => scenariosOf(workloadOf('', [configMap(size)]))],
    ['list items', 1000, (size) => scenariosOf(workloadOf('', [deployment(size)]))],
    ['steps', 50, (size) => [history(size)]],
    ['conflicting managers', 100, (size) => [conflictingManagers(size)]],
    ['steps by different managers', 50, (size) => [managersInTurn(size)]],
    ['objects', 50, (size) => scenariosOf(workloadOf('', release(size)))],
  ];
  const rows: string[][] = [];
  const goals: Goal[] = [];
  for (const [name, size, make] of families) {
    const [small, large] = [make(size), make(size * 10)];
    const both = [await median(small, core.explainScenario), await median(large, core.explainScenario)] as const;
    const typical = (scenarios: readonly Scenario[]): number =>
      percentile(
        Array.from({ length: 3 }, () => retainedBytes(scenarios)),
        0.5,
      );
    const growth = both[1] / both[0];
    const memory = typical(large) / typical(small);
    rows.push([`${size.toLocaleString('en')} ${name}`, ...both.map(ms), times(growth), times(memory)]);
    if (name.includes('managers'))
      goals.push({
        work: `${(size * 10).toLocaleString('en')} ${name}`,
        measured: `${ms(both[1])}, ${times(growth)} a tenth of them`,
        goal: '12x',
        isMet: growth <= 12,
      });
  }
  printTable(
    'Growth of `explainScenario`',
    ['Size', 'Time', 'At ten times the size', 'Time grows', 'Memory grows'],
    rows,
  );
  return goals;
}
