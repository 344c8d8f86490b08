const CONTROLS = "button, summary, select, textarea, input:not([type=file])";

/** When the control in use goes away, the focus moves to the nearest that is left, and not to the top of the page. */
export function keepFocus(root: HTMLElement): void {
  /** The control, and all around it. */
  let path: Element[] = [];
  function remember(event: Event): void {
    if (!(event.target instanceof Element) || !event.target.closest(CONTROLS)) return;
    path = event.composedPath().filter((target) => target instanceof Element);
  }
  // Safari does not focus a button that is clicked.
  for (const type of ["focusin", "click"]) root.addEventListener(type, remember, { capture: true });

  new MutationObserver(() => {
    if (document.activeElement !== document.body || path[0]?.isConnected !== false) return;
    const controls = (around: Element): HTMLElement[] => [...around.querySelectorAll<HTMLElement>(CONTROLS)];
    const nearest = path.filter((around) => around.isConnected).flatMap(controls);
    nearest.find((control) => control.getClientRects().length > 0)?.focus({ preventScroll: true });
  }).observe(root, { childList: true, subtree: true });
}
