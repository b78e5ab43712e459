import { isOpenApiDocument } from '../cluster/cluster.ts';
import { type Identity, kindDefinedBy, kindKey, liveness } from '../cluster/identity.ts';
import { MAX_SIZE, TOO_LARGE } from '../value/limits.ts';
import { type AddedObjects, addObjects } from './add-objects.ts';
import { textAt, withSender, withText } from './edit-release.ts';
import { printFailures } from './read-errors.ts';
import { type FileContent, type FilePart, readFile } from './read-file.ts';
import { hasText, hasWork, readObject } from './read-object.ts';
import {
  type Choices,
  EMPTY_RELEASE,
  type InputFile,
  type InputProblem,
  type Release,
  type ReleaseObject,
  type StepPlace,
  type TextPlace,
} from './release.ts';
import { shareErrors } from './share-errors.ts';
import { findTextMistakes, locateMistake } from './text-mistakes.ts';

export interface AddedInput {
  /** The very same release if nothing was taken. */
  release: Release;
  /** Where the input went, if that is one object. */
  focus?: StepPlace;
  /** Says where the input went, if that is not plain to see. */
  done?: string;
  /** What was turned down, and why. */
  problems: InputProblem[];
}

/** A paste over a pane. With `was`, it went in at the cursor: the release has it, and that is the text from before. */
export interface PasteTarget extends TextPlace {
  was?: string;
}

// Taking a failed export for an absent object would predict a create, and so no conflicts.
const EMPTY =
  'This is empty, so the command that wrote it may have failed. If the object does not exist yet, leave it out.';

/** A release of these files alone. In a scenario file, the choices set the last step. */
export function readRelease(files: readonly InputFile[], choices: Choices = {}): AddedInput {
  const stated: Choices = Object.fromEntries(Object.entries(choices).filter(([, value]) => value));
  const added = addInput({ ...EMPTY_RELEASE, choices: stated }, files);
  if (Object.keys(stated).length === 0) return added;
  const objects = added.release.objects.flatMap((object) => {
    const alone = { ...EMPTY_RELEASE, objects: [object] };
    return withSender(alone, { object: 0, step: object.steps.length }, stated).objects;
  });
  return { ...added, release: { ...added.release, objects } };
}

/** Each thing in the files is added, takes its namesake's place, or is turned down with a reason. No step is dropped. */
export function addInput(release: Release, files: readonly InputFile[], into?: PasteTarget): AddedInput {
  let size = 0;
  for (const file of files) {
    size += file.text.length;
    if (size > MAX_SIZE) return { release, problems: [problemIn(file, 'error', TOO_LARGE)] };
  }
  const [first] = files;
  if (!into || !first) return addFiles(release, files);
  return into.was === undefined ? pasteOver(release, first, into) : pasteAtCursor(release, first, into);
}

/** Adds what the cluster gave for `wantedObjects`. One that could not be read must not pass for one that is absent. */
export function addFetched(
  release: Release,
  files: readonly InputFile[],
  unread: readonly { identity: Identity; reason: string }[] = [],
): AddedInput {
  const keyOf = (identity: Identity): string => `${kindKey(identity)}/${identity.namespace}/${identity.name}`;
  const reasons = new Map(unread.map(({ identity, reason }) => [keyOf(identity), reason]));
  const added = addFiles(
    release,
    files.filter(({ text }) => hasText(text)),
  );
  const objects = added.release.objects.map((object): ReleaseObject => {
    const { identity } = readObject(object);
    const reason = identity && reasons.get(keyOf(identity));
    if (reason) return { ...object, fetched: { unread: `Its live copy could not be read. ${reason}` } };
    return object.live || object.fetched ? object : { ...object, fetched: 'absent' };
  });
  const problems = added.problems.filter(({ severity }) => severity === 'error');
  return { release: { ...added.release, objects }, problems };
}

/** A paste stays at the cursor, unless it cannot be a part of the object there. */
function pasteAtCursor(release: Release, file: InputFile, { was = '', ...into }: PasteTarget): AddedInput {
  const { parts, scenarios, failures } = readFile(file);
  const isWhole = !/^[\r\n]*[ \t]/.test(file.text) && parts.some(({ identity }) => identity?.name);
  // A line such as `error: retry` may well belong in a ConfigMap.
  const isError = failures.some(({ code, source }) => code !== 'other' || source);
  if (!isWhole && !isError && scenarios.length === 0) return { release, problems: [] };
  const before = withText(release, into, was);
  // After a `---` of the user's own, the pasted object is one more, and the pane's object stays.
  const inPane = readFile({ ...file, text: String(textAt(release, into)) }).parts;
  if (isWhole && inPane.length > parts.length) return addFiles(before, [withSide(before, file, parts, into)]);
  const added = pasteOver(before, file, into);
  const replaced = hasText(was) && parts.length === 1 && textAt(added.release, into) === parts[0]?.text;
  return replaced ? { ...added, done: 'That is a whole object, so it replaced the pane’s text.' } : added;
}

function pasteOver(release: Release, file: InputFile, into: TextPlace): AddedInput {
  const { isLink, parts, scenarios, failures, problems } = readFile(file);
  const [part, second] = parts;
  const object = release.objects[into.object];
  const isOneText = !isLink && !second && scenarios.length + failures.length + problems.length === 0;
  const fits =
    isOneText &&
    object &&
    textAt(release, into) !== undefined &&
    belongsInPane(part, object.named ? undefined : readObject(object).identity, release.objects.length === 1);
  if (!fits) return addFiles(release, [withSide(release, file, parts, into)]);
  const focus = { object: into.object, step: into.side === 'live' ? into.step : Math.max(into.step, 1) };
  return { ...shareErrors(withText(release, into, part?.text ?? file.text)), focus };
}

/** What is pasted into a pane is on that pane's side. A CRD alone may still be a schema, and an error is on neither. */
function withSide(release: Release, file: InputFile, parts: readonly FilePart[], { side }: TextPlace): InputFile {
  if (parts.every(({ value }) => kindDefinedBy(value))) return file;
  // Several objects that plainly belong on the other side go there, unless that could replace a text.
  const other = side === 'live' ? 'manifest' : 'live';
  const isSwapped =
    parts.length > 1 &&
    parts.every(({ identity, value }) => identity && liveness(value) === (side === 'live' ? 0 : 2)) &&
    !release.objects.some((object) => hasText(other === 'live' ? object.live : readObject(object).source));
  return { ...file, role: isSwapped ? other : side };
}

/** Whether a document is a new text for the object that a pane shows, and not one more object or a schema. */
function belongsInPane(part: FilePart | undefined, shown: Identity | undefined, isOnlyObject: boolean): boolean {
  const pasted = part?.identity;
  if (isOpenApiDocument(part?.value)) return false;
  if (!pasted || !shown) return true;
  const sameNamespace = !pasted.namespace || !shown.namespace || pasted.namespace === shown.namespace;
  if (pasted.kind === shown.kind && pasted.name === shown.name && sameNamespace) return true;
  return isOnlyObject && [pasted.kind, shown.kind].every((kind) => kind !== 'CustomResourceDefinition');
}

function addFiles(release: Release, files: readonly InputFile[]): AddedInput {
  const problems: InputProblem[] = [];
  const contents = files.map((file) => ({ file, ...usableContent(file, problems) }));
  const scenarios = contents.flatMap(({ scenarios }) => scenarios);
  const parts = contents.flatMap(({ parts }) => parts.filter(({ value }) => !isOpenApiDocument(value)));
  const documents = contents.flatMap(({ parts }) => parts.filter(({ value }) => isOpenApiDocument(value)));
  const errors = contents.flatMap(({ file: { name, text }, parts, failures }) =>
    failures.length === 0 ? [] : { name, text: parts.length > 0 ? printFailures(failures) : text },
  );
  if (parts.length + scenarios.length + documents.length + errors.length === 0) return { release, problems };

  const work = parts.length + scenarios.length > 0 ? release.objects.filter(hasWork) : release.objects;
  const added = addObjects({ ...release, objects: work }, parts);
  const { objects: paired, crds } = added.release;
  const objects = work.length > 0 ? [...paired, ...scenarios] : [...scenarios, ...paired];
  const [touched, second] = [...scenarios, ...added.touched];
  const shared = shareErrors({
    ...release,
    objects,
    crds: documents.length > 0 ? [...new Set([...crds, ...documents.map(({ text }) => text)])] : crds,
    errors: [...release.errors.filter(({ text }) => !errors.some((error) => error.text === text)), ...errors],
  });
  return {
    release: shared.release,
    focus: touched && !second ? { object: objects.indexOf(touched), step: touched.steps.length } : undefined,
    done: work.some(hasWork) ? describeAdded(added, work.length, documents.length, errors.length) : undefined,
    problems: [...problems, ...added.problems, ...shared.problems],
  };
}

/** Text that does not even try to be an object is turned down. A broken object is taken, so that it can be mended. */
function usableContent(file: InputFile, problems: InputProblem[]): FileContent {
  const content = readFile(file);
  const { isLink, parts, scenarios, failures } = content;
  const [failure] = failures;
  for (const problem of content.problems) problems.push(problem);
  if (isLink) problems.push(problemIn(file, 'error', 'This is a link. Open it in a browser.'));
  else if (!hasText(file.text)) problems.push(problemIn(file, 'error', EMPTY));
  else if (failure && file.role === 'live' && parts.length === 0 && ['forbidden', 'other'].includes(failure.code)) {
    problems.push(problemIn(file, 'error', `The live object could not be read. ${failure.message}`));
    return { ...content, failures: [] };
  } else if (parts.length + scenarios.length + failures.length + content.problems.length === 0)
    problems.push(problemIn(file, 'note', 'There is no object in this file.'));

  const usable = parts.filter(({ identity, value, text, origin }) => {
    if (identity || isOpenApiDocument(value) || /^[ \t{-]*"?(?:kind|metadata)"?:/m.test(text)) return true;
    for (const mistake of findTextMistakes(text, 'applied', true))
      problems.push({ ...locateMistake(mistake, origin), severity: 'error' });
    return false;
  });
  return { ...content, parts: usable };
}

function describeAdded(
  { release, replaced, schemas }: AddedObjects,
  before: number,
  documents: number,
  errors: number,
): string | undefined {
  const added = release.objects.length - before;
  const sentences = [
    added > 0 && `Added ${added} ${added === 1 ? 'object' : 'objects'}.`,
    replaced > 0 &&
      (replaced === 1 ? 'That replaced its namesake’s text.' : `That replaced the texts of ${replaced} namesakes.`),
    schemas.length > 0 && `That is a CRD. It is now the schema of ${schemas.join(', ')}.`,
    documents > 0 && 'That is an OpenAPI document. It is now the schema of the built-in kinds.',
    errors > 0 && 'That is an error message. The fields that it names are marked.',
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

function problemIn({ name }: InputFile, severity: InputProblem['severity'], message: string): InputProblem {
  return { severity, message, origin: { file: name, line: 0 } };
}
