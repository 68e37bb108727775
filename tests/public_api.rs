//! The library's public interface as released in a35168f. Most of it is checked by compiling: a line here that no
//! longer builds is a change that breaks users. Add to this file, and take nothing out.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use driftcheck::{Action, Diff, Error, Report, Resource, SyncStatus};
use serde::Serialize;
use serde_json::json;

macro_rules! implements {
    ($type:ty: $($bounds:tt)+) => {
        const _: () = {
            const fn check<T: $($bounds)+>() {}
            check::<$type>();
        };
    };
}

/// The traits that a private field can take away without a word.
trait Auto: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe {}
impl<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe> Auto for T {}

implements!(Diff: Auto + Clone + Debug + Default + 'static);
implements!(Report: Auto + Debug + 'static);
implements!(Resource<'_>: Auto + Copy + Debug);
implements!(Error: Auto + Clone + Debug + Display + Eq + std::error::Error + 'static);
implements!(Action: Auto + Copy + Debug + Default + Eq + Hash + Serialize + 'static);
implements!(SyncStatus: Auto + Copy + Debug + Display + Ord + Hash + Serialize + 'static);

const _: fn() -> Diff = Diff::new;
const _: fn(&Diff) -> Result<Report, Error> = Diff::run;
const _: fn(&Report) -> SyncStatus = Report::sync;
const _: fn(&Report) -> String = Report::to_json;
const _: fn(&Report) -> String = Report::to_text;
const _: fn() -> ExitCode = driftcheck::run_command_line;

/// Generic, so that no narrower bound than `Into` compiles.
fn request(git: impl Into<PathBuf>, live: impl Into<PathBuf>, namespace: impl Into<String>) -> Diff {
    Diff::namespace(Diff::live(Diff::git(Diff::new(), git), live), namespace)
}

/// An `impl Iterator` shows its auto traits to callers.
fn resources(report: &Report) -> impl Iterator<Item = Resource<'_>> + Auto {
    Report::resources(report)
}

/// What a resource gives borrows from the report, and outlives the `Resource`.
fn identity<'a>(resource: Resource<'a>) -> [&'a str; 4] {
    let parts: [fn(&Resource<'a>) -> &'a str; 4] =
        [Resource::group, Resource::kind, Resource::namespace, Resource::name];
    parts.map(|part| part(&resource))
}

fn verdict(resource: Resource<'_>) -> (Option<SyncStatus>, Action, Option<&str>) {
    (Resource::sync(&resource), Resource::action(&resource), Resource::rejection(&resource))
}

fn changed_fields(resource: Resource<'_>) -> impl Iterator<Item = String> + Auto {
    Resource::changed_fields(&resource)
}

fn is_covariant<'short, 'long: 'short>(resource: Resource<'long>) -> Resource<'short> {
    resource
}

#[test]
fn a_report_is_read_through_the_released_signatures() {
    let released = Path::new(env!("CARGO_MANIFEST_DIR")).join("testdata/released/a35168f");
    let report = request(released.join("manifests"), released.join("drop.yaml"), "shop").run().unwrap();
    let web = is_covariant(resources(&report).last().unwrap());
    assert_eq!(identity(web), ["apps", "Deployment", "shop", "web"]);
    assert_eq!(verdict(web), (Some(SyncStatus::OutOfSync), Action::Update, None));
    assert_eq!(changed_fields(web).next().unwrap(), "spec.replicas");
}

#[test]
fn sync_statuses_keep_their_names_numbers_and_order() {
    let all = [SyncStatus::Synced, SyncStatus::OutOfSync, SyncStatus::Unknown];
    for status in all {
        // No wildcard: the enum is exhaustive, so a new variant breaks users.
        let name = match status {
            SyncStatus::Synced => "Synced",
            SyncStatus::OutOfSync => "OutOfSync",
            SyncStatus::Unknown => "Unknown",
        };
        assert_eq!(json!(status), name);
        assert_eq!(format!("{status:>10}"), format!("{name:>10}"));
    }
    assert_eq!(all.map(|status| status as u8), [0, 1, 2]);
    assert!(all.is_sorted());
}

#[test]
fn actions_keep_their_names_numbers_and_default() {
    let all = [Action::None, Action::Create, Action::Update, Action::Prune, Action::Hook];
    assert_eq!(json!(all), json!(["none", "create", "update", "prune", "hook"]));
    assert_eq!(all.map(|action| action as u8), [0, 1, 2, 3, 4]);
    assert_eq!(Action::default(), Action::None);
}
