//! Holds Git against live: reads the inputs, pairs them, takes each step that was asked for, and builds the report.

use super::base::Baseline;
use super::edits::Edits;
use super::hand_made::hand_made;
use super::triage::{self, Triage};
use super::{Engine, Explain, Request, assemble, explain, select, stage};
use crate::cluster::{Dumps, asked_release};
use crate::deploy::argocd::Settings;
use crate::deploy::{Deployers, Desired, Revisions};
use crate::health::Status;
use crate::object::{Result, Warning};
use crate::report::{Contents, Report, SettingsUsed};
use crate::source::{Batch, Document};
use crate::sync::{self, Assessment, Surroundings};

/// All that a request names, read.
pub(super) struct Inputs {
    pub head: Desired,
    pub base: Option<Desired>,
    pub dumps: Dumps,
    pub crds: Vec<Document>,
    pub settings: Settings,
    pub settings_used: Option<SettingsUsed>,
    pub warnings: Vec<Warning>,
}

impl Engine {
    pub fn run(&self, request: &Request) -> Result<Report> {
        self.reader.with_dumps_on_disk(|| {
            let inputs = self.read_inputs(request)?;
            let judge = if request.is_dump_alone() { Self::judge_dump_alone } else { Self::judge };
            let snapshot = request.clock.oldest(inputs.dumps.all());
            let report = request.reporting.report(Contents { snapshot, ..judge(self, request, &inputs)? });
            self.release(inputs);
            Ok(report)
        })
    }

    pub(super) fn read_inputs(&self, request: &Request) -> Result<Inputs> {
        let Batch { documents: crds, mut warnings, .. } = self.read_crds(&request.crds)?;
        let dumps = self.read_dumps(&request.live, &mut warnings)?;
        let home = dumps.own().filter(|_| {
            !request.desired.apps.is_empty() || (request.is_dump_alone() && request.steps.health.is_some())
        });
        let (settings, settings_used) = self.read_settings(&request.argocd_cm, home)?;
        let settings = settings.in_namespace(request.argocd_namespace.as_deref());
        if request.is_dump_alone() {
            return Ok(Inputs { head: Desired::default(), base: None, dumps, crds, settings, settings_used, warnings });
        }
        let mut revisions = self.load(&request.desired, request.base.as_ref(), &settings, &dumps)?;
        revisions.find_deployer(&request.desired, &request.options, &dumps);
        revisions.note_removed_units(&dumps);
        let Revisions { mut head, base } = revisions;
        warnings.append(&mut head.warnings);
        let base = request.base.as_ref().map(|_| base);
        Ok(Inputs { head, base, dumps, crds, settings, settings_used, warnings })
    }

    fn judge(&self, request: &Request, inputs: &Inputs) -> Result<Contents> {
        let (Inputs { head, base, dumps, crds, settings, .. }, limits) = (inputs, self.reader.limits());
        let deployers = &Deployers::new(&request.options, settings, dumps)?;
        let (namespace, destinations) = (request.options.namespace.as_deref(), &head.destinations);
        let release = asked_release(request.desired.kube_version.as_deref())?;
        let surroundings =
            Surroundings { deployers, dumps, crds, namespace, release, destinations, base: base.as_ref() };
        let mut warnings = inputs.warnings.clone();
        let units = sync::pair_units(head, surroundings, &mut warnings)?;
        let units_before =
            base.as_ref().map(|base| sync::pair_units(base, surroundings, &mut Vec::new())).transpose()?;
        let baseline = units_before.as_deref().map(|before| Baseline::new(before, &head.random, dumps, limits));

        let selection = &inputs.complete(&request.selection)?;
        let resources = units.iter().map(|unit| unit.pairs.len()).sum();
        let judged = self.count("Comparing", resources);
        let mut assessment = sync::assess(&units, request.reporting.detail, |unit, pair| {
            let mut draft = sync::judge(unit, pair, request.reporting.detail.with_objects, limits)?;
            baseline.iter().try_for_each(|baseline| baseline.attribute(unit, pair, &mut draft))?;
            draft.warnings.retain(|_| select::takes(selection, pair));
            judged();
            Ok(draft)
        })?;
        drop(judged);
        baseline.iter().for_each(|baseline| baseline.attribute_units(&mut assessment));
        sync::admit(&mut assessment, limits, |pair| select::takes(selection, pair))?;
        warnings
            .extend(select::partial_dump(&assessment.units).filter(|_| selection.is_everything() && base.is_none()));
        warnings.extend(deployers.warnings(&units));

        let masking = request.reporting.detail.masking;
        let edits =
            base.as_ref().map(|base| Edits { base, head, dumps, namespace, selection, masking }.all(&assessment));

        let rest = Contents {
            edits: edits.transpose()?.unwrap_or_default(),
            sync: Some(assessment.sync()),
            skipped_applications: head.skipped,
            settings: inputs.settings_used.clone(),
            has_base: base.is_some(),
            base_warnings: base.iter().flat_map(|base| base.warnings.clone()).collect(),
            hand_made: hand_made(&units)?,
            warnings,
            ..Contents::default()
        };
        let mut rest = self.selected_steps(request, inputs, deployers, &mut assessment, rest)?;
        rest.warnings.extend(sync::warnings_about(&assessment.units, namespace));
        let contents = assemble::contents(assessment, rest);
        self.release(units);
        Ok(contents)
    }

    /// Adds to `rest` what health, the plan, Stages and explanations say beyond single resources.
    pub(super) fn further_steps(
        &self,
        request: &Request,
        inputs: &Inputs,
        deployers: &Deployers,
        assessment: &mut Assessment,
        mut rest: Contents,
    ) -> Result<Contents> {
        let (steps, now) = (&request.steps, request.clock.now(inputs.dumps.all())?);
        let Some(options) = &steps.health else { return Ok(rest) };
        let checker = self.checker(options, &inputs.settings, request.options.argocd.release, now)?;
        let judged = self.count("Checking health", assessment.resources().count());
        let unchecked = sync::add_health(assessment, &checker, &judged)?;
        drop(judged);
        let healths: Vec<_> = assessment.units.iter().filter_map(|unit| Some((unit.paired, unit.health?))).collect();
        rest.health = Some(healths.iter().map(|(_, health)| *health).max().unwrap_or(Status::Healthy));
        rest.warnings.extend(deployers.health_warnings(&healths, &unchecked)?);
        rest.kinds_without_check = Some(unchecked);

        if steps.plan {
            for plan in sync::plan_all(&assessment.units, &checker, now)? {
                rest.plan.get_or_insert_default().extend(plan.steps);
                rest.syncs.get_or_insert_default().push(plan.forecast);
                rest.warnings.extend(plan.warnings);
            }
        }
        let (home, is_dump_alone) = (inputs.settings.namespace(), request.is_dump_alone());
        let mut stages = Contents::default();
        if let Some(release) = steps.stages {
            let computed = stage::computed(&assessment.units, home);
            stages = stage::with_stages(stages, &inputs.dumps, &computed, release, request.clock, &request.reporting)?;
        }
        let triage = |scope| {
            let triage = Triage::new(&assessment.units, &inputs.dumps, &checker, home);
            triage.run(scope, stages.stages.as_deref().unwrap_or_default(), is_dump_alone)
        };
        let causes = steps.triage.map(triage).transpose()?.unwrap_or_default();
        let problems = match &steps.explain {
            Some(Explain::Only(selection)) => explain::narrow(assessment, selection, &causes, &mut rest)?,
            _ => causes.problems(|_| true),
        };
        if steps.explain.is_some() {
            explain::add_explanations(assessment, self.reader.limits())?;
        } else {
            // For `explain`, Stages are only the top of a chain.
            rest.warnings.append(&mut stages.warnings);
            rest.stages = stages.stages;
        }
        if let Some(scope) = steps.triage {
            triage::add_problems(&mut rest, problems, scope);
        }
        if rest.is_narrowed {
            rest.edits.retain(|edit| assessment.resources().any(|resource| resource.pair.id == edit.id));
        }
        Ok(rest)
    }
}
