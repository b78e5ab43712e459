import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { itemsOf } from '../../core/cluster/identity.ts';
import { partsOfFile } from '../../core/release/read-file.ts';
import type { Origin } from '../../core/release/release.ts';
import { withKindOf } from '../../core/release/split-documents.ts';
import { parseDocuments } from '../../core/text/parse-documents.ts';
import { decodeText } from '../../core/text/read-value.ts';
import { parseJson } from '../../core/value/json.ts';
import { excessOf, MAX_SIZE } from '../../core/value/limits.ts';
import { stringIn } from '../../core/value/nested.ts';
import { isList, type Value } from '../../core/value/value.ts';
import { apiPathOf, type Kubectl, mapFew, type ServedKind } from './kubectl.ts';
import { bytesOf, nameOf } from './read-input.ts';
import { InputError, printError } from './terminal.ts';

// Objects one at a time, from a dump of any size or from a cluster. Only the object at hand is in memory.

/** What is no object, or cannot be read, comes as its text. */
export type ObjectVisitor = (object: Value, origin?: Origin) => void;

/** A file up to this size is read as `run` reads it, with whatever was pasted around it. */
const READ_WHOLE = 4 * 2 ** 20;
const OBJECT_TOO_LARGE = 'One object is larger than the limit of 32 MiB.';

export async function streamFile(path: string, visit: ObjectVisitor): Promise<void> {
  const file = nameOf(path);
  const chunks = bytesOf(path);
  const start: Buffer[] = [];
  for (let size = 0; size <= READ_WHOLE; ) {
    const { value, done } = await chunks.next();
    if (done) return readWhole(file, decodeText(Buffer.concat(start)), visit);
    start.push(value);
    size += value.length;
  }
  const head = Buffer.concat(start);
  const decoder = new TextDecoder(getBOMEncoding(head) ?? 'utf-8', { fatal: true });
  const first = decoder.decode(head, { stream: true });
  const cutter = /^\s*[{[]/.test(first) ? await jsonCutter(file, visit) : yamlCutter(file, visit);
  cutter.write(first);
  for await (const chunk of chunks) cutter.write(decoder.decode(chunk, { stream: true }));
  cutter.end();
}

function readWhole(file: string, text: string, visit: ObjectVisitor): void {
  const parts = partsOfFile({ name: file, text, role: 'live' });
  if (parts.length === 0 && !/^\s*"?items"?: *\[\]/m.test(text))
    throw new Error('There is no object in it, so the command that wrote it may have failed.');
  for (const { identity, value = null, text, origin } of parts) visit(identity ? value : text, origin);
}

/** Finds the objects in text that comes in chunks. */
interface Cutter {
  write(chunk: string): void;
  end(): void;
}

/** Cuts at each `---`, and at each item of a `List`. */
function yamlCutter(file: string, visit: ObjectVisitor): Cutter {
  let piece: string[] = [];
  let [size, lineNumber, unfinished] = [0, 0, ''];
  let place: 'document' | 'items' | 'after-items' = 'document';
  let dash: string | undefined;

  function flush(): void {
    const [text, line] = [piece.join('\n'), lineNumber - piece.length];
    const { documents, error } = parseDocuments(place === 'after-items' ? '' : text);
    if (error) visit(text, { file, line, verbatim: true });
    for (const { value } of documents) for (const object of itemsOf(value) ?? [value]) visit(object, { file, line });
    [piece, size] = [[], 0];
  }

  function take(line: string): void {
    if (line.startsWith('---')) {
      flush();
      place = 'document';
    } else if (place !== 'items' && /^items:\s*$/.test(line)) {
      [piece, size, place, dash] = [[], 0, 'items', undefined];
    } else {
      if (place === 'items') {
        dash ??= /^ *- /.exec(line)?.[0];
        const endsList = /^[^\s#-]/.test(line);
        if (endsList || (dash && line.startsWith(dash))) flush();
        if (endsList) place = 'after-items';
      }
      // What follows a list is its own `kind` and `metadata`, or else another export that was appended to it.
      if (place === 'after-items' && line.startsWith('apiVersion:')) [piece, size, place] = [[], 0, 'document'];
      piece.push(line);
      size += line.length + 1;
    }
    lineNumber++;
  }

  return {
    write(chunk) {
      const lines = chunk.split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines) take(line);
      if (size + unfinished.length > MAX_SIZE)
        throw new InputError({ message: OBJECT_TOO_LARGE, origin: { file, line: lineNumber - piece.length } });
    },
    end() {
      take(unfinished);
      flush();
    },
  };
}

/** Takes a `List`, a bare list of objects, and any number of either or of objects in a row. */
async function jsonCutter(file: string, visit: ObjectVisitor): Promise<Cutter> {
  const { JSONParser } = await import('@streamparser/json');
  const parser = new JSONParser({ paths: ['$', '$.*', '$.items.*'], separator: '' });
  let size = 0;
  parser.onValue = ({ value, parent, stack }) => {
    if (Array.isArray(parent)) parent.pop();
    else if (stack.length > 0 || isList(value as Value) || itemsOf(value as Value)) return;
    size = 0;
    const excess = excessOf(value);
    if (excess) throw new InputError({ message: `${file}: ${excess}` });
    visit(withKindOf(stack[1]?.value as Value | undefined, value as Value));
  };
  // The parser's own message quotes the input.
  parser.onError = (error) => {
    throw error instanceof InputError
      ? error
      : new InputError({ message: `${file}: This is not valid JSON, or it is cut short.` });
  };
  return {
    write(chunk) {
      size += chunk.length;
      parser.write(chunk);
      if (size > MAX_SIZE) throw new Error(OBJECT_TOO_LARGE);
    },
    end: () => parser.end(),
  };
}

const PAGE_SIZE = 250;

/**
 * Every object of a namespace, or of the cluster, that can be applied to. Events are left out. Gives the kinds that
 * could not be listed in full.
 */
export async function streamCluster(
  kubectl: Kubectl,
  served: readonly ServedKind[],
  namespace: string | undefined,
  visit: ObjectVisitor,
): Promise<string[]> {
  const kinds = served.filter(({ kind, namespaced }) => kind !== 'Event' && (namespaced || namespace === undefined));
  const scope = namespace === undefined ? '' : `/namespaces/${encodeURIComponent(namespace)}`;
  const unlisted = await mapFew(kinds, async ({ apiVersion, kind, plural }) => {
    let next = '';
    do {
      const path = `${apiPathOf(apiVersion)}${scope}/${plural}?limit=${PAGE_SIZE}&continue=${encodeURIComponent(next)}`;
      const { output, failure } = await kubectl.run('get', [`--raw=${path}`], { quiet: true });
      if (failure) {
        printError(`Going on without ${plural}. ${failure}`);
        return [kind];
      }
      const page = parseJson(output);
      for (const item of itemsOf(page) ?? []) visit(withKindOf(page, item));
      next = stringIn(page, 'metadata', 'continue') ?? '';
    } while (next);
    return [];
  });
  return unlisted.flat();
}
