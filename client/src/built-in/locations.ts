// VS Code's own Markdown and TypeScript features find definitions and references too. It merges two results only if
// their ranges are equal.
import * as vscode from 'vscode';

const BUILT_IN_LANGUAGES = new Set(['markdown', 'javascript', 'javascriptreact', 'typescript', 'typescriptreact']);

type Result = vscode.Location | vscode.LocationLink;

const toLocation = (result: Result) =>
  'uri' in result ? result : { uri: result.targetUri, range: result.targetRange };

/** Returns a function that drops each of our results that overlaps a result of another provider of `command`. */
export function createLocationFilter(command: string) {
  /** `command` calls our provider too. That nested call must return nothing. */
  const nestedRequestKeys = new Set<string>();

  return async <Results extends Result | Result[]>(
    document: vscode.TextDocument,
    position: vscode.Position,
    provide: () => vscode.ProviderResult<Results>,
  ): Promise<Results | null | undefined> => {
    const key = `${document.uri.toString()} ${document.offsetAt(position)}`;
    if (nestedRequestKeys.delete(key)) return undefined;
    const results = await provide();
    if (!Array.isArray(results) || results.length === 0 || !BUILT_IN_LANGUAGES.has(document.languageId)) return results;
    nestedRequestKeys.add(key);
    try {
      const otherResults = await vscode.commands.executeCommand<Result[]>(command, document.uri, position);
      const otherLocations = Map.groupBy(otherResults.map(toLocation), ({ uri }) => uri.toString());
      return results.filter((result) => {
        const { uri, range } = toLocation(result);
        return !otherLocations.get(uri.toString())?.some((other) => other.range.intersection(range));
      }) as Results;
    } finally {
      nestedRequestKeys.delete(key);
    }
  };
}
