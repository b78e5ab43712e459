// Reads and writes the file that holds what was probed, in which equal places and formats stand once.

import { readFileSync, writeFileSync } from 'node:fs';
import type { Condition, Place, Probed } from '../../../core/cluster/builtin/probed.ts';

/** A place with its formats and the places below it spelled out. */
export interface Tree extends Place<Condition[], Tree> {
  struct: string;
}

const FILE = new URL('../../../core/cluster/builtin/probed.generated.json', import.meta.url);

/** By minor version and struct. */
type Trees = Record<string, Record<string, Tree>>;

export function readTrees(): Trees {
  const { roots, places, formats }: Probed = JSON.parse(readFileSync(FILE, 'utf8'));
  const spellOut = (name: string): Tree => {
    const { required, values, below } = places[name] ?? {};
    return {
      struct: name.replace(/ \d+$/, ''),
      required,
      values: values?.map((rule) => ({ ...rule, format: formats[rule.format] ?? [] })),
      below: below && mapValues(below, spellOut),
    };
  };
  return mapValues(roots, (byStruct) => mapValues(byStruct, spellOut));
}

export function writeTrees(trees: Trees): void {
  const names = new Map<string, string>();
  const counts = new Map<string, number>();
  const file: Probed = { roots: {}, places: {}, formats: {} };
  function share<T>(table: Record<string, T>, stem: string, entry: T): string {
    const text = JSON.stringify(entry);
    if (!names.has(text)) {
      const count = (counts.get(stem) ?? 0) + 1;
      counts.set(stem, count);
      names.set(text, count > 1 ? `${stem} ${count}` : stem);
      table[`${names.get(text)}`] = entry;
    }
    return `${names.get(text)}`;
  }
  const nameOf = ({ struct, required, values, below }: Tree): string =>
    share(file.places, struct, {
      required,
      values: values?.map((rule) => ({ ...rule, format: share(file.formats, rule.field, rule.format) })),
      below: below && mapValues(below, nameOf),
    });
  // The newest version comes first, so that it gets the plain names.
  for (const [version, roots] of Object.entries(trees).toReversed()) file.roots[version] = mapValues(roots, nameOf);
  const lines = (table: object): string =>
    Object.entries(table)
      .map(([key, entry]) => `"${key}":${JSON.stringify(entry)}`)
      .join(',\n');
  const tables = Object.entries(file).map(([key, table]) => `"${key}":{\n${lines(table)}}`);
  writeFileSync(FILE, `{${tables.join(',\n')}}\n`);
}

function mapValues<T, U>(table: Record<string, T>, change: (entry: T) => U): Record<string, U> {
  return Object.fromEntries(Object.entries(table).map(([key, entry]) => [key, change(entry)]));
}
