//! A script from a pull request reaches nothing outside, and cannot hold up or spoil the run.

use super::{WIDGET, documents, only_health, run_script};
use crate::support::Scratch;

fn widgets(names: impl IntoIterator<Item = impl std::fmt::Display>) -> String {
    let widget = |name| format!("{{apiVersion: example.com/v1, kind: Widget, metadata: {{name: {name}}}}}");
    documents(&names.into_iter().map(widget).collect::<Vec<_>>())
}

/// Runs `hostile` for one object, which must be Unknown for `cause`, while the objects around it are judged.
#[track_caller]
fn assert_stopped(hostile: &str, flags: &str, cause: &str) {
    let script = format!("if obj.metadata.name == 'bad' then\n{hostile}\nend\nreturn {{status = 'Healthy'}}");
    let outcome = run_script(&script, &widgets(["after", "bad", "before"]), flags);
    let health = &outcome.exits(1).resource("Widget/bad")["health"];
    assert_eq!(health["status"], "Unknown", "{hostile}");
    assert!(health["message"].as_str().unwrap().contains(cause), "{hostile}: {health}");
    for name in ["Widget/after", "Widget/before"] {
        assert_eq!(outcome.resource(name)["health"]["status"], "Healthy", "{hostile}");
    }
}

#[test]
fn files_processes_and_the_environment_are_out_of_reach() {
    for attempt in [
        "io.open('made', 'w')",
        "require('io')",
        "require('check')",
        "dofile('check.lua')",
        "loadfile('check.lua')",
        "os.execute('touch made')",
        "os.remove('live.yaml')",
        "require('os').getenv('PATH')",
        "os.exit(0)",
        "package.loadlib('libc.so.6', 'abort')",
        "debug.sethook()",
        "string.dump(print)",
        "loadstring('return io')().open('made', 'w')",
    ] {
        assert_stopped(attempt, "", "check.lua:2:");
    }
}

#[test]
fn a_binary_chunk_is_not_loaded() {
    assert_stopped(r"assert(loadstring('\27Lua\82\0'))", "", "binary chunk");
    assert_eq!(only_health(&run_script("\x1bLuaR\0\x01\x04", WIDGET, ""))["status"], "Unknown");
}

#[test]
fn print_reaches_no_output() {
    let outcome = run_script("print('noise', {}, nil) return {status = 'Healthy'}", WIDGET, "");
    assert_eq!(only_health(outcome.exits(0).never_shows("noise"))["status"], "Healthy");
}

#[test]
fn a_message_cannot_steer_the_terminal_or_flood_it() {
    let script = r"return {status = 'Degraded', message = '\27[2J\r\255' .. string.rep('x', 5e6)}";
    let outcome =
        Scratch::with(&[("check.lua", script), ("live.yaml", WIDGET)]).run("health --script check.lua live.yaml");
    assert!(outcome.exits(1).never_shows("\x1b").never_shows("\r").stdout.len() < 100_000);
}

#[test]
fn endless_work_ends_at_the_time_limit() {
    for work in [
        "while true do end",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "pcall(coroutine.wrap(function() while true do end end))",
        "pcall(string.find, string.rep('a', 300), string.rep('a*', 20) .. 'b')",
        "string.gsub(string.rep('(', 1e6), '%b()', '')",
        "local s = string.rep('\\0', 2e7) while s <= s do end",
        "table.sort({3, 2, 1}, function() while true do end end)",
        "load(function() while true do end end)",
        "local function again() return again() end again()",
    ] {
        assert_stopped(work, "--max-script-time 300ms", "--max-script-time");
    }
}

#[test]
fn every_object_that_runs_out_of_time_gets_the_same_verdict() {
    let outcome = run_script("while true do end", &widgets((0..20).map(|n| format!("w{n}"))), "--max-script-time 50ms");
    let messages: Vec<_> =
        outcome.list("resources").into_iter().map(|found| found["health"]["message"].clone()).collect();
    assert_eq!(messages, ["check.lua: ran past the time limit of 50ms (--max-script-time)"; 20]);
}

#[test]
fn what_would_run_out_of_sight_does_not_run() {
    let script = "
        local meta = {__gc = function() while true do end end, __len = function() return 2e9 end, __mode = 'v'}
        local kept = setmetatable({}, meta)
        table.insert(kept, 1, {})
        for _ = 1, 2e4 do setmetatable({}, {__gc = meta.__gc}) end
        collectgarbage()
        return {status = 'Healthy', message = type(kept[1]) .. string.rep('', 2e9)}";
    assert_eq!(only_health(&run_script(script, WIDGET, "--max-script-time 60s"))["message"], "table");
}

#[test]
fn memory_bombs_end_at_the_memory_limit() {
    for bomb in [
        "local s = 'x' while true do s = s .. s end",
        "local t = {} while true do t[#t + 1] = {} end",
        "pcall(string.rep, 'x', 1e10)",
        "coroutine.resume(coroutine.create(function() return string.rep('x', 1e10) end))",
        "pcall(string.match, string.rep('x', 1e6), string.rep('(', 30) .. '.*' .. string.rep(')', 30))",
    ] {
        assert_stopped(bomb, "--max-script-memory 8MiB --max-script-time 60s", "--max-script-memory");
    }
}

#[test]
fn deep_recursion_is_an_error() {
    for recursion in [
        "local function down() return 1 + down() end down()",
        "local function down() return (string.gsub('a', 'a', down)) end down()",
        "local t = setmetatable({}, {__index = function(t, key) return t[key] end}) local _ = t.x",
        "local function down() coroutine.wrap(down)() end down()",
    ] {
        assert_stopped(recursion, "--max-script-time 60s", "overflow");
    }
    assert_stopped("assert(loadstring('return ' .. string.rep('{', 5000)))", "", "too many C levels");
}

#[test]
fn nothing_is_left_over_from_one_object_to_the_next() {
    let script = "
        local verdict = require('driftcheck.verdict')
        local places = {_G, string, table, math, os, coroutine, package.loaded, verdict, getmetatable('')}
        local found = ('').left
        for _, place in pairs(places) do
          found = found or place.left
          place.left = true
        end
        local message = tostring(found) .. ' ' .. tostring({}) .. ' ' .. math.random(1000)
        tostring, string.format = nil, nil
        return {status = 'Healthy', message = message}";
    let resources = run_script(script, &widgets((0..200).map(|n| format!("w{n}"))), "").exits(0).list("resources");
    let first = &resources[0]["health"]["message"];
    assert!(first.as_str().unwrap().starts_with("nil "));
    assert!(resources.iter().all(|resource| resource["health"]["message"] == *first));
}

#[test]
fn a_script_sees_the_keys_of_a_secret_and_no_value() {
    let secret = r#"{apiVersion: v1, kind: Secret, data: {password: aHVudGVyMg==}, stringData: {token: hunter2},
        metadata: {name: db, annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"token": "hunter2"}'}}}"#;
    let script = "
        local function flat(value)
          if type(value) ~= 'table' then return value end
          local text = ''
          for key, inner in pairs(value) do text = text .. key .. '=' .. flat(inner) .. ' ' end
          return text
        end
        return {status = 'Healthy', message = flat(obj)}";
    run_script(script, secret, "").exits(0).prints("password=").never_shows("hunter2").never_shows("aHVudGVyMg");
}
