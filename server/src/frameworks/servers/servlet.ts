// A Jakarta Servlet application: https://jakarta.ee/specifications/servlet/, "Directory Structure".
import type { Framework } from '../framework.ts';

const WEB_ROOTS = ['src/main/webapp', 'WebContent', 'WebRoot', 'web'];

export const servlet: Framework = {
  id: 'servlet',
  name: 'Java servlets',
  markers: { files: WEB_ROOTS.map((root) => `${root}/WEB-INF`) },
  isFallback: true,
  readConfig(project) {
    const roots = WEB_ROOTS.filter((root) => project.hasDirectory(`${root}/WEB-INF`));
    return {
      mounts: [['/', ...roots]],
      templateDirectories: roots.map((root) => `${root}/WEB-INF`),
      ownedDirectories: roots,
      generatedPrefixes: ['/webjars/'],
      isServer: true,
    };
  },
  templateHelpers: [
    { base: 'root', pattern: String.raw`<(?:c|spring):url value = (?=./)'PATH' (?:htmlEscape=\S+ )?/>` },
    {
      base: 'root',
      pattern: String.raw`(?:\$\{pageContext\.(?:request|servletContext)\.contextPath\}|<%= request\.getContextPath\(\) %>)(?=/)PATH`,
    },
    {
      base: 'root',
      opener: /^<\w+:url/,
      keyword: /:url\s/,
      role: 'related',
      pattern: String.raw`\svalue=(?=./[^$]*?['"])'PATH'`,
    },
  ],
};
