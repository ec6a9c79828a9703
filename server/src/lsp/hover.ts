// Hovers and inlay hints.
import { MarkupKind } from 'vscode-languageserver';
import { getHover, isIdAt, listInlayHints, type HoverImage } from '../service/editor/hover.ts';
import type { Session } from './session.ts';

const MAX_PREVIEW_SIZE = { width: 320, height: 96 };

function getPreviewHeight({ width, height }: HoverImage): number {
  if (!width || !height) return MAX_PREVIEW_SIZE.height;
  const scale = Math.min(1, MAX_PREVIEW_SIZE.width / width, MAX_PREVIEW_SIZE.height / height);
  return Math.max(1, Math.round(height * scale));
}

/** A parenthesis would end the URL in Markdown. */
const encodeParentheses = (uri: string) => uri.replaceAll('(', '%28').replaceAll(')', '%29');

export function registerHover(session: Session): void {
  const { connection, service, documents, client, configuration } = session;

  function formatImageUrl(image: HoverImage): string {
    const { source } = image;
    const url = 'path' in source ? encodeParentheses(documents.getUri(source.path)) : source.url;
    return client.imageSizes ? `${url}|height=${getPreviewHeight(image)}` : url;
  }

  connection.onHover(
    session.handleImmediately(async (params, token) => {
      const at = documents.toFilePosition(params);
      if (at && isIdAt(service, at)) await session.waitUntilSettled(token);
      const hover = at && getHover(service, at, { isMarkdown: client.markdownHover, formatImageUrl });
      if (!hover) return null;
      const kind = client.markdownHover ? MarkupKind.Markdown : MarkupKind.PlainText;
      return { contents: { kind, value: hover.text }, range: hover.range };
    }),
  );

  connection.languages.inlayHint.on(
    session.handleImmediately(({ textDocument, range }) => {
      const within = configuration.editorSettings.inlayHints && documents.toFileRange(textDocument.uri, range);
      return within ? listInlayHints(service, within).map((hint) => ({ ...hint, paddingLeft: true })) : [];
    }),
  );
}
