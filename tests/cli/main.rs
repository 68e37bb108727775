//! Tests through the real binary, built as one program so that it links once.

mod admission;
mod apply;
mod argocd;
mod diff;
mod dumps;
mod flux;
mod health;
mod health_checks;
mod helm;
mod jq;
mod normalize;
mod output;
mod plan;
mod premerge;
mod project;
mod reading;
mod refusals;
mod rendering;
mod snapshot;
mod stage;
mod support;
mod triage;
