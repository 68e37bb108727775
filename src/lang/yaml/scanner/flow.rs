//! Collections in brackets and braces.

use serde_json::Value;

use super::plain::{Context, plain_value};
use super::{END, Scanner};
use crate::lang::Parts;

impl Scanner<'_> {
    /// Its later lines must start to the right of the column `parent`.
    pub(super) fn flow_node(&mut self, parent: usize, parts: Parts) -> Option<Value> {
        match self.peek() {
            b'[' => self.flow_sequence(parent, parts),
            b'{' => self.flow_mapping(parent, parts),
            b'"' | b'\'' => {
                let text = self.quoted(parent, parts.is_wanted())?;
                Some(if parts.is_wanted() { text.into() } else { Value::Null })
            }
            _ => {
                let text = self.plain_start(Context::Flow).filter(|text| !text.ends_with(" -"))?;
                plain_value(text.into(), parts.is_wanted())
            }
        }
    }

    fn flow_sequence(&mut self, parent: usize, parts: Parts) -> Option<Value> {
        self.descend()?;
        let mut items = Vec::new();
        self.flow_entries(parent, b']', |scanner| {
            let item = scanner.flow_node(parent, parts)?;
            items.extend(parts.is_wanted().then_some(item));
            Some(())
        })?;
        self.levels_left += 1;
        Some(Value::Array(items))
    }

    fn flow_mapping(&mut self, parent: usize, parts: Parts) -> Option<Value> {
        let mut map = self.open_map()?;
        self.flow_entries(parent, b'}', |scanner| {
            let key = scanner.key_text(Context::Flow)?;
            scanner.at += 1;
            (scanner.skip_spaces() > 0).then_some(())?;
            let selected = parts.under(&key);
            let value = scanner.flow_node(parent, selected)?;
            scanner.add_entry(&mut map, key, selected.is_wanted().then_some(value))
        })?;
        self.close_map(map)
    }

    /// Reads from the opening bracket to `closer`, calling `entry` at each entry.
    fn flow_entries(
        &mut self,
        parent: usize,
        closer: u8,
        mut entry: impl FnMut(&mut Self) -> Option<()>,
    ) -> Option<()> {
        self.at += 1;
        while self.next_in_flow(parent)? != closer {
            entry(self)?;
            match self.next_in_flow(parent)? {
                b',' => self.at += 1,
                other if other == closer => {}
                _ => return None,
            }
        }
        self.at += 1;
        Some(())
    }

    /// Passes white space and comments, and looks at the next byte.
    fn next_in_flow(&mut self, parent: usize) -> Option<u8> {
        if self.is_at_line_end() {
            self.finish_line().filter(|_| self.column > parent)?;
        }
        Some(self.peek()).filter(|&byte| byte != END)
    }
}
