// Definition, references and document links.
import type { TextDocumentPositionParams } from 'vscode-languageserver';
import { findDefinition, listDocumentLinks, listReferences } from '../service/editor/navigation.ts';
import type { Session } from './session.ts';

export function registerNavigation(session: Session): void {
  const { connection, service, documents, client } = session;

  function findTarget(params: TextDocumentPositionParams) {
    const at = documents.toFilePosition(params);
    const definition = at && findDefinition(service, at);
    return definition && { linkRange: definition.linkRange, ...documents.toLocation(definition.target) };
  }

  connection.onDefinition(
    session.handleImmediately((params) => {
      const target = findTarget(params);
      if (!target) return null;
      const { linkRange, uri, range } = target;
      if (!client.definitionLinks) return { uri, range };
      return [{ originSelectionRange: linkRange, targetUri: uri, targetRange: range, targetSelectionRange: range }];
    }),
  );

  connection.onReferences(
    session.handleWhenSettled((params) => {
      const at = documents.toFilePosition(params);
      const references = at && listReferences(service, at, params.context.includeDeclaration);
      return references?.map((reference) => documents.toLocation(reference)) ?? null;
    }),
  );

  connection.onDocumentLinks(
    session.handleImmediately(({ textDocument: { uri } }) => {
      const path = documents.getPath(uri);
      return (path === undefined ? [] : listDocumentLinks(service, path)).map(({ range, targetPath }) =>
        targetPath === undefined ? { range, data: { uri } } : { range, target: documents.getUri(targetPath) },
      );
    }),
  );

  connection.onDocumentLinkResolve(
    session.handleImmediately((documentLink) => {
      const textDocument = documentLink.data as { uri: string };
      const target = findTarget({ textDocument, position: documentLink.range.start });
      if (!target) return documentLink;
      const { line, character } = target.range.start;
      return { ...documentLink, target: `${target.uri}#L${line + 1},${character + 1}` };
    }),
  );
}
