import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { explainScenario, intake, printJson, printYaml, readValue, runScenario } from '../index.ts';
import { drawPicture } from '../view/picture.ts';
import { makeLink } from './make-link.ts';
import { maskScenario } from './mask-scenario.ts';
import { maskerFor } from './masker.ts';
import { diffOf } from './report/diff.ts';
import { markdownReport } from './report/markdown.ts';
import { judgeObject, reportOn } from './report/report.ts';

const head = (kind, apiVersion = 'v1') => ({ apiVersion, kind, metadata: { name: 'app', namespace: 'shop' } });
const pod = (container) => ({ ...head('Pod'), spec: { containers: [{ name: 'c', image: 'i', ...container }] } });
const variable = (name, value) => pod({ env: [{ name, value }] });
const config = (text) => ({ ...head('ConfigMap'), data: { 'app.conf': text } });
const secret = (rest) => ({ ...head('Secret'), ...rest });
const custom = (spec) => ({ ...head('HelmRelease', 'helm.toolkit.fluxcd.io/v2'), spec });
const annotated = (key, value) => ({ ...head('Namespace'), metadata: { name: 'app', annotations: { [key]: value } } });
const applied = (...bodies) => ({
  version: 1,
  steps: bodies.map((body, index) => ({ op: 'apply', manager: `manager-${index}`, body })),
});

/** All that the library, the command or the page would give to others. */
function outputsOf(scenario, others = []) {
  const masker = maskerFor([scenario, ...others]);
  const results = runScenario(scenario).steps;
  const explained = explainScenario(scenario).steps.map((step) => JSON.parse(printJson(withoutScenarios(step))));
  const rows = results.flatMap(({ object }) => (object ? printYaml(object).split('\n') : []));
  const shared = makeLink(scenario, { masker });
  const judged = judgeObject({ scenario, label: 'object', origins: [], fate: 'sent' });
  const report = reportOn([judged], { masker, commands: true, everyFix: true });
  const picture = drawPicture([{ analysis: judged.analysis, step: scenario.steps.length }], { masker });
  const printed = [JSON.stringify([report, diffOf(judged, masker)]), markdownReport(report), picture];
  return printJson([printed, shared.scenario, masker.value(results), masker.value(explained), rows.map(masker.text)]);
}

const withoutScenarios = (step) =>
  JSON.parse(JSON.stringify(step, (key, value) => (key === 'scenario' ? undefined : value)));

/** Places that name a credential, and so hide any value. */
const NAMED = {
  'a Secret': (value) => secret({ stringData: { a: value } }),
  'a Secret in base64': (value) => secret({ data: { a: btoa(value) } }),
  'a misindented Secret': (value) => secret({ stringData: null, a: value }),
  'a misspelled Secret': (value) => secret({ stringdata: { a: value } }),
  'an unquoted brace': (value) => secret({ stringData: { a: { [value]: null } } }),
  'a variable': (value) => variable('DBPASS', value),
  'Java options': (value) => variable('JAVA_OPTS', `-Xmx512m -Djavax.net.ssl.keyStorePassword=${value} -server`),
  'a JDBC URL': (value) => variable('URL', `jdbc:postgresql://db/x?user=a&password=${value}`),
  'a login in a URL': (value) => variable('URL', `postgres://app:${value}@db/x`),
  'a connection string': (value) => variable('DB', `Server=db;User Id=sa;Password=${value};`),
  'an argument': (value) => pod({ args: [`--pw=${value}`] }),
  'two arguments': (value) => pod({ args: ['--token', value] }),
  'a script': (value) => pod({ command: ['sh', '-c', `curl -H "Authorization: Bearer ${value}" http://api`] }),
  properties: (value) => config(`server.port=80\nspring.datasource.password=${value}\n`),
  'a bare directive': (value) => config(`port 6379\nrequirepass ${value}\n`),
  XML: (value) => config(`<user><password>${value}</password></user>`),
  'JSON in an annotation': (value) => annotated('ad.datadoghq.com/c', JSON.stringify([{ host: 'h', password: value }])),
  'Helm values': (value) => custom({ values: { auth: { password: value } } }),
  'a Secret inside a resource': (value) => custom({ resources: [secret({ data: { a: btoa(value) } })] }),
  "a probe's query": (value) => pod({ livenessProbe: { httpGet: { port: 80, path: `/health?token=${value}` } } }),
};

/** Places where only the value itself shows that it is not harmless. */
const UNNAMED = {
  'any variable': (value) => variable('X', value),
  'a lone argument': (value) => pod({ args: ['run', value] }),
  'a short flag': (value) => pod({ command: ['mysql', `-p${value}`] }),
  'a file': (value) => config(`first line\n  ${value}\nlast line\n`),
  'an annotation': (value) => annotated('example.com/x', value),
  'a header': (value) => pod({ livenessProbe: { httpGet: { port: 80, httpHeaders: [{ name: 'X', value }] } } }),
  'an unknown field': (value) => pod({ extra: value }),
  'a misplaced value': (value) => pod({ env: [value] }),
  'a custom field': (value) => custom({ a: [{ b: value }] }),
  'a comment': (value) => `${printYaml(pod({}))}# was ${value.replace(/\s/g, '')} until May\n`,
};

const drawn = (letters, length) =>
  fc.noBias(fc.string({ unit: fc.constantFrom(...letters), minLength: length, maxLength: length + 20 }));
const LOWER = 'abcdefghijklmnopqrstuvwxyz';
const ALPHANUMERIC = `${LOWER}${LOWER.toUpperCase()}0123456789`;
const CREDENTIAL = fc.oneof(
  drawn(ALPHANUMERIC, 12),
  drawn('0123456789abcdef', 20),
  drawn(LOWER, 14),
  drawn(`${ALPHANUMERIC}+/`, 24),
  drawn(`${ALPHANUMERIC}!#$%&*()-_=+;:,.?`, 16),
  drawn(ALPHANUMERIC, 20).map((tail) => `ghp_${tail}`),
  drawn('0123456789', 12),
  fc.noBias(fc.uuid()),
);

function expectNoPartOf(value, output) {
  const parts = [value, btoa(value)].flatMap((form) => Array.from(form.slice(7), (_, at) => form.slice(at, at + 8)));
  const leaks = parts.map((part) => output.indexOf(part)).filter((at) => at !== -1);
  expect(leaks.map((at) => output.slice(Math.max(0, at - 120), at + 60))[0]).toBeUndefined();
}

test('random credentials in random places reach no output', () => {
  const place = fc.constantFrom(...Object.entries({ ...NAMED, ...UNNAMED }).map(([name, plant]) => ({ name, plant })));
  const form = fc.constantFrom(
    (body) => body,
    (body) => (typeof body === 'string' ? body : printYaml(body)),
    (body) => (typeof body === 'string' ? body : printJson(body)),
  );
  const op = fc.constantFrom('apply', 'kubectl-apply', 'create');
  fc.assert(
    fc.property(place, form, op, CREDENTIAL, CREDENTIAL, ({ plant }, write, op, first, second) => {
      const scenario = applied(write(plant(first)), write(plant(second)));
      scenario.steps[0].op = op;
      const output = outputsOf(scenario);
      for (const value of [first, second]) expectNoPartOf(value, output);
      expect(makeLink(scenario).differs).toBeUndefined();
    }),
    { seed: Number(process.env.SEED ?? 14), numRuns: Number(process.env.RUNS ?? 400), endOnFailure: true },
  );
});

describe.each(['sunshine', 'correct-horse-battery', 'Summer2026'])('the password %s', (value) => {
  test.each(Object.entries({ ...NAMED, ...UNNAMED }).filter(([name]) => name !== 'a comment'))(
    'does not leave %s',
    (_name, plant) => expect(outputsOf(applied(plant(value), plant('other')))).not.toContain(value),
  );
});

test.each(Object.entries(NAMED))('even a plain word does not leave %s', (_name, plant) =>
  expect(outputsOf(applied(plant('orange'), plant('purple')))).not.toMatch(/orange|purple/),
);

test.each([
  variable('LOG_LEVEL', 'info'),
  variable('REGION', 'eu-west-1'),
  variable('UPSTREAM', 'http://payments.shop.svc.cluster.local:8080/api/v1'),
  variable('JAVA_OPTS', '-Xmx512m -Dfile.encoding=UTF-8'),
  variable('TOKEN_CACHE_BYTES', '134217728'),
  variable('PASSWORD_FILE', '/run/secrets/db'),
  variable('AUTH_ENABLED', 'true'),
  pod({ args: ['--key-renew-period=720h'] }),
  pod({ args: ['serve', '--port=8080', '--timeout', '30s', '--listen=0.0.0.0:9090'] }),
  pod({ image: `ghcr.io/acme/app:7f3a9c1@sha256:${'0f'.repeat(32)}`, resources: { limits: { memory: '129e6' } } }),
  pod({ args: ['--providers.kubernetesingress.ingressendpoint.publishedservice=traefik/traefik'] }),
  custom({ alert: 'Watchdog', summary: 'Targets are unreachable.', url: 'https://runbooks.example.com/targetdown' }),
  config('worker_processes auto;\nevents { worker_connections 1024; }\n'),
  custom({ interval: '10m', chart: { spec: { version: '1.2.3' } }, secretRef: { name: 'db-7f3a9c1' } }),
])('what is plainly harmless stays readable: %j', (body) =>
  expect(maskScenario(applied(body))).toEqual({ scenario: applied(body), masked: [], unreadable: [] }),
);

test("a Secret's value is masked in the release's other objects, however it looks and wherever it stands", () => {
  const elsewhere = applied(pod({ args: ['orange'], workingDir: '/x/k3j9x0q2m7' }));
  const secrets = applied(secret({ stringData: { a: 'orange', b: 'k3j9x0q2m7' } }));
  expect(outputsOf(elsewhere)).toMatch(/orange/);
  expect(outputsOf(elsewhere, [secrets])).not.toMatch(/orange|k3j9x0q2m7/);
});

test('a secret that equals a time, an amount or a name leaves those as they are', () => {
  const live = secret({ data: { expires: btoa('2026-12-31'), size: btoa('134217728'), user: btoa('app') } });
  live.metadata.creationTimestamp = '2026-12-31T22:53:59Z';
  const limited = pod({ resources: { limits: { memory: '134217728' } } });
  const masker = maskerFor([{ version: 1, live, steps: [] }, applied(limited)]);
  expect(masker.body(live).metadata).toEqual(live.metadata);
  expect(masker.body(limited)).toEqual(limited);
  expect(masker.text('Pod shop/app')).toBe('Pod shop/app');
});

test("a word that is masked in the input stays in the project's own prose", () => {
  const masker = maskerFor([applied(variable('X', 'although'))]);
  expect(masker.sentence('It stays, although it is `although`.')).toBe('It stays, although it is `masked-value-1`.');
});

test('of a pasted log, only the error leaves, without the values that it quotes', () => {
  const conflict = 'Apply failed with 1 conflict: conflict with "vpcLambda" using v1: .data..dockerconfigjson';
  const error = `+ helm upgrade app ./chart --set db.password=orange\nError: UPGRADE FAILED: ${conflict}\n+ echo purple\n`;
  expect(maskScenario({ version: 1, error, steps: [] }).scenario.error.trim()).toBe(`UPGRADE FAILED ${conflict}`);
  const refusal = 'The Secret "app" is invalid: data[a]: Invalid value: "sunshine": must be shorter';
  expect(maskScenario({ version: 1, error: refusal, steps: [] }).scenario.error).not.toContain('sunshine');
});

test('a document that is no object stays out', () => {
  const files = [
    { name: 'a.yaml', text: printYaml(pod({})) },
    { name: 'values.yaml', text: 'db:\n  user: orange\n' },
  ];
  const scenarios = [...intake(files).objects.map(({ scenario }) => scenario), applied(files[1].text)];
  for (const scenario of scenarios) expect(printJson(makeLink(scenario).scenario)).not.toContain('orange');
});

test('one value can be revealed, or all', () => {
  const scenario = applied(printYaml(secret({ stringData: { a: 'orange', b: 'purple' } })));
  const shown = (revealed) =>
    readValue(maskScenario(scenario, { masker: maskerFor([scenario], { revealed }) }).scenario.steps[0].body)
      .stringData;
  expect(shown([2])).toEqual({ a: 'masked-value-1', b: 'purple' });
  expect(shown('all')).toEqual({ a: 'orange', b: 'purple' });
});

test('a value of megabytes is masked like any other', () => {
  const huge = 'Zq7x'.repeat(1_500_000);
  for (const body of [secret({ data: { a: huge } }), secret({ stringData: { a: huge } }), config(huge)])
    expect(maskerFor([applied(body)]).text(printJson(body))).not.toContain('Zq7x');
});
