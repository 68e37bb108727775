//! What is said about a Stage's Promotions, and about what its Freight holds.

use std::fmt;

use serde::Serialize;

#[derive(Clone, Debug, Serialize)]
pub struct NextPromotion {
    /// The Freight's name.
    pub freight: String,
    /// As Kargo writes it: `Warehouse/main`.
    pub origin: String,
    pub reason: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct PromotionReport {
    pub name: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub freight: String,
    pub phase: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub step: Option<PromotionStep>,
}

/// The step that failed, or else the one that a Promotion has reached. What the dump does not say is empty.
#[derive(Clone, Debug, Serialize)]
pub struct PromotionStep {
    /// From 1.
    pub number: usize,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub uses: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub alias: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub message: String,
}

/// `step 3 (argocd-update)`
impl fmt::Display for PromotionStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "step {}", self.number)?;
        [&self.uses, &self.alias]
            .into_iter()
            .find(|name| !name.is_empty())
            .map_or(Ok(()), |name| write!(f, " ({name})"))
    }
}

#[derive(Debug, Serialize)]
pub struct Artifacts {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub commits: Vec<Commit>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub images: Vec<Image>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub charts: Vec<Chart>,
}

#[derive(Debug, Serialize)]
pub struct Commit {
    #[serde(rename = "repoURL")]
    pub repo_url: String,
    pub id: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tag: String,
}

#[derive(Debug, Serialize)]
pub struct Image {
    #[serde(rename = "repoURL")]
    pub repo_url: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub tag: String,
    #[serde(skip_serializing_if = "String::is_empty")]
    pub digest: String,
}

#[derive(Debug, Serialize)]
pub struct Chart {
    #[serde(rename = "repoURL")]
    pub repo_url: String,
    /// Empty for a chart in an OCI registry, whose URL names it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    pub version: String,
}

impl Artifacts {
    /// A line for each.
    pub fn described(&self) -> impl Iterator<Item = String> {
        let commit = |it: &Commit| {
            let tag = if it.tag.is_empty() { String::new() } else { format!(" ({})", it.tag) };
            format!("commit {}{tag} of {}", it.id.get(..7).unwrap_or(&it.id), it.repo_url)
        };
        let image = |it: &Image| match it.tag.as_str() {
            "" => format!("image {}@{}", it.repo_url, it.digest),
            tag => format!("image {}:{tag}", it.repo_url),
        };
        let chart = |it: &Chart| match it.name.as_str() {
            "" => format!("chart {} {}", it.repo_url, it.version),
            name => format!("chart {name} {} of {}", it.version, it.repo_url),
        };
        self.commits.iter().map(commit).chain(self.images.iter().map(image)).chain(self.charts.iter().map(chart))
    }
}
