//! The annotation by which an Application lets a Stage update it.

use crate::object::{Object, Release};
use crate::stage::releases::REVISED_PROMOTION;

pub const AUTHORIZED_STAGE: &str = "kargo.akuity.io/authorized-stage";

/// Each project and Stage that `application` authorizes, or why its annotation is void.
pub fn authorized(application: &impl Object, release: Release) -> Result<Vec<(&str, &str)>, &'static str> {
    let Some(text) = application.annotation(AUTHORIZED_STAGE) else { return Ok(Vec::new()) };
    const MALFORMED: &str = "an entry is not PROJECT:STAGE, which invalidates the whole annotation";
    if text.contains('*') {
        return Err("it holds a glob, which invalidates the whole annotation");
    }
    if release < REVISED_PROMOTION {
        return match text.split_once(':') {
            _ if text.contains(',') => Err("it holds a list, which Kargo reads only from 1.11"),
            entry => Ok(vec![entry.ok_or(MALFORMED)?]),
        };
    }
    let entries = text.split(',').filter(|entry| !entry.trim().is_empty());
    let entries = entries.map(|entry| entry.split_once(':').map(|(project, stage)| (project.trim(), stage.trim())));
    entries
        .map(|entry| entry.filter(|(project, stage)| !project.is_empty() && !stage.is_empty()).ok_or(MALFORMED))
        .collect()
}
