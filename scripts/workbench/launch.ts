// Starts a fresh VS Code with hreflens.vsix installed, and opens it in Chromium.
import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import readline from 'node:readline';
import { chromium, type Page } from 'playwright-core';
import { findChromium } from '../find-chromium.ts';
import { installCodeServer } from './code-server.ts';
import { acceptDriver, type Evaluate } from './extension-host.ts';

export interface LaunchOptions {
  /** Without one, the window is empty. */
  directory?: string;
  /** A `.code-workspace` file in `directory`, to open in its place. */
  workspace?: string;
  untrusted?: boolean;
  settings?: Record<string, unknown>;
  size?: { width: number; height: number };
}

export interface LaunchedEditor {
  page: Page;
  evaluate: Evaluate;
  close: () => Promise<void>;
}

const VSIX = path.resolve(import.meta.dirname, '../../hreflens.vsix');
const START_TIMEOUT_MS = 180_000;
const QUIET_SETTINGS = {
  'chat.disableAIFeatures': true,
  'editor.minimap.enabled': false,
  'explorer.autoReveal': false,
  'explorer.compactFolders': false,
  'explorer.confirmUndo': 'light',
  'git.enabled': false,
  'remote.autoForwardPorts': false,
  'security.workspace.trust.startupPrompt': 'never',
  'workbench.reduceMotion': 'on',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.startupEditor': 'none',
  'workbench.tips.enabled': false,
  'workbench.welcomePage.walkthroughs.openOnInstall': false,
  // The default, saving after a second, would make what is on disk depend on timing.
  'files.autoSave': 'off',
};

/** Fills `profile` with settings and extensions, and returns the arguments that run code-server on it. */
function createProfile(profile: string, settings: LaunchOptions['settings']): string[] {
  const [data, extensions] = [path.join(profile, 'data'), path.join(profile, 'extensions')];
  fs.mkdirSync(path.join(data, 'User'), { recursive: true });
  fs.writeFileSync(path.join(data, 'User/settings.json'), JSON.stringify({ ...QUIET_SETTINGS, ...settings }));
  fs.cpSync(path.join(import.meta.dirname, 'driver'), path.join(extensions, 'hreflens.driver-0.0.0'), {
    recursive: true,
  });
  const config = path.join(profile, 'config.yaml');
  return [installCodeServer(), '--user-data-dir', data, '--extensions-dir', extensions, '--config', config];
}

async function readOrigin(log: NodeJS.ReadableStream): Promise<string> {
  for await (const line of readline.createInterface({ input: log })) {
    const origin = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (origin) return origin;
  }
  throw new Error('code-server ended before it listened.');
}

function createQueryString({ directory, workspace }: LaunchOptions): string {
  if (!directory) return 'ew=true';
  return String(
    new URLSearchParams(workspace ? { workspace: path.join(directory, workspace) } : { folder: directory }),
  );
}

export async function launchEditor(options: LaunchOptions): Promise<LaunchedEditor> {
  const { untrusted, settings, size } = options;
  await using cleanUp = new AsyncDisposableStack();
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), 'hreflens-vscode-'));
  cleanUp.defer(() => fs.rmSync(profile, { recursive: true, force: true, maxRetries: 5 }));
  const socket = path.join(profile, 'driver.sock');
  const env = { ...process.env, EXTENSIONS_GALLERY: '{}', XDG_DATA_HOME: profile, HREFLENS_DRIVER_SOCKET: socket };
  const codeServer = createProfile(profile, settings);
  execFileSync(process.execPath, [...codeServer, '--install-extension', VSIX], { env, stdio: 'pipe' });

  const flags = ['--auth=none', '--bind-addr=127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];
  if (!untrusted) flags.push('--disable-workspace-trust');
  const driver = acceptDriver(socket);
  // A process group of its own, so that one signal ends the extension host and the language servers too.
  const server = spawn(process.execPath, [...codeServer, ...flags], {
    env,
    detached: true,
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const kill = () => {
    if (server.exitCode === null) process.kill(-server.pid!, 'SIGKILL');
  };
  process.once('exit', kill);
  cleanUp.defer(() => {
    process.off('exit', kill);
    kill();
  });
  const origin = await readOrigin(server.stdout);
  server.stdout.resume();

  const browser = cleanUp.use(
    await chromium.launch({
      executablePath: findChromium(),
      args: ['--disable-background-networking'],
      timeout: START_TIMEOUT_MS,
    }),
  );
  const page = await browser.newPage({
    viewport: size ?? { width: 1280, height: 800 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await page.context().route(
    (url) => url.origin !== origin,
    (route) => route.abort(),
  );
  await page.goto(`${origin}/?${createQueryString(options)}`, { timeout: START_TIMEOUT_MS });
  const evaluate = await driver;

  const resources = cleanUp.move();
  return { page, evaluate, close: () => resources.disposeAsync() };
}
