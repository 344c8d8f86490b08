// `controls`: each test, the population, acceptances and the digest.
import assert from "node:assert/strict";
import { test } from "node:test";
import { buildApproval, sealApproval, sealRecord } from "../signer/artifacts.mjs";
import { linkExecution } from "../signer/artifacts/trust-record.mjs";
import { exportPeriod } from "../signer/history.mjs";
import { generateKey } from "../signer/keys.mjs";
import { refundPolicy, refundRows } from "../signer/refunds.mjs";
import { Source } from "../signer/source.mjs";
import { change, DAMAGE, erase } from "./damage.mjs";
import { history, hour, idOf, shop } from "./shop.mjs";
import { key } from "./support.mjs";

const { json, shell, save, write, accept, path } = shop();
const [ann, bob, eve] = ["ann", "bob", "eve"].map((approverId) => ({ approverId, key: generateKey(approverId) }));
const policy = refundPolicy("1.0.0", 1e6);
const policyApproval = buildApproval(new Source("approval", hour(-24)), key, policy);
[ann, bob].forEach(({ approverId, key }) => write(`${approverId}.pem`, key.pem));
write("refund-policies/customer-refund/1.0.0/policy.json", JSON.stringify(policy));
const [KEYS, POLICIES] = ["--approver-key ann=ann.pem --approver-key bob=bob.pem", "--policies refund-policies"];

/** Refund `n` is at hour `n`, unless it says otherwise. */
function rowsOf(refunds, approvals = [policyApproval]) {
  const whole = refunds.map(({ at, policy: own, policyApproval: its, caller, approvers, fails, ...parameters }, n) => ({
    ...{ at: hour(at ?? n), policy: own ?? policy, policyApproval: own ? its : policyApproval },
    ...{ caller, approvers, fails, parameters: JSON.parse(JSON.stringify({ orderId: "A", ...parameters })) },
  }));
  return [...approvals.map((item) => ({ trail: "approvals", item })), ...refundRows(key, whole)];
}

/** The result of one control, whose entries also have `steps`: the numbers of their refunds. */
function tested(settings, rows, flags = "") {
  write("controls.toml", `[[control]]\nid = "C"\ntitle = "A control"\n${settings}`);
  const { status, stderr, printed } = json(`controls ${save(rows)} --controls controls.toml ${flags}`);
  assert.ok(printed.length > 0, stderr);
  const idIn = ({ item }) => item.businessTransactionId ?? item.intent?.businessTransactionId;
  const stepsOf = (entries) =>
    entries.map((entry) => entry.businessTransactionIds.map((id) => rows.find((row) => idIn(row) === id).step));
  const [control] = printed[0].controls;
  const steps = { exceptions: stepsOf(control.exceptions), untested: stepsOf(control.untested) };
  return { ...printed[0], ...control, steps, exit: status, stderr };
}
const messagesOf = (entries) => entries.map(({ message }) => message).join("\n");

const APPROVED = 'test = "approved"\n';
const LIMIT = 'test = "limit"\nby = ["parameters.orderId"]\nsum = "parameters.amount"\nat-most = 100\n';
const DAILY = `${LIMIT}within = "24h"`;

test("an approval counts if it is genuine, fits, is another person's and was not used before", () => {
  const again = { ...ann, terms: { nonce: "once" } };
  const rows = rowsOf(
    [
      { approvers: [again] },
      {},
      { approvers: [ann], caller: "Ann" },
      { approvers: [bob] },
      { approvers: [again] },
      { approvers: [{ ...ann, key: generateKey("ann") }] },
      { approvers: [{ ...ann, terms: { resourceId: "B" } }] },
      { approvers: [eve] },
    ].map((refund) => ({ amount: 9000, ...refund })),
  );
  const result = tested(`${APPROVED}approvers = ["ann", "eve"]`, rows, `${KEYS} ${POLICIES}`);
  assert.deepEqual(result.steps, { exceptions: [[1], [2], [3], [4], [5], [6]], untested: [[7]] });
  assert.match(
    messagesOf(result.exceptions),
    /no person's approval.*\n.*its own request.*\n.*not among.*\n.*already used.*\n.*does not verify.*\n.*not for this/,
  );
  assert.deepEqual([result.status, result.population, result.passed, result.exit], ["failed", 8, 1, 1]);
  const later = tested(APPROVED, rows, `${KEYS} ${POLICIES} --since ${hour(4)} --until ${hour(5)}`);
  assert.deepEqual([later.population, later.steps.exceptions], [1, [[4]]]);
});

test("two approvers are two different people, and what a missing key or policy leaves open is untested", () => {
  const rows = rowsOf([[ann, bob], [ann, ann], [ann]].map((approvers) => ({ amount: 9000, approvers })));
  const steps = (flags) => tested(`${APPROVED}at-least = 2`, rows, flags).steps;
  assert.deepEqual(steps(`${KEYS} ${POLICIES}`), { exceptions: [[1], [2]], untested: [] });
  assert.deepEqual(steps(POLICIES), { exceptions: [[1], [2]], untested: [[0]] });
  assert.deepEqual(steps(KEYS), { exceptions: [[2]], untested: [[0], [1]] });
});

test("without the policy, an approval passes only if it covers the amount", () => {
  const upTo = (value) => [{ ...ann, terms: { scope: { field: "value", comparator: "lte", value } } }];
  const rows = rowsOf([9000, 10].map((limit) => ({ amount: 9000, quantity: 1, approvers: upTo(limit) })));
  const { steps, remarks } = tested(APPROVED, rows, KEYS);
  assert.deepEqual(steps, { exceptions: [], untested: [[1]] });
  assert.match(remarks.join(), /passed with no policy/);
  assert.deepEqual(tested(APPROVED, rows, `${KEYS} ${POLICIES}`).remarks, []);
});

test("an approval whose expiry cannot be checked does not pass", () => {
  const rows = change(rowsOf([{ amount: 9000, approvers: [ann] }]), 0, "trust-records", (row) => {
    const [execution] = row.item.executions;
    delete execution.decision.evaluatedAt;
    row.item = sealRecord({ ...row.item, executions: [linkExecution(execution, key)] }, [key]);
  });
  assert.match(messagesOf(tested(APPROVED, rows, `${KEYS} ${POLICIES}`).untested), /may have expired/);
});

test("one false condition rules a row out or breaks a requirement, and any other doubt leaves it untested", () => {
  const rows = rowsOf([
    { amount: 9, kind: "in", currency: "INR" },
    { amount: "9.50", kind: "in", currency: "USD" },
    { amount: "nine", kind: "in", currency: "INR" },
    { amount: "nine", kind: "out" },
    { amount: 9, kind: "in" },
    { amount: 99, kind: "in" },
  ]);
  const result = tested(
    `where = ["parameters.amount>5", "parameters.kind=in"]
     test = "require"
     require = ["parameters.currency=INR", "parameters.amount<50"]`,
    rows,
  );
  assert.deepEqual([result.population, result.steps], [5, { exceptions: [[1], [5]], untested: [[2], [4]] }]);
  assert.match(messagesOf(result.untested), /parameters.amount is "nine".*\n.*parameters.currency has no value/);
  const misspelled = tested('test = "require"\nrequire = ["parameters.amonut>0"]', rows);
  assert.match(`${misspelled.status} ${misspelled.remarks}`, /^incomplete .*"parameters.amonut".*"parameters.amount"/);
});

test("a limit gives one exception for each run of spans, of one group and currency", () => {
  const result = tested(
    DAILY,
    rowsOf(
      [
        { at: 0, amount: 60, orderId: 7 },
        { at: 20, amount: "60.00", orderId: "7", currency: "inr" },
        { at: 40, amount: 60, orderId: 7 },
        { at: 41, amount: 60, orderId: 7, currency: "USD" },
        { at: 42, amount: 60, orderId: 8 },
        { at: 43, amount: 60, orderId: 8, fails: true },
        { at: 44, amount: -60, orderId: 7 },
        { at: 45, amount: 1, orderId: null },
        { at: 46, amount: 60, orderId: 8, currency: undefined },
        { at: 100, amount: 99.9, orderId: 7 },
        { at: 101, amount: 0.1, orderId: 7 },
        { at: 200, amount: 101, orderId: 7 },
      ].map((refund) => ({ currency: "INR", ...refund })),
    ),
  );
  assert.deepEqual(result.steps, { exceptions: [[0, 1, 2], [11]], untested: [[6], [7], [8]] });
  assert.deepEqual([result.population, result.passed], [11, 4]);
  assert.match(result.exceptions[0].message, /come to 120 INR within 24h.*may reach before the oldest row/);
  assert.doesNotMatch(result.exceptions[1].message, /oldest row/);
});

test("no spelling of a currency starts a new allowance", () => {
  const inCurrencies = (...codes) => rowsOf(codes.map((currency) => ({ amount: 60, currency })));
  const byCurrency = LIMIT.replace("parameters.orderId", "parameters.currency");
  assert.deepEqual(tested(byCurrency, inCurrencies("INR", "inr ")).steps.exceptions, [[0, 1]]);
  assert.deepEqual(tested(LIMIT, inCurrencies("INR", " ")).steps.untested, [[1]]);
});

test("of two records that differ, neither hides the other, in whatever order they are read", () => {
  const refunds = (twin) =>
    rowsOf([
      { amount: 60, ...twin },
      { amount: 1, at: 3 },
    ]);
  for (const twin of [{ fails: true }, { at: 5 }]) {
    const rows = [...refunds(), refunds(twin).find(({ trail }) => trail === "trust-records")];
    const [one, other] = [rows, rows.toReversed()].map((inOrder) => tested(LIMIT, inOrder));
    assert.deepEqual([one.steps.untested, other.steps.untested], [[[0]], [[0]]]);
    assert.equal(one.resultDigest, other.resultDigest);
  }
});

test("rows before the period count towards a span, and a limit may count rows over all time", () => {
  const rows = rowsOf([0, 1, 30, 100].map((at) => ({ at, amount: 60 })));
  const from = (at, flags = "") => tested(DAILY, rows, `--since ${hour(at)} ${flags}`);
  assert.deepEqual([from(1).population, from(1).passed, from(1).steps.exceptions], [3, 2, [[0, 1]]]);
  assert.deepEqual([from(2).status, from(2).exit, from(2).remarks], ["held", 0, []]);
  assert.match(from(1).remarks[0], /may reach before the oldest row/);
  assert.deepEqual(from(1, "--complete").remarks, []);
  assert.deepEqual(tested('test = "limit"\nat-most = 3', rows).steps.exceptions, [[0, 1, 2, 3]]);
  assert.equal(tested('test = "limit"\nat-most = 4', rows).status, "held");
});

test("a policy is governed from its approval on, and untested where no approval was supplied", () => {
  const [late, never] = ["2.0.0", "3.0.0"].map((version) => refundPolicy(version, 1e6));
  const refunds = [{}, { policy: late }, { policy: never }, { policy: late, at: 9 }];
  const approvals = [policyApproval, buildApproval(new Source("late", hour(5)), key, late)];
  const result = tested('test = "governed"', rowsOf(refunds, approvals));
  assert.deepEqual(result.steps, { exceptions: [[1], [2]], untested: [] });
  assert.match(messagesOf(result.exceptions), /not approved until.*\nno approval is of/);
  assert.deepEqual(tested('test = "governed"', rowsOf([{}], [])).steps.untested, [[0]]);
});

test("a policy is not governed by an approval that may be its proposer's", () => {
  const statusWith = (people) => {
    const approval = sealApproval(JSON.parse(JSON.stringify({ ...policyApproval, ...people })), key);
    return tested('test = "governed"', rowsOf([{ policy, policyApproval: approval }], [approval])).status;
  };
  assert.equal(statusWith({ proposedBy: "ann", approvedBy: "bob" }), "held");
  assert.equal(statusWith({ proposedBy: "ann", approvedBy: "Ann " }), "failed");
  for (const people of [{ proposedBy: undefined }, { approvedBy: null }, { approvedBy: "" }]) {
    assert.equal(statusWith(people), "incomplete", JSON.stringify(people));
  }
});

test("a later approval is no exception where the first may be in an earlier period", () => {
  const again = buildApproval(new Source("again", hour(5)), key, policy);
  json(`audit ${save(rowsOf([]))} --save-state approved.state`);
  const result = tested('test = "governed"', rowsOf([{}], [again]), "--state approved.state");
  assert.deepEqual(result.steps, { exceptions: [], untested: [[0]] });
});

test("an altered record leaves its row untested, whatever its intent or a refusal says", () => {
  const ACTION = 'test = "require"\nrequire = ["target!=nowhere"]';
  const altered = DAMAGE["record altered"].plant(history, 0);
  assert.deepEqual(tested(ACTION, exportPeriod(altered)).steps.untested, [[0]]);
  const record = history.find(({ trail }) => trail === "trust-records");
  const claim = { ...record, step: 3, item: { ...record.item, businessTransactionId: idOf(3) } };
  assert.deepEqual(tested(ACTION, exportPeriod([...history, claim])).steps.untested, [[3]]);
});

test("refusals are in no population, and a row whose record is absent, altered or doubled never passes", () => {
  const POSITIVE = 'where = ["parameters.amount>0.15"]\ntest = "require"\nrequire = ["parameters.amount>0"]';
  const whole = tested(POSITIVE, exportPeriod(history));
  assert.deepEqual([whole.status, whole.population, whole.steps.untested], ["incomplete", 5, [[4], [5]]]);
  assert.ok(!JSON.stringify(whole).includes(idOf(3)));
  for (const name of ["record erased", "record altered", "a second record, hours later"]) {
    const { steps, exit } = tested(POSITIVE, exportPeriod(DAMAGE[name].plant(history, 0)));
    assert.deepEqual([steps.untested, exit], [[[0], [4], [5]], 1], name);
  }
});

test("controls that hold do not make a failed audit pass", () => {
  const rows = erase(rowsOf([{ amount: 1 }, { amount: 2 }, { amount: 3 }]), 1, "caller-events");
  const { held, auditVerdict, exit } = tested(DAILY, rows);
  assert.deepEqual([held, auditVerdict, exit], [true, "invalid", 1]);
  const { stdout } = shell(`counterfoil controls ${save(rows)} --key key.pem --controls controls.toml`);
  assert.match(stdout, /^HELD, BUT THE AUDIT DID NOT PASS/);
});

test("an accepted entry stays listed, decides nothing, and covers nothing else", () => {
  const refunds = [{ amount: 60 }, { amount: 60 }, { amount: "sixty" }];
  const before = tested(DAILY, rowsOf(refunds));
  const flags = `${accept(before.exceptions)} --fail-on acceptance_unused`;
  assert.equal(tested(DAILY, rowsOf(refunds), flags).status, "incomplete");
  accept(before.untested);
  const after = tested(DAILY, rowsOf(refunds), flags);
  assert.deepEqual([after.status, after.exit, after.exceptions[0].acceptance.reason], ["held", 0, "Explained"]);
  assert.notEqual(after.resultDigest, before.resultDigest);
  const grown = tested(DAILY, rowsOf([...refunds, { amount: 1 }]), flags);
  assert.deepEqual([grown.status, grown.auditVerdict], ["failed", "valid"]);
  assert.match(grown.stderr, new RegExp(`acceptance of ${before.exceptions[0].id} matches no entry`));
});

test("the digest follows the evidence, the controls and the period, and not the files", () => {
  const rows = rowsOf([{ amount: 60 }, { amount: 60 }, { amount: 5, orderId: "B" }]);
  const digest = (...given) => tested(...given).resultDigest;
  const first = digest(DAILY, rows);
  assert.equal(digest(`# Saved again\r\n${DAILY.replaceAll("\n", "\r\n")}`, [...rows, ...rows].toReversed()), first);
  const others = [
    digest(DAILY.replace("100", "101"), rows),
    digest(DAILY, rows, "--since 2020-01-01"),
    digest(DAILY, rowsOf([{ amount: 60 }, { amount: 60 }, { amount: 6, orderId: "B" }])),
    digest(
      DAILY,
      change(rows, 2, "caller-events", ({ item }) => (item.event.route = "/elsewhere")),
    ),
  ];
  assert.equal(new Set([first, ...others]).size, 5);
});

test("a mistake in the file of controls names its line", () => {
  const start = '[[control]]\nid = "C"\ntitle = "A control"\n';
  for (const [rest, line, cause] of [
    ['test = "aproved"', 4, /`approved`/],
    [`${APPROVED}aprovers = ["ann"]`, 5, /aprovers/],
    [`${APPROVED}at-most = 5`, 5, /`at-most` belongs to another test/],
    [`${APPROVED}at-least = 0`, 5, /1 or more/],
    [`${APPROVED}approvers = []`, 5, /at least 1/],
    [`${APPROVED}where = [\n"caller=a",\n"parameters.amount>5,000",\n]`, 7, /5,000/],
    [`${APPROVED}where = ["amount>5"]`, 5, /no row can have the field "amount"/],
    [`${APPROVED}where = ["caller!='ann'"]`, 5, /quotes that would be part of the value/],
    [`${APPROVED}where = ["caller!=“ann”"]`, 5, /quotes that would be part of the value/],
    [`${APPROVED}where = ["caller!=approvedBy.0"]`, 5, /Put @ before a field/],
    [`${APPROVED}where = "caller=a"`, 5, /sequence/],
    [`${APPROVED}${start}${APPROVED}`, 6, /an earlier control has the id "C"/],
    ['test = "require"', 4, /needs `require`/],
    ['test = "limit"', 4, /needs `at-most`/],
    ['test = "limit"\nat-most = 5,000', 5, /./],
    ['test = "limit"\nat-most = nan', 5, /decimal number/],
    ...["24", "1 month", "0s", "-1h"].map((within) => [`${LIMIT}within = "${within}"`, 8, /length of time/]),
    ["test = “approved”", 4, /./],
  ]) {
    write("mistaken.toml", start + rest);
    const { status, stderr } = json("controls no-evidence-is-read --controls mistaken.toml");
    assert.equal(status, 2, rest);
    assert.match(stderr, new RegExp(`mistaken.toml: .*line ${line}: .*${cause.source}`), rest);
  }
  write("mistaken.toml", "# Nothing yet\n");
  assert.match(json("controls . --controls mistaken.toml").stderr, /has no \[\[control\]\]/);
});

test("the workpaper holds evidence as text, and never replaces another", () => {
  const rows = rowsOf([{ amount: 101, orderId: "<script>alert(1)</script>" }]);
  const { resultDigest, exceptions } = tested(DAILY, rows, "--workpaper paper");
  const page = shell(`cat ${path("paper/workpaper.html")}`).stdout;
  for (const text of [resultDigest, exceptions[0].id, "Reviewed by", "trust-records.jsonl", "--workpaper paper"]) {
    assert.ok(page.includes(text), text);
  }
  assert.doesNotMatch(page, /<script/);
  const { status, stderr } = json(`controls ${save(rows)} --controls controls.toml --workpaper paper`);
  assert.deepEqual([status, /not an empty folder/.test(stderr)], [2, true]);
});
