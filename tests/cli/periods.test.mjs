// What a state carries from one period to the next.
import assert from "node:assert/strict";
import { test } from "node:test";
import * as signer from "../signer/artifacts.mjs";
import { buildHistory, exportPeriod } from "../signer/history.mjs";
import { edited } from "../signer/output.mjs";
import { later, Source } from "../signer/source.mjs";
import { auditor, errorsOf, idsOf, standings } from "./auditor.mjs";
import { change, DAMAGE, erase, rowOf } from "./damage.mjs";
import { codesOf, key } from "./support.mjs";

const HOUR = 3_600_000;
const hour = (count) => later("2026-11-24T00:00:00.000Z", count * HOUR);
/** Nine requests, one an hour from hour 0, with these members by step. */
const history = (changes = {}) =>
  buildHistory(
    "periods",
    () => key,
    Array.from({ length: 9 }, (_, step) => ({ at: hour(step), ...changes[step] })),
  );
const honest = history();
const hours = (rows, from, to) => exportPeriod(rows, hour(from), hour(to));
const transactionOf = (rows, step) => rowOf(rows, step, "intents").item.businessTransactionId;
const asRows = (trail, items) => items.map((item) => ({ trail, item }));

test("each kind of damage is one fault, which names its transaction and is known in the next period", () => {
  for (const [name, { plant, gives }] of Object.entries(DAMAGE)) {
    const rows = plant(honest, 1);
    const { next } = auditor();
    const first = next(hours(rows, 0, 5));
    assert.deepEqual(standings(first.faults), [`new ${gives}`], name);
    const [{ id, businessTransactionId, chain }] = first.faults;
    assert.match(id, /^[0-9a-f]{32}$/);
    if (name.startsWith("caller's")) assert.equal(chain.name, "refund-agent");
    else assert.equal(businessTransactionId, transactionOf(honest, 1), name);
    const second = next(hours(rows, 5, 9));
    const stays = gives.startsWith("error");
    assert.deepEqual(standings(second.faults), stays ? [`known ${gives}`] : [], name);
    assert.deepEqual([second.valid, idsOf(second.faults)], [!stays, stays ? [id] : []], name);
  }
});

test("an authorization is replayed two periods on", () => {
  const { authorizationId } = rowOf(honest, 1, "intents").item;
  const rows = erase(history({ 7: { payload: { authorizationId } } }), 7, "execution-events");
  const { next } = auditor();
  assert.ok(next(hours(rows, 0, 3)).valid && next(hours(rows, 3, 6)).valid);
  const { faults } = next(hours(rows, 6, 9));
  assert.deepEqual(standings(faults), ["new error authorization_reused"]);
  assert.equal(faults[0].businessTransactionId, transactionOf(rows, 7));
});

test("an authorization that is completed in a second session is a warning", () => {
  const intent = rowOf(honest, 1, "intents").item;
  let head = honest.findLast((row) => row.step === 1 && row.trail === "execution-events").item;
  const again = signer.executionEvents(
    new Source("again"),
    { ...intent, createdAt: hour(5) },
    { occurredAt: hour(5.1) },
  );
  const links = again.map((event) => (head = signer.linkEvent(event, key, head)));
  const { next } = auditor();
  next(hours(honest, 0, 5));
  const report = next([...hours(honest, 5, 9), ...asRows("execution-events", links)]);
  assert.deepEqual(standings(report.faults), ["new warning authorization_reused"]);
});

test("a straddling transaction is pending, and judged in the first period that reaches past its grace", () => {
  const cut = rowOf(honest, 4, "trust-records").at;
  const start = erase(exportPeriod(honest, undefined, cut), 4, "intents");
  const { next, alone } = auditor();
  assert.deepEqual(standings(next(start, "--fail-on warning").faults), ["pending warning trust_record_missing"]);
  assert.deepEqual(standings(next(start).faults), ["pending warning trust_record_missing"]);
  const rest = exportPeriod(honest, cut);
  const completed = alone(rest, "--state 2.state");
  assert.deepEqual([completed.faults, completed.cleared.length], [[], 1]);
  const neverCompleted = next(erase(rest, 4, "intents", "trust-records"));
  assert.deepEqual(standings(neverCompleted.faults), ["new error trust_record_missing"]);
});

test("--grace takes minutes or a length of time", () => {
  const rows = hours(erase(honest, 3, "trust-records"), 0, 5);
  const { alone, shell } = auditor();
  for (const [grace, seconds, valid] of [
    ["10", 600, false],
    ["90", 5400, true],
    ["2h", 7200, true],
    ["1d", 86400, true],
    ["0", 0, false],
  ]) {
    const report = alone(rows, `--save-state s --grace ${grace}`);
    assert.deepEqual([report.options.graceSeconds, report.valid], [seconds, valid], grace);
  }
  assert.equal(alone(rows, "--grace 2h").valid, false, "nothing is pending without a state to carry it");
  for (const grace of ["soon", "-5"])
    assert.equal(shell(`counterfoil audit export-1 --key key.pem --grace=${grace}`).status, 2);
});

test("missing evidence that turns up is listed once as cleared", () => {
  const { next } = auditor();
  const { faults } = next(hours(erase(erase(honest, 1, "caller-events"), 2, "trust-records"), 0, 5));
  assert.equal(faults.length, 2);
  const mended = next(hours(honest, 0, 7));
  assert.deepEqual([mended.valid, mended.faults, idsOf(mended.cleared)], [true, [], idsOf(faults)]);
  assert.deepEqual(next(hours(honest, 7, 9)).cleared, []);
});

test("a change of unsigned status does not clear an erased record", () => {
  const { next } = auditor();
  const [fault] = next(hours(DAMAGE["called not executed"].plant(honest, 1), 0, 5)).faults;
  assert.deepEqual(idsOf(errorsOf(next(exportPeriod(DAMAGE["called executed"].plant(honest, 1))))), [fault.id]);
});

test("an open intent is carried as a warning, with no content, until it is closed", () => {
  const rows = history({ 1: { ends: "RESOLVED" } });
  const { next } = auditor();
  const first = next(hours(rows, 0, 2.5));
  assert.deepEqual(
    [standings(first.faults), first.openIntents[0].action],
    [["new warning intent_open"], "payments.refund"],
  );
  const second = next(erase(hours(rows, 2.5, 3.001), 1, "intents"));
  assert.deepEqual(standings(second.faults), ["known warning intent_open"]);
  const [{ businessTransactionId, action, target }] = second.openIntents;
  assert.deepEqual([businessTransactionId, action, target], [transactionOf(rows, 1), null, null]);
  const third = next(hours(rows, 3.001, 9));
  assert.deepEqual([third.faults, third.openIntents, idsOf(third.cleared)], [[], [], idsOf(first.faults)]);
});

test("a gap does not spread, and a wider one is another fault", () => {
  const { next, alone } = auditor();
  const narrow = erase(honest, 1, "caller-events");
  const wider = alone(hours(erase(narrow, 2, "caller-events"), 0, 5));
  assert.notDeepEqual(idsOf(wider.faults), idsOf(next(hours(narrow, 0, 5)).faults));
  assert.deepEqual(standings(next(hours(narrow, 5, 9)).faults), ["known error chain_gap"]);
});

test("an invalid newest row keeps its position, and accepting it leaves it invalid", () => {
  const rows = DAMAGE["caller's event altered"].plant(honest, 4);
  const { next, alone, accept } = auditor();
  const { faults } = next(hours(rows, 0, 5));
  assert.deepEqual(idsOf(next(hours(rows, 5, 9)).faults), idsOf(faults));
  const accepted = alone(exportPeriod(rows), `${accept(faults)} --fail-on warning`);
  assert.deepEqual([accepted.valid, accepted.counts.invalid], [true, 1]);
  const { at, ...acceptance } = accepted.faults[0].acceptance;
  assert.deepEqual(acceptance, { id: faults[0].id, by: "Internal audit", reason: "Explained" });
  assert.ok(Date.parse(at) <= Date.now());
  const otherwise = change(honest, 4, "caller-events", ({ item }) => (item.event.route = "/another"));
  const report = alone(exportPeriod(otherwise), "--accepted accepted.json");
  assert.deepEqual([report.valid, codesOf(report, "note").includes("acceptance_unused")], [false, true]);
});

test("an acceptance holds only while it is supplied", () => {
  const rows = erase(honest, 1, "caller-events");
  const { next, accept } = auditor();
  const flag = accept(next(hours(rows, 0, 3)).faults);
  assert.deepEqual(standings(next(hours(rows, 3, 6), flag).faults), ["accepted warning chain_gap"]);
  assert.deepEqual(standings(next(hours(rows, 6, 9)).faults), ["known error chain_gap"]);
});

test("a rewritten chain keeps its old head until the fault is accepted", () => {
  const source = new Source("rewritten");
  const events = (count) =>
    Array.from({ length: count }, () => signer.callerEvent(source, "authenticated", { callerId: "agent" }));
  const start = events(2);
  const [original, rewritten] = [events(2), events(6)].map((rest) =>
    asRows("caller-events", signer.chainEvents([...start, ...rest], key)),
  );
  const { next, accept } = auditor();
  next(original);
  const { faults } = next(rewritten.slice(0, 5));
  assert.deepEqual(standings(faults), ["new error head_mismatch"]);
  assert.deepEqual(idsOf(next(rewritten.slice(5, 6)).faults), idsOf(faults));
  const flag = accept(faults);
  assert.deepEqual(standings(next(rewritten.slice(6, 7), flag).faults), ["accepted warning head_mismatch"]);
  assert.ok(next(rewritten, `${flag} --complete`).valid);
  assert.equal(next(original, flag).valid, false, "going back is another rewrite");
});

test("only the whole history must hold all that an earlier period saw", () => {
  const rows = history({ 2: { ends: "refused" } });
  const { next, alone } = auditor();
  next(exportPeriod(rows));
  const removals = {
    refusal: [erase(rows, 2, "refusals"), "evidence_removed"],
    transaction: [erase(rows, 3, "trust-records", "intents", "execution-events"), "evidence_removed"],
    "a chain's tail": [erase(rows, 8, "caller-events"), "head_mismatch"],
  };
  for (const [name, [lacking, code]] of Object.entries(removals)) {
    assert.deepEqual(alone(exportPeriod(lacking), "--state 1.state").faults, [], name);
    const { faults } = alone(exportPeriod(lacking), "--state 1.state --complete");
    assert.deepEqual([...new Set(standings(faults))], [`new error ${code}`], name);
  }
});

test("an unsigned edit of the newest approval does not fail the genuine one later", () => {
  const source = new Source("approvals");
  const first = signer.buildApproval(source, key, signer.POLICIES.refund);
  const second = signer.buildApproval(source, key, signer.POLICIES.refund, first);
  const { next } = auditor();
  assert.ok(next(asRows("approvals", [edited(first, (copy) => (copy.signature.signedAt = hour(0)))])).valid);
  assert.deepEqual(next(asRows("approvals", [first, second]), "--complete").faults, []);
});

test("a record beside its copy with signatures stripped is no conflict, in one period or two", () => {
  const whole = signer.buildTrustRecord(new Source("stripped"), [key], { generation: "C", approval: honest[0].item });
  const stripped = edited(whole, (copy) => delete copy.signatures && delete copy.schemaVersion);
  const { next, alone } = auditor();
  assert.deepEqual(alone(asRows("trust-records", [whole, stripped])).faults, []);
  next(asRows("trust-records", [stripped]));
  assert.deepEqual(next(asRows("trust-records", [whole])).faults, []);
});

test("--fail-on makes errors of warnings, in an audit and in verify", () => {
  const rows = exportPeriod(erase(honest, 1, "execution-events"));
  const { alone, json } = auditor();
  for (const [flag, valid] of [
    ["warning", false],
    ["events_missing", false],
    ["intent_open", true],
  ]) {
    assert.deepEqual(standings(alone(rows, `--fail-on ${flag}`).faults), [
      `new ${valid ? "warning" : "error"} events_missing`,
    ]);
  }
  const { status, printed } = json("verify export-1/intents.jsonl --fail-on status_unsigned");
  assert.deepEqual([status, printed[0].verdict, codesOf(printed[0])], [1, "invalid", ["status_unsigned"]]);
  assert.equal(json("verify export-1/intents.jsonl").status, 0);
  for (const command of ["verify", "audit"])
    assert.match(json(`${command} export-1 --fail-on warnings`).stderr, /cannot fail on "warnings"/);
});
