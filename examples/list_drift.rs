//! Lists the fields that a sync would change: `cargo run --example list_drift -- MANIFESTS DUMP`.

use std::env;
use std::error::Error;

use driftcheck::{Action, Diff};

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = env::args_os().skip(1);
    let manifests = arguments.next().unwrap_or_else(|| "examples/shop/manifests".into());
    let dump = arguments.next().unwrap_or_else(|| "examples/shop/live.yaml".into());

    let report = Diff::new().git(manifests).live(dump).run()?;
    for resource in report.resources().filter(|resource| resource.action() != Action::None) {
        println!("{:?} {} {}", resource.action(), resource.kind(), resource.name());
        resource.changed_fields().for_each(|field| println!("  {field}"));
    }
    println!("{}", report.sync());
    Ok(())
}
