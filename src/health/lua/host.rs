//! The few functions that the prelude needs from Rust. None calls back into a script, or reaches outside the process.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use mlua::{IntoLua, IntoLuaMulti, Lua, LuaString, MultiValue, Table, Value};

use super::answer::bounded_text;
use super::pattern::{self, Capture, Failure};
use super::script::{Chunk, Script};
use super::{answer, clock};
use crate::lang::Deadline;

/// What a script is called in Lua's messages, here as in gopher-lua.
pub const SCRIPT_NAME: &str = "<string>";
pub const PRELUDE_NAME: &str = "prelude";
const MAX_PRINTED_LINES: usize = 50;

/// The run in progress.
pub struct Session {
    pub script: Arc<Script>,
    pub deadline: Deadline,
    pub printed: Vec<String>,
}

#[derive(Clone, Default)]
pub struct Host(pub Rc<RefCell<Option<Session>>>);

impl Host {
    /// Fails once the time is up. The prelude lets no script catch an error from Rust.
    pub fn check_time(&self) -> mlua::Result<()> {
        if self.with(|session| session.deadline.has_passed())? { Err(out_of_time()) } else { Ok(()) }
    }

    fn with<T>(&self, look: impl FnOnce(&mut Session) -> T) -> mlua::Result<T> {
        self.0.borrow_mut().as_mut().map(look).ok_or_else(|| mlua::Error::runtime("no script is running"))
    }

    /// The script itself for `None`, else the module of that name.
    fn with_chunk<T>(&self, module: Option<LuaString>, look: impl FnOnce(&Chunk) -> T) -> mlua::Result<Option<T>> {
        let script = self.with(|session| Arc::clone(&session.script))?;
        Ok(match module {
            None => Some(look(&script.chunk)),
            Some(name) => name.to_str().ok().and_then(|name| script.modules.get(&*name)).map(|chunk| look(chunk)),
        })
    }

    pub fn functions(&self, lua: &Lua) -> mlua::Result<Table> {
        let table = lua.create_table()?;
        table.set("SCRIPT_NAME", SCRIPT_NAME)?;
        let host = self.clone();
        table.set("check_time", lua.create_function(move |_, ()| host.check_time())?)?;
        let host = self.clone();
        table.set("chunk_id", lua.create_function(move |_, module| host.with_chunk(module, Chunk::id))?)?;
        let host = self.clone();
        let text = move |lua: &Lua, module| host.with_chunk(module, |c| lua.create_string(c.translated()))?.transpose();
        table.set("chunk_text", lua.create_function(text)?)?;
        let host = self.clone();
        table.set("print", lua.create_function(move |_, line: LuaString| host.print(&line.as_bytes()))?)?;
        let host = self.clone();
        table.set("find", lua.create_function(move |lua, arguments| host.find(lua, arguments))?)?;
        table.set("find_plain", lua.create_function(|_, arguments| Ok(find_plain(arguments)))?)?;
        table.set("seconds_at", lua.create_function(|_, fields| Ok(clock::seconds_at(fields)))?)?;
        let date_field = |_: &Lua, (letter, seconds): (u8, f64)| Ok(clock::date_field(letter.into(), seconds));
        table.set("date_field", lua.create_function(date_field)?)?;
        table.set("number_text", lua.create_function(|_, number| Ok(number_text(number)))?)?;
        table.set("with_case", lua.create_function(|_, arguments| Ok(with_case(arguments)))?)?;
        table.set("locate", lua.create_function(locate)?)?;
        Ok(table)
    }

    fn print(&self, line: &[u8]) -> mlua::Result<()> {
        self.with(|session| {
            if session.printed.len() < MAX_PRINTED_LINES {
                session.printed.push(bounded_text(line));
            }
        })
    }

    /// The first and last position and the captures; nil for no match; false and the cause for a bad pattern.
    fn find(&self, lua: &Lua, (subject, pattern, from): (LuaString, LuaString, usize)) -> mlua::Result<MultiValue> {
        let subject = subject.as_bytes();
        let found = match self.with(|run| pattern::find(&subject, &pattern.as_bytes(), from - 1, &run.deadline))? {
            Ok(Some(found)) => found,
            Ok(None) => return Value::Nil.into_lua_multi(lua),
            Err(Failure::Malformed(cause)) => return (false, cause).into_lua_multi(lua),
            Err(Failure::OutOfTime) => return Err(out_of_time()),
        };
        let mut values = (found.whole.start + 1, found.whole.end).into_lua_multi(lua)?;
        for capture in found.captures {
            values.push_back(match capture {
                Capture::Text(range) => Value::String(lua.create_string(&subject[range])?),
                Capture::Position(offset) => Value::Number(offset as f64 + 1.0),
            });
        }
        Ok(values)
    }
}

fn out_of_time() -> mlua::Error {
    mlua::Error::runtime("the time is up")
}

fn find_plain((subject, text, from): (LuaString, LuaString, usize)) -> Option<usize> {
    Some(from + memchr::memmem::find(subject.as_bytes().get(from - 1..)?, &text.as_bytes())?)
}

/// Go changes the case of every letter that has a single counterpart, not only of ASCII.
fn with_case((text, upper): (LuaString, bool)) -> String {
    fn single(mut letters: impl ExactSizeIterator<Item = char>) -> Option<char> {
        letters.next().filter(|_| letters.len() == 0)
    }
    let changed = |letter: char| if upper { single(letter.to_uppercase()) } else { single(letter.to_lowercase()) };
    text.to_string_lossy().chars().map(|letter| changed(letter).unwrap_or(letter)).collect()
}

/// A number as Go prints it: a whole one in full, any other with the fewest digits that identify it.
fn number_text(number: f64) -> String {
    match number {
        _ if number.is_infinite() => (if number > 0.0 { "+Inf" } else { "-Inf" }).to_owned(),
        _ if number == number as i64 as f64 => (number as i64).to_string(),
        _ if (1e-4..1e21).contains(&number.abs()) || number.is_nan() => number.to_string(),
        _ => {
            let text = format!("{number:e}");
            let (digits, exponent) = text.split_once('e').unwrap_or_default();
            format!("{digits}e{:+03}", exponent.parse::<i32>().unwrap_or_default())
        }
    }
}

/// The handler of a script's error: makes it a text that starts with the script's line, wherever it was raised.
fn locate(lua: &Lua, error: Value) -> mlua::Result<Value> {
    let text = match &error {
        Value::String(text) => bounded_text(&text.as_bytes()),
        Value::Error(_) => return Ok(error),
        other => format!("error raised with a {} value", answer::type_name(other)),
    };
    if text.starts_with(SCRIPT_NAME) { text } else { with_script_line(lua, &text) }.into_lua(lua)
}

fn with_script_line(lua: &Lua, text: &str) -> String {
    const SEARCHED_FRAMES: usize = 30;
    let cause = text.strip_prefix(PRELUDE_NAME).and_then(|rest| rest.split_once(": ")).map_or(text, |split| split.1);
    let line_at = |level| {
        let is_script = |frame: &mlua::debug::Debug| frame.source().short_src.as_deref() == Some(SCRIPT_NAME);
        lua.inspect_stack(level, |frame| frame.current_line().filter(|_| is_script(frame)))?
    };
    match (1..SEARCHED_FRAMES).find_map(line_at) {
        Some(line) => format!("{SCRIPT_NAME}:{line}: {cause}"),
        None => cause.to_owned(),
    }
}
