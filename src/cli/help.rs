//! `-h` and `--help`, which lead with what most people need. `driftcheck help COMMAND` describes every flag.

use std::ffi::OsString;

use clap::{Arg, Command, CommandFactory};

use super::Cli;

/// What `-h` describes. A command that is not here has few enough flags to show all of its own.
const MAIN_FLAGS: [(&str, &[&str]); 10] = [
    ("diff", &["git", "app", "repo", "live", "base", "namespace", "output"]),
    ("status", &["git", "app", "repo", "live", "namespace", "output"]),
    ("explain", &["git", "app", "repo", "live", "output"]),
    ("plan", &["git", "app", "repo", "live", "app-name", "output"]),
    ("stage", &["live", "app", "repo", "kargo-version", "mermaid", "output"]),
    ("compare", &["app", "repo", "map-namespace", "output"]),
    ("adopt", &["live", "output-dir", "git", "namespace", "only"]),
    ("render", &["git", "app", "repo", "values", "print-missing", "output-dir"]),
    ("health", &["argocd-cm", "health-dir", "script", "only", "output"]),
    ("snapshot", &["print-script", "git", "app", "repo", "out"]),
];

/// What `--help` describes too, beside a command's own flags. It names the rest.
const COMMON_FLAGS: [&str; 10] =
    ["values", "cluster", "ignore", "only", "argocd-cm", "verbose", "report", "fail-on", "unified", "env"];

const EXAMPLES: &str = "Examples:\n";
const SHORT_EXAMPLES: usize = 2;
const WIDTH: usize = 80;

/// Prints the help that `arguments` ask for, unless it is that of `driftcheck help COMMAND`.
pub fn print_concise(arguments: &[OsString]) -> bool {
    let mut top = Cli::command();
    top.build();
    let mut words = arguments.iter().skip(1).take_while(|word| *word != "-h" && *word != "--help");
    let named = words.find_map(|word| top.find_subcommand(word));
    let is_help = named.is_some_and(|command| command.get_name() == "help");
    if is_help && words.next().is_some() {
        return false;
    }
    let is_long = is_help || arguments.iter().any(|word| word == "--help");
    let mut help = match named.filter(|_| !is_help) {
        Some(command) => of_command(command, is_long),
        None => of_program(top.clone(), is_long),
    };
    // A reader that closes the pipe has seen enough.
    let _ = help.print_help();
    true
}

fn of_program(top: Command, is_long: bool) -> Command {
    if is_long {
        return top.mut_args(|flag| if flag.get_id() == "help" { flag.help("Print help") } else { flag });
    }
    top.mut_args(|flag| flag.hide(true)).after_help("`driftcheck --help` has examples, and so does each command's -h.")
}

fn of_command(command: &Command, is_long: bool) -> Command {
    let name = command.get_name().to_owned();
    let main = MAIN_FLAGS.iter().find(|(known, _)| *known == name).map(|(_, flags)| *flags);
    let heading = |flag: &Arg| {
        let Some(long) = flag.get_long() else { return Some("Arguments") };
        match main.map_or(!flag.is_global_set(), |main| main.contains(&long)) {
            _ if long == "help" => None,
            true => Some("Main flags"),
            false if !is_long || main.is_none() => None,
            false => (flag.get_help_heading().is_none() || COMMON_FLAGS.contains(&long)).then_some("Other flags"),
        }
    };

    let after_help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    let examples = after_help.split_once(EXAMPLES).unwrap_or_default().1.lines();
    let examples: Vec<_> = examples.take(if is_long { usize::MAX } else { SHORT_EXAMPLES }).collect();
    let about = command.get_long_about().filter(|_| is_long).or(command.get_about()).cloned().unwrap_or_default();
    let footer = if is_long {
        let rest: Vec<_> = command.get_arguments().filter(|flag| heading(flag).is_none()).collect();
        format!("{}\n{}", by_group(&rest, &name), super::CONVENTIONS)
    } else {
        format!("`driftcheck {name} --help` says more.")
    };

    // Headings are printed in the order of their first flags, so the main flags are given theirs first.
    let style = *command.get_styles().get_header();
    let mut shown: Vec<_> = command.get_arguments().filter_map(|flag| Some((heading(flag)?, flag))).collect();
    shown.sort_by_key(|(heading, flag)| {
        (*heading, main.and_then(|main| main.iter().position(|long| flag.get_long() == Some(long))))
    });
    let copy = |(order, (heading, flag)): (usize, (&'static str, &Arg))| {
        description_of(flag).help_heading(heading).display_order(order)
    };
    let usage = command.clone().render_usage();
    Command::new(name)
        .disable_help_flag(true)
        .max_term_width(super::MAX_HELP_WIDTH)
        .about(about)
        .args(shown.into_iter().enumerate().map(copy))
        .after_help(footer)
        .help_template(format!(
            "{{about}}\n\n{}\n\n{style}Examples:{style:#}\n{}\n\n{{all-args}}{{after-help}}",
            usage.ansi(),
            examples.join("\n")
        ))
}

/// `flag` without its ties to other flags, which may not be shown.
fn description_of(flag: &Arg) -> Arg {
    let described = Arg::new(flag.get_id().clone())
        .short(flag.get_short())
        .required(flag.is_required_set())
        .action(flag.get_action().clone())
        .help(flag.get_help().cloned().unwrap_or_default());
    let described = flag.get_long().into_iter().fold(described, |described, long| described.long(long.to_owned()));
    if !flag.get_action().takes_values() {
        return described;
    }
    described
        .num_args(flag.get_num_args().unwrap_or_default())
        .value_names(flag.get_value_names().unwrap_or_default().to_vec())
        .value_parser(flag.get_value_parser().clone())
        .default_values(flag.get_default_values().to_vec())
}

/// The names of `flags` under their headings. The limits have a page of their own.
fn by_group(flags: &[&Arg], command: &str) -> String {
    let mut groups: Vec<(&str, Vec<&str>)> = Vec::new();
    let named = flags.iter().filter(|flag| !flag.is_hide_long_help_set());
    for (heading, long) in named.filter_map(|flag| flag.get_help_heading().zip(flag.get_long())) {
        match groups.iter_mut().find(|(known, _)| *known == heading) {
            Some((_, names)) => names.push(long),
            None => groups.push((heading, vec![long])),
        }
    }
    let mut lines = vec![format!("More flags, which `driftcheck help {command}` describes:")];
    for (heading, names) in groups {
        let mut line = format!("  {heading:14}");
        for name in names {
            if line.len() + " --".len() + name.len() > WIDTH {
                lines.push(std::mem::replace(&mut line, " ".repeat(16)));
            }
            line = line + " --" + name;
        }
        lines.push(line);
    }
    lines.join("\n") + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_chosen_flags_exist() {
        let mut top = Cli::command();
        top.build();
        for (name, flags) in MAIN_FLAGS.into_iter().chain([("diff", &COMMON_FLAGS[..])]) {
            let known: Vec<_> = top.find_subcommand(name).unwrap().get_arguments().filter_map(Arg::get_long).collect();
            assert!(flags.iter().all(|flag| known.contains(flag)), "{name}");
        }
    }
}
