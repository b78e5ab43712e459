import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { brotliCompressSync, brotliDecompressSync } from 'node:zlib';
import { parseJson } from '../../../core/value/json.ts';
import type { ValueMap } from '../../../core/value/value.ts';
import type { Judged } from './play-history.ts';

/** A history on a real server, with how the core's answer to each step compared when it was recorded. */
export interface Recording {
  /** The kind, or `custom`. */
  label: string;
  /** The server's. */
  version: string;
  crd?: ValueMap;
  judged: readonly Judged[];
}

const FOLDER = new URL('recordings/', import.meta.url);

/** Those of the files whose names start so. */
export function readRecordings(name = ''): Recording[] {
  return readdirSync(FOLDER)
    .filter((file) => file.startsWith(name))
    .flatMap((file) => {
      const lines = brotliDecompressSync(readFileSync(new URL(file, FOLDER))).toString();
      return lines.split('\n').map((line) => parseJson(line) as unknown as Recording);
    });
}

/** Replaces one file. A discarded step is left out: it changed nothing, and holds the core to nothing. */
export function writeRecordings(name: string, recordings: readonly Recording[]): void {
  const lines = recordings.map(({ judged, ...rest }) => {
    const kept = judged.filter(({ observation, verdict }, index) => {
      const next = judged[index + 1]?.observation;
      if (verdict.kind === 'discarded' && next) next.before ??= observation.before;
      return verdict.kind !== 'discarded';
    });
    return JSON.stringify({ ...rest, judged: kept });
  });
  writeFileSync(new URL(`${name}.jsonl.br`, FOLDER), brotliCompressSync(lines.join('\n')));
}
