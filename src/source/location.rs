//! What a user can name as an input.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    /// A file, a folder or a pipe.
    Path(PathBuf),
    Stdin,
    /// A file or folder as a revision of the current Git repository has it.
    Revision {
        rev: String,
        path: String,
    },
}

impl Source {
    /// `-` is stdin, and `REV:PATH` a revision unless a file of that name exists.
    pub fn parse(argument: &OsStr) -> Self {
        if argument == "-" {
            return Self::Stdin;
        }
        let path = Path::new(argument);
        match argument.to_str().and_then(|text| text.split_once(':')) {
            Some((rev, inside)) if !rev.is_empty() && !path.is_absolute() && path.symlink_metadata().is_err() => {
                Self::Revision { rev: rev.to_owned(), path: inside.to_owned() }
            }
            _ => Self::Path(path.to_owned()),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => path.display().fmt(f),
            Self::Stdin => f.write_str("<stdin>"),
            Self::Revision { rev, path } => write!(f, "{rev}:{path}"),
        }
    }
}

impl Source {
    pub fn is_folder(&self) -> bool {
        matches!(self, Self::Path(path) if path.is_dir())
    }
}
