// The sample quarters of the auditor's guide.
import { buildHistory, exportPeriod, filesOf } from "./history.mjs";
import { generateKey, trustEntry } from "./keys.mjs";
import { pretty } from "./output.mjs";

const STARTS = ["2026-01-01", "2026-04-01", "2026-07-01", "2026-10-01"];
const ROTATION = "2026-05-15T00:00:00Z";

/** @type {import("./history.mjs").Step[]} */
const STEPS = [
  { at: "2026-01-12T09:14:00.000Z" },
  { at: "2026-02-20T15:40:00.000Z", ends: "refused" },
  // It begins in the first quarter and ends in the second.
  { at: "2026-03-31T23:59:59.750Z" },
  { at: "2026-04-17T11:05:00.000Z", ends: "refused" },
  { at: "2026-05-06T08:30:00.000Z" },
  { at: "2026-06-22T16:52:00.000Z" },
  { at: "2026-08-03T10:21:00.000Z", ends: "refused" },
  { at: "2026-09-14T13:47:00.000Z" },
];
const STEP_WHOSE_CALLER_EVENT_IS_LOST = 4;

/** @returns {import("./output.mjs").Files} */
export function quarterFiles() {
  const [first, second] = [generateKey("default"), generateKey("default")];
  const rows = buildHistory("quarters", (time) => (time < ROTATION ? first : second), STEPS).filter(
    ({ trail, step }) => trail !== "caller-events" || step !== STEP_WHOSE_CALLER_EVENT_IS_LOST,
  );
  const opening = { validFrom: "2025-12-01T00:00:00Z" };
  const rotated = [
    trustEntry(first, { ...opening, validUntil: ROTATION }),
    trustEntry(second, { validFrom: ROTATION }),
  ];
  const allowed = { allowLegacyOnly: false, allowLegacyV2: false };
  const files = new Map([
    ["trust-before-rotation.json", pretty({ keys: [trustEntry(first, opening)], ...allowed })],
    ["trust.json", pretty({ keys: rotated, ...allowed })],
  ]);
  for (const quarter of [1, 2, 3]) {
    const exported = exportPeriod(rows, STARTS[quarter - 1], STARTS[quarter]);
    for (const [name, text] of Object.entries(filesOf(exported))) files.set(`q${quarter}/${name}`, text);
  }
  return files;
}
