//! The `--max-…` flags. They are in the man pages and `docs/limits.md`, and not in the help.

use std::time::Duration;

use super::parse::{byte_size, duration};
use crate::object::Limits;

/// Every thread's stack is sized by the depth.
const DEEPEST: u64 = 16_384;

#[derive(clap::Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Size of all input together, after decompression [default: 4GiB]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "SIZE", value_parser = byte_size)]
    max_input_bytes: Option<u64>,
    /// Objects in all input together [default: 2000000]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "N")]
    max_objects: Option<usize>,
    /// Size of one object [default: 64MiB]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "SIZE", value_parser = byte_size)]
    max_object_bytes: Option<u64>,
    /// Levels of nesting in a document [default: 512]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "N")]
    #[arg(value_parser = clap::builder::RangedU64ValueParser::<usize>::new().range(1..=DEEPEST))]
    max_depth: Option<usize>,
    /// Nodes that YAML aliases may add to all input together [default: 5000000]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "N")]
    max_alias_nodes: Option<usize>,
    /// Processor time of one Lua script on one object [default: 1s]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "TIME", value_parser = duration)]
    max_script_time: Option<Duration>,
    /// Memory of one Lua script on one object [default: 256MiB]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "SIZE", value_parser = byte_size)]
    max_script_memory: Option<u64>,
    /// Processor time of one jq expression on one object [default: 1s]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "TIME", value_parser = duration)]
    max_jq_time: Option<Duration>,
    /// Memory of one jq expression on one object [default: 256MiB]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "SIZE", value_parser = byte_size)]
    max_jq_memory: Option<u64>,
    /// Processor time of one run of Helm, Kustomize or Git [default: 300s]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "TIME", value_parser = duration)]
    max_tool_time: Option<Duration>,
    /// Steps of one CEL expression on one object [default: 2000000]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "N")]
    max_cel_cost: Option<u64>,
    /// Memory of the CEL expressions of one policy or CRD on one object [default: 64MiB]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "SIZE", value_parser = byte_size)]
    max_cel_memory: Option<u64>,
    /// Memory of one run of Helm or Kustomize [default: 2GiB]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "SIZE", value_parser = byte_size)]
    max_tool_memory: Option<u64>,
    /// The output of one run of Helm, Kustomize or Git [default: 1GiB]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "SIZE", value_parser = byte_size)]
    max_tool_output: Option<u64>,
    /// Levels of Applications that render Applications [default: 32]
    #[arg(long, global = true, hide_short_help = true, hide_long_help = true, value_name = "N")]
    max_app_depth: Option<usize>,
}

impl LimitArgs {
    pub fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            input_bytes: self.max_input_bytes.unwrap_or(default.input_bytes),
            objects: self.max_objects.unwrap_or(default.objects),
            object_bytes: self.max_object_bytes.unwrap_or(default.object_bytes),
            depth: self.max_depth.unwrap_or(default.depth),
            alias_nodes: self.max_alias_nodes.unwrap_or(default.alias_nodes),
            script_time: self.max_script_time.unwrap_or(default.script_time),
            script_memory: self.max_script_memory.unwrap_or(default.script_memory),
            jq_time: self.max_jq_time.unwrap_or(default.jq_time),
            jq_memory: self.max_jq_memory.unwrap_or(default.jq_memory),
            cel_cost: self.max_cel_cost.unwrap_or(default.cel_cost),
            cel_memory: self.max_cel_memory.unwrap_or(default.cel_memory),
            tool_time: self.max_tool_time.unwrap_or(default.tool_time),
            tool_memory: self.max_tool_memory.unwrap_or(default.tool_memory),
            tool_output: self.max_tool_output.unwrap_or(default.tool_output),
            app_depth: self.max_app_depth.unwrap_or(default.app_depth),
        }
    }
}
