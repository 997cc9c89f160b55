type Child = Node | string | false | undefined;
export type Children = readonly (Child | readonly Child[])[];

function filled<T extends Element>(element: T, className: string, children: Children): T {
  if (className) element.setAttribute('class', className);
  // A string becomes a text node, and never markup.
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

export const html = <Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Children
) => filled(document.createElement(tag), className, children);

export function svg(
  tag: string,
  className: string,
  attributes: Record<string, string | number>,
  ...children: Children
) {
  const element = filled(document.createElementNS('http://www.w3.org/2000/svg', tag), className, children);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

export function button(words: string, onClick: () => void, className = ''): HTMLButtonElement {
  const element = html('button', className, words);
  element.addEventListener('click', onClick);
  return element;
}

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

/** Shows one more batch of each list inside an element, and says whether there was any. */
export function expand(element: Element | null | undefined): boolean {
  const buttons = element?.querySelectorAll<HTMLElement>('.batch') ?? [];
  for (const more of buttons) more.click();
  return buttons.length > 0;
}

/** Fills a container a batch at a time, so that the size of the data does not decide how soon it shows. */
export function inBatches<T>(
  container: HTMLElement,
  items: readonly T[],
  size: number,
  render: (item: T) => Node,
): HTMLElement {
  const more = html('button', 'more batch');
  let shown = 0;
  const extend = () => {
    for (const item of items.slice(shown, (shown += size))) container.append(render(item));
    more.textContent = `Show more (${(items.length - shown).toLocaleString('en')} left)`;
    if (shown >= items.length) more.remove();
  };
  const whole = html('div', '', container, more);
  more.addEventListener('click', extend);
  extend();
  return whole;
}
