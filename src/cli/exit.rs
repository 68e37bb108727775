//! How the process ends. The codes are those of `diff` and `kubectl diff`.

use std::process::ExitCode;

use super::reporting::Answer;

/// How one run of a command ends.
pub enum Ending {
    /// It has printed all that it had to.
    Done(Exit),
    /// Its report is published with those of the other environments.
    Report(Box<Answer>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Exit {
    Clean = 0,
    Findings = 1,
    Error = 2,
}

impl Exit {
    pub fn clean_if(is_clean: bool) -> Self {
        if is_clean { Self::Clean } else { Self::Findings }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}

/// Makes Ctrl-C and SIGTERM end child processes and remove temporary folders.
pub fn clean_up_on_interrupt() {
    const INTERRUPTED: i32 = 130;
    // Without a handler the run still works, and only an interrupt leaves files behind.
    let _ = ctrlc::set_handler(|| {
        crate::source::abandon_all();
        std::process::exit(INTERRUPTED);
    });
}
