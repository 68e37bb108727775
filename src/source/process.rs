//! Runs another program with no shell, within the limits on its time and output.

use std::io::{self, Read, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::leftovers::ProcessGroup;
use crate::object::words::byte_size;
use crate::object::{Error, GoDuration, Limits, Result};

/// How much of a program's complaints is kept.
const MESSAGE_BYTES: u64 = 16 << 10;

/// What a program that has ended left.
pub struct Finished {
    program: String,
    pub succeeded: bool,
    pub stdout: Vec<u8>,
    pub stderr: String,
}

impl Finished {
    /// The output of a run that succeeded, or else the program's own message.
    pub fn output(self) -> Result<Vec<u8>> {
        match (self.succeeded, self.stderr.trim()) {
            (true, _) => Ok(self.stdout),
            (false, "") => Err(Error::new(format!("{} failed with no message", self.program))),
            (false, message) => Err(Error::new(format!("{} failed: {message}", self.program))),
        }
    }
}

/// Whether `program` is on PATH.
pub fn is_installed(program: &str) -> bool {
    which::which(program).is_ok()
}

/// Runs `command` with `input` on its stdin. It is an error when it cannot start or passes a limit, not when it fails.
pub fn run(command: &mut Command, input: &[u8], limits: &Limits) -> Result<Finished> {
    let program = command.get_program().to_string_lossy().into_owned();
    let broken = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => Error::new(format!("{program} is not on PATH")),
        _ => Error::new(format!("cannot run {program}: {error}")),
    };
    command.stdin(if input.is_empty() { Stdio::null() } else { Stdio::piped() });
    let (group, mut child) =
        ProcessGroup::spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped())).map_err(broken)?;
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());

    let (timed_out, (stdout, stderr, status)) = with_deadline(&group, limits.tool_time, || {
        thread::scope(|scope| {
            if let Some(mut stdin) = stdin {
                // A program that stops reading says why itself.
                scope.spawn(move || stdin.write_all(input));
            }
            let stderr = scope.spawn(|| stderr.map(read_message).unwrap_or_default());
            let stdout = stdout.map_or(Ok(Vec::new()), |pipe| read_up_to(pipe, limits.tool_output.saturating_add(1)));
            if !stdout.as_ref().is_ok_and(|bytes| bytes.len() as u64 <= limits.tool_output) {
                group.kill();
            }
            (stdout, stderr.join().unwrap_or_default(), child.wait())
        })
    });

    if timed_out {
        let limit = GoDuration(limits.tool_time.try_into().unwrap_or_default());
        return Err(Error::new(format!("{program} ran for more than {limit}; --max-tool-time raises the limit")));
    }
    let stdout = stdout.map_err(broken)?;
    if stdout.len() as u64 > limits.tool_output {
        let limit = byte_size(limits.tool_output);
        return Err(Error::new(format!("{program} printed more than {limit}; --max-tool-output raises the limit")));
    }
    let succeeded = status.map_err(broken)?.success();
    Ok(Finished { program, succeeded, stdout, stderr })
}

/// Does `work`, and kills `group` if that takes longer than `limit`. The flag says whether it did.
fn with_deadline<T>(group: &ProcessGroup, limit: Duration, work: impl FnOnce() -> T) -> (bool, T) {
    let (done, is_done) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let watchdog = scope.spawn(move || {
            let timed_out = is_done.recv_timeout(limit) == Err(RecvTimeoutError::Timeout);
            if timed_out {
                group.kill();
            }
            timed_out
        });
        let result = work();
        drop(done);
        (watchdog.join().unwrap_or(true), result)
    })
}

fn read_up_to(pipe: impl Read, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    pipe.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The start of what `pipe` carries. The rest is drained, or the program would block.
fn read_message(mut pipe: impl Read) -> String {
    let start = read_up_to(&mut pipe, MESSAGE_BYTES).unwrap_or_default();
    let _ = io::copy(&mut pipe, &mut io::sink());
    String::from_utf8_lossy(&start).into_owned()
}
