//! How much an input may ask of the machine. A refusal names the flag that raises its limit.

use std::time::Duration;

use super::{Error, Result, words};

const MIB: u64 = 1 << 20;
const GIB: u64 = 1 << 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// `--max-input-bytes`: all that is read, after decompression.
    pub input_bytes: u64,
    /// `--max-objects`
    pub objects: usize,
    /// `--max-object-bytes`
    pub object_bytes: u64,
    /// `--max-depth`: levels of nesting in a document.
    pub depth: usize,
    /// `--max-alias-nodes`: nodes that aliases may add to all input together.
    pub alias_nodes: usize,
    /// `--max-script-time`: one Lua script on one object.
    pub script_time: Duration,
    /// `--max-script-memory`
    pub script_memory: u64,
    /// `--max-jq-time`: one jq expression on one object.
    pub jq_time: Duration,
    /// `--max-jq-memory`
    pub jq_memory: u64,
    /// `--max-cel-cost`: the steps of one CEL expression on one object.
    pub cel_cost: u64,
    /// `--max-cel-memory`: what the expressions of one policy or CRD build for one object.
    pub cel_memory: u64,
    /// `--max-tool-time`: one run of Helm, Kustomize or Git.
    pub tool_time: Duration,
    /// `--max-tool-memory`: one run of Helm or Kustomize.
    pub tool_memory: u64,
    /// `--max-tool-output`
    pub tool_output: u64,
    /// `--max-app-depth`: Applications that render Applications.
    pub app_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            input_bytes: 4 * GIB,
            objects: 2_000_000,
            object_bytes: 64 * MIB,
            depth: 512,
            alias_nodes: 5_000_000,
            script_time: Duration::from_secs(1),
            script_memory: 256 * MIB,
            jq_time: Duration::from_secs(1),
            jq_memory: 256 * MIB,
            cel_cost: 2_000_000,
            cel_memory: 64 * MIB,
            tool_time: Duration::from_secs(300),
            tool_memory: 2 * GIB,
            tool_output: GIB,
            app_depth: 32,
        }
    }
}

impl Limits {
    pub fn check_object_size(&self, size: usize) -> Result<()> {
        if size as u64 <= self.object_bytes {
            return Ok(());
        }
        let limit = words::byte_size(self.object_bytes);
        Err(Error::new(format!("a document is larger than {limit}; --max-object-bytes raises the limit")))
    }
}
