/** On a phone, an answer would appear out of sight. But someone who is typing must not lose their place. */
export function bringIntoView(element: Element | null): void {
  if (document.activeElement?.matches("input[type=text], textarea")) return;
  element?.scrollIntoView({ block: "nearest" });
}
