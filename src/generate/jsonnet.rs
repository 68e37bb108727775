//! `jsonnet`, on programs whose imports are known to stay inside their repository.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Tools;
use super::quotations::Inputs;
use crate::object::{Error, Result};
use crate::source::tree::{Found, Visit, path};
use crate::source::{Batch, Reader, Role};

/// How far an import's path is looked for after its keyword. No system opens a longer path.
const REACH: usize = 8 << 10;
const LONGEST_NAME: usize = 255;

pub fn is_program(file: &str) -> bool {
    file.ends_with(".jsonnet")
}

/// What all programs of one folder are run with.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub folder: String,
    /// Where else imports are looked for. The last wins, and all come before `folder`.
    pub libraries: Vec<String>,
    pub external: Vec<Variable>,
    pub top_level: Vec<Variable>,
}

#[derive(Clone, Debug, Default, PartialEq, serde::Deserialize)]
#[serde(default)]
pub struct Variable {
    pub name: String,
    pub value: String,
    /// Whether `value` is Jsonnet, and not a string.
    pub code: bool,
}

impl Options {
    /// For a program that no Application gives libraries or variables.
    pub fn beside(program: &str) -> Self {
        Self { folder: path::parent(program).to_owned(), ..Self::default() }
    }

    /// Follows every import of `programs` and of the variables, and refuses one that leaves the repository.
    pub fn check(&self, visit: &Visit, programs: &[String]) -> Result<()> {
        let code = self.external.iter().chain(&self.top_level).filter(|variable| variable.code);
        let mut ahead = programs.to_vec();
        for variable in code {
            ahead.extend(
                self.imported(visit, &self.folder, &variable.value).map_err(|error| error.within(&variable.name))?,
            );
        }
        let mut seen = BTreeSet::new();
        while !ahead.is_empty() {
            ahead.retain(|file| seen.insert(file.clone()));
            for file in visit.read_all(std::mem::take(&mut ahead))? {
                let imported = self.imported(visit, path::parent(&file.name), &String::from_utf8_lossy(&file.content));
                ahead.extend(imported.map_err(|error| error.or_at(&visit.origin(&file.name)))?);
            }
        }
        Ok(())
    }

    /// The programs that `text` imports from `folder`. What it imports as data is only noted as read.
    fn imported(&self, visit: &Visit, folder: &str, text: &str) -> Result<Vec<String>> {
        let mut programs = Vec::new();
        for (wanted, is_code) in imports(text)? {
            let outside = || Error::new(format!("the import {wanted:?} leaves the repository"));
            if wanted.starts_with('/') {
                return Err(outside());
            }
            let libraries = self.libraries.iter().rev().map(String::as_str);
            for start in [folder].into_iter().chain(libraries).chain([self.folder.as_str()]) {
                let named = path::child(start, &wanted);
                let found =
                    visit.find(&named).map_err(|error| if path::join("", &named).is_err() { outside() } else { error });
                if let Found::File(file) = found? {
                    // Its own imports start from the folder that it was named in, even if it is a link.
                    let program = path::child(&visit.folder(path::parent(&named))?, path::file_name(&named));
                    if is_code {
                        programs.push(program)
                    } else {
                        drop(visit.read(&file)?)
                    }
                    break;
                }
            }
        }
        Ok(programs)
    }

    /// The objects that `program` gives, alone or in a list. It must have passed [`Self::check`].
    pub fn run(&self, visit: &Visit, program: &str, tools: &Tools, reader: &Reader) -> Result<Batch> {
        let origin = visit.origin(program);
        let batch =
            self.output(visit, program, tools).and_then(|output| manifests(&origin.to_string(), &output, reader));
        batch.map(|batch| batch.all_from(&origin)).map_err(|error| error.or_at(&origin))
    }

    fn output(&self, visit: &Visit, program: &str, tools: &Tools) -> Result<Vec<u8>> {
        let copy;
        let root = match visit.tree().on_disk() {
            Some(root) => root,
            None => {
                copy = visit.copy(&[])?;
                copy.path()
            }
        };
        let mut command = tools.confined("jsonnet")?;
        command.current_dir(root.join(&self.folder));
        for library in [&self.folder].into_iter().chain(&self.libraries) {
            command.arg("--jpath").arg(root.join(library));
        }
        for (flag, variables) in [("--ext", &self.external), ("--tla", &self.top_level)] {
            for Variable { name, value, code } in variables {
                if name.starts_with('-') || name.contains('=') {
                    return Err(Error::new(format!("{name:?} is not the name of a Jsonnet variable")));
                }
                command.arg(format!("{flag}-{}", if *code { "code" } else { "str" })).arg(format!("{name}={value}"));
            }
        }
        let data = || visit.files_read().unwrap_or_default().into_iter().filter(|file| !file.name.ends_with("sonnet"));
        let inputs = || Inputs::of_build(&data().collect::<Vec<_>>(), &tools.limits);
        tools.output(command.arg(root.join(program)), inputs, |message| visit.tree().reword(message, root))
    }
}

fn manifests(program: &str, output: &[u8], reader: &Reader) -> Result<Batch> {
    let items = match serde_json::from_slice(output) {
        Ok(Value::Array(items)) => items,
        Ok(object @ Value::Object(_)) => vec![object],
        _ => return Err(Error::new("it must give a manifest, or a list of manifests")),
    };
    let stream: String = items.iter().filter(|item| !item.is_null()).map(|item| format!("---\n{item}\n")).collect();
    reader.read_bytes(&format!("jsonnet's output for {program}"), stream.into_bytes(), Role::Manifests)
}

/// The path of each import, and whether it imports code. An import is always a keyword and a literal.
///
/// What only looks like one, in a comment or a string, counts too: so no disagreement with Jsonnet's lexer hides one.
fn imports(text: &str) -> Result<Vec<(String, bool)>> {
    let mut imports = Vec::new();
    for (at, keyword) in text.match_indices("import") {
        let rest = &text[at + keyword.len()..];
        let near = &rest[..rest.floor_char_boundary(REACH)];
        let of_data = near.strip_prefix("str").or(near.strip_prefix("bin"));
        let start = after_comments(of_data.unwrap_or(near));
        let found = start.and_then(literal);
        let may_be_cut_off = start.is_none_or(|start| start.len() < 2 || start.starts_with(['"', '\'', '@']));
        if found.is_none() && near.len() < rest.len() && may_be_cut_off {
            return Err(Error::new(format!("an import's path does not end within {REACH} bytes")));
        }
        // A system call stops at a NUL.
        let path = found.and_then(|path| path.split('\0').next().map(str::to_owned));
        let is_possible = |path: &String| path.split('/').all(|name| name.len() <= LONGEST_NAME);
        imports.extend(path.filter(is_possible).map(|path| (path, of_data.is_none())));
    }
    Ok(imports)
}

/// `None` if a comment does not end.
fn after_comments(mut text: &str) -> Option<&str> {
    loop {
        text = text.trim_start();
        text = match text.strip_prefix("/*") {
            Some(comment) => comment.split_once("*/")?.1,
            None if text.starts_with("//") || text.starts_with('#') => text.split_once('\n')?.1,
            None => return Some(text),
        };
    }
}

/// The string literal that `text` starts with.
fn literal(text: &str) -> Option<String> {
    let is_verbatim = text.starts_with('@');
    let mut characters = text.chars().skip(usize::from(is_verbatim)).peekable();
    let quote = characters.next().filter(|first| matches!(first, '"' | '\''))?;
    let mut units = Vec::new();
    loop {
        let next = match characters.next()? {
            next if next == quote && is_verbatim && characters.next_if_eq(&quote).is_some() => quote,
            next if next == quote => return Some(String::from_utf16_lossy(&units)),
            '\\' if !is_verbatim => match characters.next()? {
                'u' => {
                    units.extend(u16::from_str_radix(&characters.by_ref().take(4).collect::<String>(), 16));
                    continue;
                }
                'b' => '\u{8}',
                'f' => '\u{c}',
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            },
            other => other,
        };
        units.extend_from_slice(next.encode_utf16(&mut [0; 2]));
    }
}
