// One screen has the page at a time. The address says which, so that a reload and the back button keep their meaning.

export interface Screen {
  root: HTMLElement;
  /** Called once `root` is in the page. */
  shown(): void;
  press(event: KeyboardEvent): void;
  close(): void;
}

/** The address of the level with this index, or of the menu. */
export function hashOf(index?: number): string {
  return index === undefined ? "#levels" : `#${index + 1}`;
}

export function goTo(index?: number): void {
  if (location.hash === hashOf(index)) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hashOf(index);
}
