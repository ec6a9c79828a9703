// Exposes the features as methods, for tests that call them without an entry point.

import { getAddresses, createTextFragmentUrl, createLinkSnippet } from '../../server/src/features/addresses.ts';
import { getCompletions } from '../../server/src/features/completion/completion.ts';
import { convertSources, convertSpan } from '../../server/src/features/convert/convert.ts';
import { fixAll } from '../../server/src/features/fixes/fix-all.ts';
import { getQuickFixes } from '../../server/src/features/fixes/fixes.ts';
import { getLinkHover } from '../../server/src/features/hover/hover.ts';
import { planMove } from '../../server/src/features/move/plan-move.ts';
import { findOrphans } from '../../server/src/features/orphans/orphans.ts';
import { rebaseLinks } from '../../server/src/features/move/rebase.ts';
import { renameId } from '../../server/src/features/rename/rename-id.ts';
import { getRenameMove, prepareRename } from '../../server/src/features/rename/rename.ts';
import { findReferences } from '../../server/src/features/navigation/references.ts';
import { findIdAt, findLinkAt } from '../../server/src/features/navigation/symbols.ts';
import { LinkService } from '../../server/src/service/link-service.ts';
import { Checker } from '../../server/src/rules/checker.ts';
import { listFiles, isExcluded } from '../../server/src/site/walk.ts';

export class TestService extends LinkService {
  #referrers = (file) => this.incrementalChecker.getReferrers(file);

  findReferences(symbol) {
    return findReferences(symbol, this.#referrers);
  }

  listFiles(start, accepts) {
    return listFiles(this.workspace.sites, start, accepts);
  }

  isExcluded(file) {
    return isExcluded(this.workspace.sites, file);
  }

  createChecker(level) {
    const checker = new Checker(level);
    return (document) => checker.check(document);
  }

  findOrphans(files, sources) {
    return findOrphans(this.workspace, files, sources);
  }

  fixAll(sources) {
    return fixAll(this.workspace, sources);
  }

  planConversion(sources, form) {
    return convertSources(this.workspace, sources, form);
  }

  planMove(moves, sources = this.incrementalChecker.listSources()) {
    return planMove(this.workspace, moves, sources);
  }

  findSymbol(document, offset) {
    return findLinkAt(document, offset) ?? findIdAt(document, offset);
  }

  getLinkHover(link, pictureUrl) {
    return getLinkHover(link, pictureUrl);
  }

  getCompletions(document, offset) {
    return getCompletions(document, offset);
  }

  getQuickFixes(document, span) {
    return getQuickFixes(document, span);
  }

  convertSpan(document, span, form) {
    return convertSpan(document, span, form);
  }

  prepareRename(document, offset) {
    return prepareRename(document, offset);
  }

  rename(subject, newName) {
    if ('id' in subject) {
      return renameId(subject.id, newName, this.#referrers, (file) => this.incrementalChecker.isSource(file));
    }
    const moves = newName === subject.placeholder ? [] : [getRenameMove(subject.link, newName)];
    return { ...this.planMove(moves), moves };
  }

  getAddresses(file, id, from) {
    return getAddresses(this.workspace, file, id && this.workspace.strings.getText(id.name), from);
  }

  createTextFragmentUrl(document, span) {
    return createTextFragmentUrl(document, span);
  }

  createLinkSnippet(document, offset, files) {
    return files.map((file, index) => createLinkSnippet(document, offset, file, index + 1)).join('\n');
  }

  rebase(from, span, to) {
    return rebaseLinks(from, span, to);
  }
}
