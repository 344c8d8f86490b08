import type { ComponentChildren, JSX } from "preact";

export function Section({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  return (
    <section class="section" aria-label={title}>
      <h2 tabIndex={-1}>{title}</h2>
      {children}
    </section>
  );
}

export function goToSection(title: string): void {
  const heading = document.querySelector<HTMLElement>(`.section[aria-label="${title}"] > h2`);
  heading?.scrollIntoView();
  heading?.focus();
}
