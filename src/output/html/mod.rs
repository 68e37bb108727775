//! The runs of a check as one web page that needs no other file, no network, and no script to be read.
//!
//! The script only adds search, filters and keys. All text of the page goes through [`markup::Html`].

mod anchors;
mod causes;
mod diff;
mod findings;
mod markup;
mod parts;
mod plan;
mod resource;
mod row;
mod stage_graph;
mod stages;
mod toolbar;
mod tree;
mod verdict;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use sha2::{Digest, Sha256};

use self::anchors::Anchors;
use self::markup::Html;
use self::verdict::Verdict;
use crate::report::{MaskedReport, Report};

const STYLE: &str = include_str!("page.css");
const SCRIPT: &str = include_str!("page.js");
/// From so many resources on, the browser is told to lay out only what is near the screen.
const LARGE: usize = 300;

/// One run of the check.
struct Run<'a> {
    report: &'a Report,
    exit_code: u8,
    anchors: Anchors<'a>,
}

/// A part of the page below the verdict.
struct Section {
    id: &'static str,
    title: &'static str,
    /// How many things it shows. With none, it is left out.
    count: fn(&Run) -> usize,
    draw: fn(&[Run], &mut Html),
}

const SECTIONS: [Section; 5] = [
    Section { id: "causes", title: "Causes", count: causes::count, draw: causes::draw },
    Section { id: "findings", title: "Findings", count: findings::count, draw: findings::draw },
    Section { id: "plan", title: "Plan", count: plan::count, draw: plan::draw },
    Section { id: "stages", title: "Stages", count: stages::count, draw: stages::draw },
    Section { id: "resources", title: "Resources", count: tree::count, draw: tree::draw },
];

/// `exit_codes` has that of each report's run.
pub fn html(reports: &[MaskedReport], exit_codes: &[u8]) -> String {
    let runs = reports.iter().zip(exit_codes);
    let runs: Vec<_> =
        runs.map(|(report, &exit_code)| Run { report, exit_code, anchors: Anchors::of(report) }).collect();
    let verdict = Verdict::of_all(&runs);
    let is_large = runs.iter().map(|run| tree::count(run) + stages::count(run)).sum::<usize>() >= LARGE;

    let mut html = Html::default();
    html.ours("<!doctype html><!-- driftcheck -->\n<html lang=\"en\">");
    html.tag("head", "").with(|html| head(verdict.heading(), html));
    html.tag("body", if is_large { "large" } else { "" }).with(|html| body(&runs, &verdict, html));
    html.ours("</html>\n");
    html.finish()
}

fn head(heading: &str, html: &mut Html) {
    let hash = |source: &str| BASE64_STANDARD.encode(Sha256::digest(source));
    let policy = format!(
        "default-src 'none'; style-src 'sha256-{}'; script-src 'sha256-{}'; base-uri 'none'; form-action 'none'",
        hash(STYLE),
        hash(SCRIPT)
    );
    html.ours("<meta charset=\"utf-8\">\n");
    html.tag("meta", "").fixed("http-equiv", "Content-Security-Policy").content(policy).void();
    html.ours("<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">");
    html.tag("title", "").text(format_args!("{heading} · driftcheck"));
    html.tag("style", "").with(|html| html.ours(STYLE));
}

fn body(runs: &[Run], verdict: &Verdict, html: &mut Html) {
    let sections: Vec<_> = SECTIONS.iter().filter(|it| runs.iter().any(|run| (it.count)(run) > 0)).collect();
    html.tag("header", "top").with(|html| {
        html.tag("span", "brand").text("driftcheck");
        html.tag("nav", "").label("Sections").with(|html| {
            sections.iter().for_each(|section| html.tag("a", "").link(&section.id.into()).text(section.title));
        });
        html.tag("button", "").fixed("id", "theme").flag("hidden", true).text("Theme");
    });
    html.tag("main", "").with(|html| {
        verdict.draw(runs, html);
        for section in sections {
            html.tag("section", "").fixed("id", section.id).with(|html| {
                html.tag("h2", "").text(section.title);
                (section.draw)(runs, html);
            });
        }
    });
    html.tag("footer", "").text(concat!(
        "Made by driftcheck ",
        env!("CARGO_PKG_VERSION"),
        ". The values of Secrets are masked."
    ));
    html.tag("script", "").with(|html| html.ours(SCRIPT));
}
