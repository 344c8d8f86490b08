-- Exports Parmana's evidence for an audit with Counterfoil. Format: counterfoil-collect/1.
--
--   psql "$DATABASE_URL" -X -f collect.sql
--   psql "$DATABASE_URL" -X -f collect.sql -v since=2026-10-01 -v until=2027-01-01
--
-- A period includes `since` and ends before `until`. Either may be left out. Times without an offset are UTC.
-- Run it as the tables' owner, or as a role with BYPASSRLS, on a system with a POSIX shell.
-- It changes nothing in the database. It writes evidence/ and policies.jsonl in the current folder.

\set ON_ERROR_STOP on
\set QUIET on
\encoding UTF8

-- Every table is read from one snapshot.
begin isolation level repeatable read, read only;
-- A query from which row-level security would hide rows now fails.
set local row_security = off;
-- A hosted database may give its roles a limit that a long export would pass.
set local statement_timeout = 0;
set local timezone = 'UTC';
set local datestyle = 'ISO, YMD';

\if :{?since}
\else
  \set since -infinity
\endif
\if :{?until}
\else
  \set until infinity
\endif
select :'since'::timestamptz >= :'until'::timestamptz as period_is_empty \gset
\if :period_is_empty
  do $$ begin raise 'since must be before until'; end $$;
\endif

-- Tables have come and gone between Parmana's versions.
select to_regclass('overrides') is not null as has_overrides,
       to_regclass('execution_intents') is not null as has_intents,
       to_regclass('refusal_records') is not null as has_refusals,
       to_regclass('caller_audit_events') is not null as has_caller_events,
       to_regclass('execution_audit_events') is not null as has_execution_events,
       to_regclass('policy_change_approval_records') is not null as has_approvals,
       to_regclass('policies') is not null as has_policies \gset

-- The folder gets its real name last. Until then, UNFINISHED.json fails any audit of it.
\set started `test ! -e evidence && test ! -e policies.jsonl && mkdir evidence.unfinished && echo 'This export did not finish.' > evidence.unfinished/UNFINISHED.json && echo yes || echo no`
\if :started
\else
  do $$ begin
    raise 'cannot start a new export here'
      using hint = 'Move evidence, evidence.unfinished and policies.jsonl away, and check that the folder is writable.';
  end $$;
\endif

-- COPY streams its rows, and fails if they cannot be written. JSON never holds these two control characters, so each
-- value comes out unchanged, on a line of its own.
\set as_json_lines 'to stdout with (format csv, quote e''\\x01'', delimiter e''\\x02'', encoding ''UTF8'')'

\if :has_overrides
  \set overrides '(select coalesce(jsonb_agg(override_json order by created_at, seq), ''[]'') from overrides where business_transaction_id = r.business_transaction_id)'
\else
  \set overrides null
\endif

-- Trust Records. Columns that only some versions have are read through `stored`. NULL leaves a member out.
copy (
  select jsonb_build_object('collected', 'counterfoil-collect/1', 'trustRecord', (
    select jsonb_object_agg(key, value)
    from jsonb_each(jsonb_build_object(
      'trustRecordId', r.trust_record_id,
      'businessTransactionId', r.business_transaction_id,
      'trustRecordHash', r.trust_record_hash,
      'transaction', r.transaction_json,
      'createdAt', to_char(r.created_at, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
      'updatedAt', to_char(r.updated_at, 'YYYY-MM-DD"T"HH24:MI:SS.MS"Z"'),
      'authorization', stored -> 'authorization_json',
      'schemaVersion', stored -> 'schema_version',
      'signature', stored -> 'signature_json',
      'signatures', stored -> 'signatures_json',
      'evidenceAnchor', stored -> 'evidence_anchor_json',
      'overrides', :overrides,
      'executions', (select coalesce(jsonb_agg(execution_json order by created_at, seq), '[]')
                     from executions where business_transaction_id = r.business_transaction_id),
      'verifications', (select coalesce(jsonb_agg(verification_json order by verified_at, seq), '[]')
                        from verifications where business_transaction_id = r.business_transaction_id),
      'receipts', (select coalesce(jsonb_agg(receipt_json order by issued_at, seq), '[]')
                   from receipts where business_transaction_id = r.business_transaction_id)))
    where value <> 'null'))
  from execution_trust_records r, to_jsonb(r) stored
  where r.created_at >= :'since' and r.created_at < :'until'
  order by r.created_at
) :as_json_lines \g evidence.unfinished/trust_records.jsonl

-- Intents that are open now, or were open or changed at any time in the period.
\if :has_intents
  copy (
    select to_jsonb(t) from execution_intents t
    where state not in ('FINALIZED', 'RESOLVED')
       or created_at < :'until' and greatest(created_at, released_at, finalized_at, resolved_at) >= :'since'
    order by created_at
  ) :as_json_lines \g evidence.unfinished/execution_intents.jsonl
\else
  \warn 'Not exported: there is no table execution_intents.'
\endif

\if :has_refusals
  copy (
    select to_jsonb(t) from refusal_records t
    where created_at >= :'since' and created_at < :'until'
    order by created_at
  ) :as_json_lines \g evidence.unfinished/refusal_records.jsonl
\else
  \warn 'Not exported: there is no table refusal_records.'
\endif

-- Caller events from the period's first to its last. Choosing by time alone could leave a gap in a chain.
\if :has_caller_events
  copy (
    select to_jsonb(t)
    from caller_audit_events t,
         (select min(id) as first_id, max(id) as last_id from caller_audit_events
          where occurred_at >= :'since' and occurred_at < :'until') period
    where t.id between first_id and last_id
    order by t.id
  ) :as_json_lines \g evidence.unfinished/caller_audit_events.jsonl
\else
  \warn 'Not exported: there is no table caller_audit_events.'
\endif

-- The whole of each execution chain that has an event in the period.
\if :has_execution_events
  copy (
    select to_jsonb(t) from execution_audit_events t
    where authorization_id in (select authorization_id from execution_audit_events
                               where occurred_at >= :'since' and occurred_at < :'until')
    order by id
  ) :as_json_lines \g evidence.unfinished/execution_audit_events.jsonl
\else
  \warn 'Not exported: there is no table execution_audit_events.'
\endif

-- Every approval and policy, whatever the period.
\if :has_approvals
  copy (
    select to_jsonb(t) from policy_change_approval_records t order by approved_at
  ) :as_json_lines \g evidence.unfinished/policy_change_approval_records.jsonl
\else
  \warn 'Not exported: there is no table policy_change_approval_records.'
\endif

\if :has_policies
  copy (
    select jsonb_build_object('collected', 'counterfoil-collect/1', 'policy_name', policy_name,
                              'policy_version', policy_version, 'content_json', content_json)
    from policies order by policy_name, policy_version
  ) :as_json_lines \g evidence.unfinished/policies.jsonl
\else
  \warn 'Not exported: there is no table policies.'
\endif

-- Decisions that Counterfoil cannot verify. Not being allowed to look is no reason to lose the export.
set local client_min_messages = warning;
do $$
declare
  name text;
  has_rows boolean;
begin
  foreach name in array array['inbound_decisions', 'policy_v2_evidence'] loop
    continue when to_regclass(name) is null;
    begin
      execute format('select exists (select from %I)', name) into has_rows;
      if has_rows then
        raise warning 'Not exported: % has rows. Counterfoil cannot verify them, so no audit covers them.', name;
      end if;
    exception when insufficient_privilege then
      raise warning 'Not exported: % may have rows, which this role cannot see. No audit covers them.', name;
    end;
  end loop;
end $$;

commit;

\set finished `{ test ! -e evidence.unfinished/policies.jsonl || mv evidence.unfinished/policies.jsonl .; } && mv evidence.unfinished evidence && rm evidence/UNFINISHED.json && echo yes || echo no`
\if :finished
  \echo 'Exported the period from' :since 'until' :until 'into evidence/.'
\else
  do $$ begin raise 'cannot rename evidence.unfinished to evidence'; end $$;
\endif
