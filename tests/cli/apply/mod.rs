//! The prediction: what a sync stores, why, and what it leaves undone.

mod blame;
mod client;
mod custom;
mod ineffective;
mod method;
mod properties;
mod recorded;
mod rules;
mod server;
mod story;
mod unmanaged;
