//! The sync status that Argo CD would give.

mod applications;
mod hooks;
mod ignore_rules;
mod own_diff;
mod rule_warnings;
mod settings;
mod sync_options;
mod tracking;
