//! `driftcheck snapshot`

use std::collections::BTreeSet;
use std::path::PathBuf;

use clap::ValueEnum;
use jiff::Timestamp;

use crate::cli::context::Context;
use crate::cli::desired::DesiredArgs;
use crate::cli::exit::Exit;
use crate::cli::files;
use crate::cli::parse::assignment;
use crate::cli::selection::SelectionArgs;
use crate::cluster::registry_for;
use crate::engine::Request;
use crate::object::{Code, Error, Object, Result};
use crate::source::snapshot::{Capture, Concealment, Coverage, Encoding, Key, KindName, Redaction, Script, Server};
use crate::source::{Document, Role, Source};

/// Make a dump safe to store, by removing the values of Secrets
///
/// A snapshot can be used wherever a dump can, and gives the same verdicts.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  driftcheck snapshot --print-script --git manifests > take-snapshot.sh
  sh take-snapshot.sh --out live.yaml.gz
  kubectl get deploy,svc,secrets -A -o yaml --show-managed-fields | driftcheck snapshot - --kinds deploy,svc,secrets")]
pub struct Args {
    /// The dumps
    #[arg(value_name = "SRC", required_unless_present = "print_script")]
    sources: Vec<Source>,
    /// Print a shell script that takes the snapshot that --git or --app needs
    #[arg(long)]
    print_script: bool,
    /// The kinds that the dumps hold in full, as kubectl names them; any other is Unknown, not a create
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    kinds: Vec<KindName>,
    /// With --print-script: kinds to leave out, unless Git has them; GROUP/* is a whole group
    #[arg(long, value_name = "LIST", value_delimiter = ',', requires = "print_script")]
    exclude_kinds: Vec<KindName>,
    /// What the API server says about its version, kinds and schema, as the script records it
    #[arg(long, value_name = "FILE", conflicts_with = "print_script")]
    server: Option<PathBuf>,
    /// The namespaces that the dumps hold; * is all
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = namespace)]
    namespaces: Vec<String>,
    /// What to store in place of the values of Secrets
    #[arg(long, value_enum, default_value_t, value_name = "HOW")]
    secrets: Secrets,
    /// Treat another field as secret, as in ConfigMap/db:/data/password
    ///
    /// The form is `[GROUP/]KIND[/NAME]:POINTER`, and * in the pointer matches every key or item.
    #[arg(long, value_name = "RULE")]
    redact: Vec<Redaction>,
    /// When the dumps were made, in RFC 3339 [default: the present]
    #[arg(long, value_name = "TIME")]
    now: Option<Timestamp>,
    /// The output format
    #[arg(short, long, value_enum, default_value_t, value_name = "FORMAT", help_heading = "Output")]
    output: Format,
    /// Write to this file instead of stdout; NAME.gz is compressed
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    out: Option<PathBuf>,
    /// Also write the snapshot to a file
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = copy, help_heading = "Output")]
    copies: Vec<(Format, PathBuf)>,
    #[command(flatten)]
    desired: DesiredArgs,
    #[command(flatten)]
    selection: SelectionArgs,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Secrets {
    /// Keep their keys only
    #[default]
    Drop,
    /// Keep digests, keyed with DRIFTCHECK_SNAPSHOT_KEY, so that values are still compared
    Hmac,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Format {
    #[default]
    Yaml,
    Json,
}

impl Args {
    pub fn run(&self, context: &Context) -> Result<Exit> {
        let declares_coverage = self.print_script || !self.kinds.is_empty() || !self.namespaces.is_empty();
        if declares_coverage && !self.selection.selection().is_everything() {
            return Err(Error::new(
                "a selection cannot be combined with --kinds, --namespaces or --print-script, because those declare \
                 that no object was left out",
            ));
        }
        if self.print_script {
            context.console.print(&self.script(context)?.to_string())?;
        } else {
            self.capture(context)?;
        }
        Ok(Exit::Clean)
    }

    fn capture(&self, context: &Context) -> Result<()> {
        let capture = Capture {
            captured_at: self.now.unwrap_or_else(Timestamp::now),
            coverage: Coverage { kinds: self.kinds.clone(), namespaces: self.namespaces.clone() },
            concealment: Concealment::new(self.key()?, self.redact.clone()),
            server: self.server.as_deref().map(Server::read).transpose()?.map(Into::into),
        };
        let mut dumps = context.engine.read(&self.sources, Role::Dump)?;
        dumps.warnings.extend(self.selection.selection().narrow(&mut dumps.documents)?);
        let (text, warnings) = capture.of(&dumps, self.output.into())?;
        context.console.warn(&[dumps.warnings.as_slice(), &warnings].concat());
        self.copies
            .iter()
            .map(|(_, file)| file)
            .chain(&self.out)
            .try_for_each(|file| files::check_is_no_input(file))?;
        for (format, file) in &self.copies {
            files::write(file, &capture.of(&dumps, (*format).into())?.0)?;
        }
        match &self.out {
            Some(file) => files::write(file, &text),
            None => context.console.print(&text),
        }
    }

    fn key(&self) -> Result<Option<Key>> {
        let missing = || Error::new(format!("--secrets hmac needs a key in the variable {}", Key::VARIABLE));
        (self.secrets == Secrets::Hmac).then(|| Key::from_environment().ok_or_else(missing)).transpose()
    }

    fn script(&self, context: &Context) -> Result<Script> {
        if self.kinds.iter().any(KindName::is_wildcard) {
            return Err(Error::new("kubectl cannot get every kind at once; name them in --kinds"));
        }
        let manifests = self.manifests(context)?;
        let registry = registry_for(manifests.iter(), manifests.iter())?;
        let mut kinds: BTreeSet<_> = if self.kinds.is_empty() {
            KindName::common().chain(KindName::of_admission()).collect()
        } else {
            self.kinds.iter().cloned().collect()
        };
        kinds.retain(|kind| !self.exclude_kinds.iter().any(|excluded| excluded.includes(kind)));
        kinds.extend(KindName::definitions());
        kinds.extend(crate::deploy::kinds_to_dump(&manifests).iter().flat_map(KindName::try_from));
        let is_cluster_scoped = |(group, kind): (&str, &str)| registry.is_namespaced(group, kind) == Some(false);
        let mut cluster_scoped: BTreeSet<_> =
            kinds.iter().filter(|kind| kind.well_known().is_some_and(is_cluster_scoped)).cloned().collect();
        cluster_scoped.extend(KindName::of_admission());
        for manifest in &manifests {
            let kind = KindName::try_from(&manifest.group_kind()).map_err(|error| error.or_at(manifest.origin()))?;
            if is_cluster_scoped((manifest.group(), manifest.kind())) {
                cluster_scoped.insert(kind.clone());
            }
            kinds.insert(kind);
        }
        Ok(Script {
            coverage: Coverage { kinds: kinds.into_iter().collect(), namespaces: self.namespaces.clone() },
            cluster_scoped,
            needs_clusters: self.desired.has_applications(),
            takes_defined_kinds: self.kinds.is_empty(),
            excluded: self.exclude_kinds.clone(),
            arguments: self.forwarded_arguments(),
        })
    }

    /// The desired state, which may be none. A SRC counts as --git.
    fn manifests(&self, context: &Context) -> Result<Vec<Document>> {
        let mut desired = self.desired.clone();
        desired.git.extend_from_slice(&self.sources);
        if desired.git.is_empty() && !desired.has_applications() {
            return Ok(Vec::new());
        }
        let request = Request { desired: desired.request(None)?, ..Request::default() };
        let (mut manifests, mut warnings) = (Vec::new(), Vec::new());
        for unit in context.engine.render(&request, &mut warnings)? {
            match unit.manifests {
                Ok(documents) => manifests.extend(documents),
                Err(error) => {
                    warnings.push(Code::ScriptLacksKinds.warn(format!("the script may lack some kinds: {error}")))
                }
            }
        }
        context.console.warn(&warnings);
        Ok(manifests)
    }

    fn forwarded_arguments(&self) -> Vec<String> {
        let secrets = (self.secrets == Secrets::Hmac).then(|| "--secrets=hmac".to_owned());
        let output = (self.output == Format::Json).then(|| "--output=json".to_owned());
        let out = self.out.iter().map(|file| format!("--out={}", file.display()));
        let redactions = self.redact.iter().map(|rule| format!("--redact={rule}"));
        secrets.into_iter().chain(redactions).chain(output).chain(out).collect()
    }
}

impl From<Format> for Encoding {
    fn from(format: Format) -> Self {
        match format {
            Format::Yaml => Self::Yaml,
            Format::Json => Self::Json,
        }
    }
}

fn copy(text: &str) -> Result<(Format, PathBuf)> {
    let (format, file) = assignment(text)?;
    let format = Format::from_str(&format, true).map_err(|_| Error::new("a snapshot is yaml or json"))?;
    Ok((format, file.into()))
}

fn namespace(text: &str) -> Result<String> {
    let name = text.trim();
    let is_label = !name.is_empty() && name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if is_label || name == "*" { Ok(name.to_owned()) } else { Err(Error::new("expected a namespace's name, or *")) }
}
