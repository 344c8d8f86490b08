import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { bringIntoView } from "../parts/bringIntoView";
import { Icon } from "../parts/Icon";
import type { Conclusion } from "../views";
import { useSurroundings } from "./context";

interface Props {
  of: Conclusion;
  label?: string;
  /** It appears unasked, or the reader is to be taken elsewhere. */
  staysPut?: boolean;
}

/** A verdict, what it means, and what to do next. */
export function Banner({ of, label = "Verdict", staysPut }: Props): JSX.Element {
  const { given, announce } = useSurroundings();
  const banner = useRef<HTMLElement>(null);
  const scrollsRef = useRef(!staysPut);
  useLayoutEffect(() => announce(of.headline), [announce, of.headline]);
  useLayoutEffect(() => {
    // Someone who is at work among the further inputs must not lose their place.
    if (!scrollsRef.current || document.activeElement?.matches(".more *")) return;
    bringIntoView(banner.current);
    // The example's buttons are right above its verdict, and matter more than that verdict's last lines.
    bringIntoView(document.querySelector(".example"));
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
