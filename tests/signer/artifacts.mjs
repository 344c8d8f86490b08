// Every builder, for one import.
export * from "./artifacts/approvals.mjs";
export * from "./artifacts/day.mjs";
export * from "./artifacts/events.mjs";
export * from "./artifacts/export.mjs";
export * from "./artifacts/release.mjs";
export * from "./artifacts/request.mjs";
export * from "./artifacts/trust-record.mjs";
