//! Child processes and temporary files, tracked so that an interrupt leaves none behind.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, mem};

use crate::object::{Error, Result};

struct Leftovers {
    groups: BTreeSet<u32>,
    folders: BTreeSet<PathBuf>,
    files: BTreeSet<PathBuf>,
}

static LEFTOVERS: Mutex<Leftovers> =
    Mutex::new(Leftovers { groups: BTreeSet::new(), folders: BTreeSet::new(), files: BTreeSet::new() });

fn leftovers() -> MutexGuard<'static, Leftovers> {
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Ends every child process and removes every temporary folder, for a process that is about to exit.
pub fn abandon_all() {
    let leftovers = leftovers();
    leftovers.groups.iter().copied().for_each(kill_group);
    leftovers.files.iter().for_each(|file| _ = fs::remove_file(file));
    for folder in &leftovers.folders {
        // Another thread may be writing there, and cannot once the folder itself is gone.
        let _removed = (0..100).any(|_| fs::remove_dir_all(folder).is_ok() || !folder.exists());
    }
    // The lock stays taken, so no thread starts anything new or reports the killed programs as failures.
    mem::forget(leftovers);
}

/// A child process and all that it starts. Whatever still runs is killed on drop.
pub struct ProcessGroup {
    leader: u32,
    tether: Option<Child>,
}

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let mut leftovers = leftovers();
        let child = command.spawn()?;
        leftovers.groups.insert(child.id());
        Ok((Self { leader: child.id(), tether: None }, child))
    }

    /// The group also ends when this process is killed outright, and so has no chance to end it.
    ///
    /// Its leader is a shell that waits on a pipe from us, which the kernel closes however we end.
    #[cfg(unix)]
    pub fn spawn_tethered(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::process::Stdio;
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "read -r _; kill -KILL 0"]).env_clear();
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // An image may have no shell.
        let Ok((mut group, tether)) = Self::spawn(&mut shell) else { return Self::spawn(command) };
        group.tether = Some(tether);
        std::os::unix::process::CommandExt::process_group(command, group.leader.cast_signed());
        let child = {
            let _no_interrupt = leftovers();
            command.spawn()
        };
        Ok((group, child?))
    }

    #[cfg(not(unix))]
    pub fn spawn_tethered(command: &mut Command) -> io::Result<(Self, Child)> {
        Self::spawn(command)
    }

    pub fn kill(&self) {
        kill_group(self.leader);
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        self.kill();
        leftovers().groups.remove(&self.leader);
        self.tether.iter_mut().for_each(|tether| _ = tether.wait());
    }
}

#[cfg(unix)]
fn kill_group(leader: u32) {
    use rustix::process::{Pid, Signal, kill_process_group};
    if let Some(group) = i32::try_from(leader).ok().and_then(Pid::from_raw) {
        // It fails only when the group has already ended.
        let _ = kill_process_group(group, Signal::KILL);
    }
}

#[cfg(not(unix))]
fn kill_group(leader: u32) {
    let _ = Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output();
}

/// A new file that goes away on drop, unless it was moved into place.
pub struct TempFile {
    pub file: fs::File,
    path: PathBuf,
}

impl TempFile {
    pub fn new_in(folder: &Path) -> io::Result<Self> {
        let mut leftovers = leftovers();
        let made = tempfile::Builder::new().prefix(".driftcheck").make_in(folder, |path| fs::File::create_new(path))?;
        let (file, path) = made.keep()?;
        leftovers.files.insert(path.clone());
        Ok(Self { file, path })
    }

    pub fn move_to(self, target: &Path) -> io::Result<()> {
        let no_interrupt = leftovers();
        let moved = fs::rename(&self.path, target);
        drop(no_interrupt);
        moved
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
        leftovers().files.remove(&self.path);
    }
}

/// A private folder that goes away on drop.
#[derive(Debug)]
pub struct TempFolder(PathBuf);

impl TempFolder {
    pub fn new() -> Result<Self> {
        let mut leftovers = leftovers();
        let mut builder = tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
        let path = (builder.prefix("driftcheck-").tempdir())
            .and_then(|folder| folder.keep().canonicalize())
            .map_err(|error| Error::new(format!("cannot make a temporary folder: {error}")))?;
        leftovers.folders.insert(path.clone());
        Ok(Self(path))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes the folder `name` and those above it. `name` is relative, with no `..`.
    pub fn make_folder(&self, name: &str) -> Result<PathBuf> {
        let mut path = self.0.clone();
        for part in name.split('/').filter(|part| !part.is_empty()) {
            path.push(part);
            // Level by level: `create_dir_all` would bring back a root that an interrupt has removed.
            if !path.is_dir() {
                fs::create_dir(&path).map_err(|error| cannot_write(name, &error))?;
            }
        }
        Ok(path)
    }

    /// Writes the file `name`, in place of any file or link of that name.
    pub fn write(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        let path = self.vacate(name)?;
        fs::write(&path, content).map_err(|error| cannot_write(name, &error))?;
        Ok(path)
    }

    pub fn link(&self, name: &str, target: &str) -> Result<()> {
        let path = self.vacate(name)?;
        #[cfg(unix)]
        let linked = std::os::unix::fs::symlink(target, path);
        #[cfg(not(unix))]
        let linked = Err(io::Error::other(format!("no link to {target} can be made at {}", path.display())));
        linked.map_err(|error| cannot_write(name, &error))
    }

    fn vacate(&self, name: &str) -> Result<PathBuf> {
        let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
        let path = self.make_folder(folder)?.join(file);
        // If something stays in the way, the write that follows says so.
        let _ = fs::remove_file(&path);
        Ok(path)
    }
}

impl Drop for TempFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
        leftovers().folders.remove(&self.0);
    }
}

fn cannot_write(name: &str, error: &io::Error) -> Error {
    Error::new(format!("cannot write a temporary copy of {name}: {error}"))
}
