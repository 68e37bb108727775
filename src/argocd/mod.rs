//! Argo CD's policy: Applications, settings, ignore rules, tracking and hooks.

mod application;
pub mod appset;
mod compare_options;
mod exclusions;
mod hook;
pub mod ignore;
mod settings;
mod slips;
pub mod source;
mod sync_options;
mod tracking;

pub use application::{Application, RESOURCES_FINALIZER, USUAL_NAMESPACE};
pub use compare_options::CompareOptions;
pub use exclusions::Exclusions;
pub use hook::{DeletePolicy, Hook, Phase, is_skipped, sync_wave, unread_annotations};
pub use settings::{Customization, Settings};
pub use slips::{slips_in_annotations, slips_in_application};
pub use sync_options::{PrunePolicy, SyncOptions, ignores_extraneous};
pub use tracking::{TRACKING_ID, Tracking, TrackingMethod};

/// The release whose rules hold unless the user names another.
pub const NEWEST_RELEASE: crate::object::Release = crate::object::Release(3, 5);
