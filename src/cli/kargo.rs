//! The flag that says which release of Kargo judges Stages.

use crate::object::{Error, Release, Result};
use crate::stage::{NEWEST_KARGO, OLDEST_KARGO};

#[derive(clap::Args)]
#[command(next_help_heading = "Kargo")]
pub struct KargoArgs {
    /// The version of Kargo that you run, 1.7 or later
    #[arg(long = "kargo-version", default_value_t = NEWEST_KARGO, value_name = "X.Y", value_parser = release)]
    pub release: Release,
}

fn release(text: &str) -> Result<Release> {
    let release = text.parse()?;
    if release < OLDEST_KARGO {
        return Err(Error::new(format!("only Kargo {OLDEST_KARGO} and later is supported")));
    }
    Ok(release)
}
