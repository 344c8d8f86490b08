// Every builder, for one import.
export * from "./artifacts/request.mjs";
export * from "./artifacts/trust-record.mjs";
