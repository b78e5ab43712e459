import { unsupported } from '../site.ts';
import { has, invalidBecause, type Problem, refuse, wellFormed, when } from './checks.ts';
import type { RuleTable } from './rules.ts';

/** The least and the most of each field of a schedule. */
const SCHEDULE_RANGES = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12],
  [0, 6],
] as const;

/** Finds the faults that people make, in the words of the robfig/cron parser. */
function scheduleProblems(schedule: string): Problem[] {
  if (schedule.includes('TZ')) return ['cannot use TZ or CRON_TZ in schedule, use timeZone field instead'];
  if (schedule.startsWith('@'))
    return [
      !/^@((year|annual|month|week|dai|hour)ly$|midnight$|every )/.test(schedule) &&
        `unrecognized descriptor: ${schedule}`,
    ];
  const fields = schedule.trim().split(/\s+/);
  if (fields.length !== 5) return [`expected exactly 5 fields, found ${fields.length}: [${fields.join(' ')}]`];
  const problems = SCHEDULE_RANGES.flatMap(([least, most], index) =>
    `${fields[index]}`.split(',').flatMap((range) => {
      const [, start, end = start] = /^(\d+)(?:-(\d+))?$/.exec(range) ?? [];
      if (Number(start) < least) return [`beginning of range (${Number(start)}) below minimum (${least}): ${range}`];
      return Number(end) > most ? [`end of range (${Number(end)}) above maximum (${most}): ${range}`] : [];
    }),
  );
  return problems.slice(0, 1);
}

/** Follows `validateCronJobSpec` in pkg/apis/batch/validation. */
export const CRON_JOB_RULES: RuleTable = {
  // A write to its status meets only the checks that every kind's metadata does.
  CronJob: { ignores: ({ write }) => write.subresource === 'status' },
  JobTemplateSpec: {
    checks: [
      when(has('spec.selector'), refuse('other', 'spec.selector', invalidBecause('`selector` will be auto-generated'))),
      when(
        has('spec.manualSelector'),
        refuse('not-allowed', 'spec.manualSelector', unsupported(true, ['nil', 'false'])),
      ),
    ],
  },
  CronJobSpec: { checks: [wellFormed('schedule', scheduleProblems)] },
};
