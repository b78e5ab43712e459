import { type Identity, kindDefinedBy } from '../cluster/identity.ts';
import { MAX_SIZE, TOO_LARGE } from '../value/limits.ts';
import { stringIn } from '../value/nested.ts';
import { type AddedObjects, addObjects, hasText } from './add-objects.ts';
import { classify } from './classify.ts';
import { findTextMistakes } from './mistakes.ts';
import { assignFailures } from './pasted-error.ts';
import { readObject } from './plan.ts';
import { type FilePart, partsOf, scenariosIn } from './read-file.ts';
import {
  type Choices,
  EMPTY_RELEASE,
  type InputFile,
  type InputProblem,
  type Release,
  type ReleaseObject,
  type StepPlace,
  type TextPlace,
  textAt,
  withSender,
  withText,
} from './release.ts';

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

/** A paste stays at the cursor, unless it cannot be a part of the object there. */
function pasteAtCursor(release: Release, file: InputFile, { was = '', ...into }: PasteTarget): AddedInput {
  const content = classify(file.text);
  const isWhole = /^\S/.test(file.text.replace(/^[\r\n]+/, '')) && partsOf(file).some(({ identity }) => identity?.name);
  if (!isWhole && content !== 'error' && content !== 'scenario') return { release, problems: [] };
  const before = withText(release, into, was);
  // After a `---` of the user's own, the pasted object is one more, and the pane's object stays.
  const text = String(textAt(release, into));
  const pasted = classify(text) === 'objects' && content !== 'crd' ? { ...file, text } : file;
  const added = pasteOver(before, pasted, into);
  const replaced = hasText(was) && textAt(added.release, into) === file.text;
  return replaced ? { ...added, done: 'That is a whole object, so it replaced the pane’s text.' } : added;
}

function pasteOver(release: Release, file: InputFile, into: TextPlace): AddedInput {
  const content = classify(file.text);
  if (content === 'error' || content === 'scenario' || content === 'link') return addFiles(release, [file]);
  const parts = partsOf(file);
  const object = release.objects[into.object];
  if (parts.length <= 1 && object && textAt(release, into) !== undefined) {
    const [part] = parts;
    if (belongsInPane(part, readObject(object).identity, release.objects.length === 1)) {
      const focus = { object: into.object, step: into.side === 'live' ? into.step : Math.max(into.step, 1) };
      return { release: shareErrors(withText(release, into, part?.text ?? file.text), []), focus, problems: [] };
    }
  }
  const isSchema = parts.every(({ value }) => kindDefinedBy(value));
  return addFiles(release, [isSchema ? file : { ...file, role: into.side }]);
}

/** Whether a document is a new text for the object that a pane shows, and not one more object or a schema. */
function belongsInPane(part: FilePart | undefined, shown: Identity | undefined, isOnlyObject: boolean): boolean {
  const pasted = part?.identity;
  if (!pasted || !shown) return true;
  const sameNamespace = !pasted.namespace || !shown.namespace || pasted.namespace === shown.namespace;
  if (pasted.kind === shown.kind && pasted.name === shown.name && sameNamespace) return true;
  return isOnlyObject && [pasted.kind, shown.kind].every((kind) => kind !== 'CustomResourceDefinition');
}

function addFiles(release: Release, files: readonly InputFile[]): AddedInput {
  const problems: InputProblem[] = [];
  const parts: FilePart[][] = [];
  const scenarios: ReleaseObject[][] = [];
  const errors: InputFile[] = [];
  for (const file of files) {
    const content = classify(file.text);
    if (content === 'error') errors.push(file);
    else if (content === 'link') problems.push(problemIn(file, 'error', 'This is a link. Open it in a browser.'));
    else if (content === 'scenario') {
      const read = scenariosIn(file);
      scenarios.push(read.objects);
      for (const problem of read.problems) problems.push(problem);
    } else parts.push(usableParts(file, problems));
  }
  const [allParts, allScenarios] = [parts.flat(), scenarios.flat()];
  if (allParts.length + allScenarios.length + errors.length === 0) return { release, problems };

  const work = allParts.length + allScenarios.length > 0 ? release.objects.filter(hasWork) : release.objects;
  const added = addObjects({ ...release, objects: work }, allParts);
  const objects = [...allScenarios, ...added.release.objects];
  const all = work.length > 0 ? [...added.release.objects, ...allScenarios] : objects;
  const [touched, second] = [...allScenarios, ...added.touched];
  const focus = touched && !second ? { object: all.indexOf(touched), step: touched.steps.length } : undefined;
  const result = shareErrors({ ...added.release, objects: all, errors: [...release.errors, ...errors] }, problems);
  const done = work.length > 0 ? describeAdded(added, work.length, errors.length) : undefined;
  return { release: result, focus, done, problems: [...problems, ...added.problems] };
}

/** Text that does not even try to be an object is turned down. A broken object is taken, so that it can be mended. */
function usableParts(file: InputFile, problems: InputProblem[]): FilePart[] {
  if (!file.role && file.text.trim() === '') return problems.push(problemIn(file, 'error', EMPTY)) ? [] : [];
  const parts = partsOf(file);
  if (parts.length === 0) problems.push(problemIn(file, 'note', 'There is no object in this file.'));
  return parts.filter(({ identity, text, origin }) => {
    if (identity || /^[ \t{-]*"?(?:kind|apiVersion|metadata)"?:/m.test(text)) return true;
    for (const { title, detail, at } of findTextMistakes(text, 'applied', true))
      problems.push({
        severity: 'error',
        message: `${title}. ${detail}`,
        origin: { ...origin, line: origin.line + at.line },
      });
    return false;
  });
}

function hasWork({ live, previous, steps, title }: ReleaseObject): boolean {
  return [live, previous, title].some(hasText) || steps.some((step) => step.op !== undefined || hasText(step.body));
}

function describeAdded(
  { release, replaced, schemas }: AddedObjects,
  before: number,
  errors: number,
): string | undefined {
  const count = (number: number, noun: string): string => `${number} ${noun}${number === 1 ? '' : 's'}`;
  const added = release.objects.length - before;
  const kinds = schemas.map(({ value }) => stringIn(value, 'spec', 'names', 'kind'));
  const sentences = [
    added > 0 && `Added ${count(added, 'object')}.`,
    replaced > 0 && `Replaced ${count(replaced, 'text')} of the same name.`,
    kinds.length > 0 && `That is a CRD. It is now the schema of ${kinds.join(', ')}.`,
    errors > 0 && 'That is an error message. The fields that it names are marked.',
  ];
  return sentences.filter(Boolean).join(' ') || undefined;
}

/** Gives each object the part of the newest error that is about it. */
function shareErrors(release: Release, problems: InputProblem[]): Release {
  let objects = release.objects;
  for (const file of release.errors) {
    if (objects.length === 0) objects = [{ steps: [], origins: [{ file: file.name, line: 0 }] }];
    const lives = objects.map((object) => readObject(object).live);
    const shares = objects.length === 1 ? [file.text] : assignFailures(file.text, lives);
    objects = objects.map((object, index) => {
      const error = shares[index];
      return error && error !== object.error ? { ...object, error } : object;
    });
    if (!shares.some(Boolean)) problems.push(problemIn(file, 'note', 'This error is about none of the live objects.'));
  }
  return { ...release, objects };
}

function problemIn({ name }: InputFile, severity: InputProblem['severity'], message: string): InputProblem {
  return { severity, message, origin: { file: name, line: 0 } };
}
