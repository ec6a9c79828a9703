// https://developer.wordpress.org/themes/core-concepts/including-assets/
import type { Framework, FrameworkConfig } from '../framework.ts';
import type { ProjectReader } from '../project-reader.ts';

const CONVENTIONAL_NAMES = '{style.css,rtl.css,*-rtl.css,screenshot.*}';

export const wordpress: Framework = {
  id: 'wordpress',
  name: 'WordPress',
  markers: { files: ['wp-config.php', 'wp-config-sample.php', 'wp-content'] },
  readConfig: () => ({
    mounts: [['/', '.']],
    helperMounts: [['/', 'wp-content/themes/*']],
    hasFileRelativeHelpers: true,
    templateDirectories: ['wp-content/themes', 'wp-content/plugins'],
    conventionalFiles: [`wp-content/{themes,plugins}/**/${CONVENTIONAL_NAMES}`, 'wp-content/uploads/**'],
    generatedPrefixes: ['/wp-content/uploads/', '/wp-includes/', '/wp-admin/'],
    isServer: true,
  }),
  templateHelpers: [
    {
      base: 'static',
      pattern: String.raw`<\?(?:php echo|=) (?:esc_url\( )?get_(?:template|stylesheet)_directory_uri\(\)[ );]*\?>PATH`,
    },
    {
      base: 'static',
      pattern: String.raw`<\?php bloginfo\( ['"](?:template_(?:url|directory)|stylesheet_directory)['"] \)[ ;]*\?>PATH`,
    },
    {
      base: 'static',
      pattern: String.raw`<\?(?:php echo|=) (?:esc_url\( )?(?:(?:get_(?:template|stylesheet)_directory_uri\(\)|plugin_dir_url\( __FILE__ \)) \.|get_theme_file_uri\() 'PATH'[ );]*\?>`,
    },
    { base: 'static', pattern: String.raw`<\?(?:php echo|=) (?:esc_url\( )?plugins_url\( 'PATH' , __FILE__[ );]*\?>` },
  ],
};

/** A theme or a plugin is served under the name of its directory. */
function readExtensionConfig({ directory: { parent, name, entries } }: ProjectReader): FrameworkConfig {
  const likelyKind = entries.has('functions.php') ? 'themes' : 'plugins';
  const kind = parent?.parent?.name === 'wp-content' ? parent.name : likelyKind;
  return {
    mounts: [[`/wp-content/${kind}/${name}/`, '.']],
    hasFileRelativeHelpers: true,
    templateDirectories: ['.'],
    conventionalFiles: [CONVENTIONAL_NAMES, '{,assets/}{banner,icon,screenshot}-*'],
    generatedPrefixes: ['/wp-content/', '/wp-includes/', '/wp-admin/'],
    isServer: true,
  };
}

export const wordpressTheme: Framework = {
  id: 'wordpress-theme',
  name: 'WordPress',
  markers: {
    contents: [['style.css', 'style.scss'], /^[\s*/]{0,8}Theme Name:/m],
    // Static HTML templates copy that header too.
    requiredPaths: ['functions.php', 'index.php', 'header.php', 'theme.json', 'templates', 'block-templates'],
  },
  readConfig: readExtensionConfig,
};

export const wordpressPlugin: Framework = {
  id: 'wordpress-plugin',
  name: 'WordPress',
  markers: { contents: [['readme.txt'], /^[\s*/]{0,8}Stable tag:/m] },
  readConfig: readExtensionConfig,
};
