//! Values that Git holds only as SOPS ciphertext or as an argocd-vault-plugin placeholder.
//!
//! What a sync would send is not in any file, so each takes its live value and is reported as not compared.
//! Its key is still compared.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::object::secret::{decode_text, is_secret};
use crate::object::{FieldPath, ItemKey, Lookup, Object, Step};
use crate::schema::Type;

/// Puts live's values in the place of the opaque ones in `manifest`, and returns where they are.
pub fn take_live_values(manifest: &mut Value, live: Option<&Value>, ty: &Type) -> Vec<FieldPath> {
    // An operator that decrypts in the cluster is given the ciphertext itself.
    let stores_ciphertext = ty.field("sops").is_some() || live.is_some_and(|live| live.get("sops").is_some());
    let is_sops = manifest.at(&["sops"]).is_some_and(Value::is_object) && !stores_ciphertext;
    if is_sops {
        manifest.remove_at(&["sops"]);
    }
    let placeholders =
        match (manifest.annotation("avp.kubernetes.io/ignore"), manifest.annotation("avp.kubernetes.io/path")) {
            (Some("true"), _) => Placeholders::None,
            (_, Some(_)) => Placeholders::Any,
            (_, None) => Placeholders::WithPath,
        };
    let is_secret = is_secret(&manifest.id());
    let mut search = Search { is_sops, placeholders, is_secret, found: Vec::new() };
    search.visit(manifest, &mut Vec::new(), false);
    search.found.retain(|path| {
        let value = path.locate(manifest).and_then(|pointer| pointer.find_mut(manifest));
        value.is_some_and(|value| substitute(value, path, live, is_secret))
    });
    search.found
}

/// False where the text is live's own, and so no placeholder after all.
fn substitute(value: &mut Value, path: &FieldPath, live: Option<&Value>, is_secret: bool) -> bool {
    let live_value = match path.steps() {
        [Step::Field(section), Step::Field(key)] if is_secret && section == "stringData" => {
            live.and_then(|live| decode_text(live.at(&["data", key])?.as_str()?)).map(Value::from)
        }
        _ => live.and_then(|live| path.find(live)).cloned(),
    };
    match live_value {
        Some(live_value) if live_value == *value => return false,
        Some(live_value) => *value = live_value,
        None if is_secret && path.starts_with(&["data"]) => *value = STANDARD.encode("not known").into(),
        None => {}
    }
    true
}

#[derive(Clone, Copy)]
enum Placeholders {
    None,
    /// `<path:secret/data/app#password>`
    WithPath,
    /// `<password>` too, as an annotation gives the path.
    Any,
}

impl Placeholders {
    fn occur_in(self, text: &str) -> bool {
        let closes =
            |opening: &str| text.split(opening).skip(1).filter_map(|rest| Some(rest.split_once('>')?.0)).collect();
        let candidates: Vec<&str> = match self {
            Self::None => return false,
            _ if !text.contains('<') => return false,
            Self::WithPath => closes("<path:"),
            Self::Any => closes("<"),
        };
        candidates.iter().any(|inner| !inner.contains('\n') && (matches!(self, Self::Any) || inner.contains('#')))
    }
}

struct Search {
    is_sops: bool,
    placeholders: Placeholders,
    is_secret: bool,
    found: Vec<FieldPath>,
}

/// A [`Step`] that costs no allocation, since nearly every manifest has nothing to find.
enum Turn<'a> {
    Field(&'a str),
    Item(usize, &'a Value),
}

impl Search {
    fn visit<'a>(&mut self, value: &'a Value, trail: &mut Vec<Turn<'a>>, is_base64: bool) {
        let mut descend = |search: &mut Self, turn, child| {
            let is_base64 = is_base64 || (search.is_secret && trail.is_empty() && matches!(turn, Turn::Field("data")));
            trail.push(turn);
            search.visit(child, trail, is_base64);
            trail.pop();
        };
        match value {
            Value::Object(map) => map.iter().for_each(|(key, child)| descend(self, Turn::Field(key), child)),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(index, item)| descend(self, Turn::Item(index, item), item));
            }
            Value::String(text) if self.is_opaque(text, is_base64) => self.found.push(trail.iter().map(step).collect()),
            _ => {}
        }
    }

    fn is_opaque(&self, text: &str, is_base64: bool) -> bool {
        (self.is_sops && text.starts_with("ENC["))
            || self.placeholders.occur_in(text)
            || (is_base64 && decode_text(text).is_some_and(|text| self.placeholders.occur_in(&text)))
    }
}

fn step(turn: &Turn) -> Step {
    match turn {
        Turn::Field(name) => Step::Field((*name).to_owned()),
        Turn::Item(index, item) => Step::Item { index: *index, key: ItemKey::of(item, &["name"]) },
    }
}
