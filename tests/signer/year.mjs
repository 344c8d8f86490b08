// Writes examples/year: a year of refunds in which each test of a control has an exception to find.
//
//     node tests/signer/year.mjs
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { buildApproval, sealApproval } from "./artifacts/approvals.mjs";
import { filesOf } from "./history.mjs";
import { generateKey } from "./keys.mjs";
import { archive } from "./months.mjs";
import { pretty } from "./output.mjs";
import { refundPolicy, refundRows } from "./refunds.mjs";
import { later, Source } from "./source.mjs";

/** @import { JsonObject } from "./canonical.mjs" */
/** @import { Row } from "./history.mjs" */
/** @import { Refund } from "./refunds.mjs" */

const [HOUR, DAY] = [3_600_000, 86_400_000];
const key = generateKey("default");
const [lead, controller] = ["finance-lead", "controller"].map((id) => ({ approverId: id, key: generateKey(id) }));

/** @param {JsonObject} policy @param {string} at @param {JsonObject} [members] */
function approved(policy, at, members) {
  const approval = buildApproval(new Source(policy.policyVersion, at), key, policy);
  return { policy, policyApproval: sealApproval({ ...approval, ...members }, key) };
}

const usual = approved(refundPolicy("1.0.0", 5000), "2024-12-18T10:00:00.000Z");
const lax = approved(refundPolicy("1.1.0", 50_000), "2025-08-11T06:00:00.000Z", { approvedBy: "policy-author" });

/** @type {(at: string, orderId: string, amount: number | string, more?: Partial<Refund>) => Refund} */
const refund = (at, orderId, amount, more) => ({
  at: new Date(at).toISOString(),
  parameters: { orderId, amount, currency: "INR" },
  ...usual,
  ...more,
});

function ordinary() {
  const source = new Source("year");
  return Array.from({ length: 64 }, (_, index) => {
    const at = later("2025-01-02T04:00:00.000Z", source.integer(0, 362) * DAY + source.integer(0, 8 * HOUR));
    const approvers = [index % 2 ? lead : controller];
    if (index % 5 === 0) return refund(at, `A${1000 + index}`, source.integer(51, 300) * 100, { approvers });
    return refund(at, `A${1000 + index}`, source.integer(400, 19_000) / 4);
  });
}

const PLANTED = [
  refund("2025-02-20T09:12Z", "B2001", 24_000, { caller: lead.approverId, approvers: [lead] }),
  ...["09:05", "09:40", "11:20", "13:02", "15:45"].map((time) => refund(`2025-04-09T${time}Z`, "B2002", 4999)),
  refund("2025-06-03T07:30Z", "B2003", "99000.50"),
  refund("2025-08-11T08:15Z", "B2004", 18_000, lax),
  refund("2025-08-11T10:40Z", "B2005", 32_500, lax),
  refund("2025-08-12T05:05Z", "B2006", 47_000, lax),
  // The gateway allows it, though its policy refuses.
  refund("2025-10-17T11:00Z", "B2007", 12_750),
  refund("2025-11-25T06:20Z", "B2008", 800, { parameters: { orderId: "B2008", amount: 800, currency: "USD" } }),
];

const refunds = [...ordinary(), ...PLANTED].sort((one, other) => one.at.localeCompare(other.at));
/** @type {Row[]} */
const approvals = [usual, lax].map(({ policyApproval: item }) => ({ trail: "approvals", at: item.approvedAt, item }));
const approverKeys = [lead, controller].map(({ approverId, key: { keyId, pem } }) => ({
  approverId,
  keyId,
  publicKeyPem: pem,
}));
const files = {
  "2025.tar.gz": archive(filesOf([...approvals, ...refundRows(key, refunds)])),
  "gateway.pem": key.pem,
  "approvers.json": pretty(approverKeys),
  ...Object.fromEntries(
    [usual, lax].map(({ policy }) => [
      `policies/${policy.policyId}/${policy.policyVersion}/policy.json`,
      pretty(policy),
    ]),
  ),
};
for (const [name, content] of Object.entries(files)) {
  const path = join(import.meta.dirname, "../../examples/year", name);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
}
