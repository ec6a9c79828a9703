// Pages, with the directives that find something in them and those that do not. The browser test holds each answer,
// and the place of each match, to Chromium. Here a directive has no `text=`, and a space stands for `%20`.
const cases = {
  'terms, ranges and context': {
    html: '<p>A result.</p><p>The quick <b>brown</b>\n  fox</p><p>And the result is good.</p>',
    finds: ['QUICK brown fox', 'quick,good', 'the-,result', 'result,-is', 'fox-,and', 'a-,result,fox,-and'],
    misses: ['qui', 'fox and', 'good,quick', 'and-,result', 'result,-good', 'quick,fo', 'qui,fox', 'brown  fox'],
  },
  'context may split a word': {
    html: '<p>unbreakable glass',
    finds: ['un-,breakable', 'unbreak,-able', 'un-,break,-able', 'unbreakable,gl,-ass'],
    misses: ['n-,breakable', 'unbreak,-abl', 'un-,break', 'unbreak,able'],
  },
  'a failed attempt loses no later match': {
    html: '<p>ba a a a b c<p>go x go y go z',
    finds: ['a a', 'a a-,b', 'a a,-b', 'c,go,-z'],
    misses: ['a a-,c', 'x,go,-x'],
  },
  'but Chromium skips a mark that repeats': {
    html: '<p>x ..b ...c',
    finds: ['..-,b', '.-,c'],
    misses: ['.-,b', '..-,c'],
  },
  'words run across inline elements': {
    html: '<p>f<i>o</i>o ba<!-- note -->r ba<wbr>z qu</x>ux',
    finds: ['foo bar baz quux'],
    misses: ['o', 'f', 'ba'],
  },
  'word boundaries': {
    html: "<p>example.com key:value 1.25 can't snake_case well-known soft&shy;ware",
    finds: ['example', 'com', 'key', 'value', '1.25', 'can%27t', 'well', 'well%2Dknown', 'soft', 'software'],
    misses: ['25', 'can', 'snake'],
  },
  'words without spaces': {
    html: '<p>日本語のテキストです<p>中文\n字符',
    finds: ['日本語', 'テキスト', 'てきすと', '中文 字符'],
    misses: ['テキ', '中文字符'],
  },
  'case and accents': {
    html: '<p>Café Straße Æsir Łódź İzmir ﬁne ΟΔΌΣ cre\u0300me ёж أحمد 𝐀 ٣',
    finds: ['CAFE', 'strasse', 'aesir', 'lodz', 'izmir', 'fine', 'οδος', 'crème', 'еж', 'احمد', 'a 3'],
    misses: ['stras,-se', 'caf'],
  },
  'letters that only look accented': {
    html: '<p>мой<p>чаи\u0306<p>が<p>っ',
    finds: ['мой', 'чай', 'ガ'],
    misses: ['мои', 'чаи', 'か', 'つ'],
  },
  punctuation: {
    html: '<p>It’s “so” a–b wait… 1+1 100% x&nbsp;y',
    finds: ['it%27s %22so%22', 'wait...', '1+1', '100%25', 'x y'],
    misses: ['a%2Db', '1 1'],
  },
  'white space': {
    html: '<p>one <br> two\r\n\tthree<pre>\n&lt;a  b\r\nc</pre><p style="white-space: pre-line">d  e \n f',
    finds: ['one%0Atwo three', 'one-,two', '%3Ca  b%0Ac', 'd e%0Af'],
    misses: ['one two', 'a b', 'b c', 'e f'],
  },
  blocks: {
    html: '<div>a<div>b</div>c<hr>d</div><ul><li>e<li>f</ul><table><tr><td>g<td>h</table>i <button>j</button> k',
    finds: ['a', 'c', 'a,h', 'e-,f,-g', 'i-,j,-k'],
    misses: ['ab', 'a b', 'cd', 'e f', 'g h', 'i j', 'j k'],
  },
  'a block inside an inline element': {
    html: '<div><a>a<div>b</div>c</a> d <button></button>e</div>',
    finds: ['c-,d', 'd e'],
    misses: ['c d'],
  },
  'inline styles': {
    html: `<div>a <div style="display: inline">b</div> <b style="color: red; DISPLAY:block">c</b></div>
      <div style="display:flex">d <b>e</b></div><p>f <b style="float:left">g</b> h <img style="display:block"> i`,
    finds: ['a b', 'c', 'f-,g'],
    misses: ['b c', 'd e', 'f g', 'f h', 'h i'],
  },
  'what is not shown': {
    html: `<title>a</title><p>one <b hidden>b</b> <b style="display:none">c</b> <script>"d"</script> <style>e{}</style>
      <template>f</template> <noscript>g</noscript> <b style="visibility:hidden">h</b> <b inert>i</b> <b popover>j</b>
      two</p><dialog>k</dialog><canvas>l</canvas><div style="content-visibility:hidden">m</div>`,
    finds: ['one two'],
    misses: Array.from('abcdefghijklm'),
  },
  'what a search reveals': {
    html: `<details><summary>a</summary>b</details><p hidden="until-found">c<p hidden style="display:block">d</p>
      <p style="visibility:hidden"><b style="visibility:visible">e</b></p><dialog open>f</dialog>`,
    finds: Array.from('abcdef'),
    misses: ['a b'],
  },
  'embedded content is stepped over': {
    html: '<p>one <img alt="a"> two <video>b</video> <iframe>c</iframe> <select><option>d</select> th<img>ree',
    finds: ['one two three'],
    misses: ['a', 'b', 'c', 'd', 'th'],
  },
  'form controls': {
    html: `<input value="a &amp; b"><input placeholder=c><input type=submit value=d><textarea>e</textarea>
      <select size=2><optgroup label=f><option>g</select><input type=password value=h><input type=hidden value=i>`,
    finds: ['a %26 b', 'c', 'd', 'e', 'f', 'g'],
    misses: ['h', 'i', 'cd'],
  },
  'SVG and MathML': {
    html: `<svg><title>a</title>b<text>c <tspan>d</tspan></text><text display="none">e</text></svg>
      <math><semantics><mi>f</mi><annotation>g</annotation></semantics></math>`,
    finds: ['c d', 'f'],
    misses: ['a', 'b', 'e', 'g'],
  },
  'declarative shadow trees': {
    html: `<div><template shadowrootmode="open">a <slot name="x">b</slot> <slot name="y">c</slot></template
      ><i slot="x">d</i>e</div>`,
    finds: ['a d c'],
    misses: ['b', 'e'],
  },
};

export const malformed = [
  '',
  '-',
  'a-',
  '-a',
  'a-b',
  'a-,',
  'a-,-b',
  ',a',
  'a,',
  'a,,b',
  'a,b,c',
  '100%',
  'a%2',
  '%zz',
].map(toDirective);

export const textCases = Object.entries(cases).map(([name, { html, finds, misses }]) => ({
  name,
  html: `<!doctype html>${html}`,
  finds: finds.map(toDirective),
  misses: misses.map(toDirective),
}));

function toDirective(terms) {
  return `text=${terms.replaceAll(' ', '%20')}`;
}
