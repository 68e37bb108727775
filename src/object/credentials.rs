//! The user and password in a URL, wherever in a text it stands.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};
use serde_json::Value;

/// The scheme, and all up to the last `@` before the host. People forget to escape an `@` in a password.
static USER_INFO: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r#"((?-u:[A-Za-z0-9+.\-])*)://([^/?# \t\r\n"`\\]+)@"#).expect("the pattern is valid"));

/// `text` with what `replace` makes of the credentials of each URL.
pub fn replace_in<'a>(text: &'a str, replace: &dyn Fn(&str) -> String) -> Cow<'a, str> {
    if !text.contains('@') || !text.contains("://") {
        return text.into();
    }
    USER_INFO.replace_all(text, |url: &Captures| match is_credential(&url[1], &url[2]) {
        true => format!("{}://{}@", &url[1], replace(&url[2])),
        false => url[0].to_owned(),
    })
}

/// A user alone is a token over HTTP, and elsewhere a name such as `git`. A variable is filled in later.
fn is_credential(scheme: &str, user_info: &str) -> bool {
    let secret = match user_info.split_once(':') {
        Some((user, "")) => user,
        Some((_, password)) => password,
        None if scheme.to_ascii_lowercase().contains("http") => user_info,
        None => return false,
    };
    let is_variable = [("$(", ")"), ("${", "}"), ("{{", "}}"), ("<", ">")]
        .iter()
        .any(|(opening, closing)| secret.starts_with(opening) && secret.ends_with(closing));
    !is_variable && !secret.starts_with("***")
}

/// For a text that is about to be printed.
pub fn masked(text: &str) -> Cow<'_, str> {
    replace_in(text, &|_| "***".to_owned())
}

/// The same for every string in `value`.
pub fn replace_under(value: &mut Value, replace: &dyn Fn(&str) -> String) {
    match value {
        Value::String(text) => {
            if let Cow::Owned(replaced) = replace_in(text, replace) {
                *text = replaced;
            }
        }
        Value::Array(items) => items.iter_mut().for_each(|item| replace_under(item, replace)),
        Value::Object(fields) => fields.values_mut().for_each(|field| replace_under(field, replace)),
        _ => {}
    }
}
