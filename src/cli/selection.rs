//! The flags that select objects.

use crate::cluster::{Only, Selection};
use crate::object::{LabelSelector, Pattern};

#[derive(clap::Args)]
#[command(next_help_heading = "Selection")]
pub struct SelectionArgs {
    /// Only these objects, as in deploy/web or cm,secrets
    ///
    /// The form is `[GROUP/]KIND[/NAME]`, and NAME may be a glob.
    #[arg(long, value_name = "KIND[/NAME]", value_delimiter = ',')]
    only: Vec<Only>,
    /// Only what is in these namespaces, and the Namespaces themselves
    #[arg(long, value_name = "NS", value_delimiter = ',', value_parser = Pattern::new)]
    only_namespace: Vec<Pattern>,
    /// Only objects with these labels, as in app=web,tier!=cache
    #[arg(short = 'l', long, value_name = "SELECTOR")]
    selector: Vec<LabelSelector>,
}

impl SelectionArgs {
    pub fn selection(&self) -> Selection {
        Selection { only: self.only.clone(), namespaces: self.only_namespace.clone(), labels: self.selector.clone() }
    }
}
