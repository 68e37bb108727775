//! Results to stdout; warnings, errors and progress to stderr.

use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::deploy::Progress;
use crate::engine::{Meter, Observer};
use crate::object::{Error, Origin, Result, Warning};
use crate::output::style::{BAD, FAINT, NOTABLE};
use crate::output::{Cell, Page};
use crate::report::Environment;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum ColorChoice {
    #[default]
    Auto,
    Always,
    Never,
}

#[derive(Clone, Copy, Debug)]
pub struct Console {
    color: ColorChoice,
    verbose: bool,
}

impl Console {
    pub fn new(color: ColorChoice, verbose: bool) -> Self {
        Self { color, verbose }
    }

    /// A page to be printed on stdout.
    pub fn page(self) -> Page {
        Page::new(self.colors(AutoStream::choice(&io::stdout())), self.verbose)
    }

    /// A page to be written to a file.
    pub fn plain_page(self) -> Page {
        Page::new(false, self.verbose)
    }

    /// A reader that has seen enough and closes the pipe, as `head` does, is no error.
    pub fn print(self, text: &str) -> Result<()> {
        let mut stdout = AutoStream::always(io::stdout().lock());
        match stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()) {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
                Err(Error::new(format!("cannot write the output: {error}")))
            }
            _ => Ok(()),
        }
    }

    pub fn warn(self, warnings: &[Warning]) {
        self.warn_in(&Environment::default(), warnings);
    }

    pub fn warn_in(self, environment: &Environment, warnings: &[Warning]) {
        self.aside(|page| {
            for warning in warnings {
                page.message(
                    0,
                    Cell::new(NOTABLE.bold(), format!("warning[{}]: ", warning.code)),
                    &environment.prefixed(warning),
                );
            }
        });
    }

    pub fn error(self, error: &Error) {
        self.error_in(&Environment::default(), error);
    }

    pub fn error_in(self, environment: &Environment, error: &Error) {
        self.aside(|page| page.message(0, Cell::new(BAD.bold(), "error: "), &environment.prefixed(error)));
    }

    /// Draws on stderr.
    pub fn aside(self, draw: impl FnOnce(&mut Page)) {
        let mut page = Page::new(self.colors(AutoStream::choice(&io::stderr())), self.verbose);
        draw(&mut page);
        // With stderr gone there is nowhere left to complain.
        let _ = AutoStream::always(io::stderr().lock()).write_all(page.finish().as_bytes());
    }

    /// A bar on a terminal, or a spinner while its length is not set. It is erased when dropped.
    fn progress(self, doing: &'static str) -> ProgressBar {
        if !io::stderr().is_terminal() {
            return ProgressBar::hidden();
        }
        // Nothing is drawn for work that ends before anyone would wonder.
        const QUIET: Duration = Duration::from_millis(400);
        let line = move |state: &indicatif::ProgressState, out: &mut dyn std::fmt::Write| {
            let count = state.len().map(|length| format!(" {}/{length}", state.pos())).unwrap_or_default();
            if state.elapsed() >= QUIET {
                let _ = write!(out, "{doing}{count} ({} s)", state.elapsed().as_secs());
            }
        };
        let style = ProgressStyle::with_template("{line}").expect("the template is fixed").with_key("line", line);
        let bar = ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr());
        let bar = bar.with_style(style).with_finish(ProgressFinish::AndClear);
        bar.enable_steady_tick(QUIET / 4);
        bar
    }

    fn colors(self, detected: anstream::ColorChoice) -> bool {
        match self.color {
            ColorChoice::Auto => detected != anstream::ColorChoice::Never,
            chosen => chosen == ColorChoice::Always,
        }
    }
}

impl Observer for Console {
    fn start(&self, step: &'static str) -> Meter {
        let bar = self.progress(step);
        Box::new(move |event| match event {
            Progress::Found(count) => bar.set_length(bar.length().unwrap_or(0) + count as u64),
            Progress::Done => bar.inc(1),
        })
    }

    /// Only with `-v`.
    fn skipped(&self, files: &[Origin]) {
        let files = files.iter().filter(|_| self.verbose);
        self.aside(|page| {
            files.for_each(|file| page.line(0, Cell::new(FAINT, format!("skipped {file}: it is not a manifest"))))
        });
    }
}
