// Fails `vite build` if the output has a broken link. In vite.config.js: plugins: [hreflens()]
import { check } from 'hreflens';

/** `options` are those of `check`. If Vite's `base` is a subpath, pass the site's `url`. */
export default function hreflens(options = {}) {
  let projectRoot;
  return {
    name: 'hreflens',
    apply: 'build',
    configResolved(config) {
      projectRoot = config.root;
    },
    async writeBundle({ dir }) {
      const { problems } = await check({ cwd: projectRoot, paths: [dir], root: dir, ...options });
      const lines = problems.map(({ file, line, message }) => `${file}:${line}: ${message}`);
      if (lines.length > 0) this.error(lines.join('\n'));
    },
  };
}
