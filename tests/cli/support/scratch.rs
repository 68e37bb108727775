//! A temporary folder in which the binary and other programs run.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;

use tempfile::TempDir;

use super::Outcome;

const BINARY: &str = env!("CARGO_BIN_EXE_driftcheck");

/// A file of this repository.
pub fn project_path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

/// Runs the binary at the top of this repository. `line` is split at white space.
pub fn driftcheck(line: &str) -> Outcome {
    command_in(&project_path(""), BINARY).args(line.split_whitespace()).output().unwrap().into()
}

fn command_in(folder: &Path, program: &str) -> Command {
    let mut command = Command::new(program);
    command.current_dir(folder).stdin(Stdio::null()).env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
    // The user's Git settings, such as signing, must not reach the tests' repositories.
    command.env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
    for role in ["AUTHOR", "COMMITTER"] {
        command.env(format!("GIT_{role}_NAME"), "test").env(format!("GIT_{role}_EMAIL"), "test@example.com");
    }
    command
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `files`, each a name and its text.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let scratch = Self::new();
        for (name, text) in files {
            scratch.write(name, text);
        }
        scratch
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Copies a file or folder of this repository to `name`.
    pub fn copy(&self, from_project: &str, name: &str) -> &Self {
        let from = project_path(from_project);
        if from.is_file() {
            return self.write(name, fs::read(from).unwrap());
        }
        for entry in fs::read_dir(from).unwrap() {
            let child = entry.unwrap().file_name().into_string().unwrap();
            self.copy(&format!("{from_project}/{child}"), &format!("{name}/{child}"));
        }
        self
    }

    /// The binary, ready for arguments and environment.
    pub fn command(&self) -> Command {
        self.program(BINARY)
    }

    pub fn program(&self, program: &str) -> Command {
        command_in(self.0.path(), program)
    }

    /// Another program, which finds the binary as `driftcheck`.
    pub fn program_with_binary_on_path(&self, program: &str) -> Command {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let folders = [Path::new(BINARY).parent().unwrap().to_owned()].into_iter().chain(std::env::split_paths(&path));
        let mut command = self.program(program);
        command.env("PATH", std::env::join_paths(folders).unwrap());
        command
    }

    /// Runs the binary. `line` is split at white space.
    pub fn run(&self, line: &str) -> Outcome {
        self.run_args(&line.split_whitespace().collect::<Vec<_>>())
    }

    pub fn run_args(&self, args: &[&str]) -> Outcome {
        self.command().args(args).output().unwrap().into()
    }

    pub fn run_with_stdin(&self, line: &str, stdin: impl AsRef<[u8]>) -> Outcome {
        let mut command = self.command();
        command.args(line.split_whitespace()).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut pipe, bytes) = (child.stdin.take().unwrap(), stdin.as_ref().to_vec());
        // The binary may refuse the input before it has read all of it.
        thread::spawn(move || pipe.write_all(&bytes));
        child.wait_with_output().unwrap().into()
    }

    /// Runs another program, which must succeed, and returns what it printed. `line` is split at white space.
    #[track_caller]
    pub fn tool(&self, line: &str) -> String {
        let mut words = line.split_whitespace();
        let outcome = Outcome::from(self.program(words.next().unwrap()).args(words).output().unwrap());
        outcome.exits(0);
        outcome.stdout
    }

    /// Commits every file to the branch that is checked out, `main` in a new repository.
    pub fn commit(&self) -> &Self {
        if !self.path(".git").exists() {
            self.tool("git init --quiet --initial-branch main");
        }
        self.tool("git add --all");
        self.tool("git commit --quiet --allow-empty --message change");
        self
    }
}
