//! The colours of text output, by what they mean.

use anstyle::{AnsiColor, Style};

use crate::health::Status;
use crate::object::SyncStatus;

pub const PLAIN: Style = Style::new();
pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const NOTABLE: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default();
pub const UNCERTAIN: Style = AnsiColor::Magenta.on_default();

pub fn of_sync(sync: SyncStatus) -> Style {
    match sync {
        SyncStatus::Synced => GOOD,
        SyncStatus::OutOfSync => NOTABLE,
        SyncStatus::Unknown => UNCERTAIN,
    }
}

pub fn of_health(health: Status) -> Style {
    match health {
        Status::Healthy => GOOD,
        Status::Suspended | Status::Progressing | Status::Missing => NOTABLE,
        Status::Degraded => BAD,
        Status::Unknown => UNCERTAIN,
    }
}
