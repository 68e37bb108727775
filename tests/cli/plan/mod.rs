//! `driftcheck plan`: the order of a sync, and how far it would get.

mod app_of_apps;
mod fixture;
mod forecast;
mod hooks;
mod options;
mod order;
mod projects;
mod unworkable;
mod view;
mod writes;
