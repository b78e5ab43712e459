import type { FieldFacts } from '../../../core/cluster/builtin/catalog.ts';
import type { Condition, ValueRule } from '../../../core/cluster/builtin/probed.ts';
import { FLAWS, type FlawName } from '../../../core/cluster/formats.ts';
import { goQuote } from '../../../core/value/go-format.ts';
import type { Value } from '../../../core/value/value.ts';
import { sampleOf } from './samples.ts';

export interface ServerComplaint {
  field: string;
  message: string;
}

/** One field at one place in a kind. */
export interface ProbedField {
  /** `Struct.field`. */
  id: string;
  facts: FieldFacts;
  /** The values that the OpenAPI document lists. */
  listed: readonly string[];
  /** The server's complaints when the field has this value, their paths relative to the struct. */
  ask(value: Value | undefined): Promise<ServerComplaint[]>;
}

/** The conditions of a field, by the path that their complaints name. */
export type Found = Pick<ValueRule, 'of'> & { path: string; conditions: Condition[] };

/** Between them these have every flaw, so a field that takes them all is free text. `zq` marks where one is quoted. */
const WORST = ['/../zq%= é', `zq${'q'.repeat(5000)}`, ' ..zq=é'];
/** No two flaws are shared by just the same ones of these. */
const TEXTS = [
  ...WORST,
  ...`zq Zq 1zq z.zq zq. _zq z_zq -zq z--zq zq! zq: zq= zq% 80 80% 101% . .. ..zq ../zq z/../zq /zq zq/ z/zq Z/zq z.z/zq z/z/zq
    192.0.2.1 2001:db8::1 192.0.2.0/24 orphan ${'z'.repeat(254)}/zq ${'zq'.repeat(32)}`.split(/\s+/),
  'z zq',
  `z.z/${'zq'.repeat(31)}`,
];
const LOWEST = -(2 ** 31) + 1;
/** Bounds that complaints give in words, or in other units. */
const UNSPELLED = [0, 0o777, 600, 2 ** 32];
/** Allowed values that neither a complaint nor the OpenAPI document gives. */
const UNLISTED =
  `In NotIn Exists DoesNotExist Gt Lt metadata.name Terminating NotTerminating BestEffort NotBestEffort PriorityClass
  CrossNamespacePodAffinity`.split(/\s+/);
const MANY = 300;
/** The key of a map whose values are probed. It must be valid in a list of resources. */
const KEY = 'cpu';
/** A struct, a list or a map as the server prints it. */
export const GO_VALUE = /(?<=value: )(?:[[{].*[}\]]|(?:\w+\.\w|map\[).*})(?=: |$)/s;

const known = new Map<string, Found[]>();

/** Finds what the server asks of one field's values, keys and length. */
export async function probeValues(field: ProbedField): Promise<Found[]> {
  const [, container = '', leaf = ''] = /^(\[]|{})?(.*)/.exec(field.facts.type) ?? [];
  const standing = await field.ask(undefined);
  const probe = (put: (sample: Value) => Value, of?: Found['of']): FieldProbe =>
    new FieldProbe(field, standing, put, of);
  const inContainer = (sample: Value): Value => ({ '[]': [sample], '{}': { [KEY]: sample } })[container] ?? sample;
  const highest = leaf === 'int64' ? 2 ** 40 : 2 ** 31 - 1;
  const found: Found[] = [];
  if (/^(string|IntOrString)$/.test(leaf)) found.push(...(await probe(inContainer).texts()));
  if (/^(int\d\d|IntOrString)$/.test(leaf)) found.push(...(await probe(inContainer).numbers(highest)));
  if (leaf.endsWith('Quantity')) found.push(...(await probe((it) => inContainer(`${it}`), 'amounts').numbers(highest)));
  if (container === '{}' && !leaf.endsWith('Quantity'))
    found.push(...(await probe((key) => ({ [`${key}`]: sampleOf(leaf) }), 'keys').texts()));
  if (container === '[]')
    found.push(...(await probe((count) => Array(Number(count)).fill(sampleOf(leaf)), 'length').length()));
  return found;
}

/** A complaint's path and words, with a tab between them and marks in place of the sample. */
type Pattern = string;
type Test = Omit<Condition, 'complaint'>;

class FieldProbe {
  private readonly heard = new Map<Value, Pattern[]>();
  private readonly field: ProbedField;
  /** The complaints when the field is left out. */
  private readonly standing: readonly ServerComplaint[];
  private readonly put: (sample: Value) => Value;
  private readonly of: Found['of'];

  constructor(field: ProbedField, standing: ServerComplaint[], put: (sample: Value) => Value, of: Found['of']) {
    [this.field, this.standing, this.put, this.of] = [field, standing, put, of];
  }

  texts(): Promise<Found[]> {
    return this.explain(WORST, TEXTS, '', async (pattern) => {
      const raising = await this.filter(TEXTS, pattern, true);
      const fits = (flaw: (text: string) => boolean): boolean => TEXTS.every((it) => flaw(it) === raising.includes(it));
      if (raising.length === TEXTS.length) return this.enumOf(pattern);
      const longest = numbersIn(pattern).find((length) => fits((text) => Buffer.byteLength(text) > length));
      const flaw = (Object.keys(FLAWS) as FlawName[]).find((name) => fits(FLAWS[name]));
      return longest ? { longest } : flaw ? { flaw } : 'unexplained';
    });
  }

  /** What every sample gets is about an enum if some word silences it, and otherwise about the field's neighbours. */
  private async enumOf(pattern: Pattern): Promise<Test | undefined> {
    if (!pattern.includes('%q')) return undefined;
    const named = pattern.slice(pattern.indexOf('%q') + 2).match(/[\w*][\w./-]*/g) ?? [];
    const quoted = pattern.match(/(?<=[:,] ")[^"]+/g) ?? [];
    const words = new Set([...this.field.listed, ...named, ...quoted, ...UNLISTED].filter(Boolean));
    const allowed = await this.filter([...words], pattern, false);
    // A word that only earns another complaint is the start of a syntax, not a value.
    const quoting = `${pattern.split('\t')[0]}\t`;
    const isTaken = (word: string): boolean =>
      !this.heard.get(word)?.some((it) => it.startsWith(quoting) && it.includes('%q'));
    return allowed.some(isTaken) ? { allowed: allowed.sort() } : undefined;
  }

  /** A bound is looked for next to the numbers in its complaint. */
  numbers(highest: number): Promise<Found[]> {
    return this.explain([LOWEST, highest], [], 0, async (pattern) => {
      const near = [...UNSPELLED, ...numbersIn(pattern)].flatMap((number) => [number - 1, number, number + 1]);
      const samples = [...new Set([LOWEST, ...near, highest])].filter((it) => it !== 0 && it <= highest);
      const passing = await this.filter(samples, pattern, false);
      if (passing.length === 0) return undefined;
      const [min, max] = [Math.min(...passing), Math.max(...passing)];
      const isExact = (min <= 1 || samples.includes(min - 1)) && (max === highest || samples.includes(max + 1));
      if (!isExact || samples.some((it) => it > min && it < max && !passing.includes(it))) return 'unexplained';
      // Zero is tried apart, and an amount may be a fraction.
      return { ...(min > LOWEST && { min: min === 1 ? 0 : min }), ...(max < highest && { max }) };
    });
  }

  async length(): Promise<Found[]> {
    const id = `length of ${this.field.id}`;
    if (known.get(id)?.length === 0) return [];
    const limits = (await this.hear(MANY)).flatMap((pattern): [Pattern, Test][] => {
      const max = /^\S*[^\]]\t.*(?:more than|at most) (\d+) (?!char|byte)/.exec(pattern)?.[1];
      return max ? [[pattern, { max: Number(max) }]] : [];
    });
    known.set(id, this.byPath(new Map(limits)));
    return known.get(id) ?? [];
  }

  /** The same field with the same answers to the `first` samples is not probed again. */
  private async explain(
    first: readonly Value[],
    others: readonly Value[],
    blank: '' | 0,
    testFor: (pattern: Pattern) => Promise<Test | 'unexplained' | undefined>,
  ): Promise<Found[]> {
    const answers = await Promise.all(first.map((sample) => this.hear(sample)));
    const { keepsZero, absent, type } = this.field.facts;
    const ofBlank = (keepsZero && absent !== blank) || /^\W/.test(type) ? await this.hear(blank) : [];
    const id = JSON.stringify([this.field.id, this.of, blank, answers, ofBlank]);
    if (known.has(id)) return known.get(id) ?? [];
    if (answers.flat().length > 0) await Promise.all(others.map((sample) => this.hear(sample)));
    const patterns = new Set([...first, ...others].flatMap((sample) => this.heard.get(sample) ?? []));
    const tests = new Map<Pattern, Test>();
    let understood = true;
    for (const pattern of patterns) {
      if ([...patterns].filter((other) => joins(pattern, other)).length > 2) continue;
      const test = await testFor(pattern);
      if (test && test !== 'unexplained') tests.set(pattern, test);
      understood &&= test !== 'unexplained';
    }
    // The field has a syntax of its own, so a flaw that fits does so by chance.
    if (!understood) tests.clear();
    for (const pattern of ofBlank) {
      // What any value gets is not about the blank one.
      const general = !tests.has(pattern) && answers.every((it) => it.includes(pattern));
      if (!general) tests.set(pattern, { ...tests.get(pattern), blank });
    }
    known.set(id, this.byPath(tests));
    return known.get(id) ?? [];
  }

  private byPath(tests: Map<Pattern, Test>): Found[] {
    const found = new Map<string, Found>();
    for (const [pattern, test] of [...tests].sort(([left], [right]) => (left < right ? -1 : 1))) {
      const [path = '', complaint = ''] = pattern.split('\t');
      if (!found.has(path)) found.set(path, { of: this.of, path, conditions: [] });
      found.get(path)?.conditions.push({ ...test, complaint });
    }
    return [...found.values()];
  }

  private async filter<T extends Value>(samples: readonly T[], pattern: Pattern, raises: boolean): Promise<T[]> {
    const answers = await Promise.all(samples.map((sample) => this.hear(sample)));
    return samples.filter((_, index) => answers[index]?.some((heard) => joins(heard, pattern)) === raises);
  }

  private async hear(sample: Value): Promise<Pattern[]> {
    if (!this.heard.has(sample)) {
      const complaints = await this.field.ask(this.put(sample));
      // A blank value may get the very complaint that a missing one gets, which a bad one does not.
      const usual = sample ? [] : await this.field.ask(this.put(typeof sample === 'string' ? 'zq' : 1));
      const has = (list: readonly ServerComplaint[], { field, message }: ServerComplaint): boolean =>
        list.some((it) => it.field === field && it.message === message);
      const fresh = complaints.filter((it) => !has(this.standing, it) || (!sample && !has(usual, it)));
      this.heard.set(sample, [...new Set(fresh.map((complaint) => this.patternOf(complaint, sample)))]);
    }
    return this.heard.get(sample) ?? [];
  }

  private patternOf({ field, message }: ServerComplaint, sample: Value): Pattern {
    const text = `${sample}`;
    const quoted = typeof sample === 'string' || this.of === 'amounts' ? goQuote(text) : text;
    let words = message.replace(GO_VALUE, '%q').replace(`value: ${quoted}`, 'value: %q');
    if (this.of === 'length') words = message.replace(GO_VALUE, '%q').replace(`: ${text}:`, ': %s:');
    else if (text.length > 1) words = words.replaceAll(goQuote(text), typeof sample === 'string' ? '%q' : '"%s"');
    if (text.length > 2 && text.includes('zq')) words = words.replaceAll(text, '%s');
    const key = this.of === 'keys' ? text : this.field.facts.type.startsWith('{}') ? KEY : undefined;
    const path = key === undefined ? field : field.replace(`[${key}]`, '[*]').replace(key ? `.${key}` : '\t', '.*');
    return `${path}\t${words}`;
  }
}

/** The server sometimes joins a value's complaints into one, with commas or semicolons. */
function joins(whole: Pattern, part: Pattern): boolean {
  const [head, words] = part.split('%q: ');
  const rest = whole.slice(`${head}%q: `.length);
  const among = (comma: string): boolean => rest.startsWith(`${words}${comma}a`) || rest.endsWith(`${comma}${words}`);
  return whole === part || (whole.startsWith(`${head}%q: `) && [',', ';'].some(among));
}

function numbersIn(pattern: Pattern): number[] {
  return pattern.match(/\d+/g)?.map(Number) ?? [];
}
