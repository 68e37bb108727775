//! Prints objects as YAML or JSON, for the commands whose result is manifests.

use clap::ValueEnum;
use rayon::prelude::*;
use serde_json::Value;

use super::console::Console;
use crate::lang::yaml;
use crate::object::Result;
use crate::report::{mask_object, mask_urls};
use crate::source::Document;

#[derive(Clone, Copy, Default, ValueEnum)]
enum Format {
    #[default]
    Yaml,
    Json,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct ObjectOutputArgs {
    /// The output format; in JSON, several objects are one List
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT")]
    output: Format,
    /// Show the values of Secrets
    #[arg(long)]
    pub show_secrets: bool,
}

impl ObjectOutputArgs {
    pub fn is_yaml(&self) -> bool {
        matches!(self.output, Format::Yaml)
    }

    pub fn print(
        &self,
        console: Console,
        documents: &[Document],
        prepare: impl Fn(Value) -> Value + Sync,
    ) -> Result<()> {
        console.print(&self.format(documents, prepare)?)
    }

    /// What `prepare` makes of each document. Only the text is held, as the trees of a dump are large.
    pub fn format(&self, documents: &[Document], prepare: impl Fn(Value) -> Value + Sync) -> Result<String> {
        let object = |document: &Document| {
            document.revealed().filter(|_| self.show_secrets).map_or_else(|| document.parse(), |real| Ok(real.clone()))
        };
        let text_of = |document: &Document| Ok(self.text(prepare(object(document)?)));
        let texts: Vec<Result<String>> = documents.par_iter().map(text_of).collect();
        let texts = texts.into_iter().collect::<Result<Vec<_>>>()?;
        Ok(match (self.output, texts.as_slice()) {
            (Format::Yaml, _) => texts.join("---\n"),
            (Format::Json, [only]) => format!("{only}\n"),
            (Format::Json, _) => json_list(&texts),
        })
    }

    fn text(&self, mut object: Value) -> String {
        if !self.show_secrets {
            mask_object(&mut object);
            mask_urls(&mut object);
        }
        match self.output {
            Format::Yaml => yaml::to_string(&object),
            Format::Json => format!("{object:#}"),
        }
    }
}

fn json_list(items: &[String]) -> String {
    let items: Vec<String> = items.iter().map(|item| format!("\n{item}").replace('\n', "\n    ")).collect();
    format!("{{\n  \"apiVersion\": \"v1\",\n  \"kind\": \"List\",\n  \"items\": [{}\n  ]\n}}\n", items.join(","))
}
