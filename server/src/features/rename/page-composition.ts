// The pages that a source is part of, through includes in either direction.
import type { File } from '../../fs/tree.ts';
import { findId } from '../../languages/ids.ts';
import { getLanguage } from '../../languages/registry.ts';
import { findIncludedFiles, findIncluders } from '../../resolver/includes.ts';
import type { Workspace } from '../../resolver/workspace.ts';

/** `starts`, and every file that repeated calls of `listNeighbors` reach from them. */
export function listReachableFiles(starts: Iterable<File>, listNeighbors: (file: File) => File[]): Set<File> {
  const reached = new Set(starts);
  for (const file of reached) for (const neighbor of listNeighbors(file)) reached.add(neighbor);
  return reached;
}

/** The scope of an id that `declaringFile` declares. */
export class PageComposition {
  readonly declaringFile: File;
  /** The files whose output has the id: `declaringFile`, and those that include it at any depth. */
  readonly pages: Set<File>;
  /** `pages`, and everything that they include. */
  readonly parts: Set<File>;
  readonly #workspace: Workspace;

  constructor(workspace: Workspace, declaringFile: File) {
    this.#workspace = workspace;
    this.declaringFile = declaringFile;
    this.pages = this.#listPagesWith([declaringFile]);
    this.parts = this.#listParts(this.pages);
  }

  /** `files`, and those that include one of them at any depth. */
  #listPagesWith(files: Iterable<File>): Set<File> {
    const workspace = this.#workspace;
    return listReachableFiles(files, (file) =>
      getLanguage(file)?.isMarkup ? findIncluders(file, workspace.sites.getFileSite(file), workspace) : [],
    );
  }

  /** Every part of every page that one of `files` is a part of. */
  listPartsOfPagesWith(files: Iterable<File>): Set<File> {
    return this.#listParts(this.#listPagesWith(files));
  }

  declaresId(file: File, nameId: number): boolean {
    return getLanguage(file) !== undefined && findId(this.#workspace.getScan(file), nameId) >= 0;
  }

  /** The parts that are also in a page in which another file declares `nameId`. A use in them may mean that one. */
  listSharedParts(nameId: number): Set<File> {
    const otherDeclarations = this.listPartsOfPagesWith(this.parts)
      .values()
      .filter((file) => file !== this.declaringFile && this.declaresId(file, nameId));
    const sharedParts = this.listPartsOfPagesWith(otherDeclarations).intersection(this.parts);
    sharedParts.delete(this.declaringFile);
    return sharedParts;
  }

  #listParts(pages: Iterable<File>): Set<File> {
    return listReachableFiles(pages, (file) => findIncludedFiles(file, this.#workspace));
  }
}
