import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Icon } from "../parts/Icon";
import type { Conclusion } from "../views";
import { useSurroundings } from "./context";

/** A verdict, what it means, and what to do next. */
export function Banner({ of, label = "Verdict" }: { of: Conclusion; label?: string }): JSX.Element {
  const { given } = useSurroundings();
  const banner = useRef<HTMLElement>(null);
  useEffect(() => {
    // On a phone it would appear out of sight. But someone who is at work among the inputs must not lose their place.
    if (!document.activeElement?.matches(".inputs input, .inputs textarea, .more *")) {
      banner.current?.scrollIntoView({ block: "nearest" });
    }
  }, []);
  return (
    <section ref={banner} class={`banner ${of.verdict}`} aria-label={label}>
      <Icon name={of.verdict} />
      <div>
        <h2>
          {of.headline} {given.example && <span class="count">Example</span>}
        </h2>
        {of.lines.map((line) => (
          <p key={line}>{line}</p>
        ))}
        {of.nextStep && (
          <p class="next-step">
            <b>What to do.</b> {of.nextStep}
          </p>
        )}
      </div>
    </section>
  );
}
