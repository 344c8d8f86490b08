"use strict";

const { DEFAULT_LIMITS, DEFAULT_RELEASE_CLOCK_SKEW_SECONDS } = require("./contract.js");
const { CounterfoilError } = require("./errors.js");
const { IntentStatus, nextStep, stepAdvice } = require("./intents.js");
const { Keys, keyFingerprint } = require("./keys.js");
const { Ledger } = require("./ledger.js");
const names = require("./names.js");
const offline = require("./offline.js");
const { addon } = require("./platform.js");
const { verifyParmanaRelease } = require("./releases.js");
const { AuditReport, ExportReport, Report, TimestampReport } = require("./reports.js");
const { timestampRequest, verifyTimestamp } = require("./timestamps.js");
const values = require("./values.js");
const { Verifier } = require("./verifier.js");

// One assignment for each name: `import` finds them by reading this file, without running it.
exports.verifyExecutionTrustRecordOffline = offline.verifyExecutionTrustRecordOffline;
exports.verifyExecutionIntentOffline = offline.verifyExecutionIntentOffline;
exports.verifyRefusalRecordOffline = offline.verifyRefusalRecordOffline;
exports.verifyAuditEventOffline = offline.verifyAuditEventOffline;
exports.verifyPolicyApprovalOffline = offline.verifyPolicyApprovalOffline;
exports.verifyAuditChainOffline = offline.verifyAuditChainOffline;
exports.verifyAuditChainOfflineAsync = offline.verifyAuditChainOfflineAsync;
exports.verifyExportOffline = offline.verifyExportOffline;
exports.verifyExportOfflineAsync = offline.verifyExportOfflineAsync;
exports.verifyParmanaRelease = verifyParmanaRelease;
exports.verifyTimestamp = verifyTimestamp;
exports.timestampRequest = timestampRequest;

exports.acceptFaults = values.acceptFaults;
exports.canonicalize = values.canonicalize;
exports.policyContentHash = values.policyContentHash;
exports.evidenceAnchor = values.evidenceAnchor;
exports.resolveGovernanceAnchor = values.resolveGovernanceAnchor;
exports.keyFingerprint = keyFingerprint;
exports.nextStep = nextStep;
exports.stepAdvice = stepAdvice;

exports.Verifier = Verifier;
exports.Keys = Keys;
exports.Ledger = Ledger;
exports.Report = Report;
exports.AuditReport = AuditReport;
exports.ExportReport = ExportReport;
exports.TimestampReport = TimestampReport;
exports.IntentStatus = IntentStatus;
exports.CounterfoilError = CounterfoilError;
exports.ENGINE = addon.engine;
exports.DEFAULT_LIMITS = DEFAULT_LIMITS;
exports.DEFAULT_RELEASE_CLOCK_SKEW_SECONDS = DEFAULT_RELEASE_CLOCK_SKEW_SECONDS;

exports.Algorithm = names.Algorithm;
exports.AnchorStatus = names.AnchorStatus;
exports.ChainKind = names.ChainKind;
exports.Code = names.Code;
exports.ControlStatus = names.ControlStatus;
exports.Coverage = names.Coverage;
exports.FaultStatus = names.FaultStatus;
exports.FinalizationMode = names.FinalizationMode;
exports.IntentState = names.IntentState;
exports.Kind = names.Kind;
exports.NextStep = names.NextStep;
exports.Outcome = names.Outcome;
exports.Resolution = names.Resolution;
exports.Severity = names.Severity;
exports.Trail = names.Trail;
exports.Verdict = names.Verdict;
