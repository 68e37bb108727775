//! Scripts behave as under gopher-lua, Argo CD's interpreter.

use std::fs;

use serde_json::{Value, json};

use super::{WIDGET, argocd_cm, only_health, run_script};
use crate::support::{Scratch, project_path};

const OBJECT: &str = "{apiVersion: example.com/v1, kind: Widget, metadata: {name: w, labels: {b: x, a: y, c: z}},
  spec: {count: 3, ratio: 0.5, bytes: 5368709120, none: null, list: [a, null, b], empty: {}}}";

/// Each case is the body of a function, and what it returns, as text.
#[track_caller]
fn assert_results(cases: &[(&str, &str)]) {
    let calls: String = cases.iter().map(|(body, _)| format!("add((function() {body} end)())\n")).collect();
    let script = format!(
        "local lines = {{}}
         local function add(...)
           local values = {{...}}
           for index = 1, select('#', ...) do values[index] = tostring(values[index]) end
           lines[#lines + 1] = table.concat(values, ' ')
         end
         {calls}return {{status = 'Healthy', message = table.concat(lines, '\\n')}}"
    );
    let health = only_health(&run_script(&script, OBJECT, "--now 2026-03-01T14:05:09Z"));
    assert_eq!(health["status"], "Healthy", "{health}");
    for (found, (body, expected)) in health["message"].as_str().unwrap().split('\n').zip(cases) {
        assert_eq!(found, *expected, "{body}");
    }
}

fn returning(value: &str) -> Value {
    only_health(&run_script(&format!("return {value}"), WIDGET, ""))
}

#[test]
fn idioms_give_what_was_recorded_from_argo_cd() {
    let read = |name: &str| fs::read_to_string(project_path(&format!("testdata/lua/{name}"))).unwrap();
    let idioms = read("idioms.txt");
    let (open, basic) = idioms.split_once("[basic libraries]").unwrap();
    for (section, is_open) in [(open, true), (basic, false)] {
        let cases: Vec<_> = section.lines().filter_map(|line| line.split_once(" => ")).collect();
        let functions: String = cases.iter().map(|(body, _)| format!("function() {body} end,\n")).collect();
        let settings = argocd_cm(&json!({
            "resource.customizations.health.driftcheck.example_Probe":
                format!("local cases = {{{functions}}}\n{}", read("harness.lua")),
            "resource.customizations.useOpenLibs.driftcheck.example_Probe": is_open.to_string(),
        }));
        let scratch = Scratch::with(&[("cm.json", &settings), ("live.json", &read("object.json"))]);
        let health = only_health(&scratch.run("health live.json --argocd-cm cm.json -o json"));
        let found: Vec<_> = health["message"].as_str().unwrap().split('\n').collect();
        assert!(cases.len() > 50 && found.len() == cases.len(), "{health}");
        for (found, (body, recorded)) in found.iter().zip(&cases) {
            assert_eq!(found, recorded, "{body}");
        }
    }
}

#[test]
fn the_object_has_floats_and_no_nulls() {
    assert_results(&[
        (
            "return obj.spec.count .. '/' .. obj.spec.count / 1, obj.spec.ratio .. '', obj.spec.bytes .. ''",
            "3/3 0.5 5368709120",
        ),
        ("return obj.spec.none, #obj.spec.list, obj.spec.list[2]", "nil 2 b"),
        ("return next(obj.spec.empty) == nil, type(obj.spec.empty)", "true table"),
        ("return 100 / 3, 1e15, 1e-7, 1 / 0", "33.333333333333336 1000000000000000 1e-07 +Inf"),
        (
            "return tonumber('12'), tonumber('1.5e1'), tonumber('12e4'), tonumber(nil), tonumber('ff', 16)",
            "12 15 nil nil 255",
        ),
    ]);
}

#[test]
fn the_syntax_is_lua_5_1_with_goto() {
    assert_results(&[
        ("local n = 0 for i = 1, 4 do if i == 2 then goto skip end n = n + i ::skip:: end return n", "8"),
        ("return table.getn({1, 2}), table.maxn({1}), unpack({7, 8})", "2 1 7 8"),
        ("return math.mod(7, 4), math.pow(2, 3), math.log10(1000), loadstring('return obj.kind')()", "3 8 3 Widget"),
        (r#"return "a\.b\-\65\\", '{', [[}]] --[==[ { ]==]"#, r"a.b-A\ { }"),
        ("return table.unpack, table.pack, bit32, rawlen", "nil nil nil nil"),
    ]);
}

#[test]
fn tables_keep_the_order_of_their_keys() {
    let keys = "local keys = '' for key in pairs(t) do keys = keys .. key end return keys";
    assert_results(&[
        (&format!("local t = {{z = 1, m = 2, ['a'] = 3, 'first'}} {keys}"), "1zma"),
        (&format!("local t = {{}} t.q = 1 t[2] = 1 t.b = 1 t[1] = 1 t.k = 1 t.b = nil {keys}"), "12qk"),
        (&format!("local t = setmetatable({{y = 1}}, {{}}) t.c = 1 t.b = 1 {keys}"), "ycb"),
        (&format!("local t = obj.metadata.labels {keys}"), "abc"),
        (
            "local t, s = {z = 1, a = 2}, '' for key in next, t do s = s .. key t[key] = nil end return s, next(t)",
            "za nil nil",
        ),
        ("return getmetatable({}), type{}, #{1, {2}, 3}", "nil table 3"),
    ]);
}

#[test]
fn table_functions() {
    let sort = |size: usize| {
        format!(
            "local t = {{}} for i = 1, {size} do t[i] = i end table.sort(t, function(a, b) return a % 3 < b % 3 end)
             return table.concat(t, ',')"
        )
    };
    assert_results(&[
        (&sort(7), "3,6,1,4,7,2,5"),
        (&sort(17), "3,6,9,12,15,1,4,7,10,13,16,2,5,8,11,14,17"),
        ("local t = {'b'} table.insert(t, 'c') table.insert(t, 1, 'a') return table.concat(t)", "abc"),
        ("local t = {1, 2, 3} return table.remove(t, 1), table.remove(t), #t, table.remove({})", "1 3 1 nil"),
        ("local C = {} local o = setmetatable({}, C) C.__index = C C.x = 5 return o.x, getmetatable(o) == C", "5 true"),
        ("return setmetatable({}, {__tostring = function() return 'me' end})", "me"),
    ]);
}

#[test]
fn patterns() {
    assert_results(&[
        ("return ('v1.22.3'):match('^v(%d+)%.(%d+)')", "1 22"),
        ("return string.find('a-b', '-', 1, true), string.find('abab', 'b', -1)", "2 4 4"),
        ("return string.match('  x y ', '^%s*(.-)%s*$'), string.match('abc', '()b()')", "x y 2 3"),
        ("return string.match('f(a(b))c', '%b()'), string.match('say \"hi\"', '([\"])(.-)%1')", "(a(b)) \" hi"),
        (
            "return string.match('a]-9', '[]%-]+'), string.match('Ab_9', '[^%u][%w_]*'), string.match('ab', 'c?$')",
            "]- b_9 ",
        ),
        ("return string.find('one two', '%f[%a]t%a+'), string.find('a', 'b'), string.find('a', '', 5)", "nil nil 1 0"),
        ("local s = '' for k, v in ('a=1, b=2'):gmatch('(%w)=(%w)') do s = s .. v .. k end return s", "1a2b"),
        ("return string.gsub('a b', '(%w)', '<%1%0%%>')", "<aa%> <bb%> 2"),
        ("return string.gsub('abc', '', '-')", "-a-b-c- 4"),
        ("return string.gsub('aaa', '^a', 'b'), string.gsub('aaa', 'a', 'b', 2)", "baa bba 2"),
        ("return string.gsub('a b', '%w', {a = 1}), string.gsub('a b', '%w', string.upper)", "1 b A B 2"),
        ("return pcall(string.find, 'a', '[a')", "false malformed pattern (missing ']')"),
    ]);
}

#[test]
fn formatting_is_that_of_go() {
    assert_results(&[
        ("return string.format('%d/%s %5.1f%% %03d %x', 3, 4, 12.34, 7.9, 255)", "3/4  12.3% 007 ff"),
        ("return string.format('%s %s %v %d %q', nil, true, 1.5, '7', 'a\"b')", "nil true 1.5 7 \"a\\\"b\""),
        (
            "return string.format('%s and %s', 'one'), ('%-3s|'):format('a'), ('ab'):rep(3)",
            "one and %!s(MISSING) a  | ababab",
        ),
    ]);
}

#[test]
fn the_clock_is_now_in_utc() {
    assert_results(&[
        ("return os.time(), require('os').time()", "1772373909 1772373909"),
        ("return os.date('!%Y-%m-%dT%H:%M:%SZ'), os.date('%d %b', 0)", "2026-03-01T14:05:09Z 01 Jan"),
        ("local t = os.date('*t') return t.year, t.month, t.wday, os.time(t) == os.time()", "2026 3 1 true"),
        (
            "return os.difftime(os.time(), os.time{year = '2026', month = '03', day = '01', hour = '14', min = '05'})",
            "9",
        ),
        ("return os.date('%F %X', os.time{year = 2025, month = 14, day = 0})", "2026-01-31 12:00:00"),
    ]);
}

#[test]
fn without_now_the_clock_of_a_snapshot_counts() {
    let header = "{version: 1, capturedAt: '2020-06-01T00:00:00Z', objects: 1, secrets: drop}";
    let snapshot = format!("driftcheckSnapshot: {header}\napiVersion: v1\nitems:\n- {WIDGET}\nkind: List\n");
    let outcome = run_script("return {status = 'Healthy', message = os.date('%Y')}", &snapshot, "");
    assert_eq!(only_health(&outcome)["message"], "2020");
}

#[test]
fn errors_can_be_caught() {
    assert_results(&[
        ("return pcall(error, 'plain', 0)", "false plain"),
        ("return xpcall(function() error({code = 4}) end, function(e) return e.code end)", "false 4"),
        ("local f = coroutine.wrap(function() coroutine.yield(1) return 2 end) return f(), f()", "1 2"),
    ]);
}

#[test]
fn nil_or_an_empty_table_is_no_health() {
    for value in ["", "nil", "{}"] {
        assert!(returning(value).is_null(), "{value}");
    }
}

#[test]
fn a_result_that_is_no_verdict_is_unknown() {
    for value in ["'Healthy'", "true", "{status = 'healthy'}", "{message = 'alone'}", "{status = 'Healthy', 1}"] {
        assert_eq!(returning(value)["status"], "Unknown", "{value}");
    }
    for extra in ["print", "{obj, obj}", "{[2] = 'sparse'}", "{[true] = 1}"] {
        assert_eq!(returning(&format!("{{status = 'Healthy', extra = {extra}}}"))["status"], "Unknown", "{extra}");
    }
}

#[test]
fn the_last_result_counts_and_its_keys_may_be_in_any_case() {
    let health =
        returning("{status = 'Healthy'}, {Status = 'Degraded', MESSAGE = 'last', other = {1, {a = obj.metadata}}}");
    assert_eq!((&health["status"], &health["message"]), (&"Degraded".into(), &"last".into()));
}

#[test]
fn a_message_that_is_no_string_loses_the_status_with_a_warning() {
    let outcome = run_script("return {status = 'Degraded', message = 5}", WIDGET, "");
    assert!(only_health(&outcome).is_null());
    assert!(outcome.warnings("script-result-ignored")[0].contains("message is a number"));
}

#[test]
fn an_error_names_the_line_of_the_script() {
    for (script, cause) in [
        ("local hs = {}\nreturn obj.status.phase", "attempt to index field 'status'"),
        ("for _ in pairs({}) do end\nlocal found = string.match(nil, 'a')", "bad argument #1 to 'match'"),
        ("\ntable.sort({1, 'a'})", "attempt to compare"),
        ("\nerror({})", "error raised with a table value"),
        ("\nif then", "unexpected symbol"),
    ] {
        let health = only_health(run_script(script, WIDGET, "").exits(1));
        assert_eq!(health["status"], "Unknown");
        assert!(health["message"].as_str().unwrap().starts_with(&format!("check.lua:2: {cause}")), "{health}");
    }
}
