//! Runs another program with no shell, within the limits on its time, memory and output.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::leftovers::ProcessGroup;
use crate::object::words::byte_size;
use crate::object::{Error, GoDuration, Limits, Result};

/// How much of a program's complaints is kept.
const MESSAGE_BYTES: u64 = 16 << 10;

/// The limit on time counts processor time. A program that only waits is ended after so many times as long.
const PATIENCE: u32 = 10;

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
    run_in(command, input, limits, ProcessGroup::spawn)
}

/// As [`run`], for a program that does what a repository tells it. It has a limit on memory, and never outlives us.
pub fn run_renderer(command: &mut Command, limits: &Limits) -> Result<Finished> {
    let finished = run_in(command, &[], limits, |command| {
        let (group, child) = ProcessGroup::spawn_tethered(command)?;
        restrict(&child, Resource::Memory, limits.tool_memory);
        Ok((group, child))
    })?;
    // Go's runtime says so, and then prints every stack.
    let has_no_memory = |line: &str| {
        let is_fatal = ["fatal error:", "runtime"].iter().any(|start| line.starts_with(start));
        is_fatal
            && ["out of memory", "cannot allocate memory", "pthread_create failed"].iter().any(|it| line.contains(it))
    };
    if !finished.succeeded && finished.stderr.lines().any(has_no_memory) {
        let (program, limit) = (finished.program, byte_size(limits.tool_memory));
        return Err(Error::new(format!("{program} needs more than {limit}; --max-tool-memory raises the limit")));
    }
    Ok(finished)
}

fn run_in(
    command: &mut Command,
    input: &[u8],
    limits: &Limits,
    spawn: impl FnOnce(&mut Command) -> io::Result<(ProcessGroup, Child)>,
) -> Result<Finished> {
    let program = command.get_program().to_string_lossy().into_owned();
    let broken = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => Error::new(format!("{program} is not on PATH")),
        _ => Error::new(format!("cannot run {program}: {error}")),
    };
    command.stdin(if input.is_empty() { Stdio::null() } else { Stdio::piped() });
    let (group, mut child) = spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped())).map_err(broken)?;
    let seconds = limits.tool_time.as_secs_f64().ceil().max(1.0) as u64;
    let is_metered = restrict(&child, Resource::Time, seconds);
    let patience = limits.tool_time.saturating_mul(if is_metered { PATIENCE } else { 1 });
    let (stdin, stdout, stderr) = (child.stdin.take(), child.stdout.take(), child.stderr.take());

    let (timed_out, (stdout, stderr, status)) = with_deadline(&group, patience, || {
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

    let has_stopped_itself = stdout.as_ref().is_ok_and(|bytes| bytes.len() as u64 <= limits.tool_output);
    if timed_out || is_metered && has_stopped_itself && status.as_ref().is_ok_and(was_killed) {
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

enum Resource {
    /// In seconds of processor time.
    Time,
    Memory,
}

/// Has the kernel hold `child`, and all that it starts, to `most`. False where it cannot.
#[cfg(target_os = "linux")]
fn restrict(child: &Child, resource: Resource, most: u64) -> bool {
    use rustix::process::{self, Pid, Rlimit};
    let resource = match resource {
        Resource::Time => process::Resource::Cpu,
        Resource::Memory => process::Resource::Data,
    };
    let most = Some(process::getrlimit(resource).current.map_or(most, |own| own.min(most)));
    process::prlimit(Some(Pid::from_child(child)), resource, Rlimit { current: most, maximum: most }).is_ok()
}

#[cfg(not(target_os = "linux"))]
fn restrict(_: &Child, _: Resource, _: u64) -> bool {
    false
}

/// That is how the kernel ends a program whose processor time is up.
fn was_killed(status: &ExitStatus) -> bool {
    #[cfg(unix)]
    return std::os::unix::process::ExitStatusExt::signal(status) == Some(rustix::process::Signal::KILL.as_raw());
    #[cfg(not(unix))]
    return status.code().is_none();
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
