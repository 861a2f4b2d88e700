// Building the page. Text goes in only as text nodes, so nothing in a level can become markup.

type Child = Node | string | null | undefined | false;

/** An element. `name` may have classes, as in `button.primary`. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  name: Tag | `${Tag}.${string}`,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const [tag, ...classes] = name.split(".");
  const made = document.createElement(tag as Tag);
  if (classes.length > 0) made.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) made.setAttribute(key, value);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function button(className: string, press: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element("button", { type: "button", class: className }, ...children);
  made.addEventListener("click", (event) => {
    // A button that was clicked must not take the next Space or Enter from the game.
    if (event.detail > 0) made.blur();
    press();
  });
  return made;
}

/** Strokes on a grid of 24. */
const ICONS = {
  arrow: "M12 20V5M5 11l7-7 7 7",
  back: "M15 4l-8 8 8 8",
  undo: "M9 4L4 9l5 5M4 9h10a6 6 0 010 12h-4",
  redo: "M15 4l5 5-5 5M20 9H10a6 6 0 000 12h4",
  restart: "M20 3v6h-6M19.5 9A8.2 8.2 0 1020 14",
  hint: "M9 21h6M9 17c0-3-4-4-4-8a7 7 0 0114 0c0 4-4 5-4 8z",
  map: "M3 6l6-2 6 2 6-2v14l-6 2-6-2-6 2zM9 4v14M15 6v14",
  tick: "M4 13l5 5L20 6",
  star: "M12 3l2.7 5.9 6.3.7-4.7 4.3 1.3 6.3L12 17l-5.6 3.2 1.3-6.3L3 9.6l6.3-.7z",
  pause: "M9 5v14M15 5v14",
};

export function icon(name: keyof typeof ICONS): SVGElement {
  const create = (tag: string): SVGElement => document.createElementNS("http://www.w3.org/2000/svg", tag);
  const [svg, path] = [create("svg"), create("path")];
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("aria-hidden", "true");
  svg.classList.add("icon", `icon-${name}`);
  path.setAttribute("d", ICONS[name]);
  svg.append(path);
  return svg;
}

/** Opens a modal dialog, which is removed when it closes. */
export function openDialog(title: string, ...children: Child[]): HTMLDialogElement {
  const close = button("quiet", () => dialog.close(), "Close");
  const dialog = element(
    "dialog",
    { "aria-label": title },
    element("header", {}, element("h2", {}, title), close),
    ...children,
  );
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
