//! `helm template`, on a chart and values that cannot reach past their repository.

pub mod archive;
mod cache;
mod chart;
mod ignore;
mod lock;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

pub use cache::{ChartAddress, ChartCache};
pub use chart::{CHART_FILE, Chart, Needs};

use super::quotations::Inputs;
use super::{Capabilities, Tools};
use crate::object::{Code, Error, Origin, Result, Warning};
use crate::source::leftovers::TempFolder;
use crate::source::tree::File;
use crate::source::{Batch, Document, Reader, Role};

/// One run of `helm template`.
#[derive(Clone, Debug, Default)]
pub struct Release {
    pub name: String,
    pub namespace: String,
    pub capabilities: Capabilities,
    /// Weakest first.
    pub values: Vec<File>,
    /// Each as `KEY=VALUE` in the syntax of `--set`.
    pub set: Vec<String>,
    pub set_string: Vec<String>,
    /// Each with its key for a name.
    pub set_file: Vec<File>,
    pub skip_crds: bool,
    pub skip_tests: bool,
    pub skip_schema_validation: bool,
    /// What templates see as `.Release.IsUpgrade`.
    pub is_upgrade: bool,
}

pub fn template(chart: &Chart, release: &Release, tools: &Tools, reader: &Reader) -> Result<Batch> {
    let origin = chart.origin(CHART_FILE);
    let needs = Needs::of(&chart.files, &tools.limits).map_err(|error| error.or_at(&origin))?;
    let output = match run(chart, release, &needs, tools) {
        // Many charts refuse an upgrade in which `lookup` finds no password, and here it never finds one.
        Err(_) if release.is_upgrade && needs.lookup => {
            run(chart, &Release { is_upgrade: false, ..release.clone() }, &needs, tools)
        }
        output => output,
    };
    let output = output.map_err(|error| error.or_at(&origin))?;
    let templates = template_lines(&output, chart);
    let mut batch = reader.read_bytes(&format!("helm's output for {}", chart.name), output, Role::Manifests)?;
    let place = |document: Document| {
        let before = templates.partition_point(|(line, _)| *line <= document.origin().line);
        document.with_origin(templates[..before].last().map_or(&origin, |(_, template)| template).clone())
    };
    batch.documents = batch.documents.into_iter().map(place).collect();
    batch.may_be_random = needs.random;
    batch.used_lookup = needs.lookup;
    batch.warnings.extend(warnings(release, &needs).map(|warning| warning.at(&origin)));
    Ok(batch)
}

fn run(chart: &Chart, release: &Release, needs: &Needs, tools: &Tools) -> Result<Vec<u8>> {
    // Helm runs the name as a template, with functions that look up hosts.
    if release.name.contains("{{") {
        return Err(Error::new(format!("{:?} is not a release name", release.name)));
    }
    let scratch = TempFolder::new()?;
    let folder = chart.in_place.clone().map_or_else(|| copy(chart, &scratch), Ok)?;
    let mut command = tools.confined("helm")?;
    command.arg("template").arg(&folder).args(options(release, needs));

    // Helm splits these arguments at commas and fetches URLs, so it gets copies with plain names.
    let mut renamed = vec![(folder, chart.name.as_str())];
    for (number, file) in release.values.iter().enumerate() {
        let path = scratch.write(&format!("{number}.yaml"), &file.content)?;
        command.arg(joined("--values=", &path));
        renamed.push((path, &file.name));
    }
    for (number, file) in release.set_file.iter().enumerate() {
        if file.name.contains([',', '=']) {
            return Err(Error::new(format!("{:?} is not the name of a file parameter", file.name)));
        }
        let path = scratch.write(&format!("{number}.txt"), &file.content)?;
        command.arg(joined(&format!("--set-file={}=", file.name), &path));
    }
    tools.output(
        &mut command,
        || Inputs::of_release(chart, release, &tools.limits),
        |message| {
            renamed
                .iter()
                .fold(message.to_owned(), |message, (path, name)| message.replace(&*path.to_string_lossy(), name))
        },
    )
}

fn copy(chart: &Chart, scratch: &TempFolder) -> Result<PathBuf> {
    for file in &chart.files {
        scratch.write(&format!("chart/{}", file.name), &file.content)?;
    }
    Ok(scratch.path().join("chart"))
}

/// Each value is joined to its flag, so that none can be taken for one.
fn options(release: &Release, needs: &Needs) -> Vec<String> {
    let mut options = vec![format!("--name-template={}", release.name)];
    options.extend((!release.namespace.is_empty()).then(|| format!("--namespace={}", release.namespace)));
    options.extend(release.capabilities.kube_version.iter().map(|version| format!("--kube-version={version}")));
    options.extend(release.capabilities.api_versions.iter().map(|version| format!("--api-versions={version}")));
    options.extend(release.set.iter().map(|setting| format!("--set={setting}")));
    options.extend(release.set_string.iter().map(|setting| format!("--set-string={setting}")));
    let switches = [
        ("--include-crds", !release.skip_crds),
        ("--is-upgrade", release.is_upgrade),
        ("--skip-tests", release.skip_tests),
        ("--skip-schema-validation", release.skip_schema_validation || needs.remote_schema),
    ];
    options.extend(switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned()));
    options
}

fn joined(flag: &str, path: &Path) -> OsString {
    [flag.as_ref(), path.as_os_str()].into_iter().collect()
}

/// The line of each `# Source: CHART/FILE` in Helm's output, and that file.
fn template_lines(output: &[u8], chart: &Chart) -> Vec<(usize, Origin)> {
    let template = |line: &[u8]| {
        let (_chart, file) = str::from_utf8(line.strip_prefix(b"# Source: ")?).ok()?.split_once('/')?;
        Some(chart.origin(file.trim_end()))
    };
    (1..)
        .zip(output.split(|byte| *byte == b'\n'))
        .filter_map(|(number, line)| Some((number, template(line)?)))
        .collect()
}

fn warnings(release: &Release, needs: &Needs) -> impl Iterator<Item = Warning> {
    let known = &release.capabilities;
    let cases = [
        (
            needs.kube_version && known.kube_version.is_none(),
            Code::CapabilitiesGuessed,
            "the chart asks for the cluster's version and got Helm's default; pass --kube-version, or dump a Node",
        ),
        (
            needs.api_versions && !known.knows_extensions,
            Code::CapabilitiesGuessed,
            "the chart asks which APIs the cluster has and got the built-in ones; pass --api-versions, or dump the CRDs",
        ),
        (
            needs.revision && release.is_upgrade,
            Code::RevisionGuessed,
            "the chart asks for .Release.Revision and got 1; whatever holds it changes with every upgrade",
        ),
        (
            needs.remote_schema && !release.skip_schema_validation,
            Code::ValuesSchemaSkipped,
            "values were not validated: a values.schema.json of the chart cannot be read offline",
        ),
    ];
    cases.into_iter().filter(|(applies, ..)| *applies).map(|(_, code, message)| code.warn(message))
}
