//! What a repository holds and this clone lacks. It is never taken for empty.

use crate::object::Error;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Gap {
    pub cause: &'static str,
    /// The shell command that fetches it.
    pub command: Option<String>,
}

/// Why files cannot be read.
#[derive(Clone, Debug)]
pub enum Unreadable {
    /// With the path of the first one that is lacking.
    Gap(String, Gap),
    Other(Error),
}

impl From<Error> for Unreadable {
    fn from(error: Error) -> Self {
        Self::Other(error)
    }
}

pub const LFS_POINTER: &str = "it is a Git LFS pointer, not the file";

/// The SHA-256 of the file that `content` points to, if it is a Git LFS pointer.
pub fn lfs_object(content: &[u8]) -> Option<&str> {
    const LONGEST: usize = 1024;
    let rest =
        content.strip_prefix(b"version https://git-lfs.github.com/spec/v1").filter(|rest| rest.len() < LONGEST)?;
    let id = str::from_utf8(rest).ok()?.lines().find_map(|line| line.strip_prefix("oid sha256:"))?;
    (id.len() == 64 && id.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(id)
}
