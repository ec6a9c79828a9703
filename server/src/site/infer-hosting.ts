// Infers a site's hosting provider and published directory from the providers' own files.
import { resolveFilePath } from '../fs/file-system.ts';
import type { ProjectFiles } from '../fs/project-files.ts';
import type { Directory, File } from '../fs/tree.ts';
import { ProjectReader } from '../frameworks/project-reader.ts';
import { getSetting } from '../frameworks/evaluation/values.ts';
import { SCRIPT_EXTENSION } from '../hosting/function-routes.ts';
import { ANY_PATH } from '../hosting/patterns/path-pattern.ts';
import { createServerRule } from '../hosting/redirect-rule.ts';
import type { HostingProvider } from '../hosting/provider.ts';
import { DEFAULT_PROVIDER, HOSTING_PROVIDERS } from '../hosting/registry.ts';
import type { Configuration } from './configuration.ts';
import { getOwnerProject, type Layout } from './layout.ts';
import type { Site } from './site.ts';

export interface PublishDirectory {
  path: string;
  evidence: string;
  /** It applies only if no framework is detected. */
  isDefault?: boolean | undefined;
}

const findFirstFile = (directory: Directory, names: string[] = []) =>
  names.map((name) => directory.peek(name)).find((file) => file !== undefined);

function findConfigFile(provider: HostingProvider, directory: Directory, files: ProjectFiles): File | undefined {
  const file = findFirstFile(directory, provider.configFileNames);
  return file && (provider.isOwnConfig?.(file, files) ?? true) ? file : undefined;
}

/** Returns the directories that the providers' files in `directory` publish, the preferred one first. */
export function listPublishDirectories(directory: Directory, files: ProjectFiles): PublishDirectory[] {
  return HOSTING_PROVIDERS.flatMap((provider) => {
    const markerFile = findFirstFile(directory, provider.markerFileNames);
    if (markerFile) return [{ path: directory.path, evidence: markerFile.name }];
    const configFile = findConfigFile(provider, directory, files);
    return (configFile ? (provider.listPublishDirectories?.(configFile, files) ?? []) : []).map(
      ({ path, isDefault }) => ({
        path: resolveFilePath(directory.path, `./${path}`),
        evidence: configFile!.name,
        isDefault,
      }),
    );
  });
}

/** Each file that identifies a provider: configuration files from the nearest outwards, then marker files. */
function listProviderFiles(directories: Directory[], siteDirectories: Directory[], files: ProjectFiles) {
  const configFiles = directories.flatMap((directory) =>
    HOSTING_PROVIDERS.map((provider) => ({
      provider,
      file: findConfigFile(provider, directory, files),
      isConfig: true,
    })),
  );
  const markerFiles = HOSTING_PROVIDERS.flatMap((provider) =>
    siteDirectories.map((directory) => ({
      provider,
      file: findFirstFile(directory, provider.markerFileNames),
      isConfig: false,
    })),
  );
  return [...configFiles, ...markerFiles].filter(({ file }) => file !== undefined);
}

export function inferHosting(
  layout: Layout,
  workspaceRoot: Directory,
  origin: string,
  configuration: Configuration,
  files: ProjectFiles,
): Pick<Site, 'hosting' | 'urlStyle'> & { evidence: string | undefined } {
  const { root, mounts, project } = layout;
  const servedDirectories = mounts.filter(({ prefix }) => prefix.length === 0).map(({ directory }) => directory);
  const siteDirectories = [...new Set([...servedDirectories, getOwnerProject(layout)?.directory ?? root])];
  const ancestors = root.getAncestors().take(root.depth - workspaceRoot.depth + 1);
  const providerFiles = listProviderFiles([...new Set([...servedDirectories, ...ancestors])], siteDirectories, files);
  const [firstFile] = providerFiles;
  const findProvider = (id: string | undefined) =>
    id ? HOSTING_PROVIDERS.find((other) => other.id === id) : undefined;
  const candidates: [HostingProvider | undefined, evidence: string | undefined][] = [
    [findProvider(configuration.host), configuration.origins.host],
    [findProvider(layout.host), layout.rootEvidence],
    [findProvider(firstFile?.provider.id), firstFile?.file!.name],
    [
      HOSTING_PROVIDERS.find(({ domainSuffixes }) => domainSuffixes?.some((suffix) => origin.endsWith(suffix))),
      'its URL',
    ],
    [firstFile?.provider, undefined],
  ];
  const [provider = DEFAULT_PROVIDER, evidence] = candidates.find(([candidate]) => candidate) ?? [];
  const configFile = providerFiles.find((entry) => entry.provider === provider && entry.isConfig)?.file;
  const { urlStyle, ...config } = provider.readConfig({
    files,
    root,
    configFile,
    siteDirectories,
    cleanUrls: configuration.cleanUrls,
    isBuilt: project !== undefined,
    readExport: (script, name) =>
      getSetting(new ProjectReader(script.parent, files).evaluateScript(script).exports, name),
  });
  // A file that does not parse may hold a rule for any path.
  const isUnparsed = configFile && !SCRIPT_EXTENSION.test(configFile.name) && files.hasParseFailure(configFile);
  const rules = isUnparsed
    ? [...config.rules, { ...createServerRule(ANY_PATH, configFile), isConditional: true }]
    : config.rules;
  return { hosting: { ...config, rules, provider, configFile, root, files }, urlStyle, evidence };
}
