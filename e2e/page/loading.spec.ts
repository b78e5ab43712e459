import { explainScenario } from '../../core/explain/explain-scenario.ts';
import { encodeLink } from '../../core/share/link.ts';
import { EXAMPLES, HEAVIEST_BUILT_IN, kilobytes } from '../bench/weigh-site.ts';
import { expect, test } from './explorer.ts';

function watchFiles(context, baseURL) {
  const files = new Set();
  context.on('request', (request) => files.add(request.url().slice(baseURL.length).split(/[?#]/)[0] || 'index.html'));
  return files;
}

test('an embed of any example, or of the heaviest built-in kind, gives the whole core’s verdict within 220 KB', async ({
  explorer,
  page,
  context,
  baseURL,
}) => {
  const files = watchFiles(context, baseURL);
  for (const scenario of [HEAVIEST_BUILT_IN, ...EXAMPLES]) {
    await page.goto('about:blank');
    files.clear();
    await explorer.visit(`?embed${encodeLink({ ...scenario, view: undefined })}`);
    await expect(explorer.verdict).toContainText(
      explainScenario(scenario).steps.at(-1).verdict.sentence.replaceAll('`', ''),
    );
    await expect(page.locator('.cell').first()).toBeVisible();
    expect(kilobytes([...files]), scenario.title).toBeLessThanOrEqual(220);
  }
});

test('the files that the page asks for do not tell which kinds were opened', async ({ explorer, context, baseURL }) => {
  const files = watchFiles(context, baseURL);
  await explorer.openRelease();
  await explorer.openObject('Service');
  await expect(explorer.pane('Merged')).toContainText('Service');
  expect([...files].filter((file) => /\/kind_/.test(file))).toEqual([]);
});
