// Reads the code inside one document's markup: scripts, bindings and the attributes of components.
import { OPEN_BRACE, CLOSE_BRACE } from '../../text/ascii.ts';
import { LAYER } from '../../text/escapes.ts';
import { addLiteralExpression, addLiteralValue, importsFile, isBasePathName } from '../javascript/attribute-values.ts';
import { getComponentRole } from '../javascript/components.ts';
import { exceedsScriptLimits } from '../javascript/generated.ts';
import { readScript } from '../javascript/links.ts';
import type { ImportBindings } from '../javascript/specifiers.ts';
import { ROOT_HELPER, TEMPLATED } from '../records.ts';
import type { Region } from '../region.ts';
import { ROLES, type Role } from '../roles.ts';
import type { ScanBuilder } from '../scan.ts';
import type { Tokenizer } from './tokenizer.ts';

const SCRIPT_TYPE = /^\s*(?:module|(?:text|application)\/(?:(?:x-)?(?:java|ecma|type)script|babel|jsx))?\s*$/;
const BASE_PREFIX = /^\{(\w+)\}(?=\/[^{]*$)/;
const COMPONENT_NAME = /^<([A-Z][\w.:-]*|[a-z]\w*[-:.][\w.:-]*)/;
const MAX_NAME_LENGTH = 64;

export class EmbeddedCodeReader {
  readonly #region: Region;
  readonly #sink: ScanBuilder;
  readonly #tag: Tokenizer;
  readonly isComponent: boolean;
  readonly #bindings: ImportBindings = new Map();

  /** Each method reads the token that `tag` returned last. */
  constructor(region: Region, sink: ScanBuilder, tag: Tokenizer) {
    this.#region = region;
    this.#sink = sink;
    this.#tag = tag;
    this.isComponent = region.dialect === 'vue' || region.dialect === 'expressions';
  }

  /** A component's front matter is TypeScript. It ends at `end`. */
  readFrontMatter(end: number): void {
    if (this.#region.dialect !== 'expressions') return;
    readScript(this.#region.createInner(0, end, LAYER.verbatim), this.#sink, {
      hasJsx: false,
      bindings: this.#bindings,
    });
  }

  /** `type` is the value of the script element's attribute, in lower case. */
  readScriptElement(type: string): void {
    const tag = this.#tag;
    const code = this.#region.bytes.subarray(tag.end, tag.textEnd);
    // Every link in a page's own script holds this word. Most pages' scripts end here.
    if (!this.isComponent && !code.includes('import')) return;
    if (!SCRIPT_TYPE.test(type) || exceedsScriptLimits(code, !this.isComponent)) return;
    // A browser ignores the text of a script that has a `src`.
    if (!this.isComponent && tag.findAttribute('src') >= 0) return;
    readScript(this.#region.createInner(tag.end, tag.textEnd, LAYER.verbatim), this.#sink, {
      hasJsx: tag.getValue(tag.findAttribute('lang')).endsWith('sx') || /babel|jsx/.test(type),
      bindings: this.#bindings,
      isInline: !this.isComponent,
    });
  }

  /** Adds the links of the attribute at `index` if its value is code with a literal path. Returns whether it is. */
  readBinding(index: number, role: Role): boolean {
    const tag = this.#tag;
    const { name, bound } = tag.attributes[index]!;
    let start = tag.valueStarts[index]!;
    let end = tag.valueEnds[index]!;
    if (bound) {
      // `th:href` and `ng-href` hold a template, not a script.
      if (/^(?:th:|ng-)/.test(tag.getAttributeName(index))) return false;
    } else {
      if (this.#region.dialect !== 'expressions' || this.#region.bytes[start] !== OPEN_BRACE) return false;
      const prefix = BASE_PREFIX.exec(this.#region.getBinary(start, end));
      if (prefix && !name.endsWith('srcset') && isBasePathName(prefix[1]!, this.#bindings)) {
        this.#sink.addLink(this.#region, role, start + prefix[0].length, end, tag.getLayer(index), ROOT_HELPER);
        return true;
      }
      if (this.#region.bytes[end - 1] !== CLOSE_BRACE) return false;
      [start, end] = [start + 1, end - 1];
    }
    const expression = this.#region.createInner(start, end, bound ? tag.getLayer(index) : LAYER.verbatim);
    // A bundler resolves a relative path in a plain attribute, but leaves a bound one to the browser.
    if (this.#region.dialect === 'vue' && /^\s*['"`][.@~]/.test(expression.getBinary())) return false;
    const span = { start: 0, end: expression.bytes.length };
    if (addLiteralExpression(expression, this.#sink, { name, role }, span, this.#bindings)) return true;
    if (!this.isComponent || !importsFile(expression.getBinary())) return false;
    readScript(expression, this.#sink, { hasJsx: false });
    return true;
  }

  /** Reads the attribute at `index`, to which HTML gives no role on this element. */
  readComponentAttribute(index: number): void {
    const role = this.#getComponentRole(index);
    if (role === undefined || this.readBinding(index, role)) return;
    const tag = this.#tag;
    const { name, bound } = tag.attributes[index]!;
    const literal = { start: tag.valueStarts[index]!, end: tag.valueEnds[index]!, layer: tag.getLayer(index) };
    if (literal.start === literal.end) return;
    if (bound) this.#sink.addLink(this.#region, role, literal.start, literal.end, literal.layer, TEMPLATED);
    else addLiteralValue(this.#region, this.#sink, { name, role }, literal);
  }

  #getComponentRole(index: number): Role | undefined {
    const tag = this.#tag;
    const { name } = tag.attributes[index]!;
    if (name === 'routerlink') return ROLES.routerLink;
    if (!this.isComponent && this.#region.dialect !== 'razor') return undefined;
    if (name === 'src' && tag.element.name === 'style') return ROLES.componentStyle;
    if (name === 'src' && tag.element.name === 'template') return ROLES.componentTemplate;
    const component = COMPONENT_NAME.exec(this.#region.getBinary(tag.start, tag.start + MAX_NAME_LENGTH))?.[1];
    return component === undefined ? undefined : getComponentRole(component, name, this.#bindings);
  }
}
