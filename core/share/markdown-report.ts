import { explainStep } from '../explain/explain-scenario.ts';
import { analyse, objectOf } from '../explain/facts/analyse.ts';
import { labelOwner } from '../explain/name-owners.ts';
import { code, count, sentences } from '../explain/phrases.ts';
import type { Remedies } from '../explain/remedies/remedy.ts';
import type { Scenario } from '../scenario/scenario.ts';
import { maskScenario } from './mask-scenario.ts';

const MOST_ROWS = 50;

/** A report on one step for a bug tracker. It is made from the masked scenario, so it holds no secret. */
export function markdownReport(scenario: Scenario, step: number, link?: string): string {
  const { scenario: safe, masked } = maskScenario(scenario);
  const analysis = analyse(safe);
  const { verdict, conflicts, findings, serverMessage, ...tried } = explainStep(analysis, step);
  const { kind, name, namespace } = objectOf(analysis);
  const written = safe.steps[step - 1];
  const subject = sentences(kind && code(kind), name && code(namespace ? `${namespace}/${name}` : name)) || 'Scenario';
  const rows = conflicts
    .slice(0, MOST_ROWS)
    .map(({ path, owner, live, yours }) => `| ${[path, labelOwner(owner), live, yours].map(cell).join(' | ')} |`);
  const blocks = [
    `### ${inline(subject + (written && 'manager' in written ? `: ${code(written.op)} by ${code(written.manager)}` : ''))}`,
    `**${inline(verdict.sentence)}**`,
    rows.length > 0 && ['| Field | Owner | Live | Yours |', '| --- | --- | --- | --- |', ...rows].join('\n'),
    conflicts.length > rows.length && `And ${count(conflicts.length - rows.length, 'more conflict')}.`,
    serverMessage && fenced(serverMessage.split('\n', MOST_ROWS).join('\n')),
    serverMessage && `#### Ways out\n\n${listRemedies(tried, '')}`,
    findings.length > 0 && '#### Findings',
    findings
      .slice(0, MOST_ROWS)
      .map((finding) =>
        `- **${inline(finding.title)}.** ${inline(finding.detail)}\n${listRemedies(finding, '  ')}`.trimEnd(),
      )
      .join('\n'),
    sentences(
      link && `[Open in SSA Explorer](<${link.replace(/[<>\s\\]/g, encodeURIComponent)}>)`,
      masked.length > 0 && '(Secret values are masked.)',
    ),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function listRemedies({ remedies, whyNone }: Remedies, indent: string): string {
  const lines = remedies.map(({ title, outcome, sideEffects, setting }) =>
    sentences(`${title}: ${outcome}.`, ...sideEffects, setting?.advice),
  );
  return (whyNone ? [whyNone] : lines).map((line) => `${indent}- ${inline(line)}`).join('\n');
}

/** A sentence's `code` stays code. In the rest, nothing may become markup, a link or a mention. */
function inline(sentence: string): string {
  const parts = sentence.replace(/\s+/g, ' ').split(/(`[^`]+`)/);
  const plain = (text: string): string =>
    text.replace(/[\\`*_[\]<>&|~$!]/g, '\\$&').replace(/[@#]|:(?=\/\/)|(?<=www)(?=\.)/gi, '$&\u200b');
  return parts.map((part, index) => (index % 2 === 1 ? part : plain(part))).join('');
}

function cell(text: string): string {
  const ticks = longerThanAny(text, 1);
  return `${ticks} ${text.replace(/\s+/g, ' ').replaceAll('|', '\\|')} ${ticks}`.replace(/^` (.*) `$/, '`$1`');
}

function fenced(text: string): string {
  const fence = longerThanAny(text, 3);
  return `${fence}text\n${text}\n${fence}`;
}

/** A run of backticks that the text cannot close. */
function longerThanAny(text: string, least: number): string {
  return '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), least));
}
