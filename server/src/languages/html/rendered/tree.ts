// What an element shows instead of its children: a declarative shadow tree, a slot's nodes, a control's label.
import type { DefaultTreeAdapterTypes } from 'parse5';

export type Element = DefaultTreeAdapterTypes.Element;
export type Node = DefaultTreeAdapterTypes.ChildNode;

/** Inside a shadow tree: the host's children by slot name, and the slots that apply to those children. */
export interface Slots {
  assigned: Map<string, Node[]>;
  outer: Slots | undefined;
}

const INPUTS_WITHOUT_TEXT = new Set(['checkbox', 'color', 'file', 'image', 'password', 'radio', 'range']);

export function getAttribute(element: Element, name: string): string | undefined {
  return element.attrs.find((attribute) => attribute.name === name)?.value;
}

/** The element's children in the flat tree. */
export function getRenderedChildren(
  element: Element,
  slots: Slots | undefined,
): { nodes: Node[]; slots: Slots | undefined } {
  const shadowRoot = element.childNodes.find(isShadowRoot);
  if (shadowRoot) {
    const children = element.childNodes.filter((child) => child !== shadowRoot);
    const assigned = Map.groupBy(children, (child) => ('tagName' in child && getAttribute(child, 'slot')) || '');
    return { nodes: shadowRoot.content.childNodes, slots: { assigned, outer: slots } };
  }
  if (slots && element.tagName === 'slot') {
    const name = getAttribute(element, 'name') ?? '';
    const nodes = slots.assigned.get(name);
    // Only the first slot of a name is filled.
    slots.assigned.delete(name);
    if (nodes) return { nodes, slots: slots.outer };
  }
  return { nodes: element.childNodes, slots };
}

/** The name of the attribute whose value a form control shows as text. */
export function getLabelAttribute(element: Element): string | undefined {
  switch (element.tagName) {
    case 'input':
      if (INPUTS_WITHOUT_TEXT.has(getAttribute(element, 'type')?.toLowerCase() ?? '')) return undefined;
      return getAttribute(element, 'value') ? 'value' : 'placeholder';
    case 'textarea':
      return element.childNodes.length === 0 ? 'placeholder' : undefined;
    case 'optgroup':
      return 'label';
    default:
      return undefined;
  }
}

function isShadowRoot(node: Node): node is DefaultTreeAdapterTypes.Template {
  return 'content' in node && /^(?:open|closed)$/i.test(getAttribute(node, 'shadowrootmode') ?? '');
}
