//! The pull policy that an image reference implies.

const LONGEST_PATH: usize = 255;
/// The folder that a name without one is in.
const OFFICIAL_IMAGES: &str = "library/";

/// `Always` for `latest`, which is also the tag of an image with neither tag nor digest.
/// What is no valid reference, such as the placeholder `IMAGE`, has no tag at all.
pub fn pull_policy(reference: &str) -> &'static str {
    let (named, digest) = reference.split_once('@').map_or((reference, None), |(named, digest)| (named, Some(digest)));
    let (name, is_latest) = match named.rsplit_once(':') {
        Some((name, tag)) if !tag.contains('/') => (name, tag == "latest"),
        _ => (named, digest.is_none()),
    };
    let is_image_id = is_hex(reference, 64);
    if is_latest && is_name(name) && digest.is_none_or(is_digest) && !is_image_id { "Always" } else { "IfNotPresent" }
}

fn is_name(name: &str) -> bool {
    let is_path = |path: &str| path.len() <= LONGEST_PATH && path.split('/').all(is_path_component);
    match name.split_once('/') {
        Some((host, path)) => is_path(name) || (is_host(host) && is_path(path)),
        None => is_path(name) && OFFICIAL_IMAGES.len() + name.len() <= LONGEST_PATH,
    }
}

/// Lower-case words joined by `.`, `_`, `__` or dashes.
fn is_path_component(component: &str) -> bool {
    let in_word = |c: char| c.is_ascii_lowercase() || c.is_ascii_digit();
    let is_separator = |gap: &str| matches!(gap, "." | "_" | "__") || gap.bytes().all(|byte| byte == b'-');
    component.starts_with(in_word) && component.ends_with(in_word) && component.split(in_word).all(is_separator)
}

fn is_host(authority: &str) -> bool {
    let is_port = |port: &str| !port.is_empty() && port.bytes().all(|byte| byte.is_ascii_digit());
    let host = authority.rsplit_once(':').filter(|(_, port)| is_port(port)).map_or(authority, |(host, _)| host);
    let is_label = |label: &str| {
        !label.is_empty()
            && label.trim_matches('-') == label
            && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    match host.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        Some(address) => address.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b':'),
        None => host.split('.').all(is_label),
    }
}

fn is_digest(digest: &str) -> bool {
    match digest.split_once(':') {
        Some(("sha256", sum)) => is_hex(sum, 64),
        Some(("sha384", sum)) => is_hex(sum, 96),
        Some(("sha512", sum)) => is_hex(sum, 128),
        _ => false,
    }
}

fn is_hex(text: &str, length: usize) -> bool {
    text.len() == length && text.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'))
}
