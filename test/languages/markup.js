// Generators of markup, well-formed and not.
import * as fc from 'fast-check';

export const pickConstant = (...choices) => fc.constantFrom(...choices);
export const joinArbitraries = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
export const repeatArbitrary = (part, maxLength) =>
  fc.array(part, { maxLength, size: 'max' }).map((texts) => texts.join(''));
export const pickWord = (list) => pickConstant(...list.split(' '));

const space = pickConstant(' ', ' ', '\n', '\t', '\r\n', '\f', '/', ' / ');
const value = repeatArbitrary(
  pickWord('a b.html # ? = / é 😀 &amp; &copy= &copy &notit; &#x41; &#128; &#0; & < > ` -- @'),
  4,
);
const quoted = fc.oneof(
  value.map((text) => `="${text}"`),
  value.map((text) => ` = '${text}"'`),
  value.map((text) => `=${text}`),
  pickConstant(''),
);
const attributes = repeatArbitrary(
  joinArbitraries(space, pickWord('href HREF src id ID name cite data class data-href = hre'), quoted),
  3,
);
const generateStartTag = (name) =>
  joinArbitraries(pickConstant('<'), name, attributes, pickConstant('>', '>', ' >', '/>'));
const generateElement = (names, content) =>
  pickWord(names).chain((name) =>
    joinArbitraries(
      generateStartTag(pickConstant(name)),
      content,
      pickConstant(`</${name}>`, `</${name.toUpperCase()} >`),
    ),
  );

const text = pickWord('text é & < > " \' <3 </> <!x> <?x> <!--> <!---> <!-- --> --!> <![CDATA[ ]]> <!doctype');
const leaf = fc.oneof(
  generateStartTag(pickWord('a A img image area link base embed input object q p br x-a h1')),
  text,
);
const rawText = repeatArbitrary(fc.oneof(leaf, pickWord('<!-- <script> </script> --> </scriptx> </title')), 4);
const flow = fc.oneof(
  { weight: 4, arbitrary: leaf },
  generateElement('script style textarea title xmp iframe noembed noframes', rawText),
  joinArbitraries(pickConstant('<!--'), repeatArbitrary(leaf, 2), pickConstant('-->', '--!>', '--->')),
);
const wellFormed = pickWord('<a\thref=in.html\tid=in></a> <img\tsrc=in.png> <title><a\thref=title.html></title> text');
const drawing = fc.oneof(
  pickWord('<title/> <script/> <style/> <use\thref="#u"/> <image\txlink:href="i.png"/> <![CDATA[><a\thref=c></a>]]>'),
  pickWord(
    '<a\thref=s.html\tname=s></a> <script\thref=s.js></script> <svg\tid=s></svg> <svg/> <textarea\tid=t></textarea>',
  ),
  joinArbitraries(pickConstant('<foreignObject>'), repeatArbitrary(wellFormed, 2), pickConstant('</foreignObject>')),
);

/** Its tags are any that the tokenizer alone decides; SVG and templates in it are well nested. */
export const body = repeatArbitrary(
  fc.oneof(
    { weight: 8, arbitrary: flow },
    generateElement('div noscript blockquote code pre', repeatArbitrary(flow, 3)),
    joinArbitraries(pickConstant('<template>'), repeatArbitrary(wellFormed, 3), pickConstant('</template>')),
    joinArbitraries(pickConstant('<svg>'), repeatArbitrary(drawing, 4), pickConstant('</svg>', '<p>')),
  ),
  8,
);
export const flatBody = repeatArbitrary(flow, 8);

export const prologue = joinArbitraries(
  repeatArbitrary(pickConstant(' ', '\n', '<!-- a -->', '<?xml version="1.0"?>', '<!x>', 'x', '<b>'), 2),
  pickConstant(
    '',
    '<!DOCTYPE html>',
    '<!doctypehtml >',
    '<!doctype html5>',
    '<!DOCTYPE html SYSTEM "about:legacy-compat">',
    '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN" "x.dtd">',
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">',
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN"\n"loose.dtd">',
    "<!DOCTYPE HTML PUBLIC '-//W3C//DTD HTML 4.01//EN'>",
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.01//EN" x>',
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 4.0 Transitional//EN" "loose.dtd">',
    '<!DOCTYPE HTML PUBLIC "-//W3C//DTD HTML 3.2 Final//EN">',
    '<!DOCTYPE HTML PUBLIC "-//IETF//DTD HTML 2.0//EN">',
    '<!DOCTYPE html PUBLIC>',
  ),
);

/** `source` with a few pieces cut out, or replaced by one of `insertions`. */
export const mutateSource = (source, insertions) =>
  fc
    .tuple(source, fc.array(fc.tuple(fc.nat(), fc.nat(3), insertions), { maxLength: 4 }))
    .map(([whole, changes]) =>
      changes
        .reduce(
          (characters, [at, count, insertion]) => characters.toSpliced(at % (characters.length + 1), count, insertion),
          Array.from(whole),
        )
        .join(''),
    );
