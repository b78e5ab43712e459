import { type Identity, identify, kindDefinedBy, liveness } from '../../core/cluster/identity.ts';
import { classify } from '../../core/release/classify.ts';
import { candidatesIn, intake } from '../../core/release/intake.ts';
import type { Candidate, InputFile, Side } from '../../core/release/intake-types.ts';
import { valueIfReadable } from '../../core/text/read-value.ts';
import { typedText, withText } from '../store/pane-text.ts';
import { BLANK, type EditablePane, scenarioOf, type TypedScenario, type Workspace } from '../store/workspace.ts';
import { attachCrds, attachError, identityOf } from './attach-input.ts';
import { type Arrival, type Classified, describeProblem, opened, type Placement } from './placement.ts';

const SIDES: Record<EditablePane, Side> = { live: 'live', applied: 'manifest' };

/** Decides what becomes of objects, CRDs and error texts, given the work that is already on the screen. */
export function placeObjects(files: readonly Classified[], into: Arrival['into'], workspace: Workspace): Placement {
  const [file] = files;
  if (into?.was !== undefined && file) return placePartial(file, into.pane, into.was, workspace);
  if (files.length === 1 && file?.content === 'error') return attachError(file.text, workspace);

  const sided = files.map((each) => ({ ...each, role: each.role ?? (into && SIDES[into.pane]) }));
  const candidates = sided.filter(({ content }) => content !== 'error').flatMap(candidatesIn);
  const attached = candidates.every(({ value }) => kindDefinedBy(value)) && attachCrds(candidates, workspace);
  if (attached) return attached;

  const [only] = candidates;
  const single = files.length === 1 && file && file.content !== 'objects';
  const pane = into?.pane ?? (only && sideOf(only) === 'live' ? 'live' : 'applied');
  if (single && belongsInPane(only?.identity, pane, into !== undefined, workspace)) {
    return { change: intoPane(file.text, pane, workspace), inPlace: typedText(workspace, pane)?.trim() !== '' };
  }
  return regroup(sided, candidates, workspace);
}

function placePartial(file: Classified, pane: EditablePane, was: string, workspace: Workspace): Placement {
  const text = typedText(workspace, pane) ?? '';
  if (classify(text) === 'objects') return placeObjects([{ ...file, text, content: 'objects' }], { pane }, workspace);
  const named = identify(valueIfReadable(file.text))?.name;
  const standsAlone = ['error', 'objects'].includes(file.content) || (named && !/^[ \t]/.test(file.text));
  if (!standsAlone) return {};
  const placement = placeObjects([file], { pane }, withText(workspace, pane, was));
  return { done: 'That is a whole object, so it replaced the pane’s text.', ...placement };
}

function sideOf({ role, value }: Candidate): Side {
  return role ?? (liveness(value) > 0 ? 'live' : 'manifest');
}

function sameObject(left: Identity | undefined, right: Identity | undefined): boolean {
  if (!left || !right || left.kind !== right.kind || left.name !== right.name) return false;
  return !left.namespace || !right.namespace || left.namespace === right.namespace;
}

/** Whether one document is a new version of what a pane shows, and not the start of other work. */
function belongsInPane(
  identity: Identity | undefined,
  pane: EditablePane,
  pasted: boolean,
  workspace: Workspace,
): boolean {
  if (typedText(workspace, pane) === undefined) return false;
  const shown = identityOf(scenarioOf(workspace));
  if (sameObject(identity, shown)) return pasted || workspace.release;
  if (!pasted || !identity) return pasted;
  return workspace.release && workspace.scenarios.length === 1 && shown?.kind !== 'CustomResourceDefinition';
}

/** Pasting over a one-step example makes it the user's own: the story goes, and the defaults apply. */
function intoPane(text: string, pane: EditablePane, workspace: Workspace): Partial<Workspace> {
  const edited = withText(workspace, pane, text);
  const { version, live, crds, schema, steps } = scenarioOf(edited);
  if (workspace.release || schema || steps.length !== 1 || workspace.scenarios.length > 1) {
    return { ...edited, unfitted: workspace.release };
  }
  const own = { version, live, crds, steps: steps.map((step) => ({ ...step, about: undefined })) };
  return { ...edited, scenarios: [own], release: true, follows: BLANK.follows, unfitted: true };
}

/** Pairs the new objects with each other, and with those on the screen that were waiting for them. */
function regroup(files: readonly InputFile[], candidates: readonly Candidate[], workspace: Workspace): Placement {
  const kept = workspace.release ? stillWanted(workspace.scenarios, candidates) : [];
  const sender = kept.length > 0 ? scenarioOf(workspace).steps.find((step) => 'manager' in step) : undefined;
  const manager = workspace.follows.manager ? undefined : sender?.manager;
  const { objects, problems } = intake([...kept, ...files], { manager, force: sender?.force });
  const change = opened(objects.map(({ scenario }) => scenario));
  const own = !files.some(({ text }) => classify(text) === 'scenario');
  return {
    change: change && own ? { ...change, release: true, follows: { manager: !manager, op: true } } : change,
    problems: problems.map(describeProblem),
  };
}

function stillWanted(scenarios: readonly TypedScenario[], candidates: readonly Candidate[]): InputFile[] {
  const asFiles = (texts: (string | undefined)[], role?: Side): InputFile[] =>
    [...new Set(texts)].flatMap((text) => (text?.trim() ? [{ name: 'The earlier input', text, role }] : []));
  const manifests = scenarios.map(({ steps }) => steps.findLast((step) => 'body' in step)?.body);
  const present = [
    ...asFiles(
      scenarios.map(({ live }) => live),
      'live',
    ),
    ...asFiles(manifests, 'manifest'),
  ];
  const brought = new Set(candidates.map(sideOf));
  const names = new Set(candidates.map(({ identity }) => `${identity?.kind}/${identity?.name}`));
  const isNamed = ({ text }: InputFile): boolean => {
    const identity = identify(valueIfReadable(text));
    return names.has(`${identity?.kind}/${identity?.name}`);
  };

  const waiting = new Set(present.map(({ role }) => role)).size < 2;
  if (brought.size === 2 || !(waiting || present.some(isNamed))) return [];
  // One object joins a release, or takes its namesake's place. Several replace their whole side.
  const joins = candidates.length === 1 && scenarios.length > 1;
  const stays = (file: InputFile): boolean =>
    !brought.has(file.role as Side) ||
    ((joins || Boolean(kindDefinedBy(valueIfReadable(file.text)))) && !isNamed(file));
  return [...asFiles(scenarios.flatMap(({ crds = [], error }) => [...crds, error])), ...present.filter(stays)];
}
