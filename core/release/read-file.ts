import type { PartOf } from '../clients/ops.ts';
import { isOpenApiDocument } from '../cluster/cluster.ts';
import { type Identity, identify } from '../cluster/identity.ts';
import { checkScenario, findNearMisses } from '../scenario/check-scenario.ts';
import type { KnownDocument, ParsedDocument } from '../text/parse-documents.ts';
import { nearestPosition, withLineFeeds } from '../text/position.ts';
import { readDocuments } from '../text/read-value.ts';
import { getIn, type Location, listIn, mapIn, stringIn } from '../value/nested.ts';
import { isMap, type Value } from '../value/value.ts';
import { type Failure, readErrors } from './read-errors.ts';
import type { InputFile, InputProblem, Origin, ReleaseObject } from './release.ts';
import { splitDocuments } from './split-documents.ts';
import { type Passage, passagesOf, withoutDecoration } from './terminal-text.ts';

/** One object of a file, or a passage of it that cannot be read. */
export interface FilePart {
  text: string;
  value: Value | undefined;
  identity: Identity | undefined;
  origin: Origin;
  role: InputFile['role'];
  /** The Helm release that the output around it names. */
  partOf?: PartOf;
  document?: KnownDocument;
}

/** All that a file or a paste holds. */
export interface FileContent {
  isLink: boolean;
  parts: FilePart[];
  scenarios: ReleaseObject[];
  failures: Failure[];
  /** What is wrong with its scenarios. */
  problems: InputProblem[];
}

const NOTHING: FileContent = { isLink: false, parts: [], scenarios: [], failures: [], problems: [] };
const LINK = /^\s*<?(?:[a-z]+:\/\/[^\s#]*)?#(?:v\d+\.|example=)[\w.\r\n-]*[>),;]*\s*$/;
const LOOKS_LIVE = /^[ \t]*"?(?:managedFields|uid|resourceVersion)"?:|^Name: {2}/m;
const RENDERED_BY_HELM = /^\s{0,200}(?:---\s{1,200})?# Source: /;
const HELM_HEADER = /^NAME: (\S+)\r?\n(?:.*\r?\n){0,2}NAMESPACE: (\S+)\r?\nSTATUS: (\S+)/m;

/** Tells what a text holds by its content, and leaves out whatever a terminal, a log or a chat put around that. */
export function readFile(file: InputFile): FileContent {
  const text = withLineFeeds(withoutDecoration(file.text));
  if (LINK.test(text.slice(0, 100_000)) && !text.trim().includes(' ')) return { ...NOTHING, isLink: true };
  // A scenario's own keys and errors must not be taken for a log's lines.
  const whole = /^(?:steps|version):/m.test(text) && readRecords(file, { text, line: 0 });
  if (whole) return whole;

  const { objects, rest } = passagesOf(text);
  const [first, second] = objects;
  const records = first && !second && readRecords(file, first);
  if (records) return records;
  const cut = objects.flatMap((passage) => readParts(file, passage));
  // A quoted script may go on at the margin, and look like a terminal there.
  const isMiscut = rest !== '' && cut.some(({ document }) => !document) && !readDocuments(text).error;
  const parts = isMiscut ? readParts(file, { text, line: 0 }) : cut;
  // An object's status may quote an error, and an error may quote a patch. The API's own answer is a `Status`.
  const hasObject =
    (objects.length > 0 && parts.length === 0) ||
    parts.some(({ identity, value, text }) =>
      identity
        ? identity.kind !== 'Status'
        : isOpenApiDocument(value) || /^[ \t-]*"?kind"?: *"?(?!Status\b)\w/m.test(text),
    );
  if (hasObject) {
    const failures = readErrors(rest).filter(({ code }) => code !== 'other');
    return { ...NOTHING, parts: withHelmHeader(parts, rest), failures };
  }
  const failures = readErrors(text);
  if (failures.length > 0) return { ...NOTHING, failures };
  return { ...NOTHING, parts: parts.length > 0 ? parts : readParts(file, { text, line: 0 }) };
}

export function partsOfFile(file: InputFile): FilePart[] {
  return readFile(file).parts;
}

function readParts({ name: file, role }: InputFile, { text, line }: Passage): FilePart[] {
  const { documents, error } = readDocuments(text);
  const guessRole = (own: string, identity?: Identity): InputFile['role'] => {
    if (RENDERED_BY_HELM.test(own))
      return /previous|deployed/i.test(file.replace(/.*[\\/]/, '')) ? 'previous' : 'manifest';
    return !identity && LOOKS_LIVE.test(own) ? 'live' : undefined;
  };
  if (error) {
    const origin: Origin = { file, line, verbatim: true };
    return [{ text, value: undefined, identity: undefined, origin, role: role ?? guessRole(text) }];
  }
  return splitDocuments(text, documents).map((document) => {
    const { text, value } = document;
    const identity = identify(value);
    const origin: Origin = { file, line: line + document.line, ...(document.verbatim && { verbatim: true }) };
    return { text, value, identity, origin, role: role ?? guessRole(text, identity), document };
  });
}

/** `helm upgrade --dry-run` and `helm get all` name the Helm release before its manifests. */
function withHelmHeader(parts: FilePart[], rest: string): FilePart[] {
  const [, name, namespace, status] = HELM_HEADER.exec(rest) ?? [];
  if (!name) return parts;
  const isDeployed = status === 'deployed' && /^COMPUTED VALUES:/m.test(rest);
  return parts.map((part) => ({ ...part, partOf: { name, namespace }, role: isDeployed ? 'previous' : part.role }));
}

/** Scenarios, or the record that `helm upgrade --dry-run` prints as JSON or YAML. Undefined for anything else. */
function readRecords(file: InputFile, passage: Passage): FileContent | undefined {
  const { documents, error } = readDocuments(passage.text);
  if (error) return undefined;
  const record = documents[0]?.value;
  const [manifest, name] = [stringIn(record, 'manifest'), stringIn(record, 'name')];
  if (manifest === undefined || !name || !mapIn(record, 'info'))
    return documents.some(isScenario) ? readScenarios(file.name, passage, documents) : undefined;
  const hooks = (listIn(record, 'hooks') ?? []).map((hook) => stringIn(hook, 'manifest'));
  const parts = readParts(file, { text: [...hooks, manifest].join('\n---\n'), line: 0 });
  const partOf = { name, namespace: stringIn(record, 'namespace') };
  return { ...NOTHING, parts: parts.map((part) => ({ ...part, partOf, origin: { file: file.name, line: 0 } })) };
}

function isScenario({ value }: ParsedDocument): boolean {
  if (!isMap(value) || value.kind || value.apiVersion) return false;
  return 'steps' in value || ('version' in value && ('live' in value || Number.isInteger(value.version)));
}

function readScenarios(file: string, passage: Passage, documents: readonly ParsedDocument[]): FileContent {
  const content: FileContent = { ...NOTHING, scenarios: [], problems: [] };
  for (const document of documents) {
    const originOf = (location: Location): Origin => {
      const { line, style } = nearestPosition(document.positions, location);
      const isText = style === 'block-scalar' && typeof getIn(document.value, location) === 'string';
      return { file, line: passage.line + line + Number(isText), ...(isText && { verbatim: true }) };
    };
    const { scenario, error } = checkScenario(document.value);
    if (error) {
      content.problems.push({ severity: 'error', message: error.message, origin: originOf(error.location) });
      continue;
    }
    for (const { location, key, meant } of findNearMisses(scenario)) {
      const message = `The key \`${key}\` means nothing in a scenario, and is ignored. Did you mean \`${meant}\`?`;
      content.problems.push({ severity: 'warning', message, origin: originOf(location) });
    }
    // Finding a line in JSON takes a second, slow parse, and no text in it has lines of its own.
    const bodies = [['live'], ...scenario.steps.map((_step, index) => ['steps', index, 'body'])];
    const origins = bodies.map((location) =>
      document.isJson ? { file, line: passage.line + document.line } : originOf(location),
    );
    content.scenarios.push({ ...scenario, origins });
  }
  return content;
}

/** For the page, which opens a scenario file as other work, and keeps an example on the screen beside an error. */
export function classify(text: string): 'link' | 'scenario' | 'error' | 'objects' {
  const { isLink, scenarios, problems, parts, failures } = readFile({ name: '', text });
  if (isLink) return 'link';
  if (scenarios.length + problems.length > 0) return 'scenario';
  return parts.length === 0 && failures.length > 0 ? 'error' : 'objects';
}
