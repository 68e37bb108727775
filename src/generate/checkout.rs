//! A repository as `--repo` names it.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::object::Error;
use crate::source::exists;

/// `[URL=]DIR`
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Checkout {
    pub url: Option<String>,
    pub folder: PathBuf,
}

impl FromStr for Checkout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        match text.split_once('=').filter(|_| !exists(Path::new(text))) {
            Some(("", _) | (_, "")) => Err(Error::new("expected DIR or URL=DIR")),
            Some((url, folder)) => Ok(Self { url: Some(url.to_owned()), folder: folder.into() }),
            None => Ok(Self { url: None, folder: text.into() }),
        }
    }
}
