// The language server on a 500 KB page, in a ten-page workspace and in rust-doc.
import * as answers from '../editor/answers.ts';
import { measureBranchSwitch } from '../editor/branch-switch.ts';
import { Editor, HREFLENS, findVsCodeServer } from '../editor/editor.ts';
import { editToHover, startToFirstHover } from '../editor/hovers.ts';
import { createWorkspaces } from '../editor/workspaces.ts';
import { createTemporaryDirectory } from '../files.ts';
import { measureCheck, measureIndex } from '../hreflens.ts';
import { printComparisons, printProgress, type Comparison } from '../markdown.ts';
import { interleave } from '../sampling.ts';
import type { Context } from '../suite.ts';

/** What happens on each keystroke takes milliseconds, so it needs more samples and can afford them. */
const KEYSTROKES_PER_RUN = 10;

const SMALL = 'ten pages';
const LARGE = 'rust-doc';
const PEER = "VS Code's server";

/** These must not slow down as the workspace grows. */
const ON_KEYSTROKE = {
  'edit to diagnostics': answers.editToDiagnostics,
  'completion of a path': answers.completePath,
  'completion of a fragment': answers.completeFragment,
  'quick fixes for a missing file': answers.fixMissingFile,
  'quick fixes for a missing id': answers.fixMissingId,
};

/** These have more to say in a larger workspace. */
const ACROSS_WORKSPACE = {
  'change a much-linked id': answers.changeLinkedId,
  'references to it': answers.findReferences,
  'rename it': answers.renameId,
  'move its page': answers.movePage,
};

async function compareHovers(small: string, large: string, { runs, scorecard }: Context): Promise<Comparison[]> {
  const vsCode = findVsCodeServer();
  printProgress('editor: hovers');
  // VS Code's server reads only the open page, so one workspace stands for both.
  const first = await interleave(runs, {
    [PEER]: () => startToFirstHover(vsCode, small),
    [SMALL]: () => startToFirstHover(HREFLENS, small),
    [LARGE]: () => startToFirstHover(HREFLENS, large),
  });

  await using inSmall = await Editor.open(HREFLENS, small);
  await using inLarge = await Editor.open(HREFLENS, large);
  await using inVsCode = await Editor.open(vsCode, small);
  await Promise.all([inSmall.idle(), inLarge.idle(), inVsCode.idle()]);
  const afterEdit = await interleave(runs * KEYSTROKES_PER_RUN, {
    [PEER]: () => editToHover(inVsCode),
    [SMALL]: () => editToHover(inSmall),
    [LARGE]: () => editToHover(inLarge),
  });

  for (const workspace of [SMALL, LARGE]) {
    scorecard.record('firstHover', workspace, first[workspace]!, first[PEER]);
    scorecard.record('editToHover', workspace, afterEdit[workspace]!, afterEdit[PEER]);
  }
  return [
    { work: 'start to first hover', samples: first, reference: PEER },
    { work: 'edit to hover', samples: afterEdit, reference: PEER },
  ];
}

async function compareIndex(large: string, { runs, scorecard }: Context): Promise<Comparison> {
  printProgress('editor: index');
  const samples = await interleave(runs, { check: () => measureCheck(large), server: () => measureIndex(large) });
  scorecard.record('index', LARGE, samples.server!, samples.check);
  scorecard.record('indexMemory', LARGE, samples.server!, samples.check);
  return { work: LARGE, samples, reference: 'check' };
}

async function compareAnswers(inSmall: Editor, inLarge: Editor, { runs, scorecard }: Context): Promise<Comparison[]> {
  const comparisons: Comparison[] = [];
  const compare = async (work: string, scenario: answers.Scenario, rounds: number) => {
    printProgress(`editor: ${work}`);
    const samples = await interleave(rounds, { [SMALL]: () => scenario(inSmall), [LARGE]: () => scenario(inLarge) });
    comparisons.push({ work, samples, reference: SMALL });
    return samples;
  };
  for (const [work, scenario] of Object.entries(ON_KEYSTROKE)) {
    const samples = await compare(work, scenario, runs * KEYSTROKES_PER_RUN);
    scorecard.record('largeWorkspace', work, samples[LARGE]!, samples[SMALL]);
  }
  for (const [work, scenario] of Object.entries(ACROSS_WORKSPACE)) await compare(work, scenario, runs);
  return comparisons;
}

export async function runEditorSuite(context: Context): Promise<void> {
  using scratch = createTemporaryDirectory();
  const { small, large } = createWorkspaces(scratch.path);
  printComparisons("Hovers, beside VS Code's HTML server", await compareHovers(small, large, context));
  printComparisons("The server's index", [await compareIndex(large, context)]);

  await using inSmall = await Editor.open(HREFLENS, small);
  await using inLarge = await Editor.open(HREFLENS, large);
  await Promise.all([inSmall.idle(), inLarge.idle()]);
  printComparisons('Answers in a small and a large workspace', await compareAnswers(inSmall, inLarge, context));
  printProgress('editor: branch switch');
  printComparisons('A branch switch in rust-doc', [await measureBranchSwitch(inLarge, context.runs)]);
}
