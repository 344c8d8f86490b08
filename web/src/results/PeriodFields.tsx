import type { JSX } from "preact";
import { TextField } from "../parts/TextField";
import type { Period } from "../views";

export function PeriodFields({ of, set }: { of: Period; set(changed: Partial<Period>): void }): JSX.Element {
  return (
    <>
      <TextField label="Since (optional)" placeholder="YYYY-MM-DD" value={of.since} set={(since) => set({ since })} />
      <TextField label="Before (optional)" placeholder="YYYY-MM-DD" value={of.until} set={(until) => set({ until })} />
    </>
  );
}
