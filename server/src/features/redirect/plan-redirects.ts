// Keeps the old URLs of moved pages alive: by the host's rules, else the generator's, else a redirect page.
import { joinPath } from '../../fs/file-system.ts';
import type { Directory, File } from '../../fs/tree.ts';
import { ProjectReader } from '../../frameworks/project-reader.ts';
import type { Insertion, NewRedirect } from '../../hosting/rule-edits.ts';
import type { Workspace } from '../../resolver/workspace.ts';
import { SourceDocument } from '../../resolver/source-document.ts';
import { getLanguage } from '../../languages/registry.ts';
import { followRules } from '../../site/follow-rules.ts';
import { getRouteTable, type RouteTable } from '../../site/route-table.ts';
import { hasUrl, type Site } from '../../site/site.ts';
import { SourceText } from '../../text/source-text.ts';
import { getContentType, mayBePage } from '../../url/content-types.ts';
import { replaceLinkPath } from '../../url/format-link.ts';
import { encodePath, type UrlPath } from '../../url/path.ts';
import type { Change, FileEdits } from '../edits/change.ts';
import { isIncluded } from '../edits/document-views.ts';
import { createUnfixableFile } from '../edits/unfixable-references.ts';
import type { PostMoveTree } from '../move/post-move-tree.ts';
import { formatRedirectPage } from './redirect-page.ts';

type RedirectChange = Required<Pick<Change, 'edits' | 'creations' | 'unfixableReferences'>>;

interface MovedPage {
  file: File;
  oldAddress: UrlPath;
  newAddress: UrlPath;
}

function isPage(workspace: Workspace, site: Site, file: File, address: UrlPath): boolean {
  if (getRouteTable(site).findTarget(address)?.route) return mayBePage(address.at(-1)!);
  if (getContentType(file.name) !== 'page' || !getLanguage(file)) return false;
  return !isIncluded(new SourceDocument(workspace, file));
}

/** An index page is known by its directory. */
function shortenAddress(table: RouteTable, address: UrlPath): UrlPath {
  const directoryPath = address.with(-1, '');
  const match = table.findTarget(directoryPath);
  return match && !match.redirect && match.target === table.findTarget(address)?.target ? directoryPath : address;
}

/** The pages whose address changes, and is not taken over by another file or by a rule. */
function listMovedPages(workspace: Workspace, postMoveTree: PostMoveTree, site: Site, files: File[]): MovedPage[] {
  const postMoveTable = getRouteTable(postMoveTree.getSite(site));
  return files.flatMap((file) => {
    const [oldAddress, newAddress] = [getRouteTable(site).getAddress(file), postMoveTree.getAddress(site, file)];
    if (!oldAddress || !newAddress || !isPage(workspace, site, file, oldAddress)) return [];
    const match = postMoveTable.findTarget(oldAddress);
    const isTaken = (match && match.route?.kind !== 'pattern') || followRules(site, oldAddress, true).rule;
    return isTaken ? [] : [{ file, oldAddress, newAddress: shortenAddress(postMoveTable, newAddress) }];
  });
}

/** `/a.html`, `/a` and `/a/`, or `/a/index.html`, `/a/` and `/a`. */
function listUrlForms(address: UrlPath): UrlPath[] {
  const name = address.at(-1)!;
  const bare =
    name === '' || name === 'index.html' ? address.slice(0, -1) : address.with(-1, name.replace(/\.html$/, ''));
  const forms = [address, [...bare, ''], [...bare, 'index.html']];
  return bare.length > 0 ? [address, bare, ...forms, bare.with(-1, `${bare.at(-1)}.html`)] : forms;
}

/** One redirect for each form in which the host served the page. */
function listRedirects(
  postMoveTree: PostMoveTree,
  site: Site,
  { file, oldAddress, newAddress }: MovedPage,
): NewRedirect[] {
  const [before, after] = [getRouteTable(site), getRouteTable(postMoveTree.getSite(site))];
  const isVacated = (path: UrlPath) =>
    before.findTarget(path)?.target === file && !after.findTarget(path)?.mount && !site.urlStyle.normalizePath?.(path);
  const sources = new Set(listUrlForms(oldAddress).filter(isVacated).map(encodePath));
  return Array.from(sources, (from) => ({ from, to: encodePath(newAddress) }));
}

/** The directory whose files are published unchanged at the top of the site. */
function findStaticDirectory({ mounts, subpath, project }: Site): Directory | undefined {
  const directories = mounts.filter(({ prefix }) => prefix.length === subpath.length).map(({ directory }) => directory);
  const copied = project && directories.find(({ name }) => /^(?:public|static)$/.test(name));
  return copied ?? (project?.isBundler ? undefined : directories[0]);
}

class RedirectPlanner {
  readonly change: RedirectChange = { edits: [], creations: [], unfixableReferences: [] };
  readonly #workspace: Workspace;
  readonly #postMoveTree: PostMoveTree;

  constructor(workspace: Workspace, postMoveTree: PostMoveTree) {
    this.#workspace = workspace;
    this.#postMoveTree = postMoveTree;
  }

  addRedirects(site: Site, pages: MovedPage[]): void {
    const insertions = this.#planHostRules(site, pages) ?? this.#planFrameworkRules(site, pages);
    if (insertions) for (const insertion of insertions) this.#insert(insertion);
    else for (const page of pages) this.#addRedirectPage(site, page);
  }

  #exists = (file: File) => file.parent.peek(file.name) !== undefined;

  #getText = (file: File) => (this.#exists(file) ? this.#workspace.getText(file) : new SourceText(Buffer.alloc(0)));

  #planHostRules(site: Site, pages: MovedPage[]): Insertion[] | undefined {
    const { provider, rules, configFile } = site.hosting;
    const staticDirectory = findStaticDirectory(site);
    // A generator publishes a file outside its static directory only if it is configured to.
    const isPublished = !site.project || /^(?:public|static)$/.test(staticDirectory?.name ?? '');
    const insertion = provider.addRedirects?.(
      pages.flatMap((page) => listRedirects(this.#postMoveTree, site, page)),
      {
        rules,
        configFile,
        getText: this.#getText,
        findPublishedFile: (name) =>
          rules.find(({ file }) => file.name === name)?.file ??
          staticDirectory?.peek(name) ??
          (isPublished ? staticDirectory?.getFileNode(name) : undefined),
      },
    );
    return insertion && this.#workspace.containsPath(insertion.file.real.path) ? [insertion] : undefined;
  }

  #planFrameworkRules({ project, subpath }: Site, pages: MovedPage[]): Insertion[] | undefined {
    const framework = project?.frameworks.find((detected) => 'addRedirects' in detected.framework)?.framework;
    const redirects = pages.map(({ file, oldAddress, newAddress }) => ({
      from: encodePath(oldAddress.slice(subpath.length)),
      to: encodePath(newAddress.slice(subpath.length)),
      source: file,
      newSourcePath: this.#postMoveTree.batch.getPathAfter(file.path),
    }));
    return framework?.addRedirects!(
      new ProjectReader(project!.directory, this.#workspace.sites.files),
      redirects,
      this.#getText,
    );
  }

  #insert({ file, offset, text }: Insertion): void {
    const edits: FileEdits = {
      file: file.real,
      text: this.#getText(file),
      edits: [{ start: offset, end: offset, text }],
    };
    if (this.#exists(file)) this.change.edits.push(edits);
    else this.change.creations.push({ path: this.#postMoveTree.batch.getPathAfter(file.path), content: text });
  }

  #addRedirectPage(site: Site, { file, oldAddress, newAddress }: MovedPage): void {
    const match = getRouteTable(site).findTarget(oldAddress)!;
    const directory = site.project?.isServer ? undefined : findStaticDirectory(site);
    const name = oldAddress.at(-1)!;
    const fileName = name === '' ? 'index.html' : name.replace(/(?<!\.html)$/, '.html');
    const { batch } = this.#postMoveTree;
    const path = match.mount
      ? joinPath(batch.getPathAfter(match.mount.directory.path), match.mount.directory.getSegmentsTo(file))
      : directory &&
        joinPath(batch.getPathAfter(directory.path), oldAddress.slice(site.subpath.length).with(-1, fileName));
    if (path === undefined) {
      this.change.unfixableReferences.push(
        createUnfixableFile(file.real, encodePath(oldAddress), 'no-redirect-format'),
      );
      return;
    }
    // A host that serves `/a/index.html` at `/a` too gives the page two bases.
    const hasOneBase = (name !== '' && !site.index.includes(name)) || site.urlStyle.index.bare !== 'bare';
    const url = replaceLinkPath('', {
      path: newAddress,
      form: hasOneBase ? 'relative' : 'rootRelative',
      base: oldAddress,
    });
    const canonicalUrl = hasUrl(site) ? site.origin + encodePath(newAddress) : undefined;
    this.change.creations.push({ path, content: formatRedirectPage(url, canonicalUrl) });
  }
}

/** The edits are insertions. One file may have several entries. */
export function planRedirects(workspace: Workspace, postMoveTree: PostMoveTree, movedFiles: File[]): RedirectChange {
  const planner = new RedirectPlanner(workspace, postMoveTree);
  for (const [site, files] of Map.groupBy(movedFiles, ({ parent }) => workspace.sites.getDirectorySite(parent))) {
    const pages = listMovedPages(workspace, postMoveTree, site, files);
    if (pages.length > 0) planner.addRedirects(site, pages);
  }
  return planner.change;
}
