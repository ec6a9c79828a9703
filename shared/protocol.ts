// What the server offers beyond the Language Server Protocol. Any client may send these.
import type { Location, Position, Range, WorkspaceEdit } from 'vscode-languageserver';
import type { ExternalOptions, ExternalSummary } from './external-links.ts';

export const FORMS = ['relative', 'rootRelative', 'absolute'] as const;
export type Form = (typeof FORMS)[number];

export interface LinkLocation extends Location {
  /** The link as written, with a password masked. */
  link: string;
  verdict: 'ok' | 'broken' | 'unchecked';
  /** Why it is broken or unchecked. */
  reason?: string;
  /** The URI of the file that it leads to. */
  target?: string;
}

export interface BrokenTarget {
  /** The URL that the links resolve to. */
  target: string;
  links: LinkLocation[];
}

export interface SiteSummary {
  /** The root, from the workspace folder; that directory's own name if they are the same. */
  root: string;
  url?: string;
  /** What was inferred and from what, a sentence each. */
  evidence: string[];
  broken: number;
  /** The `hreflens.json` that governs the site, or where one belongs. */
  settingsUri: string;
}

interface InFile {
  uri: string;
}

/** Each custom request's parameters and result. */
export interface Requests {
  /** Answers once every change received so far is analysed and its diagnostics are sent. */
  'hreflens/settled': { params: object; result: null };
  'hreflens/site': { params: InFile; result: SiteSummary | null };
  'hreflens/brokenLinks': { params: object; result: BrokenTarget[] };
  'hreflens/fileLinks': { params: InFile; result: { outgoing: LinkLocation[]; incoming: LinkLocation[] } };
  /** The URIs of pages and assets that nothing links to. */
  'hreflens/orphans': { params: object; result: string[] };
  /** Converts a range, a file, or with no `uri` the workspace. `needsUrl` names a file whose site has no URL yet. */
  'hreflens/convert': {
    params: Partial<InFile> & { form: Form; range?: Range };
    result: { edit: WorkspaceEdit; needsUrl?: string };
  };
  /** Moves the site of `uri`, or the workspace's site that fits `from`, from the URL `from` to the URL `to`. */
  'hreflens/migrate': { params: Partial<InFile> & { from: string; to: string }; result: WorkspaceEdit };
  /** `edit` makes the move and updates links and redirect rules. `creations` are the files to create after it. */
  'hreflens/moveWithRedirect': {
    params: { oldUri: string; newUri: string };
    result: { edit: WorkspaceEdit; creations: { uri: string; content: string }[] };
  };
  /** Requests the external links of a file, or with no `uri` of the workspace. Send it only if the user asks. */
  'hreflens/checkExternalLinks': {
    params: Partial<InFile> & { options?: Partial<ExternalOptions>; workDoneToken?: string };
    result: ExternalSummary;
  };
  /** The edit that stores `url` in the settings of a file's site. */
  'hreflens/saveUrl': { params: InFile & { url: string }; result: WorkspaceEdit };
  /** The address of a file, or of the id at `position`, in each form that it has. `relative` is resolved against `from`. */
  'hreflens/addresses': {
    params: InFile & { position?: Position; from?: string };
    result: Partial<Record<Form, string>>;
  };
  /** The page's URL with the shortest text directive that finds exactly the selected passage. */
  'hreflens/highlight': { params: InFile & { range: Range }; result: string | null };
  /**
   * The text of `source`, with its relative links rebased for the file `uri`; null if none changes. `sourceText` is the
   * source's whole text when it was copied, which after a cut is no longer what the file holds.
   */
  'hreflens/rebase': { params: InFile & { source: Location; sourceText?: string }; result: string | null };
  /** The markup or CSS that links to the files `targets`, to insert at `position`, as a snippet. */
  'hreflens/linkTo': { params: InFile & { position: Position; targets: string[] }; result: string | null };
}

/** Sent by the server after each round of diagnostics, so that views can refresh. */
export const CHANGED_NOTIFICATION = 'hreflens/changed';

// The rest is for a client that declares the capability `experimental.hreflens`, as the VS Code extension does. Such a
// client asks the user before it applies the edits of a move, and synchronizes every open file, not only sources.

/** Sent by the client at the start and whenever the set changes: `{ uris }` of the documents that have a tab. */
export const TABS_NOTIFICATION = 'hreflens/tabs';

/** The client's command that asks for the site's URL and makes links absolute. Its argument is a `Location`. */
export const CONVERT_SELECTION_COMMAND = 'hreflens.convertSelection.absolute';

export interface DocumentEncoding {
  uri: string;
  /** The Encoding Standard's name of the file's encoding; absent if that is not known. */
  encoding?: string;
  /** The non-ASCII characters that the encoding must be able to represent. */
  insertedText: string;
  /** The document must be opened even if the client would decode it as `encoding` anyway. */
  isBufferRequired: boolean;
}

export interface OpenDocumentsParams {
  documents: DocumentEncoding[];
  /** An edit follows, so the client must keep the documents open. */
  isForEdit: boolean;
}

/**
 * Sent by the server with `OpenDocumentsParams`. The client opens each document in an encoding that reproduces its
 * bytes, and returns the URIs for which that succeeded.
 */
export const OPEN_DOCUMENTS_REQUEST = 'hreflens/openDocuments';

export interface UnupdatedReference extends Location {
  /** As written, with secrets masked. */
  text: string;
  reason: string;
}

/** Sent by the server with `{ references: UnupdatedReference[] }` for each refactoring, also if there are none. */
export const UNUPDATED_REFERENCES_NOTIFICATION = 'hreflens/unupdatedReferences';

export interface MoveParticipation {
  /** The client updates the imports between scripts. */
  updatesImports: boolean;
  /** The `oldUri` of each move after which the client updates the links of the moved Markdown files. */
  markdownUris: string[];
}

/** Sent by the server with `{ files: FileRename[] }` before it plans a move. The result is a `MoveParticipation`. */
export const MOVE_PARTICIPATION_REQUEST = 'hreflens/moveParticipation';
