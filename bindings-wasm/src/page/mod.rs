//! What the web page asks of the core. It gets finished wording, and keeps no rule of its own.

mod audit_view;
mod controls;
mod evidence;
mod export_view;
mod given;
mod holding;
mod host_file;
mod keys;
mod lists;
mod page_wording;
mod reconciling;
mod record_view;
mod search;
mod session;
mod story_view;
mod table;
