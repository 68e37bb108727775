//! The commands that the manual shows, with their output.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use regex::Regex;

/// A command of a `console` block, with the lines under it.
pub struct Step {
    pub command: String,
    /// A last line such as `(exit 1)`, if there is one.
    pub exit: Option<i32>,
    shown: String,
}

impl Step {
    pub fn new(command: &str, shown: &str) -> Self {
        let exit = Regex::new(r"(?m)^\(exit (\d+)\)\z").unwrap();
        let shown = shown.trim_end();
        Self {
            command: command.to_owned(),
            exit: exit.captures(shown).map(|found| found[1].parse().unwrap()),
            shown: exit.replace(shown, "").trim_end().to_owned(),
        }
    }

    pub fn all_in(block: &str) -> Vec<Self> {
        let text = format!("\n{}", block.replace("\\\n", " "));
        let steps = text.split("\n$ ").skip(1).map(|step| step.split_once('\n').unwrap_or((step, "")));
        steps.map(|(command, shown)| Self::new(command, shown)).collect()
    }

    /// Whether it shows all of `output`, with `…` for any text that is left out.
    pub fn shows(&self, output: &str) -> bool {
        self.matches(output.trim_end(), r"\n?\z")
    }

    pub fn shows_the_start_of(&self, output: &str) -> bool {
        self.matches(output, "")
    }

    fn matches(&self, output: &str, end: &str) -> bool {
        let lines = self.shown.split('\n').map(|line| match line {
            "…" => "(?s:.*)".to_owned(),
            _ => regex::escape(line).replace('…', ".*") + r"\n",
        });
        let pattern = lines.collect::<String>();
        let pattern = if end.is_empty() { pattern.trim_end_matches(r"\n") } else { &pattern };
        Regex::new(&format!("^{pattern}{end}")).unwrap().is_match(&format!("{output}\n"))
    }
}

pub enum Block {
    /// `console`: commands with their output.
    Transcript(Vec<Step>),
    /// `sh`: commands alone.
    Script(String),
    /// Markdown that is quoted, without its `>`.
    Quote(String),
}

pub fn blocks(page: &str) -> Vec<Block> {
    let block = |(event, range): (Event, std::ops::Range<usize>)| {
        let text = &page[range];
        let code = || text.split_once('\n').unwrap().1.trim_end().trim_end_matches('`');
        match event {
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language))) => match &*language {
                "console" => Some(Block::Transcript(Step::all_in(code()))),
                "sh" => Some(Block::Script(code().to_owned())),
                _ => None,
            },
            Event::Start(Tag::BlockQuote(_)) => {
                Some(Block::Quote(Regex::new("(?m)^> ?").unwrap().replace_all(text, "").into_owned()))
            }
            _ => None,
        }
    };
    Parser::new(page).into_offset_iter().filter_map(block).collect()
}

#[test]
fn only_an_ellipsis_stands_for_other_text() {
    let step = Step::new("", "a\n…\nc … e\n(exit 1)\n");
    assert_eq!(step.exit, Some(1));
    assert!(step.shows("a\nb\nc d e\n"));
    assert!(!step.shows("a\nb\nc d e\nf\n") && step.shows_the_start_of("a\nb\nc d e\nf\n"));
    assert!(!step.shows("b\nc d e\n") && !step.shows("a\nc d\n e\n"));
    assert!(Step::new("", "").shows("") && !Step::new("", "").shows("a"));
}
