import { isRepositoryDocument, isToolContent } from '../../frameworks/content/unmodelled-content.ts';
import type { Directory, File } from '../../fs/tree.ts';
import { HAS_FRONT_MATTER } from '../../languages/records.ts';
import { getRouteTable } from '../../site/route-table.ts';
import type { Site } from '../../site/site.ts';
import type { Workspace } from '../workspace.ts';

/** The directory that a root-relative link starts at on the code host. */
export const getRepositoryRoot = ({ parent }: File, { sites }: Workspace): Directory =>
  sites.git.findWorkTree(parent) ?? sites.getWorkspaceRoot(parent);

/** Whether `file` is among a server's templates, so that the server renders it. */
export function isServerTemplate(file: File, { project }: Site): boolean {
  if (!project?.isServer || isRepositoryDocument(file)) return false;
  return project.templateDirectories.some((directory) => directory !== project.directory && directory.contains(file));
}

function detectUnmodelledContent(file: File, workspace: Workspace): boolean {
  const hasSiteSyntax = file.name.endsWith('.mdx') || (workspace.getScan(file).traits & HAS_FRONT_MATTER) !== 0;
  const site = workspace.sites.getFileSite(file);
  return (
    getRouteTable(site).hasRoute(file) ||
    isServerTemplate(file, site) ||
    (hasSiteSyntax && !isRepositoryDocument(file)) ||
    isToolContent(file, getRepositoryRoot(file, workspace))
  );
}

/** Whether some tool publishes `file`, which no known generator reads, so that GitHub's rules may not be the only ones. */
export const isUnmodelledContent = (file: File, workspace: Workspace): boolean =>
  workspace.query(detectUnmodelledContent, file);
