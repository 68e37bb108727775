//! What the two sides of a comparison are, and how each is loaded.

use std::path::PathBuf;

use super::Mapping;
use crate::cluster::Dumps;
use crate::deploy::argocd::Settings;
use crate::deploy::{Base, DesiredRequest, Revisions};
use crate::engine::Engine;
use crate::object::{Code, Error, Result, Warning};
use crate::source::Source;

pub struct CompareRequest {
    /// The older manifests, or revision.
    pub old: Source,
    /// `None` for the work tree after a revision, and otherwise for `old` again.
    pub new: Option<Source>,
    pub mapping: Mapping,
    /// What a chart gets on the older side alone, and on the newer.
    pub values: [Values; 2],
}

#[derive(Clone, Debug, Default)]
pub struct Values {
    pub files: Vec<PathBuf>,
    pub set: Vec<String>,
}

impl CompareRequest {
    fn has_own_values(&self) -> bool {
        self.values.iter().any(|values| !values.files.is_empty() || !values.set.is_empty())
    }

    /// Whether both sides are the very same objects, so that only the mapping sets them apart.
    pub(super) fn is_one_input(&self, request: &DesiredRequest) -> bool {
        let is_named = request.git.is_empty() && request.apps.is_empty();
        is_named
            && self.new.as_ref().is_none_or(|new| *new == self.old && !self.mapping.is_empty())
            && !self.has_own_values()
    }

    /// kubectl hands over what is live and what it would become, and there every difference is the user's.
    pub(super) fn is_from_kubectl_diff(&self) -> bool {
        matches!(&self.old, Source::Path(path) if path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"LIVE-")))
    }
}

impl Engine {
    pub(super) fn load_sides(
        &self,
        sides: &CompareRequest,
        request: &DesiredRequest,
        settings: &Settings,
    ) -> Result<Revisions> {
        let (CompareRequest { old, new, .. }, dumps) = (sides, &Dumps::default());
        let has_inputs = !request.git.is_empty() || !request.apps.is_empty();
        let base = Base::from(old.clone());
        let revision = match (&base, new, new.clone().map(Base::from)) {
            _ if has_inputs && sides.has_own_values() => {
                return Err(Error::new("values for one side need the chart as OLD, not as --git or --app"));
            }
            (Base::Revision(_), _, Some(Base::Revision(new))) if has_inputs => Some(new),
            (_, None, _) if has_inputs => request.revision.clone(),
            (Base::Revision(_), ..) if has_inputs => {
                return Err(Error::new(format!(
                    "{old} is not a file; if OLD is a revision, NEW must be a revision too, or be left out"
                )));
            }
            (_, None, _) if sides.mapping.is_empty() && !sides.has_own_values() => {
                return Err(Error::new(
                    "name both OLD and NEW, or a revision with --app or --git; \
                     one input needs --map-namespace, --map-name, --new-values or --new-set",
                ));
            }
            _ => return self.load_named(sides, request, settings),
        };
        let request = DesiredRequest { revision, ..request.clone() };
        self.with_loader(&request, settings, dumps, |loader| loader.load(Some(&base)))
    }

    /// Two inputs that are named outright, of which one may be empty.
    fn load_named(&self, sides: &CompareRequest, request: &DesiredRequest, settings: &Settings) -> Result<Revisions> {
        let (old, new) = (&sides.old, sides.new.as_ref().unwrap_or(&sides.old));
        let load = |source, Values { files, set }: &Values| {
            let (values, set) = ([&request.values[..], files].concat(), [&request.set[..], set].concat());
            let request = DesiredRequest { values, set, ..request.clone() };
            self.with_loader(&request, settings, &Dumps::default(), |loader| loader.load_named(source))
        };
        let mut base = load(old, &sides.values[0])?;
        // A pipe can be read only once.
        let mut head = if sides.is_one_input(request) { base.clone() } else { load(new, &sides.values[1])? };
        if base.units.iter().chain(&head.units).all(|unit| unit.manifests.as_ref().is_ok_and(Vec::is_empty)) {
            return Err(Error::new(format!("neither {old} nor {new} holds a manifest")));
        }
        // A chart's values are in use if either side is a chart.
        let is_unused = |warning: &Warning| warning.code == Code::ValuesUnused;
        if !sides.has_own_values() && [&base, &head].iter().any(|side| !side.warnings.iter().any(is_unused)) {
            [&mut base, &mut head].into_iter().for_each(|side| side.warnings.retain(|warning| !is_unused(warning)));
        }
        let mut both = Revisions { base, head };
        both.settle_random(|| [load(old, &sides.values[0]), load(new, &sides.values[1])]);
        Ok(both)
    }
}
