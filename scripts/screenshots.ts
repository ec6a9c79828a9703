// Remakes the pictures in docs/images from the sample site, in a real VS Code.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { Workbench } from './workbench/workbench.ts';

const SAMPLE = 'examples/site';

// A copy, as the last picture needs a broken link.
using temporaryDirectory = fs.mkdtempDisposableSync(path.join(os.tmpdir(), 'hreflens-'));
const directory = path.join(temporaryDirectory.path, 'site');
fs.cpSync(SAMPLE, directory, { recursive: true });

const workbench = await Workbench.start({
  directory,
  size: { width: 1000, height: 600 },
  settings: {
    'breadcrumbs.enabled': false,
    'editor.hover.above': false,
    'editor.lightbulb.enabled': 'off',
    'editor.occurrencesHighlight': 'off',
    'editor.stickyScroll.enabled': false,
  },
});
const captureScreenshot = (name: string) =>
  workbench.page.screenshot({ path: `docs/images/${name}.png`, animations: 'disabled' });

try {
  await workbench.runCommand('workbench.action.closeSidebar');
  await workbench.open('index.html', 'creat|ures.html#anemones');
  await (await workbench.hover()).filter({ hasText: 'Target', hasNotText: 'Loading...' }).waitFor();
  await captureScreenshot('hover');

  await workbench.page.mouse.move(0, 0);
  await workbench.runPaletteCommand('Convert Links in Workspace to Root-Relative');
  await workbench.page.locator('.bulk-edit-panel .textedit').nth(1).waitFor();
  await captureScreenshot('convert');
  await workbench.runCommand('refactorPreview.discard');
  await workbench.runCommand('workbench.action.closePanel');

  fs.rmSync(path.join(directory, 'img/wave.svg'));
  await workbench.runCommand('workbench.view.extension.hreflens');
  await workbench.getViewRows('Broken').first().click();
  await workbench.getViewRows('Broken').nth(1).waitFor();
  await workbench.page.locator('.squiggly-error').first().waitFor();
  await workbench.page.mouse.move(0, 0);
  await captureScreenshot('links-view');
} finally {
  await workbench.close();
}
