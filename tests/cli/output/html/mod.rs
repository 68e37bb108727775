//! `-o html`: what the page says, and how it behaves in a browser.

mod browser;
mod commands;
mod controls;
mod safety;
mod verdict;

use serde_json::json;

use crate::support::{Scratch, driftcheck};

/// The names of the rows of the tree.
const ROWS: &str = ".row > summary > b";

/// One resource is new, two differ, and three are in sync.
fn shop() -> String {
    driftcheck("diff --git examples/shop/manifests --live examples/shop/live.yaml -o html").exits(1).stdout.clone()
}

/// The environment `staging` is in sync, and each of the `count` ConfigMaps of `prod` differs.
fn two_environments(count: usize) -> Scratch {
    let maps = |colour: &str| -> String {
        let map = |number| {
            let metadata = json!({"name": format!("map-{number:04}"), "namespace": "shop"});
            json!({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": {"colour": colour}})
        };
        (0..count).map(|number| format!("{}\n", map(number))).collect()
    };
    let config = "live = 'red.json'\n[env.staging]\ngit = 'red.json'\n[env.prod]\ngit = 'blue.json'\n";
    Scratch::with(&[("driftcheck.toml", config), ("red.json", &maps("red")), ("blue.json", &maps("blue"))])
}
