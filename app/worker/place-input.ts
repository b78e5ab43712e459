import { classify } from '../../core/release/classify.ts';
import type { InputFile, IntakeObject, IntakeProblem } from '../../core/release/intake-types.ts';
import { readScenarioDocument } from '../../core/release/read-scenario-file.ts';
import { decodeText, readDocuments } from '../../core/text/read-value.ts';
import { UnreadableText } from '../../core/text/text-error.ts';
import { MAX_SIZE, TOO_LARGE } from '../../core/value/limits.ts';
import { allScenarios } from './mirror.ts';
import { type Arrival, type Before, type Classified, describeProblem, opened, type Placement } from './placement.ts';

const NOT_INPUT = 'The pasted text is not a Kubernetes object, a scenario, a link or an “Apply failed” error.';

export async function placeInput({ files: brought, link, loose, into }: Arrival, before: Before): Promise<Placement> {
  if (link !== undefined) return placeLink(link);
  const size = brought.reduce((sum, file) => sum + (file instanceof File ? file.size : file.text.length), 0);
  if (size > MAX_SIZE) return { problems: [TOO_LARGE] };
  const files = await Promise.all(brought.map(readFile));
  if (files.length === 1 && files[0]?.content === 'link') return placeLink(files[0].text);
  if (files.every(({ content }) => content === 'scenario')) return placeScenarios(files);
  if (loose && ['blank', 'other'].includes(files[0]?.content ?? '')) return { problems: [NOT_INPUT] };
  const { placeObjects } = await import('./place-objects.ts');
  return placeObjects(files, into, { ...before, scenarios: allScenarios() });
}

async function readFile(file: File | InputFile): Promise<Classified> {
  try {
    const read =
      file instanceof File ? { name: file.name, text: decodeText(new Uint8Array(await file.arrayBuffer())) } : file;
    return { ...read, content: classify(read.text) };
  } catch (error) {
    throw new Error(
      `${file.name}: ${error instanceof UnreadableText ? error.error.message : 'It cannot be read as a file.'}`,
    );
  }
}

async function placeLink(link: string): Promise<Placement> {
  const decoded = (await import('../../core/share/link.ts')).decodeLink(link);
  if (!decoded) return { problems: ['This address is not a link that SSA Explorer made, or it is cut off.'] };
  if (decoded.kind === 'error') return { problems: [decoded.error.message] };
  return decoded.kind === 'example' ? { example: decoded.name } : { change: opened([decoded.scenario]) };
}

function placeScenarios(files: readonly InputFile[]): Placement {
  const read = files.flatMap(({ name, text }) =>
    readDocuments(text).documents.map((document) => readScenarioDocument(name, document)),
  );
  const scenarios = read.filter((item): item is IntakeObject => 'scenario' in item).map(({ scenario }) => scenario);
  const problems = read.filter((item): item is IntakeProblem => 'message' in item).map(describeProblem);
  return { change: opened(scenarios), problems };
}
