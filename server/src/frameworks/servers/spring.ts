// https://docs.spring.io/spring-boot/reference/web/servlet.html#web.servlet.spring-mvc.static-content
import { hasGit } from '../../fs/git/repository.ts';
import type { Directory } from '../../fs/tree.ts';
import { getEntries, getStrings, isKnown, isPlainObject, UNKNOWN, type Setting } from '../evaluation/values.ts';
import type { Framework, MountSetting } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';

const BUILD_FILE = /^(?:pom\.xml|(?:build|settings)\.gradle(?:\.kts)?)$/;
const RESOURCES = 'src/main/resources';
const DEFAULT_LOCATIONS = ['static', 'public', 'resources', 'META-INF/resources'].map((name) => `classpath:${name}`);
const PROPERTY_LINE = /^[ \t]*([\w.[\]-]+)[ \t]*[=:][ \t]*(.*?)[ \t\r]*$/gm;
const RESOURCE_HANDLER = /\baddResourceHandler\(([^)]*)\)\s*\.\s*addResourceLocations\(([^)]*)\)/g;
const MAX_YAML_DEPTH = 8;

/** Relaxed binding ignores case, `-` and `_`. The index of a list is dropped, so its elements share one key. */
const normalizeKey = (key: string) => key.toLowerCase().replace(/[-_]|\[\d+\]/g, '');

function flattenProperties(value: unknown, keys: string[]): [key: string, value: string][] {
  if (!isPlainObject(value)) {
    return getStrings(value)
      .filter(isKnown)
      .map((text) => [keys.join('.'), text]);
  }
  return keys.length > MAX_YAML_DEPTH
    ? []
    : getEntries(value).flatMap(([key, child]) => flattenProperties(child, [...keys, key]));
}

/** Returns a function that gives the values of the first of its keys that is set. A placeholder is `UNKNOWN`. */
function readProperties(project: ProjectReader): (...keys: string[]) => Setting[] {
  const entries = project
    .findFiles(/^application\.(?:properties|ya?ml)$/, RESOURCES, `${RESOURCES}/config`)
    .flatMap((file) => {
      if (!file.name.endsWith('.properties')) return flattenProperties(project.readData(file), []);
      return Array.from(project.readText(file).matchAll(PROPERTY_LINE), ([, key, value]) => [key!, value!] as const);
    });
  const entriesByKey = Map.groupBy(entries, ([key]) => normalizeKey(key));
  return (...keys) =>
    (keys.map((key) => entriesByKey.get(normalizeKey(key))).find(Boolean) ?? [])
      .flatMap(([, value]) => value.split(','))
      .map((value) => (/[$#]\{|^@/.test(value) ? UNKNOWN : value.trim()));
}

/** The modules of one build share a class path, and so their static files. */
function listModulePaths(project: ProjectReader): string[] {
  const { directory, files } = project;
  const refersTo = (from: Directory, { name }: Directory) => {
    const code = files.readCode(from, BUILD_FILE);
    return [`>${name}<`, `:${name}'`, `:${name}"`].some((text) => code.includes(text));
  };
  const isModule = !hasGit(directory) && project.findFiles(BUILD_FILE, '..').length > 0;
  const related = (isModule ? project.findDirectories('../*') : []).filter(
    (other) => other !== directory && (refersTo(other, directory) || refersTo(directory, other)),
  );
  return ['.', ...related.map(({ name }) => `../${name}`)];
}

/** A `file:` location outside the project exists only where the application is deployed. */
function resolveLocation(location: Setting, modulePaths: string[]): Setting[] {
  if (location === UNKNOWN || /^file:(?:\/|\w:)/.test(location)) return [UNKNOWN];
  if (location.startsWith('file:')) return [location.slice('file:'.length)];
  const path = location.replace(/^classpath\*?:/, '');
  return modulePaths.map((modulePath) => `${modulePath}/${path === location ? 'src/main/webapp' : RESOURCES}/${path}`);
}

/** Reads the `addResourceHandler(…).addResourceLocations(…)` calls of the configuration classes. */
function readResourceHandlers(project: ProjectReader, modulePaths: string[]): MountSetting[] {
  const listArguments = (text: string) =>
    text.split(',').map((argument) => /^\s*"([^"]*)"\s*$/.exec(argument)?.[1] ?? UNKNOWN);
  return project
    .findDirectories('src/main/java', 'src/main/kotlin')
    .flatMap((directory) => project.listFilesBelow(directory))
    .filter(({ name }) => /Config|Mvc|Application\./.test(name))
    .flatMap((file) => [...project.readText(file).matchAll(RESOURCE_HANDLER)])
    .flatMap(([, patterns, locations]) => {
      const directories = listArguments(locations!).flatMap((location) => resolveLocation(location, modulePaths));
      return listArguments(patterns!)
        .filter(isKnown)
        .map((pattern): MountSetting => [pattern.replace(/\*.*/, ''), ...directories]);
    });
}

export const spring: Framework = {
  id: 'spring',
  name: 'Spring',
  markers: { contents: [['pom.xml', 'build.gradle', 'build.gradle.kts'], /springframework/] },
  readConfig(project) {
    const getProperty = readProperties(project);
    const modulePaths = listModulePaths(project);
    const locations = getProperty('spring.web.resources.static-locations', 'spring.resources.static-locations');
    const directories = [...(locations.length > 0 ? locations : DEFAULT_LOCATIONS), '/'].flatMap((location) =>
      resolveLocation(location, modulePaths),
    );
    const [pattern = '/'] = getProperty('spring.mvc.static-path-pattern', 'spring.webflux.static-path-pattern');
    const hasGuessedMounts = locations.length === 0 && project.findDirectories(...directories).length === 0;
    const templateLocations = getProperty('spring.thymeleaf.prefix', 'spring.freemarker.template-loader-path');
    return {
      mounts: [
        hasGuessedMounts
          ? ['/', `${RESOURCES}/*/static`]
          : [isKnown(pattern) ? pattern.replace(/\*.*/, '') : UNKNOWN, ...directories],
        ...readResourceHandlers(project, modulePaths),
      ],
      hasGuessedMounts,
      templateDirectories: [
        `${RESOURCES}/templates`,
        'src/main/webapp/WEB-INF',
        ...templateLocations.flatMap((location) => resolveLocation(location, ['.'])),
      ],
      ownedDirectories: ['src/main'],
      generatedPrefixes: ['/webjars/'],
      basePath: getProperty('server.servlet.context-path', 'spring.webflux.base-path')[0],
      isServer: true,
    };
  },
  templateHelpers: [{ base: 'root', pattern: String.raw`@\{(?=/)LITERAL\}` }],
};
