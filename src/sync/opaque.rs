//! Values that Git holds only as SOPS ciphertext or as a placeholder: argocd-vault-plugin's, or a hidden value's.
//!
//! What a sync would send is not in any file, so each takes its live value and is reported as not compared.
//! Its key is still compared, and so is the text around a placeholder.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::Value;

use crate::kube::schema::Type;
use crate::object::secret::{decode_text, is_secret};
use crate::object::{FieldPath, ItemKey, LAST_APPLIED, Lookup, Object, Quantity, Step, hidden};
use crate::report::MASK;

const CIPHERTEXT: &str = "ENC[";

/// Puts live's values in the place of the opaque ones in `manifest`, and returns where they are.
pub fn take_live_values(manifest: &mut Value, live: Option<&Value>, ty: &Type) -> Vec<FieldPath> {
    // An operator that decrypts in the cluster is given the ciphertext itself.
    let stores_ciphertext = ty.field("sops").is_some() || live.is_some_and(|live| live.get("sops").is_some());
    let is_sops = manifest.at(&["sops"]).is_some_and(Value::is_object) && !stores_ciphertext;
    if is_sops {
        manifest.remove_at(&["sops"]);
    }
    let (placeholders, is_secret) = (Placeholders::of(manifest), is_secret(&manifest.id()));
    let mut search = Search { is_sops, placeholders, is_secret, found: Vec::new() };
    search.visit(manifest, &mut Vec::new(), false);
    search.found.retain(|path| find_mut(manifest, path).is_some_and(|value| substitute(value, path, live, is_secret)));
    search.found
}

/// Whether SOPS encrypted what would tell which object the manifest is, as it does unless it is told otherwise.
pub fn has_encrypted_identity(manifest: &impl Object) -> bool {
    [manifest.kind(), manifest.name(), manifest.namespace()].iter().any(|text| text.starts_with(CIPHERTEXT))
}

/// Undoes [`take_live_values`] where no secret in the place of the placeholders gives live's text, as `reg.io/web:1`
/// cannot come of `<path:ci#registry>/web:2`. Live's text holds the secret, so it is masked.
///
/// `written` is the manifest as Git has it, less what a snapshot conceals.
pub fn restore_changed_templates(manifest: &mut Value, written: &Value, live: &mut Value, opaque: &[FieldPath]) {
    let placeholders = Placeholders::of(written);
    let is_changed = |path: &&FieldPath| {
        let texts = [written, &*live].map(|object| path.find(object).and_then(Value::as_str));
        // The server respells a quantity, so its text proves nothing.
        matches!(texts, [Some(template), Some(text)]
            if text.parse::<Quantity>().is_err() && placeholders.cannot_give(template, text))
    };
    let changed: Vec<_> = opaque.iter().filter(is_changed).collect();
    restore(manifest, written, live, changed);
}

/// Compares the hidden values that are known, which `real` has, and shows none of them.
pub fn compare_hidden_values(
    manifest: &mut Value,
    [written, real]: [&Value; 2],
    live: &mut Value,
    opaque: &mut Vec<FieldPath>,
) {
    let quantity = |value: &Value| value.as_str().map_or(value.to_string(), str::to_owned).parse::<Quantity>().ok();
    let known = |path: &FieldPath| {
        let is_hidden = path.find(written).is_some_and(hidden::occurs_under);
        path.find(real).filter(|value| is_hidden && !hidden::occurs_under(value))
    };
    // An empty value is not stored, and the server respells the quantities of resources.
    let is_unset = |value: &Value| value.is_null() || *value == "";
    let is_same = |path: &FieldPath, real: &Value| match path.find(&*live) {
        Some(stored) if path.pointer().contains("/resources/") && quantity(real).is_some() => {
            quantity(stored) == quantity(real)
        }
        stored => stored.map_or(is_unset(real), |stored| stored == real),
    };
    let (same, changed): (Vec<_>, Vec<_>) = opaque
        .iter()
        .filter_map(|path| Some((path.clone(), known(path)?)))
        .partition(|(path, real)| is_same(path, real));
    for (path, real) in same.iter().filter(|(_, real)| is_unset(real)) {
        find_mut(manifest, path).into_iter().for_each(|own| own.clone_from(real));
    }
    restore(manifest, written, live, changed.iter().map(|(path, _)| path).collect());
    opaque.retain(|path| same.iter().all(|(compared, _)| compared != path));
}

fn restore(manifest: &mut Value, written: &Value, live: &mut Value, changed: Vec<&FieldPath>) {
    if changed.is_empty() {
        return;
    }
    let mut last_applied = live.annotation(LAST_APPLIED).and_then(|text| serde_json::from_str::<Value>(text).ok());
    for path in changed {
        find_mut(manifest, path).zip(path.find(written)).into_iter().for_each(|(own, text)| *own = text.clone());
        let copies = last_applied.iter_mut().chain([&mut *live]);
        copies.filter_map(|object| find_mut(object, path)).for_each(|value| *value = MASK.into());
    }
    if let Some((annotation, masked)) = live.at_mut(&["metadata", "annotations", LAST_APPLIED]).zip(last_applied) {
        *annotation = masked.to_string().into();
    }
}

/// What a manifest has at `path`. A key of a Secret is the same in `data` and in `stringData`.
pub fn written_value(manifest: &Value, path: &FieldPath) -> Option<Value> {
    match path.steps() {
        [Step::Field(section), Step::Field(key)]
            if ["data", "stringData"].contains(&section.as_str()) && is_secret(&manifest.id()) =>
        {
            let decoded = |value: &Value| value.as_str().and_then(decode_text).map_or(value.clone(), Value::from);
            manifest.at(&["stringData", key]).cloned().or_else(|| manifest.at(&["data", key]).map(decoded))
        }
        _ => path.find(manifest).cloned(),
    }
}

fn find_mut<'a>(object: &'a mut Value, path: &FieldPath) -> Option<&'a mut Value> {
    path.locate(object)?.find_mut(object)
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
    fn of(manifest: &Value) -> Self {
        match (manifest.annotation("avp.kubernetes.io/ignore"), manifest.annotation("avp.kubernetes.io/path")) {
            (Some("true"), _) => Self::None,
            (_, Some(_)) => Self::Any,
            (_, None) => Self::WithPath,
        }
    }

    fn occur_in(self, text: &str) -> bool {
        text.contains('<') && self.literals(text).len() > 1
    }

    /// The text before, between and after the placeholders.
    fn literals(self, text: &str) -> Vec<&str> {
        let opening = match self {
            _ if hidden::occurs_in(text) => hidden::OPENING,
            Self::None => return vec![text],
            Self::WithPath => "<path:",
            Self::Any => "<",
        };
        let (mut literals, mut done) = (Vec::new(), 0);
        for (start, _) in text.match_indices(opening) {
            let rest = &text[start + 1..];
            let inner = &rest[..rest.find(['<', '>', '\n']).unwrap_or(rest.len())];
            if rest[inner.len()..].starts_with('>') && (opening != "<path:" || inner.contains('#')) {
                literals.push(&text[done..start]);
                done = start + inner.len() + 2;
            }
        }
        literals.push(&text[done..]);
        literals
    }

    /// Whether `template` has placeholders, and gives another text than `text` whatever they stand for.
    fn cannot_give(self, template: &str, text: &str) -> bool {
        let [first, between @ .., last] = &self.literals(template)[..] else { return false };
        let middle = text.strip_prefix(first).and_then(|rest| rest.strip_suffix(last));
        middle.and_then(|middle| between.iter().try_fold(middle, |rest, next| Some(rest.split_once(next)?.1))).is_none()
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
        (self.is_sops && text.starts_with(CIPHERTEXT))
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
