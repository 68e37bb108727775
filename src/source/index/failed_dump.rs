//! What a failed `kubectl get` leaves in a dump. Much of it is valid YAML, and would be taken for no objects.

use super::hints;
use crate::object::{Code, Error, Result};
use crate::source::Batch;
use crate::source::document::File;

/// `batch` is what was read from `file`.
pub fn check(file: &File, mut batch: Batch) -> Result<Batch> {
    let is_skipped = batch.documents.is_empty() && batch.skipped_files.iter().any(|place| place.line == 0);
    let [first, last] = [file.text.lines().next(), file.text.trim_end().lines().next_back()];
    if (is_skipped || [first, last].into_iter().flatten().any(hints::is_kubectl_error))
        && let Some(error) = hints::foreign_text(file)
    {
        return Err(error);
    }
    if is_skipped && matches!(file.text.trim(), "apiVersion: v1" | "{") {
        return Err(Error::at(&file.origin(0), "the dump is cut off after its first line"));
    }
    if is_skipped && batch.warnings.is_empty() {
        let message = "it is among the dumps but holds no object, so it was skipped";
        batch.warnings.push(Code::UnreadableFile.warn(message).at(&file.origin(0)));
    }
    Ok(batch)
}
