//! What renders need from the network, at every revision that a run reads.

use std::collections::BTreeSet;

use super::given::Given;
use super::{Base, Loader};
use crate::object::Result;
use crate::source::Source;

impl Loader<'_> {
    /// The shell commands that fetch what is missing, for the desired state and for the same at `base`.
    pub fn missing_downloads(&self, base: Option<&Base>) -> Result<BTreeSet<String>> {
        let (request, inputs) = (self.request, self.inputs(base)?);
        let base = base.map(|base| inputs.settle(base)).transpose()?;
        let old = base.as_ref().filter(|base| self.is_revision(base)).and_then(Base::revision);
        let older = old.into_iter().chain(request.changed_since.as_deref()).map(Some);
        let revisions = older.chain([request.revision.as_deref()]);
        let mut outcomes: Vec<_> =
            revisions.map(|revision| self.deployer().find_downloads(&inputs, revision)).collect();

        let mut commands = BTreeSet::new();
        match &base {
            Some(Base::Source(source)) if !request.git.is_empty() => outcomes.push(Given::base(source, self).map(drop)),
            Some(Base::Source(Source::Path(checkout))) => {
                let request = request.in_checkout(checkout);
                let loader = Loader::new(&request, self.reader, self.settings, self.dumps, self.progress)?;
                commands = loader.missing_downloads(None)?;
            }
            _ => {}
        }
        commands.extend(self.tools.downloads.commands());
        // An input that cannot be read may only be waiting for one of the commands.
        if commands.is_empty() {
            outcomes.into_iter().collect::<Result<()>>()?;
        }
        Ok(commands)
    }
}
