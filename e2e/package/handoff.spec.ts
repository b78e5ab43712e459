import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { expect, test } from '@playwright/test';
import { Explorer, input, inputPath, THREE_CONFLICTS } from '../page/explorer.ts';

/** Pipes text into the command, and serves while `use` runs. */
async function serving(args: string[], stdin: string, use: (address: URL) => Promise<void>) {
  const child = spawn(process.execPath, ['dist/cli/main.js', '--no-open', '-', ...args]);
  try {
    child.stdin.end(stdin);
    const [line] = await once(createInterface(child.stdout), 'line');
    await use(new URL(/http\S+/.exec(line)?.[0] ?? ''));
  } finally {
    child.kill();
    await once(child, 'exit');
  }
}

test('a pipe into the command opens the page on that problem, also in the tab of an earlier run', async ({ page }) => {
  const { verdict, notice, force } = new Explorer(page);
  const manifest = inputPath('applied-deployment.yaml');
  let port = '';
  await serving([manifest, '--port=0'], input('live-deployment.yaml'), async (address) => {
    port = address.port;
    await page.goto(address.href);
    await expect(verdict).toContainText(THREE_CONFLICTS);
    expect(page.url()).toBe(`${address.origin}/`);
    await page.reload();
    await expect(verdict).toContainText(THREE_CONFLICTS);
  });
  await serving([manifest, `--port=${port}`, '--force-conflicts'], input('live-deployment.yaml'), async (address) => {
    await page.goto(address.href);
    await expect(verdict).toContainText('Accepted by force');
    await expect(force).toBeChecked();

    await page.goto('about:blank');
    await page.goto(`${address.origin}/#handoff=stale`);
    await expect(notice).toContainText('earlier run');
  });
});
