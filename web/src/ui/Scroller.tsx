import type { ComponentProps, Ref } from "preact";

type Props = Omit<ComponentProps<"section">, "class"> & {
  label: string;
  class?: string;
  element?: Ref<HTMLElement>;
};

/** A box that scrolls, by keyboard too. */
export const Scroller = ({ label, element, class: more = "", ...rest }: Props) => (
  // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard can scroll only what has focus
  <section ref={element} class={`scroller ${more}`} aria-label={label} tabIndex={0} {...rest} />
);

/** Scrolls `pane`, and never the page, until `target` is in view. */
export function reveal(pane: Element, target: Element): void {
  const [outer, inner] = [pane.getBoundingClientRect(), target.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    pane.scrollTop += inner.top - outer.top - outer.height / 3;
  }
}
