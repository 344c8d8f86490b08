import { useEffect, useState } from "preact/hooks";

/** Whether the browser is laying the page out for paper, on which nothing can be unfolded. */
export function usePrinting(): boolean {
  const [isPrinting, setIsPrinting] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    addEventListener("beforeprint", () => setIsPrinting(true), listening);
    addEventListener("afterprint", () => setIsPrinting(false), listening);
    return () => listening.abort();
  }, []);
  return isPrinting;
}
