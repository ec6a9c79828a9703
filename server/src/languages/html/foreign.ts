import type { Element } from './names.ts';

const startsForeign = ({ name }: Element) => name === 'svg' || name === 'math';

/** Tracks SVG and MathML, where no element holds raw text and any may close itself. */
export class ForeignContent {
  active = false;
  /** The open elements that changed between HTML and foreign content. */
  readonly #open: Element[] = [];
  readonly #openCounts = new Map<Element, number>();
  readonly #xml: boolean;

  constructor(xml: boolean) {
    this.#xml = xml;
  }

  get depth(): number {
    return this.#open.length;
  }

  /** Returns whether the element is itself foreign. */
  start(element: Element, selfClosing: boolean): boolean {
    if (element.breaksOut) this.#breakOut();
    const foreign = this.active || startsForeign(element);
    if (!selfClosing && (startsForeign(element) || (foreign && element.holdsHtml))) {
      this.#open.push(element);
      this.#count(element, 1);
    }
    return foreign;
  }

  end(element: Element): void {
    if (this.#openCounts.get(element)) while (this.#pop() !== element);
    // With no tree, take it that this closes an HTML element around the SVG.
    else if (element.breaksOut) this.#breakOut();
  }

  #breakOut(): void {
    while (this.active && !this.#xml) this.#pop();
  }

  #pop(): Element {
    const element = this.#open.pop()!;
    this.#count(element, -1);
    return element;
  }

  #count(element: Element, change: number): void {
    this.#openCounts.set(element, (this.#openCounts.get(element) ?? 0) + change);
    this.active = this.#open.length > 0 && startsForeign(this.#open.at(-1)!);
  }
}
