import { useLayoutEffect, useRef } from "preact/hooks";

/** A browser goes back in its own time, and a step added meanwhile would be the one that it leaves. */
let historySettled: Promise<unknown> = Promise.resolve();
/** It starts from the time, to be above any step that a reload left in the history. */
let lastStep = Date.now();

const currentStep = (): number => history.state?.step ?? 0;

function goBack(): Promise<unknown> {
  history.back();
  return new Promise((resolve) => addEventListener("popstate", resolve, { once: true }));
}

/** While the component is shown, the browser's Back calls `onBack`, and does not leave the page. */
export function useBackStep(onBack: () => void): void {
  const onBackRef = useRef(onBack);
  useLayoutEffect(() => {
    onBackRef.current = onBack;
  });
  useLayoutEffect(() => {
    const [step, listening] = [++lastStep, new AbortController()];
    historySettled = historySettled.then(() => {
      history.pushState({ step }, "");
      return addEventListener("popstate", () => currentStep() < step && onBackRef.current(), listening);
    });
    return () => {
      listening.abort();
      historySettled = historySettled.then(() => currentStep() >= step && goBack());
    };
  }, []);
}
