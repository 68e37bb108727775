//! `driftcheck codes`

use crate::cli::context::Context;
use crate::cli::exit::Exit;
use crate::object::{Code, Error, Result, words};

/// Explain a finding code, or list them all
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck codes kind-not-in-dump
  driftcheck codes | less")]
pub struct Args {
    /// The code, as in warning[CODE]; without one, all are printed as Markdown
    code: Option<String>,
}

const INTRODUCTION: &str = "\
# Finding codes

Every warning and every finding has a code, which stays the same when its message is reworded. A warning shows its code
as `warning[CODE]` in the terminal, and as `code` in JSON.

`driftcheck codes CODE` explains one code, and `driftcheck codes` prints this page.
";

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let text = match &self.code {
            Some(name) => find(name).map(|code| format!("{code}: {}\n", code.explanation()))?,
            None => index(),
        };
        context.console.print(&text)?;
        Ok(Exit::Clean)
    }
}

fn index() -> String {
    let entry = |code: &Code| format!("\n### `{code}`\n\n{}\n", code.explanation());
    let topic = |(title, codes): &(&str, &[Code])| {
        format!("\n## {title}\n") + &codes.iter().map(entry).collect::<Vec<_>>().concat()
    };
    INTRODUCTION.to_owned() + &Code::TOPICS.iter().map(topic).collect::<Vec<_>>().concat()
}

/// `name` may be pasted as the terminal shows it: `warning[no-crd]:`.
fn find(name: &str) -> Result<Code> {
    let name = name.trim_start_matches("warning[").trim_end_matches([']', ':']);
    let all: Vec<_> = Code::TOPICS.iter().flat_map(|(_, codes)| *codes).map(|code| (code.to_string(), *code)).collect();
    all.iter().find(|(known, _)| known == name).map(|(_, code)| *code).ok_or_else(|| {
        let near = words::did_you_mean(name, all.iter().map(|(known, _)| known.as_str()));
        let hint = if near.is_empty() { "; `driftcheck codes` lists them all" } else { &near };
        Error::new(format!("unknown code {name:?}{hint}"))
    })
}
