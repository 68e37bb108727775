//! The library gives the answers of the command line.

use driftcheck::{Action, Diff, SyncStatus};

use crate::support::{Scratch, project_path};

#[test]
fn a_diff_gives_the_report_of_the_command() {
    let [git, live] = ["manifests", "live.yaml"].map(|name| project_path("examples/shop").join(name));
    let report = Diff::new().git(&git).live(&live).run().unwrap();
    let command = ["diff", "--git", git.to_str().unwrap(), "--live", live.to_str().unwrap()];
    assert_eq!(report.to_text(), Scratch::new().run_args(&command).stdout);
    assert_eq!(report.to_json(), Scratch::new().run_args(&[&command[..], &["-o", "json"]].concat()).stdout);

    let web = report.resources().find(|resource| resource.kind() == "Deployment").unwrap();
    assert_eq!((web.group(), web.namespace(), web.name()), ("apps", "shop", "web"));
    assert_eq!((web.sync(), web.action(), web.rejection()), (Some(SyncStatus::OutOfSync), Action::Update, None));
    assert_eq!(web.changed_fields().next().unwrap(), "spec.replicas");
}

#[test]
fn an_error_names_its_file() {
    let error = Diff::new()
        .git(project_path("examples/shop/manifests"))
        .live("absent.yaml")
        .namespace("shop")
        .run()
        .unwrap_err();
    assert!(error.to_string().starts_with("absent.yaml: "));
    assert!(Diff::new().run().is_err());
}
