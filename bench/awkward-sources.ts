/** A file's name, how it starts, what it repeats, and how it ends. */
export type AwkwardSource = [name: string, head: string, unit: string, tail?: string];

const repeating = (names: string, units: string[], head = '', tail = ''): AwkwardSource[] =>
  names.split(' ').flatMap((name) => units.map((unit): AwkwardSource => [name, head, unit, tail]));

const OPENERS = ['{{', '{% ', '{# ', '<%', '<?php '];

export const AWKWARD_SOURCES: AwkwardSource[] = [
  ...repeating('a.html', ['<', '<a href="', '<!--', '<svg>', '<a href=x ', '<script><!--', '<template>', '<code>']),
  ...repeating('a.html', ['<base href=/>', '<!-- hreflens-ignore -->', '<!-- hreflens-ignore -->\n<a href=x>']),
  ...repeating('a.html', ['<a href=index.html>', '<a href=#x>', '<p id=x>', '<a name=x>', '<a href=#:~:text=x>y ']),
  ...repeating('a.html', ['<!-- -->'], '', 'x<!doctype html>'),
  ...repeating('a.html a.njk', [...OPENERS, `{{"`, '{% comment %}']),
  ...repeating('a.html', ['x {# ', '<p>{# </p>', '<a title="<%" id=x>'], '', '#} %>'),
  ...repeating(
    'a.html',
    ['&', '&amp;', '\\', '../', './ ', '%', '%a', '@', '{', '{{', '/', 'a/', ' ', ':'],
    '<a href="x',
    'x">',
  ),
  ...repeating('a.html', ['%', 'a-', '&text=a'], '<a href="#:~:text=', '">'),
  ...repeating('a.html', ['a.', ':', '@'], '<a href="https://', '">'),
  ...repeating('a.html', ['.g', '%g'], '<a href="%g', '">'),
  ...repeating('a.html', ['a,', '@', 'a.'], '<a href="mailto:', '">'),
  ...repeating('a.html', [',', '(', 'a ', 'index.html 1x,'], '<img srcset="a ', '">'),
  ...repeating('a.html', [' ', '1'], '<meta http-equiv=refresh content="1', '">'),
  ...repeating('a.html', ['AAAA'], '<img src="data:image/png;base64,', '">'),
  ...repeating('a.html', ['AAAA'], '<img srcset="data:image/png;base64,', ' 2x">'),
  ...repeating('a.html', ['&amp;lt;a '], '<iframe srcdoc="', '">'),
  ...repeating('a.html', ['href=x {{a}}'], '<a ', '>'),
  ...repeating('a.php', ['<?', '<?php "', '<<<A\n', '@a(', '@php ', '<a @a(', '<?php include ']),
  ...repeating('a.cshtml', ['@', '@*', '@{', '@(', '<a b="@a[']),
  ...repeating('a.svelte', ['{', '{/*', '<a {', '{"']),
  ...repeating('a.svg', ['<style><![CDATA[', '<svg><title>', '<script>'], '<svg>'),
  ...repeating('a.css a.scss', [
    'url(',
    'url(a b',
    'url(a b;',
    '"',
    '/*',
    '\\',
    '{',
    '(',
    '{{',
    '@import "',
    '#{',
    '//',
  ]),
  ...repeating('a.css', ['a{b:url(index.html)}', '/* hreflens-ignore */', 'url(a"{']),
  ...repeating('a.css a.scss a.less', ['AAAA'], 'a{b:url("data:image/png;base64,', '")}'),
  ...repeating('a.scss', ['\\a', '@use "a";'], 'a{b:"', '"}'),
  ...repeating('a.xml', ['<link>', '<link><![CDATA[', '<description>&lt;a ', '<a b ', '<a href b '], '<rss>'),
  ...repeating('a.md a.mdx', ['[', '>', '`', '- ', '[](', '[a]: b\n', '# a\n', '<a ', '{', '{{', '!!! a\n', '[a](#b)']),
  ...repeating('a.md a.mdx', ['[', '*a ', '<!--', '{'], '# ', ']}'),
  ...repeating('a.webmanifest', ['[', '{"a":', '"', '\\', '/*']),
];
