//! What the web page asks of the core. It gets finished wording, and keeps no rule of its own.

mod audit_view;
mod evidence;
mod export_view;
mod given;
mod host_file;
mod keys;
mod lists;
mod reconciling;
mod record_view;
mod session;
mod story_view;
mod table;
