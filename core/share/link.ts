import { deflateSync, gzipSync, Inflate } from 'fflate';
import { checkScenario } from '../scenario/check-scenario.ts';
import { type Scenario, scenarioValue } from '../scenario/scenario.ts';
import { printJson } from '../text/print-json.ts';
import { decodeStrictly, fromBase64, toBase64, toUtf8 } from '../value/bytes.ts';
import { parseJson } from '../value/json.ts';
import { excessOf, MAX_DEPTH, MAX_SIZE } from '../value/limits.ts';

export interface LinkError {
  code: 'cut-off' | 'newer' | 'too-large' | 'invalid';
  message: string;
}

export type DecodedLink =
  { kind: 'scenario'; scenario: Scenario } | { kind: 'example'; name: string } | { kind: 'error'; error: LinkError };

const CUT_OFF =
  'This link is cut off or damaged. Chat and mail programs shorten long links: ask for the scenario as a file.';
// Mail programs wrap a link anywhere. The checksum is optional.
const LINK = /^\s*[^\s#]*#(?:example=([\w.-]*\w)\W*$|v(\d+)(?:\.([\w\s-]*)(?:\.((?:\s*[\da-f]){8})\b)?|$))/;
// Deflate expands by at most about 1,000 times, so each push stays far below the limit.
const CHUNK = 4096;

/** The fragment `#v1.…`. It holds the scenario as it is: `makeLink` masks it first. */
export function encodeLink(scenario: Scenario): string {
  const base64 = toBase64(deflateSync(toUtf8(printJson(scenarioValue(scenario))), { level: 9 }));
  const payload = base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
  return `#v1.${payload}.${checksumOf(payload)}`;
}

/** CRC-32, which gzip puts in its trailer. Deflate alone reads many a damaged link as another scenario. */
function checksumOf(payload: string): string {
  const packed = gzipSync(toUtf8(payload), { level: 0, mtime: 0 });
  return new DataView(packed.buffer, packed.byteOffset)
    .getUint32(packed.length - 8, true)
    .toString(16)
    .padStart(8, '0');
}

/** Reads a link from any host, or just its fragment. Undefined if the text is not a link. It never throws. */
export function decodeLink(text: string): DecodedLink | undefined {
  const [, example, version, wrapped = '', checksum] = LINK.exec(text) ?? [];
  const payload = wrapped.replace(/\s/g, '');
  if (example) return { kind: 'example', name: example };
  if (!version) return undefined;
  if (version !== '1') return failure('newer', `This link has version ${version}, which needs a newer SSA Explorer.`);
  if (checksum && checksum.replace(/\s/g, '') !== checksumOf(payload)) return failure('cut-off', CUT_OFF);
  try {
    const bytes = fromBase64(payload.replaceAll('-', '+').replaceAll('_', '/'));
    if (!bytes) return failure('cut-off', CUT_OFF);
    const json = inflateWithinLimit(bytes);
    if (json === undefined) return failure('too-large', 'This link holds more than the limit of 32 MiB.');
    const value = parseJson(json);
    // A body stands three levels down.
    const excess = excessOf(value, MAX_DEPTH + 3);
    if (excess) return failure('too-large', excess);
    const { scenario, error } = checkScenario(value);
    return scenario
      ? { kind: 'scenario', scenario }
      : failure(error.code === 'newer' ? 'newer' : 'invalid', error.message);
  } catch {
    return failure('cut-off', CUT_OFF);
  }
}

function failure(code: LinkError['code'], message: string): DecodedLink {
  return { kind: 'error', error: { code, message } };
}

function inflateWithinLimit(bytes: Uint8Array): string | undefined {
  const parts: Uint8Array[] = [];
  let size = 0;
  const inflater = new Inflate((part) => {
    parts.push(part);
    size += part.length;
  });
  for (let at = 0; at < bytes.length; at += CHUNK) {
    inflater.push(bytes.subarray(at, at + CHUNK), at + CHUNK >= bytes.length);
    if (size > MAX_SIZE) return undefined;
  }
  const whole = new Uint8Array(size);
  for (const part of parts.reverse()) {
    size -= part.length;
    whole.set(part, size);
  }
  return decodeStrictly(whole);
}
