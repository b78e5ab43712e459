// Playwright drives only its own builds of Firefox and WebKit. A system's own browsers speak W3C WebDriver.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { vi } from 'vitest';

export interface BrowserDriver {
  /** The driver's command line, for a port. */
  command: (port: number) => [string, ...string[]];
  capabilities: object;
}

export const BROWSERS: Record<string, BrowserDriver> = {
  Firefox: {
    command: (port) => ['geckodriver', '--port', `${port}`, '--websocket-port', `${port + 1}`],
    capabilities: { 'moz:firefoxOptions': { args: ['-headless'] } },
  },
  WebKit: {
    command: (port) => ['xvfb-run', '--auto-servernum', 'WebKitWebDriver', `--port=${port}`],
    capabilities: {},
  },
};

export const KEYS = { end: '\uE010', escape: '\uE00C' };

const WAIT_MS = 20_000;

export class BrowserSession {
  private readonly address: string;

  constructor(address: string) {
    this.address = address;
  }

  /** A command with a body is a POST. */
  async send<Reply>(path: string, body?: object, method = body ? 'POST' : 'GET'): Promise<Reply> {
    const response = await fetch(this.address + path, {
      method,
      signal: AbortSignal.timeout(2 * WAIT_MS),
      headers: { 'content-type': 'application/json' },
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path} ${JSON.stringify(body)}: ${value.error} ${value.message}`);
    return value;
  }

  /** Sends a command to the first element that an XPath finds, once there is one. */
  async sendTo<Reply>(xpath: string, command: string, body?: object): Promise<Reply> {
    const element = await this.send<object>('/element', { using: 'xpath', value: xpath });
    return this.send(`/element/${Object.values(element)[0]}/${command}`, body);
  }

  click(button: string): Promise<void> {
    return this.sendTo(
      `//button[(normalize-space()="${button}" or @aria-label="${button}") and not(@disabled)]`,
      'click',
      {},
    );
  }

  /** Types key by key, wherever the focus is. */
  type(text: string): Promise<void> {
    const actions = [...text].flatMap((value) => ['keyDown', 'keyUp'].map((type) => ({ type, value })));
    return this.send('/actions', { actions: [{ type: 'key', id: 'keyboard', actions }] });
  }
}

export async function withBrowser(
  { command, capabilities }: BrowserDriver,
  port: number,
  use: (session: BrowserSession) => Promise<void>,
): Promise<void> {
  const [program, ...flags] = command(port);
  // In a process group of its own, so that the browser and the display end with it.
  const driver = spawn(program, flags, { stdio: 'ignore', detached: true });
  await once(driver, 'spawn');
  try {
    const address = `http://127.0.0.1:${port}`;
    const server = new BrowserSession(address);
    await vi.waitFor(() => server.send('/status'), WAIT_MS);
    const alwaysMatch = { ...capabilities, timeouts: { implicit: WAIT_MS } };
    const { sessionId } = await server.send<{ sessionId: string }>('/session', { capabilities: { alwaysMatch } });
    const session = new BrowserSession(`${address}/session/${sessionId}`);
    await use(session).finally(() => session.send('', undefined, 'DELETE'));
  } finally {
    process.kill(-(driver.pid as number));
  }
}
