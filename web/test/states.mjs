// Every state of the page, as steps that each go on from the one before.
import { accept, beginLongCheck, check, files, reconcile, review } from "./support.mjs";

const untilVerdict = (act) => (reader) => act(reader).then(() => reader.verdict());
const untilRows = (act) => (reader) => act(reader).then(() => reader.rows());

export const STATES = {
  "first visit": async () => {},
  "pasting, with every box": (reader) => reader.unfold().then(() => reader.press("Paste")),
  "the example": untilVerdict(async (reader) => {
    await reader.page.reload();
    await reader.press("Check one refund");
  }),
  "an altered record": untilVerdict((reader) => check(reader, "trust-record-tampered.json")),
  "a missing key": untilVerdict((reader) => {
    files.write("other-id.json", JSON.stringify({ other: files.read("default.pem") }));
    return check(reader, "trust-record.json", "other-id.json");
  }),
  "a wrong fingerprint": async (reader) => {
    await reader.type("Compare with fingerprints", `sha256:${"0".repeat(64)}`);
    await reader.problem();
  },
  "a failed audit": untilRows((reader) => check(reader, "day-damaged")),
  "a story": async (reader) => {
    await reader.press("Story");
    await reader.page.getByRole("dialog").waitFor();
  },
  accepting: async (reader) => {
    await reader.press("Close");
    await reader.press("Accept");
    await reader.page.getByRole("dialog").waitFor();
  },
  "controls, with an acceptance": async (reader) => {
    await reader.press("Close");
    await check(reader, "day");
    files.write(
      "one.toml",
      '[[control]]\nid = "R1"\ntitle = "Refunds are small"\ntest = "require"\nrequire = ["parameters.amount<5000"]',
    );
    await reader.give("Controls", "one.toml");
    await reader.verdict("Result of the controls");
    await accept(reader, "Internal audit", "Agreed with finance");
    await reader.verdict("Result of the controls");
    await reader.rows();
  },
  "no record": untilVerdict((reader) => {
    files.write("receipt.pdf", "%PDF-1.7");
    return check(reader, "receipt.pdf");
  }),
  "a reconciliation": async (reader) => {
    await check(reader, "months/2026-11.tar.gz");
    await reader.tick("a chain that lacks its start");
    await reader.give("Policies", "policies");
    await reader.give("Approvers' keys", "approver-key.json");
    await reader.give("Statement", "statement-2026-11.csv");
    await reader.page.getByText("How to read the statement").click();
    await reconcile(reader);
    await reader.verdict("Result of reconciling");
  },
  "an export's review": untilVerdict(async (reader) => {
    await reader.page.reload();
    await check(reader, "export/export.json", "export/key.pem");
    await review(reader);
  }),
  working: beginLongCheck,
  cancelled: (reader) => reader.press("Cancel"),
  "waiting for keys": (reader) => reader.press("Remove keys.json"),
};
