//! Refusals: what the API server would not store.

mod custom;
mod decoding;
mod edit;
mod immutable;
mod invalid;
mod manifests;
mod real_server;
