import { spawn } from 'node:child_process';
import { randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { asTyped } from '../../core/release/read-object.ts';
import { HANDOFF_FRAGMENT, HANDOFF_PATH } from '../handoff.ts';
import { type CommandLine, USUAL_PORT } from './arguments.ts';
import { gatherInput, reportMistakes } from './read-input.ts';
import { EXIT, print, styled } from './terminal.ts';

// The built command is in dist/cli.
const SITE = '../site';

/** Serves until it is interrupted. Input with mistakes is opened too, since the page is the place to mend it. */
export async function pageCommand(commandLine: CommandLine): Promise<number> {
  const { port, open } = commandLine;
  const { release, plan } = await gatherInput(commandLine);
  const handoff = release.objects.length === 0 ? undefined : JSON.stringify(asTyped(release));
  const address = await serveSite(handoff, port);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit());
  await print(`SSA Explorer is at ${styled(address, 'cyan')}\nPress Ctrl+C to stop.`);
  if (open) openBrowser(address);
  for (const object of plan.objects) reportMistakes(object);
  return EXIT.applies;
}

// Another site can point its own name at loopback, but its requests then carry that name.
const OWN_HOST = /^(?:127\.0\.0\.1|localhost)(?::\d+)?$/;

/** Serves the page on loopback. Other local users can connect too, so the handoff needs the key in the address. */
async function serveSite(handoff: string | undefined, port: number | undefined): Promise<string> {
  // It lists the folder once, and serves only what was on that list.
  const serveFile = sirv(fileURLToPath(new URL(SITE, import.meta.url)), { etag: true, maxAge: 0 });
  const key = randomBytes(32).toString('base64url');
  const server = createServer((request, response) => {
    response.setHeader('x-content-type-options', 'nosniff');
    if (!OWN_HOST.test(request.headers.host ?? '')) response.writeHead(403).end();
    else if (request.method !== 'GET' && request.method !== 'HEAD') response.writeHead(405).end();
    else if (request.url !== `/${HANDOFF_PATH}`) serveFile(request, response);
    else if (handoff === undefined || !carriesKey(request, key)) response.writeHead(403).end();
    else response.writeHead(200, { 'content-type': 'application/json', 'cache-control': 'no-store' }).end(handoff);
  });
  const listen = (at: number): Promise<unknown> => once(server.listen(at, '127.0.0.1'), 'listening');
  await (port === undefined ? listen(USUAL_PORT).catch(() => listen(0)) : listen(port));
  const fragment = handoff === undefined ? '' : HANDOFF_FRAGMENT + key;
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/${fragment}`;
}

function carriesKey({ headers }: IncomingMessage, key: string): boolean {
  const [given, wanted] = [Buffer.from(headers.authorization ?? ''), Buffer.from(`Bearer ${key}`)];
  return given.length === wanted.length && timingSafeEqual(given, wanted);
}

const OPENERS: Partial<Record<NodeJS.Platform, string>> = { darwin: 'open', win32: 'explorer' };

/** Where there is no browser nothing happens, and the printed address remains. */
function openBrowser(address: string): void {
  const opener = process.env.BROWSER || (OPENERS[process.platform] ?? 'xdg-open');
  if (opener === 'none') return;
  const target = address.includes('#') ? writeRedirect(address) : address;
  spawn(opener, [target], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

/** Any local user can read a process's arguments, so the key travels in a file that only this user can read. */
function writeRedirect(address: string): string {
  const folder = mkdtempSync(join(tmpdir(), 'ssa-explorer-'));
  const file = join(folder, 'open.html');
  writeFileSync(file, `<!doctype html><meta http-equiv="refresh" content="0; url=${address}">`, { mode: 0o600 });
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return file;
}
