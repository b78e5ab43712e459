export function percentile(samples: readonly number[], share: number): number {
  return samples.toSorted((left, right) => left - right)[Math.ceil(samples.length * share) - 1] ?? Number.NaN;
}

/** Milliseconds of each of `rounds` runs, after one that warms up. */
export async function time(rounds: number, run: (round: number) => unknown): Promise<number[]> {
  const samples: number[] = [];
  for (let round = 0; round <= rounds; round++) {
    const start = performance.now();
    await run(round);
    samples.push(performance.now() - start);
  }
  return samples.slice(1);
}

export function ms(value: number): string {
  return `${value.toLocaleString('en', { maximumFractionDigits: value < 10 ? 1 : 0 })} ms`;
}

export function printTable(title: string, head: readonly string[], rows: readonly (readonly string[])[]): void {
  const lines = [head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`);
  console.log(`\n${title}\n\n${lines.join('\n')}`);
}

export function times(ratio: number): string {
  return `${ratio.toFixed(ratio < 1 ? 2 : 1)}x`;
}

/** A row of the table of goals. Every goal is an upper bound. */
export interface Goal {
  work: string;
  measured: string;
  goal: string;
  isMet: boolean;
}
