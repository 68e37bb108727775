//! `driftcheck stage`: Kargo Stage health, verification and promotion.

mod bad_input;
mod example;
mod fixture;
mod freight;
mod graph;
mod health;
mod pipeline;
mod promotions;
mod time;
mod verification;
mod warnings;
