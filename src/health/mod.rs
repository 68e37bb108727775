//! Whether a live object is healthy: Argo CD's built-in checks, Lua scripts, and the roll-up into an Application.
//!
//! The bundled scripts are in `checks/`, laid out as Argo CD's `resource_customizations`.

mod argocd_checks;
mod built_in;
mod catalog;
mod causes;
mod checker;
mod kstatus;
mod lua;
mod ready_condition;
mod roll_up;
mod status;
pub mod suite;

pub use argocd_checks::{NEWEST_RELEASE, fetch_commands};
pub use catalog::Catalog;
pub use causes::Cause;
pub use checker::{Checker, Judgement, Options};
pub use kstatus::Kstatus;
pub use lua::{Libraries, Mask};
pub use roll_up::{Member, roll_up};
pub use status::{CheckSource, Health, Status};
