//! Runs a script on an object, within the limits. Each thread keeps one interpreter, with the scripts it has compiled.

use std::cell::RefCell;
use std::sync::Arc;

use jiff::Timestamp;
use mlua::{Function, HookTriggers, Lua, LuaOptions, StdLib, Value, VmState};
use serde_json::Value as Json;

use super::answer::{Answer, bounded_text};
use super::host::{Host, PRELUDE_NAME, SCRIPT_NAME, Session};
use super::script::{Libraries, Script};
use crate::lang::Deadline;
use crate::object::{Limits, Release, words};

/// Each part is a chunk that takes the host's functions and a table of what the parts before it define.
const PRELUDE: [&str; 5] = [
    include_str!("prelude/guards.lua"),
    include_str!("prelude/tables.lua"),
    include_str!("prelude/strings.lua"),
    include_str!("prelude/clock.lua"),
    include_str!("prelude/run.lua"),
];
/// Instructions between two readings of the clock.
const USUAL_STRIDE: u32 = 64;
/// The same for a script that has taken [`HEAVY_BYTES`]: one instruction on a string that long can take a second.
const HEAVY_STRIDE: u32 = 4;
const HEAVY_BYTES: usize = 16 << 20;
/// An interpreter that has grown past this is dropped, so that one run's garbage is not the next one's allowance.
const MAX_IDLE_BYTES: usize = 16 << 20;
/// The error value by which Lua reports a refused allocation.
const OUT_OF_MEMORY: &str = "not enough memory";

thread_local! {
    static INTERPRETER: RefCell<Option<Interpreter>> = const { RefCell::new(None) };
}

/// One script's run on one object.
#[derive(Clone, Debug)]
pub struct Run {
    pub answer: Answer,
    /// The first lines that it gave to `print`.
    pub printed: Vec<String>,
}

/// Replaces the values of a Secret, and leaves any other object alone.
pub type Mask = fn(&mut Json);

/// What all runs have in common.
#[derive(Clone, Copy)]
pub struct Sandbox {
    /// A few bundled checks differ by the release of Argo CD.
    pub release: Release,
    pub now: Timestamp,
    pub limits: Limits,
    /// A script can put all that it sees into its message, in any encoding, so it must never see a secret.
    pub mask: Mask,
}

impl Sandbox {
    pub fn run(&self, script: &Arc<Script>, object: Json) -> Run {
        self.run_with(script.libraries, script, object)
    }

    pub fn run_with(&self, libraries: Libraries, script: &Arc<Script>, mut object: Json) -> Run {
        (self.mask)(&mut object);
        let interpreter = match INTERPRETER.take().map_or_else(Interpreter::new, Ok) {
            Ok(interpreter) => interpreter,
            Err(error) => {
                return Run { answer: Answer::Failed(format!("Lua did not start: {error}")), printed: vec![] };
            }
        };
        let ending = interpreter.run(script, libraries, &object, self);
        let printed = interpreter.host.0.take().map(|session| session.printed).unwrap_or_default();
        if interpreter.lua.used_memory() < MAX_IDLE_BYTES {
            INTERPRETER.set(Some(interpreter));
        }
        if matches!(ending, Err(Stop::Time | Stop::Memory)) {
            script.note_overrun();
        }
        let explain = |stop: Stop| Answer::Failed(stop.explain(&script.place, libraries, &self.limits));
        Run { answer: ending.unwrap_or_else(explain), printed }
    }
}

/// Why a script did not finish.
enum Stop {
    Time,
    Memory,
    Error(String),
}

impl From<mlua::Error> for Stop {
    fn from(error: mlua::Error) -> Self {
        match error {
            mlua::Error::MemoryError(_) => Self::Memory,
            mlua::Error::CallbackError { cause, .. } => (*cause).clone().into(),
            other => Self::Error(other.to_string()),
        }
    }
}

impl Stop {
    fn explain(self, place: &str, libraries: Libraries, limits: &Limits) -> String {
        match self {
            Self::Time => format!("{place}: ran past the time limit of {:?} (--max-script-time)", limits.script_time),
            Self::Memory => {
                let limit = words::byte_size(limits.script_memory);
                format!("{place}: ran past the memory limit of {limit} (--max-script-memory)")
            }
            Self::Error(text) => match text.strip_prefix(SCRIPT_NAME) {
                Some(line_and_cause) => format!("{place}{line_and_cause}{}", library_hint(libraries, &text)),
                None => format!("{place}: {text}"),
            },
        }
    }
}

fn library_hint(libraries: Libraries, error: &str) -> &'static str {
    const SIGNS: [&str; 5] =
        ["global 'string'", "global 'math'", "global 'os'", "global 'coroutine'", "a string value"];
    let lacks_library = error.contains("attempt to index") && SIGNS.iter().any(|sign| error.contains(sign));
    if libraries == Libraries::Basic && lacks_library { "; that library needs useOpenLibs" } else { "" }
}

struct Interpreter {
    lua: Lua,
    host: Host,
    /// See `prelude/run.lua`.
    run: Function,
}

impl Interpreter {
    fn new() -> mlua::Result<Self> {
        let lua = Lua::new_with(StdLib::TABLE | StdLib::STRING | StdLib::MATH | StdLib::COROUTINE, LuaOptions::new())?;
        let host = Host::default();
        let (functions, defined) = (host.functions(&lua)?, lua.create_table()?);
        functions.set("OUT_OF_MEMORY", OUT_OF_MEMORY)?;
        for part in PRELUDE {
            lua.load(part).set_name(format!("={PRELUDE_NAME}")).call::<()>((&functions, &defined))?;
        }
        Ok(Self { run: defined.get("run")?, lua, host })
    }

    fn run(
        &self,
        script: &Arc<Script>,
        libraries: Libraries,
        object: &Json,
        sandbox: &Sandbox,
    ) -> Result<Answer, Stop> {
        let Sandbox { release: Release(major, minor), now, limits, .. } = sandbox;
        // The object counts against neither limit: its size is not the script's doing.
        let object = self.to_lua(object)?;
        let deadline = Deadline::after(script.allowance(limits.script_time));
        let session = Session { script: Arc::clone(script), deadline, printed: Vec::new() };
        self.host.0.replace(Some(session));
        let memory = usize::try_from(limits.script_memory).unwrap_or(usize::MAX);
        watch_clock(&self.lua, self.host.clone(), USUAL_STRIDE, self.lua.used_memory() + HEAVY_BYTES)?;
        self.lua.set_memory_limit(self.lua.used_memory().saturating_add(memory))?;
        let returned =
            self.run.call::<(bool, Value)>((object, libraries == Libraries::Open, now.as_second(), *major, *minor));
        self.lua.set_memory_limit(0)?;
        match returned {
            Ok((true, value)) => match Answer::read(&value)? {
                Answer::Failed(cause) => Err(Stop::Error(cause)),
                answer => Ok(answer),
            },
            _ if self.host.check_time().is_err() => Err(Stop::Time),
            Ok((false, Value::String(text))) if text.as_bytes().ends_with(OUT_OF_MEMORY.as_bytes()) => {
                Err(Stop::Memory)
            }
            Ok((false, Value::String(text))) => Err(Stop::Error(bounded_text(&text.as_bytes()))),
            Ok((false, Value::Error(error))) => Err((*error).into()),
            Ok((false, _)) => Err(Stop::Error("it failed without a message".to_owned())),
            Err(error) => Err(error.into()),
        }
    }

    /// Every number is a float and a null is absent, even from a list, where the later items close up.
    fn to_lua(&self, value: &Json) -> mlua::Result<Value> {
        Ok(match value {
            Json::Null => Value::Nil,
            Json::Bool(flag) => Value::Boolean(*flag),
            Json::Number(number) => number.as_f64().map_or(Value::Nil, Value::Number),
            Json::String(text) => Value::String(self.lua.create_string(text)?),
            Json::Array(items) => {
                let table = self.lua.create_table_with_capacity(items.len(), 0)?;
                for (index, item) in items.iter().filter(|item| !item.is_null()).enumerate() {
                    table.raw_seti(index + 1, self.to_lua(item)?)?;
                }
                Value::Table(table)
            }
            Json::Object(fields) => {
                let table = self.lua.create_table_with_capacity(0, fields.len())?;
                for (key, field) in fields {
                    table.raw_set(key.as_str(), self.to_lua(field)?)?;
                }
                Value::Table(table)
            }
        })
    }
}

/// Ends the script when its time is up. The global hook is the one that coroutines inherit.
fn watch_clock(lua: &Lua, host: Host, stride: u32, heavy_above: usize) -> mlua::Result<()> {
    lua.set_global_hook(HookTriggers::new().every_nth_instruction(stride), move |lua, _| {
        host.check_time()?;
        if stride > HEAVY_STRIDE && lua.used_memory() > heavy_above {
            watch_clock(lua, host.clone(), HEAVY_STRIDE, heavy_above)?;
        }
        Ok(VmState::Continue)
    })
}
