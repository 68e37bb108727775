//! All that a run found, as JSON shows it: with its findings, the gate's verdict, and Secrets masked.
//!
//! A [`Report`] is built once and never changed. An object's values enter it only as a [`Reportable`].

mod application;
mod brief;
mod comparison;
mod differences;
mod edit;
mod environment;
mod explanation;
mod finding;
mod gate;
mod hand_made;
mod hook;
mod masking;
mod model;
pub mod plan;
mod problem;
mod promotion;
mod resource;
mod resource_findings;
pub mod stage;

pub use application::{AppCondition, ApplicationReport, DeployedBy, Reported, ReportedCondition, ReportedSync};
pub use brief::{brief, briefs, short};
pub use comparison::{Basis, Comparison, Detail, Part, Prune, PrunePolicy, Verdict};
pub use differences::{Change, Differences, Ignored, Objects, Rename};
pub use edit::{Edit, EditAction, Edited};
pub use environment::{Environment, SnapshotAge};
pub use explanation::{Explanation, FieldExplanation, Fix, FixKind, LikelyCause};
pub use finding::{Finding, Severity, Subject};
pub use gate::{Condition, Gate};
pub use hand_made::HandMade;
pub use hook::{DeletePolicy, Hook, Phase};
pub use masking::{MASK, Masking, Reportable, mask_object, mask_urls};
pub use model::{Contents, MaskedReport, Report, SettingsUsed};
pub use problem::{Link, Problem, ProblemState};
pub use resource::Resource;
