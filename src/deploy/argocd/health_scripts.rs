//! The health scripts of argocd-cm.

use std::borrow::Cow;
use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::Settings;
use super::settings::Customization;
use crate::health::{Catalog, Libraries};
use crate::object::{Error, Result};

pub fn health_scripts(settings: &Settings) -> Result<Catalog> {
    let mut open = FxHashMap::default();
    for switch in settings.customizations("useOpenLibs", "health.lua.useOpenLibs")? {
        open.insert(switch.target.clone(), is_on(&switch).map_err(|error| settings.blame(&switch.place, &error))?);
    }
    let mut scripts = settings.customizations("health", "health.lua")?;
    // Argo CD takes any of the wildcards that match. The longest is the likeliest to be meant.
    scripts.sort_by_key(|script| Reverse(script.target.len()));
    let mut catalog = Catalog::default();
    for Customization { target, place, value } in scripts {
        let text = match value.as_str() {
            Some(text) if !text.is_empty() => text.to_owned(),
            None if !value.is_null() => return Err(settings.blame(&place, &Error::new("it must be a string"))),
            _ => continue,
        };
        let libraries = if open.get(&target) == Some(&true) { Libraries::Open } else { Libraries::Basic };
        catalog
            .add_configured(&target, place.clone(), text, libraries)
            .map_err(|error| settings.blame(&place, &error))?;
    }
    Ok(catalog)
}

fn is_on(switch: &Customization) -> Result<bool> {
    let text = switch.value.as_str().map_or_else(|| Cow::Owned(switch.value.to_string()), Cow::Borrowed);
    match &*text {
        "1" | "t" | "T" | "true" | "True" | "TRUE" => Ok(true),
        "0" | "f" | "F" | "false" | "False" | "FALSE" | "null" => Ok(false),
        other => Err(Error::new(format!("{other:?} is neither true nor false"))),
    }
}
